use hitstop_core::{Align, Group, NodeId, PointerButton, Result, Scene, Sense, Shape, UiEvent, UiEventKind, anchor};
use hitstop_feel::{Millis, Moment, Tween};

use super::control::{Control, control_setters};
use crate::{
    Description, Role, Skin,
    widget::{Draw, widget},
};

/// A labelled switch.
#[derive(Debug)]
pub struct Toggle {
    control: Control,
    is_on: bool,
    slide: Tween,
    track: NodeId,
    knob: NodeId,
}

impl Toggle {
    /// A switch that starts on or off.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, label: &str, is_on: bool) -> Result<Self> {
        let control = Control::new(scene, parent, skin, label, Sense::CLICK | Sense::FOCUS)?;
        let track = scene.add(control.base.root, Group)?.id();
        let knob = scene.add(track, Group)?.align(anchor::LEFT).id();
        Ok(Self { control, is_on, slide: Tween::resting(is_on.into()), track, knob })
    }

    control_setters!();

    /// Whether it is on.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Switches it.
    pub fn set(&mut self, is_on: bool) {
        self.control.base.is_awake |= std::mem::replace(&mut self.is_on, is_on) != is_on;
    }

    /// Gives its new state if the event switched it.
    pub fn handle(&mut self, event: &UiEvent) -> Option<bool> {
        (self.control.track(event)? == UiEventKind::Click(PointerButton::Primary)).then(|| {
            self.is_on = !self.is_on;
            self.is_on
        })
    }
}

impl Draw for Toggle {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.control.build(scene, Align::Start)
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let skin = &self.control.base.skin;
        let look = &skin.look.parts;
        if self.slide.target() != f32::from(self.is_on) {
            self.slide.go(
                now,
                self.is_on.into(),
                Millis(look.change_ms.0 * skin.motion()),
                skin.look.motion.change_ease,
            );
        }
        let (along, inset) = (self.slide.at(now), look.toggle.y / 8.0);
        let track =
            Shape::circle(look.track.mix(look.accent, along)).border(look.control.border, look.control.border_color);
        scene.edit(self.track)?.content(track)?.size(look.toggle);
        let knob = scene.edit(self.knob)?.content(Shape::circle(look.knob))?.size([look.toggle.y - inset * 2.0; 2]);
        knob.position([inset + (look.toggle.x - look.toggle.y) * along, 0.0]);
        self.control.draw(scene).map(|()| now < self.slide.end())
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        out.push(self.control.description(Role::Toggle).with_value(self.is_on.into(), 0.0..=1.0));
    }
}

widget!(Toggle, control);
