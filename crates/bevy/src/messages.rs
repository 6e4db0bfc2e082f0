//! What a game tells its HUDs, and what it hears back.

use bevy::{camera::visibility::RenderLayers, ecs::entity::EntityHashMap, prelude::*};
use hitstop_widgets::{Action, Event, Hit, HudValue, Name, Resource as Bar, Seat};

use crate::{HudCamera, Plate, plates::is_seen};

/// A blow that a player has landed on an entity: a number, a step of the combo, and its feel.
///
/// The entity needs only a transform, and may be despawned in the same frame.
#[derive(Message, Clone, Debug)]
pub struct HudHit {
    target: Entity,
    hit: Hit,
    point: Option<Vec3>,
    seat: Seat,
    camera: Option<Entity>,
}

impl HudHit {
    /// A light one.
    pub fn new(target: Entity, damage: f32) -> Self {
        let hit = Hit::new([0.0; 3], damage.into()).target(target.to_bits());
        Self { target, hit, point: None, seat: Seat::FIRST, camera: None }
    }

    /// Makes it a heavy blow, which stops the world for a moment.
    #[must_use]
    pub fn heavy(self) -> Self {
        self.with(Hit::heavy)
    }

    /// Makes it a critical hit.
    #[must_use]
    pub fn critical(self) -> Self {
        self.with(Hit::critical)
    }

    /// Makes it a killing blow, which [holds its target](crate::HitStopped).
    #[must_use]
    pub fn kill(self) -> Self {
        self.with(Hit::kill)
    }

    /// Anything else that a [`Hit`] can be, as in `.with(|hit| hit.kind("heal"))`.
    #[must_use]
    pub fn with(self, change: impl FnOnce(Hit) -> Hit) -> Self {
        Self { hit: change(self.hit), ..self }
    }

    /// Where in the world it landed. Without this it is at the entity's [`Plate`], or else at the entity.
    #[must_use]
    pub fn at(self, point: Vec3) -> Self {
        Self { point: Some(point), ..self }
    }

    /// Whose blow it is, among several players at one screen.
    #[must_use]
    pub fn seat(self, seat: Seat) -> Self {
        Self { seat, ..self }
    }

    /// In split screen: whose blow it is. The other views show it as [someone else's](Hit::by_other).
    #[must_use]
    pub fn camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

/// Any of the HUD's [`Event`]s, for every [`HudCamera`] or for one.
#[derive(Message, Clone, Debug)]
pub struct HudEvent {
    event: Event,
    camera: Option<Entity>,
}

impl HudEvent {
    /// From an [`Event`], or from what makes one, such as a `Telegraph`, a `Status` or an `Impact`.
    pub fn new(event: impl Into<Event>) -> Self {
        Self { event: event.into(), camera: None }
    }

    /// Sets one of the theme's `[values]`. Give a point as an array.
    pub fn value(name: impl Into<Name>, value: impl Into<HudValue>) -> Self {
        Self::new(Event::value(name, value))
    }

    /// Sets one of the player's bars: `"health"`, `"energy"`, or a new one of any other name.
    pub fn bar(name: impl Into<Name>, current: f32, max: f32) -> Self {
        Self::new(Bar::new(name, current.into(), max.into()))
    }

    /// For another player than the first, at the same screen.
    #[must_use]
    pub fn seat(self, seat: Seat) -> Self {
        Self { event: self.event.for_seat(seat), ..self }
    }

    /// For this camera's HUD alone.
    #[must_use]
    pub fn camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

/// What a player did in a HUD, or a sound for the game to play.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct HudAction {
    /// What it was.
    pub action: Action,
    /// The player.
    pub seat: Seat,
    /// The entity with the [`HudCamera`].
    pub camera: Entity,
}

/// Where the entities that were despawned in this frame last stood.
#[derive(Resource, Default)]
pub(crate) struct Departed(EntityHashMap<Vec3>);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<HudHit>().add_message::<HudEvent>().add_message::<HudAction>();
    app.init_resource::<Departed>().add_observer(note_departure);
}

fn spot((transform, plate): (&GlobalTransform, Option<&Plate>)) -> Vec3 {
    transform.translation() + plate.map_or(Vec3::ZERO, |plate| plate.offset)
}

fn note_departure(
    gone: On<Remove<GlobalTransform>>,
    places: Query<(&GlobalTransform, Option<&Plate>)>,
    roots: Query<&Transform, Without<ChildOf>>,
    mut departed: ResMut<Departed>,
) {
    let Ok((global, plate)) = places.get(gone.entity) else { return };
    // This frame's transform has not been propagated yet.
    let global = roots.get(gone.entity).map_or(*global, |&own| own.into());
    departed.0.insert(gone.entity, spot((&global, plate)));
}

pub(crate) fn deliver(
    mut events: MessageReader<HudEvent>,
    mut hits: MessageReader<HudHit>,
    mut huds: Query<(Entity, &mut HudCamera, Option<&RenderLayers>)>,
    places: Query<(&GlobalTransform, Option<&Plate>)>,
    layers: Query<&RenderLayers>,
    mut departed: ResMut<Departed>,
) {
    for message in events.read() {
        for (camera, mut hud, _) in &mut huds {
            if message.camera.is_none_or(|own| own == camera) {
                hud.send(message.event.clone());
            }
        }
    }
    for message in hits.read() {
        let of_target = || places.get(message.target).map(spot).ok().or(departed.0.get(&message.target).copied());
        let Some(point) = message.point.or_else(of_target) else {
            warn_once!("a `HudHit` is on {}, which is gone or has no transform: use `HudHit::at`", message.target);
            continue;
        };
        for (camera, mut hud, seen_layers) in &mut huds {
            if is_seen(layers.get(message.target).ok(), seen_layers) {
                let hit = message.hit.clone().at(point.to_array());
                match message.camera {
                    Some(own) if own != camera => hud.send(hit.by_other()),
                    _ => hud.send_to(message.seat, hit),
                }
            }
        }
    }
    departed.0.clear();
}

pub(crate) fn report(mut huds: Query<(Entity, &mut HudCamera)>, mut actions: MessageWriter<HudAction>) {
    for (camera, mut hud) in &mut huds {
        while let Some((seat, action)) = hud.next_action_with_seat() {
            actions.write(HudAction { action, seat, camera });
        }
    }
}
