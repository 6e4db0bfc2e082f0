//! The built-in widgets. Each folder has a widget's code, look, default theme, words and events.
//!
//! They join a HUD as a game's elements do. What they have besides is a top-level section of the theme, and events with
//! names of their own.

mod arcs;
mod bars;
mod bosses;
mod catalogue;
mod combo;
mod declared;
mod enemies;
mod flash;
mod numbers;
mod panels;
mod particles;
mod rules;
mod seat_tag;
mod sprites;
mod statuses;
mod strip;
mod telegraphs;
mod tooltips;

use catalogue::{BuiltIn, catalogue};

// They are added in this order. Later ones paint over earlier ones of their layer, and watch after them.
// An event about a player has a seat, and one about the world has none.
catalogue! {
    seat_tag,
    bars { player: [Health, Energy, Bar, Cost, RemoveBar] },
    telegraphs { world: [Telegraph] },
    enemies { player: [Stun, Target] world: [Enemy, EnemyMoved, EnemyGone, Windup] },
    particles { world: [Burst] },
    numbers { world: [Text] },
    combo { player: [Combo] },
    statuses { player: [Status] },
    panels { player: [Streak, Heavy, Bonuses] },
    flash,
    arcs,
    bosses { world: [Boss] },
    sprites { player: [Player, Dash, Invulnerable] },
    rules { player: [Hit, Hurt, Block, Stagger] },
    strip { player: [Triggers, Cooldown, TriggerFired, Strip] },
    declared { player: [Value] },
    tooltips,
}
