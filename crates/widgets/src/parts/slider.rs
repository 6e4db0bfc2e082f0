use std::ops::RangeInclusive;

use hitstop_core::{
    Align, Direction, Group, NodeId, PointerButton, Result, Scene, Sense, Shape, UiEvent, UiEventKind, anchor,
};
use hitstop_feel::Moment;

use super::control::{Control, control_setters};
use crate::{
    Description, Role, Skin,
    widget::{Draw, widget},
};

/// A labelled value to drag, or to step with left and right.
#[derive(Debug)]
pub struct Slider {
    control: Control,
    least: f32,
    most: f32,
    step: f32,
    value: f32,
    /// Whether the press that is going on began on the track.
    is_grabbed: bool,
    track: NodeId,
    /// The groove, its filled part, and the knob.
    pieces: [NodeId; 3],
}

impl Slider {
    /// A slider at the start of its range, that moves in steps. A range that is empty or not finite becomes 0–1, and a
    /// step that is not above zero becomes a hundredth of the range.
    pub fn new(
        scene: &mut Scene,
        parent: NodeId,
        skin: &Skin,
        label: &str,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> Result<Self> {
        let control = Control::new(scene, parent, skin, label, Sense::DRAG | Sense::STEP)?;
        let track = scene.add(control.base.root, Group)?.id();
        let mut piece = || scene.add(track, Group).map(|node| node.align(anchor::LEFT).id());
        let pieces = [piece()?, piece()?, piece()?];
        let (least, most) = Some(range.into_inner())
            .filter(|(least, most)| most > least && (most - least).is_finite())
            .unwrap_or((0.0, 1.0));
        let step = if step > 0.0 { step.clamp((most - least) * 1e-6, most - least) } else { (most - least) / 100.0 };
        Ok(Self { control, least, most, step, value: least, is_grabbed: false, track, pieces })
    }

    control_setters!();

    /// Its value.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// Moves it to the nearest step. NaN is ignored.
    pub fn set(&mut self, value: f32) {
        if !value.is_nan() {
            let stepped = self.least + ((value - self.least) / self.step).round() * self.step;
            let stepped = if value >= self.most { self.most } else { stepped.clamp(self.least, self.most) };
            self.control.base.is_awake |= std::mem::replace(&mut self.value, stepped) != stepped;
        }
    }

    /// Gives its new value if the event changed it.
    pub fn handle(&mut self, scene: &Scene, event: &UiEvent) -> Option<f32> {
        let (kind, before, track) = (self.control.track(event)?, self.value, scene.node(self.track).ok()?);
        let (local, size) = (track.to_local(event.at), track.size());
        if kind == UiEventKind::Press(PointerButton::Primary) {
            self.is_grabbed = local.x >= -size.y * 0.5;
        }
        match kind {
            UiEventKind::Step(direction) => {
                self.set(self.value + if direction == Direction::Left { -self.step } else { self.step })
            }
            UiEventKind::Press(PointerButton::Primary) | UiEventKind::Drag(_) if self.is_grabbed => {
                self.set(self.least + (self.most - self.least) * (local.x - size.y * 0.5) / (size.x - size.y));
            }
            _ => {}
        }
        (self.value != before).then_some(self.value)
    }
}

impl Draw for Slider {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.control.build(scene, Align::Start)
    }

    fn draw(&mut self, scene: &mut Scene, _: Moment) -> Result<bool> {
        let look = &self.control.base.skin.look.parts;
        let ([groove, filled, knob], size) = (self.pieces, look.slider);
        let along = (size.x - size.y) * (self.value - self.least) / (self.most - self.least);
        scene.edit(self.track)?.size(size);
        scene.edit(groove)?.content(Shape::circle(look.track))?.size([size.x, size.y / 3.0]);
        scene.edit(filled)?.content(Shape::circle(look.accent))?.size([along + size.y * 0.5, size.y / 3.0]);
        scene.edit(knob)?.content(Shape::circle(look.knob))?.size([size.y; 2]).position([along, 0.0]);
        self.control.draw(scene).map(|()| false)
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        out.push(
            self.control.description(Role::Slider).with_value(self.value.into(), self.least.into()..=self.most.into()),
        );
    }
}

widget!(Slider, control);
