mod berth;
pub(super) mod events;
mod foe;
mod look;
mod overhead;
mod plates;
mod posture;
mod stacking;
mod style;

pub(crate) use events::Rank;
pub use events::{Enemy, Team};
use hitstop_core::{NodeId, Result};
pub(crate) use look::EnemiesLook;
pub use plates::EnemyBars;

use self::plates::Times;
use super::{BossBars, BuiltIn};
use crate::{
    Clock, Context, Element, Event, HudLayer, Setup,
    event::Kind,
    files,
    parts::Tip,
    theme::{Looks, Section, scaling},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<EnemiesLook>("enemies")],
    add: |hud| hud.add(HudLayer::Overhead, EnemyBars::new).map(drop),
    adjust_theme,
    check_event,
    ..BuiltIn::NOTHING
};

fn adjust_theme(theme: &mut toml::Table) {
    if let Some(scale) = scaling::scale_of(theme, "enemies") {
        scaling::scale_lengths(&mut theme["enemies"], scale);
        scaling::multiply(&mut theme["statuses"]["overhead_size"], scale);
    }
}

fn check_event(event: &Event, looks: &Looks) -> Result<(), String> {
    match &event.kind {
        Kind::Enemy(Enemy { look: Some(name), .. }) if !name.is_empty() => {
            files::known("look", name, looks.of::<EnemiesLook>().looks.names())
        }
        _ => Ok(()),
    }
}

fn times(context: &Context) -> Times {
    Times { ui: context.now_on(Clock::Ui), game: context.now_on(Clock::Game), world: context.now_on(Clock::World) }
}

impl EnemyBars {
    /// Every event but the move of a known enemy. They are apart so that the thousands of those stay cheap.
    #[inline(never)]
    fn on_rare_event(&mut self, event: &Event, context: &Context) {
        let now = times(context);
        match &event.kind {
            Kind::Enemy(enemy) => self.apply(now.game, enemy),
            Kind::EnemyMoved(moved) if context.elements::<BossBars>().any(|bosses| bosses.contains(moved.id)) => {
                self.move_to(moved.id, moved.pos);
            }
            Kind::EnemyGone(gone) => self.remove(gone.id),
            Kind::Windup(windup) if !windup.duration.is_nan() => self.windup(now.world, windup.id, windup.duration),
            Kind::Stun(stun) if !stun.duration.is_nan() => {
                if let Some(id) = stun.id {
                    self.stun(now.world, id, stun.duration);
                }
            }
            Kind::Status(status) if status.target.is_some() => self.set_status(now.world, status.clone()),
            Kind::Target(target) => self.set_target(event.seat(), target.id),
            Kind::Player(player) => self.set_player(event.seat(), Some(player.pos)),
            Kind::Leave(_) => {
                self.set_target(event.seat(), None);
                self.set_player(event.seat(), None);
            }
            _ => {}
        }
    }
}

impl Element for EnemyBars {
    fn setup() -> Setup {
        let events = ["enemy", "enemy_moved", "enemy_gone", "windup", "stun", "status", "target", "player", "leave"];
        Setup::new().events(&events).clock(Clock::Game).arranging().tooltips_anywhere()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::EnemyMoved(moved) if self.move_known(moved.id, moved.pos) => {}
            _ => self.on_rare_event(event, context),
        }
        Ok(())
    }

    fn arrange(&mut self, context: &mut Context) -> Result<()> {
        let now = times(context);
        if self.lags_the_camera(context.scene()) {
            context.wake();
        }
        self.look_at_screen_hud(context);
        self.stack(context.scene_mut(), now)
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = times(context);
        self.show(context.scene_mut(), now)
    }

    fn tooltip(&mut self, _: NodeId, context: &Context) -> Option<Tip> {
        self.tip(context.scene())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
