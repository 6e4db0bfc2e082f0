use std::ops::RangeInclusive;

use hitstop_core::{
    Align, Direction, Group, NodeId, PointerButton, Result, Scene, Sense, UiEvent, UiEventKind, anchor,
};
use hitstop_feel::Moment;
use smallvec::SmallVec;

use super::{
    PartsLook,
    control::{Control, control_setters},
};
use crate::{Action, Context, Description, Element, Role, Skin, Widget};

/// A labelled value to drag, or to step with left and right.
#[derive(Debug)]
pub struct Slider {
    control: Control,
    least: f32,
    most: f32,
    step: f32,
    value: f32,
    /// The mouse and the fingers whose presses began on the track.
    grabbed_by: SmallVec<[Option<u64>; 2]>,
    track: NodeId,
    groove: NodeId,
    filled: NodeId,
    knob: NodeId,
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
        let control = Control::new(scene, parent, skin, label, Sense::CLICK | Sense::DRAG | Sense::STEP)?;
        let track = scene.add(control.base.root, Group)?.id();
        let mut piece = || scene.add(track, Group).map(|node| node.align(anchor::LEFT).id());
        let [groove, filled, knob] = [piece()?, piece()?, piece()?];
        let is_usable = range.end() > range.start() && (range.end() - range.start()).is_finite();
        let (least, most) = if is_usable { range.into_inner() } else { (0.0, 1.0) };
        let step = if step > 0.0 { step.clamp((most - least) * 1e-6, most - least) } else { (most - least) / 100.0 };
        Ok(Self { control, least, most, step, value: least, grabbed_by: SmallVec::new(), track, groove, filled, knob })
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
            self.control.base.is_awake |= self.value != stepped;
            self.value = stepped;
        }
    }

    /// Gives its new value if the event changed it.
    pub fn handle(&mut self, scene: &Scene, event: &UiEvent) -> Option<f32> {
        let kind = self.control.track(event)?;
        let before = self.value;
        let track = scene.node(self.track).ok()?;
        let local = track.to_local(event.at);
        let size = track.size();
        if kind == UiEventKind::Press(PointerButton::Primary) {
            self.grabbed_by.retain(|finger| *finger != event.finger);
            if local.x >= -size.y * 0.5 {
                self.grabbed_by.push(event.finger);
            }
        }
        let is_grabbed = self.grabbed_by.contains(&event.finger);
        // A finger leaves when it lifts, after any click.
        if kind == UiEventKind::Leave && event.finger.is_some() {
            self.grabbed_by.retain(|finger| *finger != event.finger);
        }
        // A finger that comes down may be about to scroll, so it counts only when it drags or taps.
        let points = match kind {
            UiEventKind::Press(PointerButton::Primary) => event.finger.is_none(),
            UiEventKind::Click(PointerButton::Primary) => event.finger.is_some(),
            _ => matches!(kind, UiEventKind::Drag(_)),
        };
        match kind {
            UiEventKind::Step(direction) => {
                let step = self.step * super::facing(&self.control.base.skin);
                self.set(self.value + if direction == Direction::Left { -step } else { step })
            }
            UiEventKind::SetValue(value) => self.set(value as f32),
            _ if points && is_grabbed => {
                self.set(self.least + (self.most - self.least) * (local.x - size.y * 0.5) / (size.x - size.y));
            }
            _ => {}
        }
        (self.value != before).then_some(self.value)
    }

    fn draw(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.control.base.skin;
        let look = skin.of::<PartsLook>();
        let size = look.slider;
        let along = (size.x - size.y) * (self.value - self.least) / (self.most - self.least);
        scene.edit(self.track)?.size(size).pivot(anchor::CENTER).scale_xy([super::facing(skin), 1.0]);
        scene.edit(self.groove)?.content(look.track.pill(skin))?.size([size.x, size.y / 3.0]);
        scene.edit(self.filled)?.content(look.accent.pill(skin))?.size([along + size.y * 0.5, size.y / 3.0]);
        scene.edit(self.knob)?.content(look.knob.pill(skin))?.size([size.y; 2]).position([along, 0.0]);
        self.control.draw(scene)
    }
}

impl Widget for Slider {
    fn node(&self) -> NodeId {
        self.control.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.control.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, _: Moment) -> Result<()> {
        if self.control.base.needs_building(scene) {
            self.control.build(scene, Align::Start)?;
            self.control.base.mark_built(scene);
        }
        if self.control.base.is_awake {
            self.draw(scene)?;
            self.control.base.is_awake = false;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.control.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        let range = self.least.into()..=self.most.into();
        out.push(self.control.description(Role::Slider).with_value(self.value.into(), range));
    }
}

/// It reports [`Action::Slid`].
impl Element for Slider {
    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        if let Some(value) = self.handle(context.scene(), event) {
            context.report(Action::Slid { node: self.node(), value });
        }
        Ok(self.control.uses(event))
    }
}
