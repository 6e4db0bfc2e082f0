//! Components that the HUD follows: plates over enemies, and the players.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use hitstop_widgets::{Boss, Enemy, EnemyBars, Event, Name, Seat, Team};

use crate::HudCamera;

/// A life bar that follows its entity, hides with it, and goes when it does.
///
/// It shows in each [`HudCamera`] that shares a render layer with the entity. In events, its id is `Entity::to_bits`.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Plate {
    /// Its health. A [`HudHit`](crate::HudHit) does not change that.
    pub current: f32,
    /// The most that it can be.
    pub max: f32,
    /// How near its guard is to breaking, from 0 to 1. With `None` it has no such bar.
    pub posture: Option<f32>,
    /// From the entity to where the plate and its numbers stand, in the world. The theme adds an offset on the screen.
    pub offset: Vec3,
    /// Its side.
    pub team: Team,
    name: Name,
    look: Name,
    rank: Rank,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rank {
    Minion,
    Elite,
    Boss,
}

impl Plate {
    /// A minion's, which shows for a while after its health falls.
    pub fn new(current: f32, max: f32) -> Self {
        let (name, look) = Default::default();
        Self { current, max, posture: None, offset: Vec3::ZERO, team: Team::Enemy, name, look, rank: Rank::Minion }
    }

    /// Makes it an elite's, which is larger and always shows.
    #[must_use]
    pub fn elite(self) -> Self {
        Self { rank: Rank::Elite, ..self }
    }

    /// Makes it a boss's, which lies along the screen's edge.
    #[must_use]
    pub fn boss(self) -> Self {
        Self { rank: Rank::Boss, ..self }
    }

    /// The name over it.
    #[must_use]
    pub fn name(self, name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// One of the theme's `[enemies.looks]`.
    #[must_use]
    pub fn look(self, look: impl Into<Name>) -> Self {
        Self { look: look.into(), ..self }
    }

    /// Sets its [`team`](Self#structfield.team).
    #[must_use]
    pub fn team(self, team: Team) -> Self {
        Self { team, ..self }
    }

    /// Sets its [`offset`](Self#structfield.offset).
    #[must_use]
    pub fn offset(self, offset: Vec3) -> Self {
        Self { offset, ..self }
    }

    fn tell(&self, hud: &mut HudCamera, id: u64, at: [f32; 3], is_hidden: bool) {
        let (current, max) = (self.current.into(), self.max.into());
        if self.rank == Rank::Boss {
            let boss = Boss::new(&self.name, current, max).id(id);
            hud.send(if let Some(posture) = self.posture { boss.posture(posture) } else { boss });
            return hud.send(Event::enemy_moved(id, at));
        }
        let enemy =
            Enemy::new(id, at, current, max).name(&self.name).look(&self.look).team(self.team).hidden(is_hidden);
        let enemy = if self.rank == Rank::Elite { enemy.elite() } else { enemy.minion() };
        hud.send(if let Some(posture) = self.posture { enemy.posture(posture) } else { enemy });
    }
}

/// Marks a player's entity. Plates and numbers keep clear of it, and distances and arcs are from it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Transform)]
pub struct HudPlayer {
    seat: Seat,
    camera: Option<Entity>,
}

impl HudPlayer {
    /// Another player than the first, at the same screen.
    #[must_use]
    pub fn seat(self, seat: Seat) -> Self {
        Self { seat, ..self }
    }

    /// In split screen: the player of this camera alone.
    #[must_use]
    pub fn camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

pub(crate) fn is_seen(entity: Option<&RenderLayers>, camera: Option<&RenderLayers>) -> bool {
    entity.is_none() && camera.is_none() || entity.unwrap_or_default().intersects(camera.unwrap_or_default())
}

/// Each plate is compared with what the HUD has, so one that is new or was reset gets them all.
pub(crate) fn follow(
    mut huds: Query<(&mut HudCamera, Option<&RenderLayers>)>,
    plates: Query<(Entity, Ref<Plate>, &GlobalTransform, Option<Ref<InheritedVisibility>>, Option<&RenderLayers>)>,
) {
    for (mut hud, seen_layers) in &mut huds {
        let hud = &mut *hud;
        let bars = hud.find::<EnemyBars>(Seat::FIRST);
        for (entity, plate, transform, visibility, layers) in &plates {
            let id = entity.to_bits();
            let known = bars.and_then(|bars| hud.get(bars).ok()?.position(id));
            let at = (transform.translation() + plate.offset).to_array();
            if !is_seen(layers, seen_layers) {
                if known.is_some() {
                    hud.send(Event::enemy_gone(id));
                }
            } else if known.is_none() || plate.is_changed() || visibility.as_ref().is_some_and(Ref::is_changed) {
                plate.tell(hud, id, at, visibility.is_some_and(|visibility| !visibility.get()));
            } else if known != Some(at.into()) {
                hud.send(Event::enemy_moved(id, at));
            }
        }
    }
}

/// After the frame's hits, so that a killing blow still finds its target.
pub(crate) fn remove_gone(
    mut huds: Query<&mut HudCamera>,
    mut gone: RemovedComponents<Plate>,
    plates: Query<(), With<Plate>>,
) {
    for entity in gone.read().filter(|&entity| !plates.contains(entity)) {
        for mut hud in &mut huds {
            hud.send(Event::enemy_gone(entity.to_bits()));
        }
    }
}

pub(crate) fn follow_players(
    mut huds: Query<(Entity, &mut HudCamera)>,
    players: Query<(&HudPlayer, &GlobalTransform)>,
) {
    for (player, transform) in &players {
        for (_, mut hud) in huds.iter_mut().filter(|(camera, _)| player.camera.is_none_or(|own| own == *camera)) {
            hud.send_to(player.seat, Event::player(transform.translation().to_array()));
        }
    }
}
