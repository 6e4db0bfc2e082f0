//! What a game tells the HUD. The serde form of these is the fight script format.

mod cards;
mod combat;
mod player;

use std::borrow::Cow;

pub use cards::{Bonus, BonusKind, Card};
pub use combat::{Boss, Enemy, Hit, Telegraph};
pub(crate) use combat::{Phases, Rank, TelegraphShape, Weight};
use hitstop_core::{Button, Direction, Input, Scene, Vec2, Vec3};
pub use player::{Combo, Resource, Status};
use serde::{Deserialize, Serialize};

use crate::Settings;

/// A name from the theme, or a game's text. A `&'static str` costs no allocation.
pub(crate) type Name = Cow<'static, str>;

/// A point in the game's world, from `[x, y]`, `[x, y, z]`, `Vec2` or `Vec3`. With no camera, the world is the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>", into = "Vec<f32>")]
pub struct WorldPos(pub(crate) Vec3);

macro_rules! world_pos_from {
    ($($kind:ty => $convert:expr),*) => {$(
        impl From<$kind> for WorldPos {
            #[inline]
            fn from(point: $kind) -> Self {
                Self($convert(point))
            }
        }
    )*};
}

world_pos_from!([f32; 2] => |[x, y]: [f32; 2]| Vec3::new(x, y, 0.0), Vec2 => |flat: Vec2| flat.extend(0.0), [f32; 3] => Vec3::from, Vec3 => Vec3::from);

impl TryFrom<Vec<f32>> for WorldPos {
    type Error = &'static str;

    fn try_from(numbers: Vec<f32>) -> Result<Self, Self::Error> {
        match *numbers {
            [x, y] => Ok([x, y].into()),
            [x, y, z] => Ok([x, y, z].into()),
            _ => Err("a position is [x, y] or [x, y, z]"),
        }
    }
}

impl From<WorldPos> for Vec<f32> {
    fn from(point: WorldPos) -> Self {
        point.0.to_array()[..if point.0.z == 0.0 { 2 } else { 3 }].into()
    }
}

/// Something that happened in the game, for [`Hud::send`](crate::Hud::send).
///
/// [`Hit`], [`Enemy`], [`Boss`], [`Resource`], [`Combo`], [`Status`] and [`Telegraph`] turn into events. The functions
/// here make the rest. Durations are in seconds. A NaN leaves what it would have changed as it was.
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
    Hurt { current: f64, max: f64, #[serde(skip_serializing_if = "Option::is_none")] from: Option<WorldPos> },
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
    Impact { name: Name, #[serde(skip_serializing_if = "Option::is_none")] target: Option<u64> },
    Burst { name: Name, pos: WorldPos },
    Status(Status),
    Triggers { cards: Vec<Card> },
    Cooldown { id: u64, progress: f32 },
    TriggerFired { id: u64 },
    Strip { #[serde(default = "yes")] shown: bool, #[serde(default = "yes")] interactive: bool },
    Streak { count: u32, max: u32, #[serde(skip_serializing_if = "Option::is_none")] charges: Option<u32> },
    Heavy { stacks: u32, remaining: f32, duration: f32 },
    Bonuses { list: Vec<Bonus> },
    Pointer { #[serde(skip_serializing_if = "Option::is_none")] pos: Option<Vec2> },
    Input { input: Gesture },
    Camera { center: Vec2, #[serde(default = "one")] zoom: f32 },
    Pause { #[serde(default = "yes")] paused: bool },
    Visible { shown: bool },
    Remove { widget: Name },
    Settings(Settings),
    Reset {},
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
        (Self::Press, Input::PointerDown(Button::Primary)),
        (Self::Release, Input::PointerUp(Button::Primary)),
        (Self::RightPress, Input::PointerDown(Button::Secondary)),
        (Self::RightRelease, Input::PointerUp(Button::Secondary)),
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

event_from!(Hit, Enemy, Boss, Combo, Status, Telegraph);

impl From<Resource> for Event {
    fn from(resource: Resource) -> Self {
        match resource.name.as_ref() {
            "health" => Self(Kind::Health(Resource { name: Name::default(), ..resource })),
            "energy" => Self(Kind::Energy(Resource { name: Name::default(), ..resource })),
            _ => Self(Kind::Bar(resource)),
        }
    }
}

impl Event {
    /// The player's health, with the feedback of being hit.
    pub fn hurt(current: f64, max: f64) -> Self {
        Self(Kind::Hurt { current, max, from: None })
    }

    /// As [`hurt`](Self::hurt), with an arc that points at the attacker.
    pub fn hurt_from(current: f64, max: f64, from: impl Into<WorldPos>) -> Self {
        Self(Kind::Hurt { current, max, from: Some(from.into()) })
    }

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
        Self(Kind::Windup { id, duration })
    }

    /// An enemy is in hitstun, which ends its wind-up and telegraphs. A long one shows stars.
    pub fn stun(id: u64, duration: f32) -> Self {
        Self(Kind::Stun { id: Some(id), duration })
    }

    /// The player is in hitstun.
    pub fn player_stun(duration: f32) -> Self {
        Self(Kind::Stun { id: None, duration })
    }

    /// An enemy's or boss's posture has broken.
    pub fn stagger(id: u64) -> Self {
        Self(Kind::Stagger { id })
    }

    /// The player dashes, with ghosts, motion blur and invulnerability.
    pub fn dash(from: impl Into<WorldPos>, to: impl Into<WorldPos>, duration: f32) -> Self {
        Self(Kind::Dash { from: from.into(), to: to.into(), duration })
    }

    /// The player blinks for a while.
    pub fn invulnerable(duration: f32) -> Self {
        Self(Kind::Invulnerable { duration })
    }

    /// The player blocks a blow from this point.
    pub fn block(from: impl Into<WorldPos>) -> Self {
        Self(Kind::Block { from: Some(from.into()) })
    }

    /// Plays one of the theme's impacts, such as `"energy"`, `"push"`, `"perfect_dodge"` or `"special_kill"`.
    pub fn impact(name: impl Into<Name>, target: Option<u64>) -> Self {
        Self(Kind::Impact { name: name.into(), target })
    }

    /// Plays one of the theme's emitters.
    pub fn burst(name: impl Into<Name>, pos: impl Into<WorldPos>) -> Self {
        Self(Kind::Burst { name: name.into(), pos: pos.into() })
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

    /// Shows or hides the strip. One that is not interactive takes no clicks, for games that aim with the mouse.
    pub fn strip(shown: bool, interactive: bool) -> Self {
        Self(Kind::Strip { shown, interactive })
    }

    /// The streak, which unlocks its panel.
    pub fn streak(count: u32, max: u32, charges: Option<u32>) -> Self {
        Self(Kind::Streak { count, max, charges })
    }

    /// The heavy stacks and their timer, which unlocks their panel.
    pub fn heavy(stacks: u32, remaining: f32, duration: f32) -> Self {
        Self(Kind::Heavy { stacks, remaining, duration })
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
    pub fn visible(shown: bool) -> Self {
        Self(Kind::Visible { shown })
    }

    /// Takes a widget away until its next event: `combo`, `triggers`, `streak`, `heavy`, `statuses`, `boss`, or a bar's
    /// name.
    pub fn remove(widget: impl Into<Name>) -> Self {
        Self(Kind::Remove { widget: widget.into() })
    }

    /// Applies the player's settings.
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
