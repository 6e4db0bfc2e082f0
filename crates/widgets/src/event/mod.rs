//! What a game tells the HUD. The serde form of these is the fight script format.

mod cards;
mod combat;
mod feel;
mod name;
mod player;
mod position;

pub use cards::{Bonus, BonusKind, Card, Streak};
pub use combat::{Boss, Enemy, Hit, Telegraph};
pub(crate) use combat::{Phases, Rank, TelegraphShape, Weight};
pub use feel::{Burst, Impact};
use hitstop_core::{Direction, Input, PointerButton, Scene, Vec2};
pub use name::Name;
pub use player::{Combo, Hurt, Resource, Status};
pub use position::WorldPos;
use serde::{Deserialize, Serialize};

use crate::{Settings, limits};

/// Something that happened in the game, for [`Hud::send`](crate::Hud::send).
///
/// Those with optional parts are types that turn into events: [`Hit`], [`Hurt`], [`Enemy`], [`Boss`], [`Resource`],
/// [`Combo`], [`Streak`], [`Status`], [`Telegraph`], [`Impact`] and [`Burst`]. The functions here make the rest.
/// Durations are in seconds, clamped to a day. A NaN leaves what it would have changed as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Event(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case", deny_unknown_fields)]
#[rustfmt::skip]
pub(crate) enum Kind {
    Health(Resource),
    Energy(Resource),
    Bar(Resource),
    Hurt(Hurt),
    Cost { amount: f64, #[serde(default = "energy")] bar: Name },
    Hit(Hit),
    Text { pos: WorldPos, text: Name, #[serde(default = "normal")] kind: Name },
    Combo(Combo),
    Enemy(Enemy),
    EnemyMoved { id: u64, pos: WorldPos },
    EnemyGone { id: u64 },
    Boss(Boss),
    Player { pos: WorldPos },
    Windup { id: u64, duration: f32 },
    Stun { #[serde(skip_serializing_if = "Option::is_none")] id: Option<u64>, duration: f32 },
    Stagger { id: u64 },
    Telegraph(Telegraph),
    Dash { from: WorldPos, to: WorldPos, duration: f32 },
    Invulnerable { duration: f32 },
    Block { #[serde(skip_serializing_if = "Option::is_none")] from: Option<WorldPos> },
    Impact(Impact),
    Burst(Burst),
    Status(Status),
    Triggers { cards: Vec<Card> },
    Cooldown { id: u64, progress: f32 },
    TriggerFired { id: u64 },
    Strip { #[serde(skip_serializing_if = "Option::is_none")] visible: Option<bool>, #[serde(skip_serializing_if = "Option::is_none")] interactive: Option<bool> },
    Streak(Streak),
    Heavy { stacks: u32, remaining: f32, duration: f32 },
    Bonuses { list: Vec<Bonus> },
    Pointer { #[serde(skip_serializing_if = "Option::is_none")] pos: Option<Vec2> },
    Input { input: Gesture },
    Camera { center: Vec2, #[serde(default = "one")] zoom: f32 },
    Pause { #[serde(default = "yes")] paused: bool },
    Visible { #[serde(default = "yes")] visible: bool },
    Remove { widget: HudWidget },
    RemoveBar { name: Name },
    Settings(Settings),
    Reset {},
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

/// A button or key, as a script presses it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Gesture {
    Press, Release, RightPress, RightRelease, Up, Down, Left, Right, Next, Previous, Confirm, Options, Cancel, Interrupt,
}

impl Gesture {
    pub(crate) const ALL: [(Self, Input); 14] = [
        (Self::Press, Input::PointerDown(PointerButton::Primary)),
        (Self::Release, Input::PointerUp(PointerButton::Primary)),
        (Self::RightPress, Input::PointerDown(PointerButton::Secondary)),
        (Self::RightRelease, Input::PointerUp(PointerButton::Secondary)),
        (Self::Up, Input::Navigate(Direction::Up)),
        (Self::Down, Input::Navigate(Direction::Down)),
        (Self::Left, Input::Navigate(Direction::Left)),
        (Self::Right, Input::Navigate(Direction::Right)),
        (Self::Next, Input::Navigate(Direction::Next)),
        (Self::Previous, Input::Navigate(Direction::Previous)),
        (Self::Confirm, Input::Confirm),
        (Self::Options, Input::Options),
        (Self::Cancel, Input::Cancel),
        (Self::Interrupt, Input::Interrupted),
    ];
}

fn energy() -> Name {
    "energy".into()
}

fn normal() -> Name {
    "normal".into()
}

fn yes() -> bool {
    true
}

fn one() -> f32 {
    1.0
}

/// A duration as a script can hold it. NaN stays NaN.
pub(crate) fn lasting(seconds: f32) -> f32 {
    seconds.clamp(0.0, limits::SCRIPT_TIME.as_secs_f32())
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Defines setters that take the value and give it back.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($input:ident: $kind:ty)?) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self $(, $input: $kind)?) -> Self {
            self.$field = $value;
            self
        }
    )*};
}
use setters;

macro_rules! event_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Event {
            #[inline]
            fn from(event: $kind) -> Self {
                Self(Kind::$kind(event))
            }
        }
    )*};
}

event_from!(Hit, Hurt, Enemy, Boss, Combo, Streak, Status, Telegraph, Impact, Burst);

impl From<Resource> for Event {
    fn from(resource: Resource) -> Self {
        match resource.name.as_str() {
            "health" => Self(Kind::Health(Resource { name: Name::default(), ..resource })),
            "energy" => Self(Kind::Energy(Resource { name: Name::default(), ..resource })),
            _ => Self(Kind::Bar(resource)),
        }
    }
}

impl Event {
    /// Previews what an ability would take from a bar, such as `"energy"`. Zero ends the preview.
    pub fn cost(bar: impl Into<Name>, amount: f64) -> Self {
        Self(Kind::Cost { amount, bar: bar.into() })
    }

    /// Free text that floats like a damage number of this kind.
    pub fn text(pos: impl Into<WorldPos>, text: impl Into<Name>, kind: impl Into<Name>) -> Self {
        Self(Kind::Text { pos: pos.into(), text: text.into(), kind: kind.into() })
    }

    /// Moves an enemy or boss, and changes nothing else.
    #[inline]
    pub fn enemy_moved(id: u64, pos: impl Into<WorldPos>) -> Self {
        Self(Kind::EnemyMoved { id, pos: pos.into() })
    }

    /// Removes an enemy or boss, with its telegraphs. Its numbers float on.
    pub fn enemy_gone(id: u64) -> Self {
        Self(Kind::EnemyGone { id })
    }

    /// Where the player is. Damage arcs and block sparks start from here.
    pub fn player(pos: impl Into<WorldPos>) -> Self {
        Self(Kind::Player { pos: pos.into() })
    }

    /// An enemy is about to attack: it flashes, and shows a warning mark.
    pub fn windup(id: u64, duration: f32) -> Self {
        Self(Kind::Windup { id, duration: lasting(duration) })
    }

    /// An enemy is in hitstun, which ends its wind-up and telegraphs. A long one shows stars.
    pub fn stun(id: u64, duration: f32) -> Self {
        Self(Kind::Stun { id: Some(id), duration: lasting(duration) })
    }

    /// The player is in hitstun.
    pub fn player_stun(duration: f32) -> Self {
        Self(Kind::Stun { id: None, duration: lasting(duration) })
    }

    /// An enemy's or boss's posture has broken.
    pub fn stagger(id: u64) -> Self {
        Self(Kind::Stagger { id })
    }

    /// The player dashes, with ghosts, motion blur and invulnerability.
    pub fn dash(from: impl Into<WorldPos>, to: impl Into<WorldPos>, duration: f32) -> Self {
        Self(Kind::Dash { from: from.into(), to: to.into(), duration: lasting(duration) })
    }

    /// The player blinks for a while.
    pub fn invulnerable(duration: f32) -> Self {
        Self(Kind::Invulnerable { duration: lasting(duration) })
    }

    /// The player blocks a blow from this point.
    pub fn block(from: impl Into<WorldPos>) -> Self {
        Self(Kind::Block { from: Some(from.into()) })
    }

    /// The trigger cards, in order. This shows the strip.
    pub fn triggers(cards: impl IntoIterator<Item = Card>) -> Self {
        Self(Kind::Triggers { cards: cards.into_iter().collect() })
    }

    /// A card's cooldown, from 1 (just used) to 0 (ready).
    pub fn cooldown(id: u64, progress: f32) -> Self {
        Self(Kind::Cooldown { id, progress: progress.clamp(0.0, 1.0) })
    }

    /// A card has fired.
    pub fn trigger_fired(id: u64) -> Self {
        Self(Kind::TriggerFired { id })
    }

    /// Slides the strip in or out.
    pub fn strip_visible(visible: bool) -> Self {
        Self(Kind::Strip { visible: Some(visible), interactive: None })
    }

    /// Whether the strip takes clicks, drags and the focus. A game that aims with the mouse may not want it to.
    pub fn strip_interactive(interactive: bool) -> Self {
        Self(Kind::Strip { visible: None, interactive: Some(interactive) })
    }

    /// The heavy stacks and their timer, which unlocks their panel.
    pub fn heavy(stacks: u32, remaining: f32, duration: f32) -> Self {
        Self(Kind::Heavy { stacks, remaining, duration: lasting(duration) })
    }

    /// What the combo panels' tooltip lists.
    pub fn bonuses(list: impl IntoIterator<Item = Bonus>) -> Self {
        Self(Kind::Bonuses { list: list.into_iter().collect() })
    }

    /// A 2D camera that the HUD shakes and zooms itself. For any other, use [`Hud::set_camera`](crate::Hud::set_camera).
    pub fn camera(center: impl Into<Vec2>, zoom: f32) -> Self {
        Self(Kind::Camera { center: center.into(), zoom })
    }

    /// Stops or restarts the game clock. Menus, tooltips and the player's bars keep moving.
    pub fn pause(paused: bool) -> Self {
        Self(Kind::Pause { paused })
    }

    /// Hides or shows the whole HUD, as for a cutscene. It keeps track meanwhile.
    pub fn visible(visible: bool) -> Self {
        Self(Kind::Visible { visible })
    }

    /// Takes a widget away until its next event.
    pub fn remove(widget: HudWidget) -> Self {
        Self(Kind::Remove { widget })
    }

    /// Takes one of the player's bars away until its next event.
    pub fn remove_bar(name: impl Into<Name>) -> Self {
        Self(Kind::RemoveBar { name: name.into() })
    }

    /// Replaces all of the player's settings.
    pub fn settings(settings: Settings) -> Self {
        Self(Kind::Settings(settings))
    }

    /// The event that replays an input which a scene has just been given, for recording. The wheel and fingers have
    /// none.
    pub fn replaying(input: Input, scene: &Scene) -> Option<Self> {
        match input {
            Input::PointerMoved(_) | Input::PointerLeft => Some(Self(Kind::Pointer { pos: scene.pointer() })),
            _ => Gesture::ALL
                .into_iter()
                .find(|(_, known)| *known == input)
                .map(|(input, _)| Self(Kind::Input { input })),
        }
    }

    /// Forgets the fight, and ends any pause. The skin, the camera, the atlas, whether the HUD is visible and whether
    /// the strip is interactive all stay.
    pub fn reset() -> Self {
        Self(Kind::Reset {})
    }
}
