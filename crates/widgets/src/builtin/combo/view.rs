//! The nodes of a [`ComboCounter`](super::ComboCounter), round the centre of its number.

use hitstop_core::{NodeId, Phrase, Rect, Result, Scene, Vec2, anchor};
use hitstop_feel::{Millis, Moment, Seed, Shake};

use super::{
    backdrop::Backdrop,
    look::{ComboLook, Tier},
    state::State,
    trimmings::{Ranks, Timer},
};
use crate::{
    Skin,
    readout::{Figures, Readout, TextReadout},
    wording::Format,
};

/// The quickest that a whole panel pulses under the flash limit.
const CALM_PULSE: Millis = Millis(500.0);

/// The nodes that outlast a view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parents {
    /// It holds the other two, and pulses and drops as one.
    pub(super) block: NodeId,
    pub(super) back: NodeId,
    pub(super) front: NodeId,
}

#[derive(Debug)]
pub(super) struct View {
    block: NodeId,
    backdrop: Backdrop,
    label: NodeId,
    label_size: Vec2,
    /// Keeps the label's glyphs ready while the counter is hidden, so that the first hit makes none.
    _label_glyphs: Phrase,
    number: Readout,
    /// One for each tier.
    numbers: Vec<Figures>,
    tier: usize,
    multiplier: TextReadout,
    scaling: TextReadout,
    ranks: Ranks,
    timer: Option<Timer>,
}

impl View {
    pub(super) fn new(scene: &mut Scene, parents: Parents, skin: &Skin) -> Result<Self> {
        let look = skin.of::<ComboLook>();
        let front = parents.front;
        let label = skin.text(&skin.say("combo", &[]), &skin.style(&look.label).trimmed())?;
        Ok(Self {
            block: parents.block,
            backdrop: Backdrop::new(scene, parents.back, look)?,
            _label_glyphs: scene.phrase_of(&label)?,
            label_size: if look.show_label { scene.measure(&label, None)? } else { Vec2::ZERO },
            timer: look.show_timer.then(|| Timer::new(scene, front, skin)).transpose()?,
            label: scene.add(front, label)?.pivot(anchor::BOTTOM).visible(look.show_label).id(),
            number: Readout::new(scene, front)?,
            numbers: look.tiers.values().map(|tier| figures_in_tier(scene, skin, tier)).collect::<Result<_>>()?,
            tier: 0,
            multiplier: TextReadout::new(
                scene,
                front,
                skin,
                &look.multiplier,
                skin.word("multiplier"),
                &["multiplier"],
            )?,
            scaling: TextReadout::new(scene, front, skin, &look.scaling, skin.word("scaling"), &["percent"])?,
            ranks: Ranks::new(scene, front, skin)?,
        })
    }

    /// Gives the block's width, and its top and bottom.
    pub(super) fn draw(&mut self, scene: &mut Scene, skin: &Skin, state: &State, now: Moment) -> Result<Rect> {
        let look = skin.of::<ComboLook>();
        self.draw_number(scene, skin, state, now)?;
        let block = self.draw_lines(scene, skin, state, now)?;
        let panel = Rect::centered(block.size() + look.padding * 2.0).moved([0.0, block.at(anchor::CENTER).y]);
        self.backdrop.draw(scene, skin, look.tiers.at(self.tier), [panel, Rect::centered(self.number.size)], now)?;
        self.ranks.draw(scene, skin, self.tier, block, now)?;
        self.warn_and_drop(scene, skin, state, now)?;
        Ok(block)
    }

    fn draw_number(&mut self, scene: &mut Scene, skin: &Skin, state: &State, now: Moment) -> Result<()> {
        let look = skin.of::<ComboLook>();
        let tier = state.tier(look, now);
        if self.tier != tier {
            self.tier = tier;
            self.number.forget();
        }
        self.number.show(scene, &self.numbers[tier], &skin.strings, &[Format::Whole(state.count.into())])?;
        let distance =
            if state.count >= look.shake.from { look.shake.distance * skin.comfort().shake_factor() } else { 0.0 };
        let shaken = Shake::new(distance, look.shake.ms).offset(state.hit_at, now, Seed(state.count.into()));
        let punch = look.punch.scale(state.hit_at, now, skin.motion());
        scene.edit(self.number.node)?.pivot(anchor::CENTER).scale(punch).position(shaken);
        Ok(())
    }

