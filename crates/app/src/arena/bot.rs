//! Plays the arena while nobody else does. It is meant to use every move and to get hit, not to be good.

use hitstop_core::Vec2;

use super::fight::{Fight, MIDDLE};
use crate::{
    cast::Breed,
    controls::{Controls, Verb},
};

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Block,
    Dodge,
    TakeIt,
}

pub(super) fn steer(fight: &mut Fight, index: usize, controls: &mut Controls, dt: f32) {
    let (player, rng) = (&fight.players[index], &mut fight.rng);
    let at = player.stance.at;
    // Something that should happen this many times a second.
    let mut chance = |rate: f32| rng.f32() < rate * dt;
    let foes = || fight.foes.iter().filter(|foe| foe.is_alive() && foe.breed != Breed::Dummy);
    let nearest = foes().min_by(|a, b| a.stance.at.distance(at).total_cmp(&b.stance.at.distance(at)));
    let offset = nearest.map_or(Vec2::ZERO, |foe| foe.stance.at - at);
    let threat =
        foes().find_map(|foe| Some((foe.id, foe.attack.filter(|attack| attack.left < 0.35 && attack.covers(at))?)));
    let crowd = foes().filter(|foe| foe.stance.at.distance(at) < 3.6).count();

    // It keeps to the middle, where nothing covers the fight, and lets the foes come.
    let king = foes().find(|foe| foe.breed == Breed::King).map(|king| king.stance.at);
    // Before the king and to one side, he cannot hide it.
    let home = king.map_or(MIDDLE, |king| king + Vec2::new(-2.4 * king.x.signum(), 1.3)) - at;
    let is_astray = (home * Vec2::new(0.3, 0.55)).length() > 1.0;
    controls.stick =
        if is_astray { home.normalize() } else { home * 0.2 + offset * if offset.length() > 2.8 { 0.12 } else { 0.0 } };
    let reply = threat
        .map(|(id, _)| [Reply::Block, Reply::Dodge, Reply::TakeIt][((id + player.energy as u64 / 25) % 3) as usize]);
    let is_last_moment = threat.is_some_and(|(_, attack)| attack.left < 0.12);
    controls.set(Verb::Block, reply == Some(Reply::Block));
    controls.set(Verb::Dash, reply == Some(Reply::Dodge) && is_last_moment || is_astray && chance(1.5));
    for (power, is_worth_it) in
        [(Verb::Nova, crowd >= 3 && player.energy > 50.0), (Verb::Push, crowd >= 1 && player.energy > 90.0)]
    {
        let is_held = if controls.is_held(power) { !chance(3.5) } else { is_worth_it && chance(0.5) };
        controls.set(power, is_held);
    }
    let can_attack = matches!(reply, None | Some(Reply::TakeIt)) && nearest.is_some() && offset.length() < 3.7;
    controls.set(Verb::Heavy, can_attack && !is_astray && chance(0.9));
    controls.set(Verb::Strike, can_attack && chance(if is_astray { 2.0 } else { 9.0 }));
}
