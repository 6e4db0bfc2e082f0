//! Plays the arena while nobody else does. It is meant to use every move and to get hit, not to be good.

use hitstop_core::{Vec2, anchor};

use super::{BOUNDS, Breed, Fight};
use crate::controls::{Controls, Verb};

pub(super) fn steer(fight: &mut Fight, controls: &mut Controls, dt: f32) {
    let (player, rng) = (&fight.player, &mut fight.rng);
    // Something that should happen this many times a second.
    let mut chance = |rate: f32| rng.f32() < rate * dt;
    let foes = || fight.foes.iter().filter(|foe| foe.health > 0.0);
    let rank = |foe: &&super::Foe| foe.at.distance(player.at) as u32 + if foe.breed == Breed::Dummy { 160 } else { 0 };
    let offset = foes().min_by_key(rank).map_or(Vec2::ZERO, |foe| foe.at - player.at);
    let threat = foes()
        .filter_map(|foe| Some((foe.id, foe.attack?)))
        .find(|(_, attack)| attack.left < 0.3 && attack.covers(player.at));
    let crowd = foes().filter(|foe| foe.at.distance(player.at) < 220.0).count();

    // It leans towards the middle, where nothing covers the fight.
    let home = (BOUNDS.at(anchor::CENTER) - player.at) / 500.0;
    controls.stick = if offset.length() > 90.0 { offset.normalize() + home } else { home };
    let reply = threat.map(|(id, attack)| ((id + player.energy as u64 / 25) % 3, attack.left));
    controls.set(Verb::Block, matches!(reply, Some((0, _))));
    controls.set(Verb::Dash, matches!(reply, Some((1, left)) if left < 0.12) || offset.length() > 330.0 && chance(2.0));
    for (power, is_worth_it) in [(Verb::Nova, crowd >= 3), (Verb::Push, crowd >= 1 && player.energy > 80.0)] {
        let is_held = if controls.is_held(power) { !chance(2.5) } else { is_worth_it && chance(0.6) };
        controls.set(power, is_held);
    }
    let can_attack = !matches!(reply, Some((0 | 1, _))) && offset != Vec2::ZERO && offset.length() < 200.0;
    controls.set(Verb::Heavy, can_attack && chance(0.9));
    controls.set(Verb::Strike, can_attack && chance(9.0));
}
