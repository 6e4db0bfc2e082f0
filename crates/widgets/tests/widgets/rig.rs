//! A HUD to drive and to look at.

use std::time::Duration;

use hitstop_core::{Color, Input, NodeId, PointerButton, Rect, Screenshot, Vec2};
use hitstop_testkit::{bounds_of, distance, draw};
use hitstop_widgets::{hitstop_feel::Comfort, *};

pub(crate) const MIDDLE: [f32; 2] = [640.0, 360.0];

pub(crate) struct Rig(pub(crate) Hud);

impl Rig {
    pub(crate) fn new() -> Self {
        Self::themed("")
    }

    pub(crate) fn themed(toml: &str) -> Self {
        Self(Hud::new(Theme::default().with(toml).unwrap()))
    }

    /// With no full-screen flashes, which would tint every pixel.
    pub(crate) fn calm(toml: &str) -> Self {
        let impacts =
            ["light", "heavy", "critical", "kill", "hurt"].map(|name| format!("impacts.{name}.flash.alpha = 0\n"));
        Self::themed(&(impacts.concat() + "impacts.hurt.vignette.alpha = 0\n" + toml))
    }

    pub(crate) fn send(&mut self, event: impl Into<Event>) -> &mut Self {
        self.0.send(event);
        self
    }

    pub(crate) fn comfort(&mut self, change: impl FnOnce(&mut Comfort)) -> &mut Self {
        let mut settings = Settings::default();
        change(&mut settings.comfort);
        self.send(Event::settings(settings))
    }

    pub(crate) fn frame(&mut self, millis: u64) -> HudFrame {
        let frame = self.0.update(Duration::from_millis(millis));
        self.0.scene_mut().update().unwrap();
        assert_eq!(self.0.take_error(), None);
        frame
    }

    pub(crate) fn wait(&mut self, millis: u64) -> &mut Self {
        self.frame(millis);
        self
    }

    pub(crate) fn texts(&mut self) -> Vec<String> {
        self.wait(0).0.scene().texts().into_iter().map(String::from).collect()
    }

    pub(crate) fn shows(&mut self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    pub(crate) fn picture(&mut self) -> Screenshot {
        draw(self.wait(0).0.scene_mut(), 1280, 720)
    }

    /// The rectangle round the pixels of a colour.
    pub(crate) fn extent(&mut self, rgb: u32) -> Option<Rect> {
        bounds_of(&self.picture(), |color| distance(color, Color::hex(rgb)) <= 2)
    }

    pub(crate) fn ink(&mut self) -> Option<Rect> {
        bounds_of(&self.picture(), |color| color != Color::BLACK)
    }

    pub(crate) fn bounds(&self, node: NodeId) -> Rect {
        self.0.scene().node(node).unwrap().bounds()
    }

    /// The bounds of what is described in a role, by the start of its label.
    pub(crate) fn described(&mut self, role: Role, label: &str) -> Option<Rect> {
        let found = self
            .wait(0)
            .0
            .describe()
            .into_iter()
            .find(|described| described.role == role && described.label.starts_with(label));
        found.map(|described| self.bounds(described.node))
    }

    pub(crate) fn point(&mut self, at: impl Into<Vec2>) -> &mut Self {
        self.input(Input::PointerMoved(at.into()))
    }

    pub(crate) fn input(&mut self, input: Input) -> &mut Self {
        self.wait(0).0.input(input);
        self.wait(0)
    }

    pub(crate) fn click(&mut self, button: PointerButton) -> &mut Self {
        self.input(Input::PointerDown(button)).input(Input::PointerUp(button))
    }

    /// Actions cannot be built outside the crate, so tests compare their debug form.
    pub(crate) fn actions(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.0.next_action()).map(|action| format!("{action:?}")).collect()
    }
}

pub(crate) fn rect(left: f32, top: f32, width: f32, height: f32) -> Option<Rect> {
    Some(Rect::new([left, top], [width, height]))
}

#[track_caller]
pub(crate) fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

pub(crate) fn cards(count: u64) -> Event {
    Event::triggers(
        (0..count).map(|id| {
            Card::new(id, format!("Card {id}")).description(format!("About {id}")).color(Color::hex(0x808080))
        }),
    )
}
