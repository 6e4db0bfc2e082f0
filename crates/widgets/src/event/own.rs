//! The events that belong to no one widget.

use std::time::Duration;

use hitstop_core::{Scene, Seat, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Event, Kind, Name,
    gesture::{Gesture, Phase},
    is_default, payloads, setters, yes,
};
use crate::{
    Settings, files, limits,
    theme::{Looks, Set, look::ImpactLook},
};

/// Plays one of the theme's impacts: its shake, flash, stop, rumble and sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) target: Option<u64>,
}

impl Impact {
    /// The impact of this name, such as `"energy"`, `"push"`, `"perfect_dodge"` or `"special_kill"`.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), target: None }
    }

    setters! {
        /// Who is held, if the impact stops only its target.
        target(id: u64) => target = Some(id);
    }
}

impl From<Impact> for Event {
    #[inline]
    fn from(event: Impact) -> Self {
        Kind::Impact(event).into()
    }
}

/// A widget that [`Event::remove`] can take away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HudWidget {
    /// The combo counter.
    Combo,
    /// The strip of trigger cards.
    Triggers,
    /// The streak's panel.
    Streak,
    /// The heavy stacks' panel.
    Heavy,
    /// The player's statuses.
    Statuses,
    /// Every boss.
    Bosses,
}

payloads! {
    Game { name: Name, #[serde(default, skip_serializing_if = "Value::is_null")] data: Value }
    Pointer { #[serde(skip_serializing_if = "Option::is_none")] pos: Option<Vec2> }
    Input { input: Gesture }
    Wheel { by: Vec2 }
    Touch { #[serde(default)] id: u64, phase: Phase, pos: Vec2 }
    Adjust { to: f64 }
    Pause { #[serde(default = "yes")] paused: bool }
    WorldStep { #[serde(skip_serializing_if = "Option::is_none")] duration: Option<f64> }
    Visible { #[serde(default = "yes")] visible: bool }
    Remove { widget: HudWidget }
    Label { name: Name, #[serde(skip_serializing_if = "Option::is_none")] text: Option<Name> }
    Leave {}
    Reset {}
}

/// Refuses, in a script, an impact that the theme lacks.
pub(crate) fn check(event: &Event, looks: &Looks) -> Result<(), String> {
    let Kind::Impact(impact) = &event.kind else { return Ok(()) };
    files::known("impact", &impact.name, looks.of::<Set<ImpactLook>>().names())
}

impl WorldStep {
    /// A step that is negative or NaN is no time, and none is longer than a day.
    pub(crate) fn length(&self) -> Option<Duration> {
        let seconds = self.duration?.min(limits::SCRIPT_TIME.as_secs_f64());
        Some(if self.duration > Some(0.0) {
            Duration::from_nanos((seconds * 1e9).round() as u64)
        } else {
            Duration::ZERO
        })
    }
}

impl Event {
    /// Stops or restarts the game's and the world's clocks. Menus, tooltips and the player's bars keep moving.
    pub fn pause(paused: bool) -> Self {
        Kind::Pause(Pause { paused }).into()
    }

    /// Hides or shows the whole HUD, as for a cutscene. It keeps track meanwhile.
    pub fn visible(visible: bool) -> Self {
        Kind::Visible(Visible { visible }).into()
    }

    /// Takes a widget away until its next event.
    pub fn remove(widget: HudWidget) -> Self {
        Kind::Remove(Remove { widget }).into()
    }

    /// Replaces all of the player's settings.
    pub fn settings(settings: Settings) -> Self {
        Kind::Settings(settings).into()
    }

    /// Changes what a bar or status is called, as [`Skin::with_label`](crate::Skin::with_label) does. The label is only
    /// text. `None` goes back to the string table's. The first seat's is everyone's, but [another](Self::for_seat) can
    /// have its own.
    pub fn label<'a>(name: impl Into<Name>, text: impl Into<Option<&'a str>>) -> Self {
        Kind::Label(Label { name: name.into(), text: text.into().map(|text| text.to_owned().into()) }).into()
    }

    /// Forgets the fight, and ends any pause. The skin, the camera, the atlas, the elements, the seats, who steps
    /// the world's clock, whether the HUD is visible and whether the strip is interactive all stay.
    pub fn reset() -> Self {
        Kind::Reset(Reset {}).into()
    }

    /// An event of the game's own, for the elements that [ask for](crate::Setup::events) `"game"`. Scripts record and
    /// replay it, and leave its name and data as they are.
    ///
    /// ```
    /// use hitstop_widgets::{Event, EventView, serde_json::json};
    /// let ping = Event::game("ping", json!({ "x": 400, "y": 300 }));
    /// assert!(matches!(ping.view(), EventView::Game { name: "ping", data, .. } if data["x"] == 400));
    /// ```
    pub fn game(name: impl Into<Name>, data: impl Into<Value>) -> Self {
        Kind::Game(Game { name: name.into(), data: data.into() }).into()
    }

    /// Moves the [world's clock](crate::Clock::World) on by one step of the game's simulation.
    ///
    /// From the first of these, only they move that clock, and hit-stop no longer does. It is for a game with a fixed
    /// step, with slow motion of its own, or that ignores [`world_dt`](crate::HudFrame::world_dt), as a networked one
    /// must. Send one for each new step, and none for steps that are simulated again after a rollback. One in a pause
    /// is ignored. `None` hands the clock back to the HUD.
    pub fn world_step(step: impl Into<Option<Duration>>) -> Self {
        let duration = step.into().map(|step| step.min(limits::SCRIPT_TIME).as_secs_f64());
        Kind::WorldStep(WorldStep { duration }).into()
    }

    /// A player leaves. That seat's elements are removed, and the others share the screen. The first seat stays, and
    /// its elements are only reset.
    pub fn leave(seat: Seat) -> Self {
        Self::from(Kind::Leave(Leave {})).for_seat(seat)
    }

    /// The event that replays an input which a scene has just been given, for recording. Every input has one.
    /// Another seat's input needs [`for_seat`](Self::for_seat).
    pub fn replaying(input: hitstop_core::Input, scene: &Scene) -> Option<Self> {
        use hitstop_core::Input::{self as Given, PointerLeft, PointerMoved};
        let (origin, scale) = (scene.to_pixels(Vec2::ZERO), scene.canvas_scale());
        let kind = match input {
            PointerMoved(_) | PointerLeft => Kind::Pointer(Pointer { pos: scene.pointer() }),
            Given::Wheel(pixels) => Kind::Wheel(Wheel { by: pixels / scale }),
            Given::Touch(id, phase, at) => Kind::Touch(Touch { id, phase: phase.into(), pos: (at - origin) / scale }),
            Given::SetValue(to) => Kind::Adjust(Adjust { to }),
            _ => Kind::Input(Input { input: Gesture::of(input)? }),
        };
        Some(kind.into())
    }
}
