//! Components that the HUD follows: plates over enemies, and the players.

use bevy::{camera::visibility::RenderLayers, ecs::entity::EntityHashMap, prelude::*};
use hitstop_widgets::{Boss, Enemy, EnemyBars, Event, Name, Seat, Team};

use crate::HudCamera;

/// A life bar that follows its entity, hides with it, and goes when it does.
///
/// It shows in each [`HudCamera`] that shares a render layer with the entity. In events, its id is `Entity::to_bits`.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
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
    /// What stands over it.
    pub name: Name,
    /// One of the theme's `[enemies.looks]`, in place of its team's.
    pub look: Name,
    /// What kind of plate it is.
    pub rank: PlateRank,
}

/// The kinds of [`Plate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlateRank {
    /// Its bar shows for a while after its health falls.
    Minion,
    /// Its bar is larger, and always shows.
    Elite,
    /// Its bar lies along the screen's edge.
    Boss,
}

impl Default for Plate {
    fn default() -> Self {
        Self::new(1.0, 1.0)
    }
}

impl Plate {
    /// A minion's, which shows for a while after its health falls.
    pub fn new(current: f32, max: f32) -> Self {
        let (name, look) = Default::default();
        Self { current, max, posture: None, offset: Vec3::ZERO, team: Team::Enemy, name, look, rank: PlateRank::Minion }
    }

    /// Makes it an elite's, which is larger and always shows.
    #[must_use]
    pub fn elite(self) -> Self {
        Self { rank: PlateRank::Elite, ..self }
    }

    /// Makes it a boss's, which lies along the screen's edge.
    #[must_use]
    pub fn boss(self) -> Self {
        Self { rank: PlateRank::Boss, ..self }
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

    /// Gives it a bar of [`posture`](Self#structfield.posture).
    #[must_use]
    pub fn posture(self, posture: f32) -> Self {
        Self { posture: Some(posture), ..self }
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
        if self.rank == PlateRank::Boss {
            let boss = Boss::new(&self.name, current, max).id(id);
            hud.send(if let Some(posture) = self.posture { boss.posture(posture) } else { boss });
            return hud.send(Event::enemy_moved(id, at));
        }
        let enemy =
            Enemy::new(id, at, current, max).name(&self.name).look(&self.look).team(self.team).hidden(is_hidden);
        let enemy = if self.rank == PlateRank::Elite { enemy.elite() } else { enemy.minion() };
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

/// Whether each plate is a boss's, and has posture. The HUD cannot take either back, so such a plate is made again.
#[derive(Resource, Default)]
pub(crate) struct Forms(EntityHashMap<(bool, bool)>);

/// Each plate is compared with what the HUD has, so one that is new or was reset gets them all.
pub(crate) fn follow(
    mut huds: Query<(&mut HudCamera, Option<&RenderLayers>)>,
    plates: Query<(Entity, Ref<Plate>, &GlobalTransform, Option<Ref<InheritedVisibility>>, Option<&RenderLayers>)>,
    mut forms: ResMut<Forms>,
) {
    for (entity, plate, ..) in &plates {
        let form = (plate.rank == PlateRank::Boss, plate.posture.is_some());
        if forms.0.insert(entity, form).is_some_and(|before| before != form) {
            for (mut hud, _) in &mut huds {
                hud.send(Event::enemy_gone(entity.to_bits()));
            }
        }
    }
    for (mut hud, seen_layers) in &mut huds {
        let hud = &mut *hud;
        let bars = hud.find::<EnemyBars>(Seat::FIRST);
        for (entity, plate, transform, visibility, layers) in &plates {
            let id = entity.to_bits();
            let known = bars.and_then(|bars| hud.get(bars).ok()?.position(id));
            let at = (transform.translation() + plate.offset).to_array();
            let is_hidden = visibility.as_ref().is_some_and(|visibility| !visibility.get());
            if !is_seen(layers, seen_layers) || is_hidden && plate.rank == PlateRank::Boss {
                if known.is_some() {
                    hud.send(Event::enemy_gone(id));
                }
            } else if known.is_none() || plate.is_changed() || visibility.as_ref().is_some_and(Ref::is_changed) {
                plate.tell(hud, id, at, is_hidden);
            } else if known != Some(at.into()) {
                hud.send(Event::enemy_moved(id, at));
            }
        }
    }
}

/// Those that were despawned, removed or disabled. It comes after the frame's hits, so that a killing blow finds its target.
pub(crate) fn remove_gone(mut huds: Query<&mut HudCamera>, plates: Query<(), With<Plate>>, mut forms: ResMut<Forms>) {
    if forms.0.len() == plates.count() {
        return;
    }
    for (entity, _) in forms.0.extract_if(|&entity, _| !plates.contains(entity)) {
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