    /// Places the label and the lines under the number, and gives the block's width and its top and bottom.
    fn draw_lines(&mut self, scene: &mut Scene, skin: &Skin, state: &State, now: Moment) -> Result<Rect> {
        let look = skin.of::<ComboLook>();
        // They keep clear of the number at the height of its punch.
        let reach = self.number.size.y * 0.5 * look.punch.from.max(1.0) + look.gap * 0.5 + look.number.stroke * 0.5;
        let round_timer = if look.show_timer && look.timer.is_round() { look.timer.size } else { Vec2::ZERO };
        let reach = reach.max(round_timer.y * 0.5 + look.gap * 0.5);
        scene.edit(self.label)?.position([0.0, -reach]);
        let digits = |count: u32| count.max(1).ilog10() as f32 + 1.0;
        // Each digit counts as wide as a 0, so that the block does not twitch with every hit.
        let width = self.numbers[self.tier].size("0").x * digits(state.panel_count(now));
        let width = width.max(self.number.size.x).max(round_timer.x);
        let mut block = Rect {
            min: Vec2::new(0.0, -reach - self.label_size.y),
            max: Vec2::new(width.max(self.label_size.x), reach),
        };
        let mut gap = 0.0;
        if let Some(timer) = &mut self.timer {
            let mut down = 0.0;
            if !look.timer.is_round() {
                down = reach + look.timer.size.y * 0.5;
                block.max = Vec2::new(block.max.x.max(look.timer.size.x), reach + look.timer.size.y);
            }
            gap = look.gap.max(f32::EPSILON);
            let left = state.ends_at.since(now.min(state.ends_at)).0 / look.timeout_ms.0.max(1.0);
            timer.draw(scene, skin, look.tiers.at(self.tier), down, left)?;
        }
        let multiplier = state.multiplier.map(Format::Fraction);
        let scaling = state.scaling(look).map(Format::Whole);
        for (line, value) in [(&mut self.multiplier, multiplier), (&mut self.scaling, scaling)] {
            line.show(scene, skin, value.as_slice())?;
            if value.is_some() {
                scene.edit(line.node())?.pivot(anchor::TOP).position([0.0, block.max.y + gap]);
                block.max = Vec2::new(block.max.x.max(line.size().x), block.max.y + gap + line.size().y);
                gap = look.gap;
            }
        }
        if gap == 0.0 {
            block.max.y = self.number.size.y * 0.5 + look.gap * 0.5;
        }
        Ok(block)
    }

    /// Pulses the block while its timer runs out, and then shrinks and fades it.
    fn warn_and_drop(&self, scene: &mut Scene, skin: &Skin, state: &State, now: Moment) -> Result<()> {
        let look = skin.of::<ComboLook>();
        let time_left = state.ends_at.since(now.min(state.ends_at));
        let mut swell = 0.0;
        let mut opacity = 1.0;
        if time_left < look.warning.last_ms && now < state.ends_at {
            let is_calmed = skin.comfort().flash_limit && !look.tiers.at(self.tier).background.is_clear();
            let period = Millis(look.warning.pulse_ms.0.max(if is_calmed { CALM_PULSE.0 } else { 0.0 }));
            let pulse = 1.0 - (Moment::ZERO + time_left).pulse(Moment::ZERO, period);
            swell = look.warning.scale.at(pulse) - 1.0;
            opacity = look.warning.opacity.at(pulse);
        }
        let dropped = look.drop.ease.at(now.progress(state.drops_at(), look.drop.ms));
        let scale = 1.0 + (swell + (look.drop.scale - 1.0) * dropped) * skin.motion();
        scene.edit(self.block)?.scale(scale).opacity(opacity * (1.0 - dropped));
        Ok(())
    }
}

fn figures_in_tier(scene: &mut Scene, skin: &Skin, tier: &Tier) -> Result<Figures> {
    let number = &skin.of::<ComboLook>().number;
    let mut style = skin.style(number).color(tier.color.fill());
    if tier.stroke_color.alpha() > 0 {
        style = style.outline(number.stroke * 0.5, tier.stroke_color);
    }
    Figures::new(scene, skin, &style, "{count}", &["count"])
}
