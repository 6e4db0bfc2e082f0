//! The nodes of a [`ComboCounter`](super::ComboCounter), round the centre of its number.

use hitstop_core::{
    Color, Figure, Join, Material, NodeId, Path, Phrase, Pool, Pose, Rect, Result, Scene, Shape, Stroke, Text, Vec2,
    anchor,
};
use hitstop_feel::{Millis, Moment, Seed, Shake};

use super::combo::State;
use crate::{
    Skin,
    readout::{Figures, Readout},
    theme::{Format, look::Tier},
    widget::{Slot, clipped},
};

/// The fire's noise repeats after this long.
const FIRE_LOOP: Millis = Millis(32_000.0);
/// The quickest that a whole panel pulses under the flash limit.
const CALM_PULSE: Millis = Millis(500.0);
const BOLT_SIZE: Vec2 = Vec2::new(100.0, 36.0);

#[derive(Debug)]
pub(super) struct View {
    stage: NodeId,
    glow: NodeId,
    panel: NodeId,
    fire: Material,
    bolts: (NodeId, [Figure; 3], [Slot; 3]),
    label: (NodeId, Vec2),
    /// Keeps the label's glyphs ready while the counter is hidden, so that the first hit makes none.
    _label_glyphs: Phrase,
    number: Readout,
    /// One for each tier.
    numbers: Vec<Figures>,
    tier: usize,
    multiplier: (Readout, Figures),
    scaling: (Readout, Figures),
}

impl View {
    pub(super) fn new(scene: &mut Scene, stage: NodeId, [back, front]: [NodeId; 2], skin: &Skin) -> Result<Self> {
        let (look, words) = (&skin.look.combo, skin.words());
        let glow = scene.add(back, Shape::new(Color::CLEAR))?.pivot(anchor::CENTER).id();
        let panel = scene.add(back, Shape::new(Color::CLEAR))?.pivot(anchor::CENTER).parameters([0.0; 8]).id();
        let bolt = |seed| bolt(Seed(seed), look.lightning.color);
        let bolts = (scene.add(back, Pool)?.additive(true).id(), [bolt(1)?, bolt(2)?, bolt(3)?], Default::default());

        let label = Text::new(clipped(&words.combo), &skin.style(&look.label).trimmed());
        let _label_glyphs = scene.phrase(label.as_str(), &skin.style(&look.label))?;
        let label_size = scene.measure(&label, None)?;
        let label = (scene.add(front, label)?.pivot(anchor::BOTTOM).id(), label_size);
        let number = Readout::new(scene, front)?;
        let style = skin.style(&look.number).digit_cells();
        let in_tier = |tier: &Tier| {
            let style = style.clone().color(tier.color);
            let style = if tier.stroke_color.alpha() > 0 {
                style.outline(look.number.stroke * 0.5, tier.stroke_color)
            } else {
                style
            };
            Figures::new(scene, skin, &style, "{count}", &["count"])
        };
        let numbers = look.tiers.values().map(in_tier).collect::<Result<_>>()?;
        let mut line = |text, template, name| {
            Ok((Readout::new(scene, front)?, Figures::new(scene, skin, &skin.style(text), template, &[name])?))
        };
        let multiplier = line(&look.multiplier, &words.multiplier, "multiplier")?;
        let scaling = line(&look.scaling, &words.scaling, "percent")?;
        let fire = scene.add_material(include_str!("fire.wgsl"))?;
        Ok(Self {
            stage,
            glow,
            panel,
            fire,
            bolts,
            label,
            _label_glyphs,
            number,
            numbers,
            tier: 0,
            multiplier,
            scaling,
        })
    }

    /// Returns where the number's centre must be for the block to keep to the theme's anchor.
    pub(super) fn draw(&mut self, scene: &mut Scene, skin: &Skin, state: &State, now: Moment) -> Result<Vec2> {
        let (look, tier) = (&skin.look.combo, state.tier(&skin.look.combo, now));
        if std::mem::replace(&mut self.tier, tier) != tier {
            self.number.forget();
        }
        self.number.show(scene, &self.numbers[tier], &skin.strings, &[Format::Whole(state.count.into())])?;
        let shake = Shake::new(
            look.shake.distance * skin.comfort().shake_factor() * f32::from(state.count >= look.shake.from),
            look.shake.ms,
        );
        let node = scene.edit(self.number.node)?.pivot(anchor::CENTER).scale(look.punch.scale(
            state.hit_at,
            now,
            skin.motion(),
        ));
        node.position(shake.offset(state.hit_at, now, Seed(state.count.into())));

        // The other lines keep clear of the number at the height of its punch.
        let reach = self.number.size.y * 0.5 * look.punch.from.max(1.0) + look.gap * 0.5;
        scene.edit(self.label.0)?.position([0.0, -reach]);
        let digits = |count: u32| count.max(1).ilog10() as f32 + 1.0;
        let width = self.number.size.x * (digits(state.panel_count(now)) / digits(state.count));
        let mut block =
            Rect { min: Vec2::new(0.0, -reach - self.label.1.y), max: Vec2::new(width.max(self.label.1.x), reach) };
        let mut lines = 0.0;
        for ((readout, figures), value) in [
            (&mut self.multiplier, state.multiplier.map(Format::Fraction)),
            (&mut self.scaling, state.scaling(look).map(Format::Whole)),
        ] {
            readout.show(scene, figures, &skin.strings, value.as_slice())?;
            if value.is_some() {
                scene.edit(readout.node)?.pivot(anchor::TOP).position([0.0, block.max.y + lines]);
                block.max = Vec2::new(block.max.x.max(readout.size.x), block.max.y + lines + readout.size.y);
                lines = look.gap;
            }
        }
        if lines == 0.0 {
            block.max.y = self.number.size.y * 0.5 + look.gap * 0.5;
        }
        let panel = Rect::centered(block.size() + look.padding * 2.0).moved([0.0, block.at(anchor::CENTER).y]);
        self.draw_backdrop(scene, skin, look.tiers.at(tier), panel, now)?;

        let warned_at = state.ends_at.since(now.min(state.ends_at));
        let is_warning = warned_at < look.warning.last_ms && now < state.ends_at;
        let is_calmed = skin.comfort().flash_limit && look.tiers.at(tier).background.alpha() > 0;
        let period = Millis(look.warning.pulse_ms.0.max(if is_calmed { CALM_PULSE.0 } else { 0.0 }));
        let pulse = is_warning.then(|| (Moment::ZERO + warned_at).pulse(Moment::ZERO, period));
        let swell = pulse.map_or(0.0, |pulse| look.warning.scale.at(1.0 - pulse) - 1.0);
        let dropped = look.drop.ease.at(now.progress(state.drops_at(), look.drop.ms));
        let scale = 1.0 + (swell + (look.drop.scale - 1.0) * dropped) * skin.motion();
        scene
            .edit(self.stage)?
            .scale(scale)
            .opacity(pulse.map_or(1.0, |pulse| look.warning.opacity.at(1.0 - pulse)) * (1.0 - dropped));
        Ok(Vec2::new(block.size().x * (0.5 - look.anchor.x), 0.0))
    }

