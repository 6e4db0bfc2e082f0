//! The nodes of a [`ResourceBar`](super::ResourceBar).

use hitstop_core::{Color, Group, NodeId, Painter, Pool, Pose, Rect, Result, Scene, Shape, Vec2, anchor};
use hitstop_feel::{Millis, Moment, Seed, Shake};

use super::{
    look::{ResourceLook, Segments},
    state::State,
};
use crate::{
    Skin,
    base::Slot,
    gauge::{Bar, Levels, fraction, paint_in_track},
    readout::TextReadout,
    theme::look::{BarLook, Gradient, Motion},
    wording::Format,
};

const ALARM_REACH: f32 = 7.0;
/// From one rib of a shield to the next.
const RIB_PITCH: f32 = 12.0;

#[derive(Debug)]
pub(super) struct View {
    body: NodeId,
    glow: NodeId,
    alarm: NodeId,
    pool: NodeId,
    slot: Slot,
    painted: Layers,
    amount: TextReadout,
    cost: TextReadout,
}

/// All that decides how the bar is painted. Lengths are shares of its width.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Layers {
    levels: Levels,
    is_low: bool,
    /// How much of the background shows through the fill.
    dimming: f32,
    incoming: f32,
    shield: f32,
    cost: f32,
    edge: f32,
    flash: f32,
}

impl View {
    pub(super) fn new(scene: &mut Scene, root: NodeId, skin: &Skin, name: &str, look: &ResourceLook) -> Result<Self> {
        // In a mirrored seat the label is on the outer side, and the cost on the inner.
        let across = Vec2::new(skin.mirror().x, 1.0);
        let flipped = |point: Vec2| 0.5 + (point - 0.5) * across;
        let label = skin.text(&skin.label(name), &skin.style(&look.label).trimmed())?;
        let label = if skin.has_own_label(name) {
            scene.add(root, label.ellipsis(1))?.max_width(look.bar.size.x)
        } else {
            scene.add(root, label)?
        };
        let label = label.anchor(flipped(anchor::TOP_LEFT)).pivot(flipped(anchor::BOTTOM_LEFT));
        label.position([0.0, -look.label_gap]);
        let body = scene.add(root, Group)?.size(look.bar.size).align(anchor::CENTER).snap(true).id();
        let halo = Shape::new(look.full_glow.color).blur(look.full_glow.blur).radius(look.full_glow.blur);
        let glow = scene.add(body, halo)?.size(look.bar.size + look.full_glow.blur * 0.5).align(anchor::CENTER).id();
        let halo = Shape::new(look.low.alarm).blur(ALARM_REACH).radius(ALARM_REACH + look.bar.radius);
        let alarm = scene.add(body, halo)?.size(look.bar.size + ALARM_REACH).align(anchor::CENTER).id();
        let pool = scene.add(body, Pool)?.size(look.bar.size).id();

        let amount = TextReadout::new(scene, body, skin, &look.numeric_text, "amount", &["current", "max"])?;
        scene.edit(amount.node())?.align(anchor::RIGHT).position([-look.bar.border - look.label_gap, 0.0]);
        let cost = TextReadout::new(scene, root, skin, &look.cost_text, "cost", &["cost"])?;
        scene
            .edit(cost.node())?
            .anchor(flipped(anchor::RIGHT))
            .pivot(flipped(anchor::LEFT))
            .position([look.cost.gap * across.x, 0.0]);
        Ok(Self { body, glow, alarm, pool, slot: Slot::default(), painted: Layers::default(), amount, cost })
    }

    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        skin: &Skin,
        look: &ResourceLook,
        state: &State,
        cost: f64,
        now: Moment,
    ) -> Result<bool> {
        let levels = state.gauge.at(now, skin.of::<Motion>(), &look.bar);
        let share = |amount| fraction(amount, state.max).unwrap_or(0.0);
        let pulse = state.low_pulse(look, now);
        let is_short = cost > state.current.max(0.0);
        let is_blinked_off = is_short && now.phase(state.cost_since, Millis(look.cost.blink_ms.0 * 2.0)) >= 0.5;
        let is_gaining = now.progress(state.gained_at, look.gain_edge.ms) < 1.0
            && levels.value < 1.0
            && look.gain_edge.color.alpha() > 0;
        let flash = 1.0 - now.progress(state.lost_at, look.loss_flash.ms);
        let layers = Layers {
            levels,
            is_low: state.is_low(look),
            dimming: pulse.map_or(0.0, |pulse| 1.0 - look.low.opacity.at(pulse)),
            incoming: share(state.incoming),
            shield: share(state.shield),
            cost: if is_blinked_off { 0.0 } else { share(cost) },
            edge: if is_gaining { 1.0 - 0.6 * now.pulse(Moment::ZERO, look.gain_edge.ms) } else { 0.0 },
            flash: flash * skin.comfort().flash_factor(),
        };
        let has_changed = self.painted != layers;
        self.painted = layers;
        self.slot
            .show(&mut scene.pool(self.pool)?, Pose::at(Vec2::ZERO), has_changed, |paint| layers.paint(paint, look))?;

        let jolt = Shake::new(look.loss_shake.distance * skin.comfort().shake_factor(), look.loss_shake.ms);
        let swell = pulse.map_or(0.0, |pulse| look.low.scale.at(1.0 - pulse) - 1.0) * skin.motion();
        scene.edit(self.body)?.position(jolt.offset(state.jolted_at, now, Seed(1))).scale(1.0 + swell);
        let glows = levels.value == 1.0 && look.full_glow.color.alpha() > 0;
        let is_glow_pulsing = glows && look.full_glow.ms.0 > 0.0 && skin.motion() > 0.0;
        let glow = if is_glow_pulsing { now.pulse(state.mood_since, look.full_glow.ms) } else { 0.5 };
        scene.edit(self.glow)?.visible(glows).opacity(look.full_glow.opacity.at(glow));

        let is_alarming = layers.is_low && levels.value > 0.0 && look.low.alarm.alpha() > 0;
        scene.edit(self.alarm)?.visible(is_alarming).opacity(look.low.opacity.at(pulse.unwrap_or(1.0)));

        // A sliver of health left is not shown as 0.
        let amounts = [state.current.clamp(0.0, state.max).ceil(), state.max.ceil()].map(Format::Whole);
        self.amount.show(scene, skin, if look.numeric { &amounts } else { &[] })?;
        let price = [Format::Whole(cost)];
        self.cost.show(scene, skin, if cost > 0.0 { &price } else { &[] })?;

        let is_jolting = now.progress(state.jolted_at, look.loss_shake.ms) < 1.0;
        Ok(state.gauge.is_moving(now, levels)
            || pulse.is_some()
            || is_short
            || is_gaining
            || flash > 0.0
            || is_jolting
            || is_glow_pulsing)
    }
}

