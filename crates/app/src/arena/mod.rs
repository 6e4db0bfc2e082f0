//! A small game to hit things in. It knows the HUD only through events.

mod art;
mod bot;
mod cards;
mod cast;
mod foes;
mod intermission;
mod player;

use std::time::Duration;

pub(crate) use cast::Cast;
use fastrand::Rng;
pub(crate) use foes::Breed;
use hitstop_core::{Color, Rect, Result, Vec2};
use hitstop_widgets::{Action, Bonus, BonusKind, Combo, Event, Streak};

use self::{cards::Deck, foes::Foe, intermission::Intermission, player::Player};
use crate::{
    controls::Controls,
    page::{Page, Venue},
    stage::Stage,
};

/// Where a character's centre can be.
const BOUNDS: Rect = Rect { min: Vec2::new(100.0, 150.0), max: Vec2::new(1180.0, 570.0) };
const STREAK_MAX: u32 = 30;
const HEAVY_SECONDS: f32 = 5.0;

pub(crate) struct Arena {
    fight: Fight,
    venue: Venue,
    cast: Cast,
    bot: Controls,
    intermission: Option<Intermission>,
    /// Seconds since the last foe or the player fell.
    lull: f32,
}

/// The rules and the state of the game.
struct Fight {
    player: Player,
    foes: Vec<Foe>,
    deck: Deck,
    wave: u32,
    /// Minions that have yet to come in.
    reserves: u32,
    next_id: u64,
    /// Kills since the player was last hurt.
    streak: u32,
    /// Stacks, and the seconds that they have left.
    heavy: (u32, f32),
    rng: Rng,
}

impl Fight {
    fn begin_wave(&mut self, stage: &mut Stage, wave: u32) {
        for foe in self.foes.drain(..) {
            stage.send(Event::enemy_gone(foe.id));
        }
        self.wave = wave;
        let (leaders, reserves): (&[Breed], _) = match wave % 3 {
            1 if wave == 1 => (&[Breed::Dummy, Breed::Elite], 8),
            1 => (&[Breed::Elite], 16),
            2 => (&[Breed::Elite, Breed::Elite, Breed::Elite], 12),
            _ => (&[Breed::Boss], 6),
        };
        self.reserves = reserves;
        for &breed in leaders {
            self.spawn(stage, breed);
        }
        self.report_panels(stage);
    }

    /// The streak unlocks with the second wave, and the heavy stacks with the third.
    fn report_panels(&self, stage: &mut Stage) {
        if self.wave >= 2 {
            stage.send(Streak::new(self.streak, STREAK_MAX));
            stage.send(Event::bonuses(self.bonuses()));
        }
        if self.wave >= 3 {
            stage.send(Event::heavy(self.heavy.0, self.heavy.1, HEAVY_SECONDS));
        }
    }

    fn stamina_drain(&self) -> f64 {
        if self.wave >= 2 { 1.0 - 0.015 * f64::from(self.streak) } else { 1.0 }
    }

    fn knockback(&self) -> f64 {
        if self.wave >= 3 { 1.0 + 0.15 * f64::from(self.heavy.0) } else { 1.0 }
    }

    fn bonuses(&self) -> Vec<Bonus> {
        vec![
            Bonus::new("Stamina Drain", self.stamina_drain()),
            Bonus::new("Knockback", self.knockback()).kind(BonusKind::Mass),
        ]
    }

    fn step(&mut self, stage: &mut Stage, controls: &mut Controls, dt: f32) {
        if self.heavy.0 > 0 && self.heavy.1 <= dt {
            self.heavy = (0, 0.0);
            self.report_panels(stage);
        }
        self.heavy.1 = (self.heavy.1 - dt).max(0.0);
        if self.reserves > 0
            && self.foes.iter().filter(|foe| foe.breed == Breed::Minion).count() < 5
            && self.rng.f32() < dt * 4.0
        {
            self.reserves -= 1;
            self.spawn(stage, Breed::Minion);
        }
        self.step_player(stage, controls, dt);
        self.step_foes(stage, dt);
        self.deck.cool(stage, dt);
    }