    fn draw_backdrop(&mut self, scene: &mut Scene, skin: &Skin, tier: &Tier, panel: Rect, now: Moment) -> Result<()> {
        let (look, center) = (&skin.look.combo, panel.at(anchor::CENTER));
        let now = if skin.motion() > 0.0 { now } else { Moment::ZERO };
        let pulse = if tier.glow_pulse_ms.0 > 0.0 { now.pulse(Moment::ZERO, tier.glow_pulse_ms) } else { 0.0 };
        let halo = Shape::new(tier.glow).blur(tier.glow_blur).radius(look.radius + tier.glow_blur);
        let glow = scene.edit(self.glow)?.content(halo)?.visible(tier.glow.alpha() > 0).opacity(1.0 - 0.65 * pulse);
        glow.size(panel.size() + tier.glow_blur * 0.5).position(center);

        let face = Shape::new(tier.background).radius(look.radius).border(1.0, tier.color.faded(0.35));
        let node = scene.edit(self.panel)?.content(if tier.fire { face.material(self.fire) } else { face })?;
        let node = node.visible(tier.fire || tier.background.alpha() > 0).size(panel.size()).position(center);
        if tier.fire {
            let [[r, g, b, _], [hot_r, hot_g, hot_b, _]] =
                look.fire.map(|color| color.channels().map(|channel| f32::from(channel) / 255.0));
            node.parameters([
                r,
                g,
                b,
                now.phase(Moment::ZERO, FIRE_LOOP) * FIRE_LOOP.seconds(),
                hot_r,
                hot_g,
                hot_b,
                0.0,
            ]);
        }

        let (pool, figures, slots) = &mut self.bolts;
        let crackles = tier.lightning && skin.motion() > 0.0 && skin.comfort().flash_factor() > 0.0;
        scene.edit(*pool)?.visible(crackles).position(center);
        let step = Seed((now.seconds() * 1000.0 / f64::from(look.lightning.ms.0.max(1.0))) as u64);
        for (index, (figure, slot)) in (0..).zip(figures.iter().zip(slots)).filter(|_| crackles) {
            // Each bolt crawls along a side of the panel.
            let dice = step.with(index);
            let outward = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][dice.between(0, 0.0, 3.99) as usize];
            let at = (outward + outward.perp() * dice.between(1, -0.45, 0.45)) * panel.size() * 0.5;
            let pose = Pose::at(at).rotation(outward.perp().to_angle() + dice.between(2, -0.3, 0.3));
            let pose = pose.opacity(dice.between(3, -0.2, 2.0).min(1.0) * skin.comfort().flash_factor());
            slot.show(&mut scene.pool(*pool)?, pose, false, |paint| paint.figure(figure, Rect::centered(BOLT_SIZE)))?;
        }
        Ok(())
    }
}

fn bolt(seed: Seed, color: Color) -> Result<Figure> {
    // It wanders by uneven steps, and comes back to its line at both ends.
    let corner = |index: u64| {
        let along = (index as f32 + seed.between(index + 100, -0.4, 0.4)) / 13.0;
        let wander = seed.swing(along * 3.0) * 0.35 + seed.between(index, -0.22, 0.22);
        BOLT_SIZE * Vec2::new(along, 0.5 + wander * (along * std::f32::consts::PI).sin())
    };
    let path = (0..=13).map(corner).fold(Path::builder(), |path, corner| path.line_to(corner)).build()?;
    Figure::new(BOLT_SIZE).stroke(&path, Stroke::new(4.0).join(Join::Bevel), color.faded(0.45))?.stroke(
        &path,
        Stroke::new(1.4),
        color.mix(Color::WHITE, 0.7),
    )
}
