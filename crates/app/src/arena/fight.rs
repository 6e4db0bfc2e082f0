//! The state of the game, and its waves.

use fastrand::Rng;
use hitstop_core::Vec2;
use hitstop_widgets::Event;

use super::{foes::Foe, player::Player};
use crate::{
    cast::{Breed, Traces},
    controls::Controls,
    stage::{Stage, seat},
    world::Setting,
};

pub(super) const MIDDLE: Vec2 = Vec2::new(-0.2, -0.2);
const MOST_IMPS: usize = 4;

/// Keeps a character's feet on the platform, whose near corners are cut.
pub(super) fn on_the_floor(at: Vec2) -> Vec2 {
    let at = at.clamp(Vec2::new(-7.0, -5.0), Vec2::new(7.0, 3.4));
    let past_corner = (at.x.abs() + at.y - 8.2).max(0.0) * 0.5;
    at - Vec2::new(at.x.signum(), 1.0) * past_corner
}

pub(super) struct Fight {
    pub(super) players: Vec<Player>,
    pub(super) foes: Vec<Foe>,
    pub(super) traces: Traces,
    pub(super) wave: u32,
    pub(super) tally: Tally,
    /// What has happened since the feed last looked.
    pub(super) news: Vec<News>,
    pub(super) next_id: u64,
    pub(super) rng: Rng,
    /// Imps that have yet to come in.
    reserves: u32,
}

/// Of one wave.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) foes: u32,
    pub(super) kills: u32,
    pub(super) hurts: u32,
    pub(super) best_combo: u32,
    pub(super) seconds: f32,
}

pub(super) enum News {
    WaveBegan,
    Killed { player: usize, breed: Breed, at: Vec2 },
    Used { player: usize, verb: crate::controls::Verb, seconds: f32 },
}

impl Fight {
    pub(super) fn new(stage: &mut Stage, wave: u32) -> Self {
        let mut fight = Self {
            players: vec![Player::new(stage, seat(0))],
            foes: Vec::new(),
            traces: Traces::default(),
            wave,
            tally: Tally::default(),
            news: Vec::new(),
            next_id: 0,
            rng: Rng::with_seed(7),
            reserves: 0,
        };
        fight.begin_wave(stage, wave);
        fight
    }

    pub(super) fn setting(wave: u32) -> Setting {
        if wave % 3 == 2 { Setting::Court } else { Setting::Forge }
    }

    /// The word for a wave's setting.
    pub(super) fn place(wave: u32) -> &'static str {
        if Self::setting(wave) == Setting::Court { "court" } else { "forge" }
    }

    /// Lets the second player in, or out.
    pub(super) fn seat_players(&mut self, stage: &mut Stage, count: usize) {
        for player in self.players.drain(count.min(self.players.len())..) {
            stage.send(Event::leave(player.seat));
        }
        for index in self.players.len()..count {
            self.players.push(Player::new(stage, seat(index)));
            self.players[index].report_panels(stage, self.wave);
        }
    }

    pub(super) fn begin_wave(&mut self, stage: &mut Stage, wave: u32) {
        for foe in self.foes.drain(..) {
            stage.send(Event::enemy_gone(foe.id));
        }
        if Self::setting(wave) != Self::setting(self.wave) {
            self.traces = Traces::default();
        }
        let (leaders, imps): (&[Breed], _) = match wave % 3 {
            1 if wave == 1 => (&[Breed::Dummy, Breed::Warden], 10),
            1 => (&[Breed::Warden], 16),
            2 => (&[Breed::Warden, Breed::Warden], 12),
            _ => (&[Breed::King], 10),
        };
        self.wave = wave;
        self.reserves = imps;
        let foes = imps + leaders.iter().filter(|breed| **breed != Breed::Dummy).count() as u32;
        self.tally = Tally { foes, ..Tally::default() };
        for &breed in leaders {
            self.spawn(stage, breed);
        }
        for player in &mut self.players {
            player.rest();
            player.report_panels(stage, wave);
        }
        self.news.push(News::WaveBegan);
    }

    pub(super) fn step(&mut self, stage: &mut Stage, controls: &mut [Controls], dt: f32) {
        let imps = self.foes.iter().filter(|foe| foe.breed == Breed::Imp).count();
        if self.reserves > 0 && imps < MOST_IMPS && self.rng.f32() < dt * 4.0 {
            self.reserves -= 1;
            self.spawn(stage, Breed::Imp);
        }
        for (index, controls) in controls.iter_mut().enumerate().take(self.players.len()) {
            self.step_player(stage, index, controls, dt);
            self.tally.best_combo = self.tally.best_combo.max(stage.hud.combo_of(seat(index)));
        }
        self.step_foes(stage, dt);
        self.traces.step(dt);
        if !self.is_won() {
            self.tally.seconds += dt;
        }
    }

    pub(super) fn is_won(&self) -> bool {
        self.reserves == 0 && self.foes.iter().all(|foe| foe.breed == Breed::Dummy)
    }

    pub(super) fn is_lost(&self) -> bool {
        self.players.iter().all(Player::is_down)
    }
}