impl Layers {
    fn paint(self, paint: &mut Painter, look: &ResourceLook) {
        let bar = Bar { look: &look.bar, rect: Rect::new(Vec2::ZERO, look.bar.size) };
        let value = self.levels.value;
        let filled = bar.part(0.0, value);
        if self.is_low && value > 0.0 && look.low.alarm.alpha() > 0 {
            let alarmed = BarLook { border_color: look.low.alarm, fill: Gradient(Color::CLEAR.into()), ..look.bar };
            Bar { look: &alarmed, ..bar }.paint_empty(paint);
        } else {
            bar.paint_empty(paint);
        }
        if look.segments.count > 0 {
            paint_segments(paint, bar, &look.segments, value);
        } else {
            bar.paint_levels(paint, self.levels, if self.is_low { &look.low.fill.0 } else { &look.bar.fill.0 });
        }
        bar.paint_color(paint, filled, look.bar.background.faded(self.dimming));
        bar.paint_color(paint, bar.part(value, value + self.incoming), look.incoming);
        // A cost that cannot be paid reaches past the fill, so it reads by length as well as by its blink.
        bar.paint_color(paint, bar.part(value - self.cost, value.max(self.cost)), look.cost.color);
        let edge =
            Rect { min: Vec2::new((filled.max.x - look.gain_edge.width).max(filled.min.x), filled.min.y), ..filled };
        bar.paint_color(paint, edge, look.gain_edge.color.faded(self.edge));
        if self.shield > 0.0 {
            paint_shield(paint, bar, self.shield, look.shield);
        }
        bar.paint_color(paint, filled, look.loss_flash.color.faded(self.flash));
    }
}

/// A glass case with ribs, through which the fill still shows.
fn paint_shield(paint: &mut Painter, bar: Bar, share: f32, color: Color) {
    let case = bar.part(0.0, share).grown(bar.look.border);
    let frame = (case.size().y / 8.0).clamp(1.0, 3.0);
    paint_in_track(paint, Shape::new(color.faded(0.3)).border(frame, color), case, bar.rect, bar.look.radius);
    for nth in 1..(case.size().x / RIB_PITCH).ceil() as usize {
        let rib = Rect::new(case.min + Vec2::new(nth as f32 * RIB_PITCH, frame), [1.0, case.size().y - frame * 2.0]);
        paint.shape(&Shape::new(color.faded(0.6)), rib);
    }
}

fn paint_segments(paint: &mut Painter, bar: Bar, segments: &Segments, value: f32) {
    let inside = bar.part(0.0, 1.0);
    let count = segments.count as f32;
    let pitch = (inside.size().x + segments.gap) / count;
    for index in (0..segments.count).map(|index| index as f32) {
        let cell = |share: f32| {
            Rect::new(inside.min + Vec2::X * pitch * index, [(pitch - segments.gap) * share, inside.size().y])
        };
        let share = (value * count - index).clamp(0.0, 1.0);
        let (back, front) =
            if share > 0.9999 { (segments.filled, Color::CLEAR) } else { (segments.empty, segments.partial) };
        bar.paint_color(paint, cell(1.0), back);
        bar.paint_color(paint, cell(share), front);
    }
}
