use hitstop_core::{Align, Group, NodeId, PointerButton, Result, Scene, Sense, UiEvent, UiEventKind, anchor};
use hitstop_feel::{Millis, Moment, Tween};

use super::{
    PartsLook,
    control::{Control, control_setters},
};
use crate::{
    Action, Context, Description, Element, Role, Skin, Widget,
    theme::{brush::Brush, look::Motion},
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
        self.control.base.is_awake |= self.is_on != is_on;
        self.is_on = is_on;
    }

    /// Gives its new state if the event switched it.
    pub fn handle(&mut self, event: &UiEvent) -> Option<bool> {
        if self.control.track(event)? != UiEventKind::Click(PointerButton::Primary) {
            return None;
        }
        self.is_on = !self.is_on;
        Some(self.is_on)
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let skin = &self.control.base.skin;
        let look = skin.of::<PartsLook>();
        if self.slide.target() != f32::from(self.is_on) {
            let length = Millis(look.change_ms.0 * skin.motion());
            self.slide.go(now, self.is_on.into(), length, skin.of::<Motion>().change_ease);
        }
        let along = self.slide.at(now);
        let inset = look.toggle.y / 8.0;
        let brush = match (&look.track, &look.accent) {
            (Brush::Color(off), Brush::Color(on)) => &off.mix(*on, along).into(),
            (off, on) => {
                if along < 0.5 {
                    off
                } else {
                    on
                }
            }
        };
        let track = brush
            .content(skin, |shape| shape.radius(look.toggle.y).border(look.control.border, look.control.border_color));
        scene
            .edit(self.track)?
            .content(track)?
            .size(look.toggle)
            .pivot(anchor::CENTER)
            .scale_xy([super::facing(skin), 1.0]);
        let knob = scene.edit(self.knob)?.content(look.knob.pill(skin))?.size([look.toggle.y - inset * 2.0; 2]);
        knob.position([inset + (look.toggle.x - look.toggle.y) * along, 0.0]);
        self.control.draw(scene)?;
        Ok(now < self.slide.end())
    }
}

impl Widget for Toggle {
    fn node(&self) -> NodeId {
        self.control.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.control.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.control.base.needs_building(scene) {
            self.control.build(scene, Align::Start)?;
            self.control.base.mark_built(scene);
        }
        if self.control.base.is_awake {
            self.control.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.control.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        out.push(self.control.description(Role::Toggle).with_value(self.is_on.into(), 0.0..=1.0));
    }
}

/// It reports [`Action::Toggled`].
impl Element for Toggle {
    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        if let Some(is_on) = self.handle(event) {
            context.report(Action::Toggled { node: self.node(), is_on });
        }
        Ok(self.control.uses(event))
    }
}
