use hitstop_core::Vec3;
use serde_json::Value;

use super::{Event, Kind};
use crate::{
    Resource,
    builtin::{Importance, Rank, Team, Weight},
};

/// What an [`Element`](crate::Element) can read of an [`Event`]. Numbers are as the game sent them, NaN included.
///
/// Each case gives the names to [ask for](crate::Setup::events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventView<'a> {
    /// `"hit"`: a blow that a player has landed. One with NaN damage or a repeated id is not delivered.
    #[non_exhaustive]
    Hit {
        /// Where it landed.
        pos: Vec3,
        /// How much.
        damage: f64,
        /// Who was hit.
        target: Option<u64>,
        /// The kind of damage, such as `"normal"` or `"heal"`.
        kind: &'a str,
        /// Whether it is a heavy blow.
        is_heavy: bool,
        /// Whether it is critical.
        is_critical: bool,
        /// Whether it has killed.
        is_kill: bool,
        /// False if it was sent [without](crate::Hit::without_combo) a step of the combo.
        has_combo: bool,
        /// False if it was sent [without](crate::Hit::without_feel) game feel.
        has_feel: bool,
        /// Whether it is a [tick](crate::Hit::tick).
        is_tick: bool,
        /// Whether it is [someone else's](crate::Hit::by_other).
        is_by_other: bool,
    },
    /// `"hurt"`: a player has been hit.
    #[non_exhaustive]
    Hurt {
        /// The health that is left.
        current: f64,
        /// The most that it can be.
        max: f64,
        /// Where the blow came from.
        from: Option<Vec3>,
    },
    /// `"health"`, `"energy"` or, for any other name, `"bar"`: the level of one of a player's bars.
    #[non_exhaustive]
    Resource {
        /// The bar.
        name: &'a str,
        /// Its level.
        current: f64,
        /// The most that it can be.
        max: f64,
        /// Its shield, if that was set.
        shield: Option<f64>,
        /// What is about to be added, if that was set.
        incoming: Option<f64>,
    },
    /// `"enemy"`: an enemy is new, or has changed. What is `None` stays as it was.
    #[non_exhaustive]
    Enemy {
        /// The enemy.
        id: u64,
        /// Where it is.
        pos: Vec3,
        /// Its health.
        current: f64,
        /// The most that it can be.
        max: f64,
        /// Its name.
        name: Option<&'a str>,
        /// Whether it is an elite.
        is_elite: Option<bool>,
        /// How near its guard is to breaking, from 0 to 1.
        posture: Option<f32>,
        /// Whose side it is on.
        team: Option<Team>,
    },
    /// `"enemy_moved"`: an enemy or boss has moved.
    #[non_exhaustive]
    EnemyMoved {
        /// The enemy.
        id: u64,
        /// Where it is.
        pos: Vec3,
    },
    /// `"enemy_gone"`: an enemy or boss has been removed.
    #[non_exhaustive]
    EnemyGone {
        /// The enemy.
        id: u64,
    },
    /// `"player"`: where a player is.
    #[non_exhaustive]
    Player {
        /// The place.
        pos: Vec3,
    },
    /// `"game"`: one of the [game's own](Event::game).
    #[non_exhaustive]
    Game {
        /// What the game calls it.
        name: &'a str,
        /// What goes with it.
        data: &'a Value,
    },
    /// Any other kind. `serde_json::to_value` gives its fields, as a script has them. A later version may give it a case of its own.
    Other,
}

impl Event {
    /// What it says, for an element.
    #[inline]
    pub fn view(&self) -> EventView<'_> {
        match &self.kind {
            Kind::Hit(hit) => EventView::Hit {
                pos: hit.pos.0,
                damage: hit.damage,
                target: hit.target,
                kind: &hit.kind,
                is_heavy: hit.weight == Weight::Heavy,
                is_critical: hit.critical,
                is_kill: hit.kill,
                has_combo: hit.combo,
                has_feel: hit.feel,
                is_tick: hit.importance == Importance::Tick,
                is_by_other: hit.importance == Importance::Other,
            },
            Kind::Hurt(hurt) => {
                EventView::Hurt { current: hurt.current, max: hurt.max, from: hurt.from.map(|from| from.0) }
            }
            Kind::Health(resource) => resource_view("health", resource),
            Kind::Energy(resource) => resource_view("energy", resource),
            Kind::Bar(resource) => resource_view(&resource.name, resource),
            Kind::Enemy(enemy) => EventView::Enemy {
                id: enemy.id,
                pos: enemy.pos.0,
                current: enemy.current,
                max: enemy.max,
                name: enemy.name.as_deref(),
                is_elite: enemy.rank.map(|rank| rank == Rank::Elite),
                posture: enemy.posture,
                team: enemy.team,
            },
            Kind::EnemyMoved(moved) => EventView::EnemyMoved { id: moved.id, pos: moved.pos.0 },
            Kind::EnemyGone(gone) => EventView::EnemyGone { id: gone.id },
            Kind::Player(player) => EventView::Player { pos: player.pos.0 },
            Kind::Game(game) => EventView::Game { name: &game.name, data: &game.data },
            _ => EventView::Other,
        }
    }
}

fn resource_view<'a>(name: &'a str, resource: &Resource) -> EventView<'a> {
    let Resource { current, max, shield, incoming, .. } = *resource;
    EventView::Resource { name, current, max, shield, incoming }
}
