//! Applies what a HUD feels to virtual time, to entities and to pads. The shake and the screen pass are in `render`.

use std::time::Duration;

use bevy::{
    ecs::entity::EntityHashSet,
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
    time::TimeSystems,
};
use hitstop_widgets::Event;

use crate::{HudCamera, HudPad, input::owner_of};

/// A rumble outlasts a frame by this much, and no more, in case the game stalls.
const RUMBLE_LENGTH: Duration = Duration::from_millis(120);

/// Which parts of a [`HudCamera`]'s feel are applied for the game. By default all are.
///
/// ```
/// # use bevy_hitstop::HudFeel;
/// let networked = HudFeel::default().with_time(false).with_stopped(false);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HudFeel {
    /// Shake and zoom move the picture. The camera's transform and projection stay as they are.
    pub shake: bool,
    /// Hit-stop and slow motion multiply the speed of `Time<Virtual>`, and so of `FixedUpdate`.
    pub time: bool,
    /// An entity that a hit-stop holds alone has [`HitStopped`].
    pub stopped: bool,
    /// Pads rumble.
    pub rumble: bool,
    /// Chromatic aberration and motion blur distort the world's picture.
    pub screen_pass: bool,
}

impl Default for HudFeel {
    fn default() -> Self {
        Self { shake: true, time: true, stopped: true, rumble: true, screen_pass: true }
    }
}

macro_rules! switches {
    ($($method:ident => $field:ident,)*) => {$(
        #[doc = concat!("This with [`", stringify!($field), "`](Self::", stringify!($field), ") on or off.")]
        #[must_use]
        pub fn $method(self, is_on: bool) -> Self {
            Self { $field: is_on, ..self }
        }
    )*};
}

impl HudFeel {
    switches! {
        with_shake => shake,
        with_time => time,
        with_stopped => stopped,
        with_rumble => rumble,
        with_screen_pass => screen_pass,
    }
}

/// Marks an entity that a hit-stop holds while the rest go on, as a kill does. Leave it out of what moves and animates.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct HitStopped;

/// The game's own speed, while Bevy is stepping its clock by another.
#[derive(Resource, Default)]
struct GamesSpeed(Option<f64>);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<GamesSpeed>().add_message::<GamepadRumbleRequest>();
    app.add_systems(First, (slow_time.before(TimeSystems), step_world.after(TimeSystems)));
}

/// The time that the last update held back is taken from this frame.
fn slow_time(
    huds: Query<(&HudCamera, &HudFeel, &Camera)>,
    mut time: ResMut<Time<Virtual>>,
    mut games: ResMut<GamesSpeed>,
) {
    let mut share = 1.0f64;
    for (hud, feel, _) in huds.iter().filter(|(.., camera)| camera.is_active) {
        if let Some(frame) = hud.frame().filter(|_| feel.time && !hud.is_paused && !hud.real_dt.is_zero()) {
            share = share.min(frame.world_dt.div_duration_f64(hud.real_dt));
        }
    }
    if share < 1.0 {
        let speed = *games.0.insert(time.relative_speed_f64());
        time.set_relative_speed_f64(speed * share);
    }
}

/// Gives the game its speed back before any of its systems can read that, and has the HUDs' timers follow its clock.
fn step_world(mut huds: Query<&mut HudCamera>, mut time: ResMut<Time<Virtual>>, mut games: ResMut<GamesSpeed>) {
    if let Some(speed) = games.0.take() {
        time.set_relative_speed_f64(speed);
    }
    for mut hud in &mut huds {
        if std::mem::replace(&mut hud.is_paused, time.is_paused()) != time.is_paused() {
            hud.send(Event::pause(time.is_paused()));
        }
        if !time.is_paused() {
            hud.send(Event::world_step(time.delta()));
        }
    }
}

pub(crate) fn mark_stopped(
    mut commands: Commands,
    huds: Query<(&HudCamera, &HudFeel)>,
    marked: Query<Entity, With<HitStopped>>,
) {
    let feeling = || huds.iter().filter(|(_, feel)| feel.stopped).map(|(hud, _)| hud);
    for entity in &marked {
        if !feeling().any(|hud| hud.is_stopped(entity.to_bits())) {
            commands.entity(entity).try_remove::<HitStopped>();
        }
    }
    for entity in feeling().flat_map(|hud| hud.stopped()).filter_map(Entity::try_from_bits) {
        if !marked.contains(entity)
            && let Ok(mut entity) = commands.get_entity(entity)
        {
            entity.try_insert(HitStopped);
        }
    }
}

pub(crate) fn rumble(
    huds: Query<(&HudCamera, &HudFeel)>,
    cameras: Query<(Entity, &Camera), With<HudCamera>>,
    pads: Query<(Entity, Option<&HudPad>), With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
    mut rumbling: Local<EntityHashSet>,
) {
    rumbling.retain(|&pad| pads.contains(pad));
    for (gamepad, assigned) in &pads {
        let owner = owner_of(assigned, &cameras).and_then(|(camera, seat)| Some((huds.get(camera).ok()?, seat)));
        let strength = owner
            .filter(|((_, feel), _)| feel.rumble)
            .and_then(|((hud, _), seat)| Some(hud.frame()?.rumble_of(seat)))
            .unwrap_or(0.0);
        // Bevy adds requests together.
        if rumbling.remove(&gamepad) {
            requests.write(GamepadRumbleRequest::Stop { gamepad });
        }
        if strength > 0.0 {
            let intensity = GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength };
            requests.write(GamepadRumbleRequest::Add { duration: RUMBLE_LENGTH, intensity, gamepad });
            rumbling.insert(gamepad);
        }
    }
}
