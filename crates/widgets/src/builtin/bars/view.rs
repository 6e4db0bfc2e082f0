//! The nodes of a [`ResourceBar`](super::ResourceBar).

use hitstop_core::{Color, Group, NodeId, Painter, Pool, Pose, Rect, Result, Scene, Vec2, anchor};
use hitstop_feel::{Millis, Moment, Seed, Shake};

use super::{
    look::{FullGlow, ResourceLook, Segments},
    state::State,
};
use crate::{
    Skin,
    base::{Slot, faced, stand_beside},
    gauge::{Bar, Levels, fraction},
    readout::TextReadout,
    theme::look::Motion,
    wording::Format,
};

const ALARM_REACH: f32 = 7.0;

#[derive(Debug)]
pub(super) struct View {
    body: NodeId,
    glow: Sheet,
    alarm: Sheet,
    face: Sheet,
    painted: Layers,
    amount: TextReadout,
    cost: TextReadout,
}

/// One drawing as large as the bar, which faces the way that the bar does.
#[derive(Debug)]
struct Sheet {
    node: NodeId,
    slot: Slot,
}

impl Sheet {
    fn show(&mut self, scene: &mut Scene, has_changed: bool, draw: impl FnOnce(&mut Painter)) -> Result<()> {
        self.slot.show(&mut scene.pool(self.node)?, Pose::at(Vec2::ZERO), has_changed, draw)
    }
}

