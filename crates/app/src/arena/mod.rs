//! A small game to hit things in. It knows the HUD only through events. Its lengths are in metres.

mod attack;
mod banner;
mod bot;
mod cards;
mod feed;
mod fight;
mod foes;
mod player;

use hitstop_core::{NodeId, Result, Seat, Vec2};
use hitstop_widgets::{Action, Event, Hud, HudWidget};

use self::{banner::Banner, feed::Feed, fight::Fight};
use crate::{
    cast,
    controls::Controls,
    furniture,
    page::{Page, Turn},
    stage::{PLAYERS, Stage},
    world::{Mesh, Wash, raised},
};

/// Seconds from the end of a wave to its banner, and to the next wave if nobody is playing.
const BANNER_AFTER: f32 = 1.4;
const NEXT_WAVE_AFTER: f32 = 3.8;

pub(crate) struct Arena {
    fight: Fight,
    feed: Feed,
    layer: NodeId,
    bots: [Controls; PLAYERS],
    banner: Option<Banner>,
    /// Seconds since the last foe or the last player fell.
    lull: f32,
    /// It trails the players, for a window that cannot show the whole floor.
    watched: Vec2,
    /// From 1, as another arena comes in, down to 0.
    dusk: f32,
}

impl Arena {
    pub(crate) fn new(stage: &mut Stage, layer: NodeId, wave: u32) -> Self {
        let fight = Fight::new(stage, wave);
        Self {
            fight,
            feed: Feed::default(),
            layer,
            bots: Default::default(),
            banner: None,
            lull: 0.0,
            watched: Vec2::ZERO,
            dusk: 0.0,
        }
    }

    fn resume(&mut self, stage: &mut Stage) -> Result<()> {
        let Some(banner) = self.banner.take() else { return Ok(()) };
        banner.close(stage)?;
        stage.send(Event::pause(false));
        for player in &self.fight.players {
            stage.send_to(player.seat, Event::strip_visible(true));
        }
        let wave = self.fight.wave + u32::from(!self.fight.is_lost());
        self.dusk = f32::from(Fight::setting(wave) != Fight::setting(self.fight.wave));
        self.fight.begin_wave(stage, wave);
        Ok(())
    }
}

impl Page for Arena {
    fn step(&mut self, stage: &mut Stage, turn: Turn) -> Result<()> {
        let (real_dt, dt) = (turn.real_dt.as_secs_f32(), turn.world_dt.as_secs_f32());
        self.dusk = (self.dusk - real_dt * 2.0).max(0.0);
        self.fight.seat_players(stage, turn.controls.len());
        self.lull = if self.fight.is_won() || self.fight.is_lost() { self.lull + real_dt } else { 0.0 };
        if self.banner.is_some() {
            if turn.is_left_alone && self.lull > NEXT_WAVE_AFTER {
                self.resume(stage)?;
            }
        } else if self.lull > BANNER_AFTER {
            for player in &self.fight.players {
                stage.send_to(player.seat, Event::remove(HudWidget::Combo));
                stage.send_to(player.seat, Event::strip_visible(false));
            }
            stage.send(Event::pause(true));
            stage.play(if self.fight.is_lost() { "stagger" } else { "fanfare" }, Seat::FIRST);
            self.banner = Some(Banner::open(stage, self.layer, &self.fight)?);
        } else if dt == 0.0 {
            // A hit-stop holds the world, and keeps the presses made during it.
        } else if turn.is_left_alone {
            for (index, bot) in self.bots.iter_mut().enumerate().take(turn.controls.len()) {
                bot::steer(&mut self.fight, index, bot, dt);
            }
            self.fight.step(stage, &mut self.bots, dt);
        } else {
            self.fight.step(stage, turn.controls, dt);
        }
        let players = &self.fight.players;
        let middle = players.iter().map(|player| player.stance.at).sum::<Vec2>() / players.len() as f32;
        self.watched = self.watched.lerp(middle, 1.0 - (real_dt * -4.0).exp());
        Ok(())
    }

    fn arrange(&mut self, stage: &mut Stage, _: f32) -> Result<()> {
        self.feed.tell(stage, &mut self.fight);
        if let Some(banner) = &mut self.banner {
            banner.arrange(stage, &self.fight)?;
        }
        stage.show_stage(Fight::setting(self.fight.wave), raised(self.watched, 1.0), Vec2::ZERO)
    }

    fn paint(&self, hud: &Hud, mesh: &mut Mesh) {
        self.fight.traces.paint(mesh, hud.skin().settings().comfort.flash_factor());
        cast::paint_fires(mesh, hud.world_now().seconds());
        for foe in &self.fight.foes {
            cast::paint_foe(mesh, hud, foe.id, foe.breed, &foe.stance);
        }
        for player in &self.fight.players {
            cast::paint_player(mesh, hud, player.seat, &player.stance);
        }
        if self.dusk > 0.0 {
            mesh.veil(Wash::paint(furniture::IRON.faded(self.dusk)));
        }
    }

    fn handle(&mut self, stage: &mut Stage, seat: Seat, action: &Action, controls: &mut [Controls]) -> Result<()> {
        match action {
            Action::CardClicked { id, .. } | Action::CardMenuChosen { id, .. } => {
                self.fight.play_card_by_hand(stage, seat.index(), *id)
            }
            Action::Named { name, key: Some(key), .. } => {
                if let Some(controls) = controls.get_mut(seat.index()) {
                    self.feed.follow(stage, name, key, controls);
                }
            }
            _ if self.banner.as_ref().is_some_and(|banner| banner.is_ended_by(action)) => {
                // The key that pressed its button must not also start a move.
                controls.fill(Controls::default());
                self.resume(stage)?
            }
            _ => {}
        }
        Ok(())
    }

    fn is_paused(&self) -> bool {
        self.banner.is_some()
    }
}