    fn is_won(&self) -> bool {
        self.reserves == 0 && self.foes.iter().all(|foe| foe.breed == Breed::Dummy)
    }
}

impl Arena {
    pub(crate) fn new(stage: &mut Stage, venue: Venue) -> Result<Self> {
        let (player, deck, rng) = (Player::new(), Deck::deal(stage), Rng::with_seed(7));
        let mut fight =
            Fight { player, foes: Vec::new(), deck, wave: 0, reserves: 0, next_id: 0, streak: 0, heavy: (0, 0.0), rng };
        fight.begin_wave(stage, 1);
        Ok(Self {
            fight,
            venue,
            cast: Cast::new(stage.scene(), venue)?,
            bot: Controls::default(),
            intermission: None,
            lull: 0.0,
        })
    }

    fn resume(&mut self, stage: &mut Stage) -> Result<()> {
        let Some(intermission) = self.intermission.take() else { return Ok(()) };
        intermission.close(stage)?;
        stage.send(Event::pause(false));
        let has_fallen = self.fight.player.health <= 0.0;
        if has_fallen {
            stage.send(Combo::new().count(0));
        }
        self.fight.player.rest();
        self.fight.begin_wave(stage, self.fight.wave + u32::from(!has_fallen));
        Ok(())
    }
}

impl Page for Arena {
    fn step(
        &mut self,
        stage: &mut Stage,
        controls: Option<&mut Controls>,
        real_dt: Duration,
        world_dt: Duration,
    ) -> Result<()> {
        let is_over = self.fight.is_won() || self.fight.player.health <= 0.0;
        self.lull = if is_over { self.lull + real_dt.as_secs_f32() } else { 0.0 };
        match (&self.intermission, controls) {
            (Some(_), None) if self.lull > 4.0 => self.resume(stage)?,
            (Some(_), _) => {}
            (None, _) if self.lull > 1.4 => {
                stage.send(Event::pause(true));
                self.intermission = Some(Intermission::open(stage, self.venue.ui, &self.fight)?);
            }
            // A hit-stop holds the world, and keeps the presses made during it.
            (None, _) if world_dt.is_zero() => {}
            (None, Some(controls)) => self.fight.step(stage, controls, world_dt.as_secs_f32()),
            (None, None) => {
                bot::steer(&mut self.fight, &mut self.bot, world_dt.as_secs_f32());
                self.fight.step(stage, &mut self.bot, world_dt.as_secs_f32());
            }
        }
        Ok(())
    }

    fn draw(&mut self, stage: &mut Stage) -> Result<()> {
        let Fight { player, foes, .. } = &self.fight;
        self.cast.draw_player(stage, player.at, player.facing.to_angle(), player.swing(), player.is_blocking)?;
        let wave = player.wave;
        self.cast.draw_wave(stage.scene(), wave.at, wave.facing.to_angle(), wave.sweep, wave.reach, wave.progress)?;
        let flash = stage.hud.skin().settings().comfort.flash_factor();
        for foe in foes {
            self.cast.draw_foe(
                stage,
                foe.id,
                foe.breed,
                foe.at,
                foe.facing.to_angle(),
                Color::WHITE.faded(foe.flash * flash),
            )?;
        }
        self.cast.keep_foes(stage.scene(), |id| foes.iter().any(|foe| foe.id == id))
    }

    fn handle(&mut self, stage: &mut Stage, action: &Action) -> Result<()> {
        match action {
            Action::CardClicked { id, .. } | Action::CardMenuChosen { id, .. } => {
                self.fight.play_card_by_hand(stage, *id)
            }
            _ if self.intermission.as_ref().is_some_and(|intermission| intermission.is_ended_by(action)) => {
                self.resume(stage)?
            }
            _ => {}
        }
        Ok(())
    }

    fn is_paused(&self) -> bool {
        self.intermission.is_some()
    }
}