/// All that decides how the bar is painted. Lengths are shares of its length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Layers {
    levels: Levels,
    max: f32,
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
        let facing = skin.facing(look.mirror);
        let across = Vec2::new(facing, 1.0);
        let body = scene.add(root, Group)?.size(look.bar.size).align(anchor::CENTER).snap(true).id();
        let mut sheet = || -> Result<Sheet> {
            let node = scene.add(body, Pool)?.size(look.bar.size).align(anchor::CENTER).scale_xy(across).id();
            Ok(Sheet { node, slot: Slot::default() })
        };
        let [glow, alarm, face] = [sheet()?, sheet()?, sheet()?];
        look.emblem.add(scene, body, skin, facing)?;
        if look.show_label {
            let label = skin.text(&skin.label(name), &skin.style(&look.label).trimmed())?;
            let label = if skin.has_own_label(name) {
                scene.add(root, label.ellipsis(1))?.max_width(look.bar.size.x)
            } else {
                scene.add(root, label)?
            };
            // A label outside the bar is under its glow.
            let is_outside = look.label_anchor.min_element() == 0.0 || look.label_anchor.max_element() == 1.0;
            let label = label.z(if is_outside { -1 } else { 0 });
            stand_beside(label, faced(look.label_anchor, facing), look.label_gap, look.label_position * across);
        }

        let template = if look.numeric_format.is_empty() { skin.word("amount") } else { &look.numeric_format };
        let amount = TextReadout::new(scene, body, skin, &look.numeric_text, template, &["current", "max"])?;
        let inset = Vec2::X * (1.0 - look.numeric_anchor.x * 2.0) * (look.bar.border + look.label_gap);
        scene
            .edit(amount.node())?
            .align(faced(look.numeric_anchor, facing))
            .position((inset + look.numeric_position) * across);
        let cost = TextReadout::new(scene, root, skin, &look.cost_text, skin.word("cost"), &["cost"])?;
        stand_beside(scene.edit(cost.node())?, faced(anchor::RIGHT, facing), look.cost.gap, Vec2::ZERO);
        Ok(Self { body, glow, alarm, face, painted: Layers::default(), amount, cost })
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
            max: state.max as f32,
            is_low: state.is_low(look),
            dimming: pulse.map_or(0.0, |pulse| 1.0 - look.low.opacity.at(pulse)),
            incoming: share(state.incoming),
            shield: share(state.shield),
            cost: if is_blinked_off { 0.0 } else { share(cost) },
            edge: if is_gaining { 1.0 - 0.6 * now.pulse(Moment::ZERO, look.gain_edge.ms) } else { 0.0 },
            flash: flash * skin.comfort().flash_factor(),
        };
        let before = std::mem::replace(&mut self.painted, layers);
        let bar = Bar::new(skin, &look.bar, Rect::new(Vec2::ZERO, look.bar.size), layers.max);
        self.face.show(scene, before != layers, |paint| layers.paint(paint, &bar, look))?;
        let FullGlow { color, blur, .. } = look.full_glow;
        self.glow
            .show(scene, before.max != layers.max, |paint| bar.paint_halo(paint, color, blur, [blur * 0.25, blur]))?;
        self.alarm.show(scene, before.max != layers.max, |paint| {
            bar.paint_halo(paint, look.low.alarm, ALARM_REACH, [ALARM_REACH * 0.5, ALARM_REACH + look.bar.radius]);
        })?;

        let jolt = Shake::new(look.loss_shake.distance * skin.comfort().shake_factor(), look.loss_shake.ms);
        let swell = pulse.map_or(0.0, |pulse| look.low.scale.at(1.0 - pulse) - 1.0) * skin.motion();
        scene.edit(self.body)?.position(jolt.offset(state.jolted_at, now, Seed(1))).scale(1.0 + swell);
        let glows = levels.value == 1.0 && look.full_glow.color.alpha() > 0;
        let is_glow_pulsing = glows && look.full_glow.ms.0 > 0.0 && skin.motion() > 0.0;
        let glow = if is_glow_pulsing { now.pulse(state.mood_since, look.full_glow.ms) } else { 0.5 };
        scene.edit(self.glow.node)?.visible(glows).opacity(look.full_glow.opacity.at(glow));

        let is_alarming = layers.is_low && levels.value > 0.0 && look.low.alarm.alpha() > 0;
        scene.edit(self.alarm.node)?.visible(is_alarming).opacity(look.low.opacity.at(pulse.unwrap_or(1.0)));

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
    fn paint(self, paint: &mut Painter, bar: &Bar, look: &ResourceLook) {
        let value = self.levels.value;
        let is_alarming = self.is_low && value > 0.0 && look.low.alarm.alpha() > 0;
        bar.paint_empty(paint, if is_alarming { look.low.alarm } else { look.bar.border_color });
        if look.segments.count > 0 {
            paint_segments(paint, bar, &look.segments, value);
        } else {
            bar.paint_levels(
                paint,
                self.levels,
                if self.is_low { look.low.fill.or(&look.bar.fill) } else { &look.bar.fill },
            );
        }
        let wash =
            |paint: &mut Painter, from: f32, to: f32, color: Color| bar.paint_span(paint, from..to, &color.into());
        wash(paint, 0.0, value, look.bar.background.color().faded(self.dimming));
        bar.paint_span(paint, value..value + self.incoming, &look.incoming);
        // A cost that cannot be paid reaches past the fill, so it reads by length as well as by its blink.
        if self.cost > 0.0 {
            wash(paint, value - self.cost, value.max(self.cost), look.cost.color);
        }
        wash(paint, value - bar.share_of(look.gain_edge.width), value, look.gain_edge.color.faded(self.edge));
        if self.shield > 0.0 {
            bar.paint_shield(paint, self.shield, &look.shield);
        }
        wash(paint, 0.0, value, look.loss_flash.color.faded(self.flash));
        bar.paint_overlay(paint);
    }
}

fn paint_segments(paint: &mut Painter, bar: &Bar, segments: &Segments, value: f32) {
    let count = segments.count as f32;
    let gap = bar.share_of(segments.gap);
    let pitch = (1.0 + gap) / count;
    for index in (0..segments.count).map(|index| index as f32) {
        let cell = |share: f32| pitch * index..pitch * index + (pitch - gap) * share;
        let share = (value * count - index).clamp(0.0, 1.0);
        if share > 0.9999 {
            bar.paint_span(paint, cell(1.0), &segments.filled);
        } else {
            bar.paint_span(paint, cell(1.0), &segments.empty);
            bar.paint_span(paint, cell(share), &segments.partial);
        }
    }
}
