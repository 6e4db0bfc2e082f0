//! The menu between waves.

use hitstop_core::{NodeId, Result, anchor};
use hitstop_widgets::{
    Action, ComboPanels, Handle, Streak,
    parts::{Button, Panel, ProgressBar},
};

use super::{Fight, HEAVY_SECONDS, STREAK_MAX};
use crate::stage::Stage;

pub(super) struct Intermission {
    panel: Handle<Panel>,
    next: Handle<Button>,
}

impl Intermission {
    pub(super) fn open(stage: &mut Stage, parent: NodeId, fight: &Fight) -> Result<Self> {
        let has_won = fight.player.health > 0.0;
        let panel = stage.hud.add(parent, Panel::solid)?;
        let column = stage.scene().edit(panel.node())?.align(anchor::CENTER).id();
        let title = if has_won { format!("WAVE {} CLEARED", fight.wave) } else { "YOU FELL".into() };
        stage.add_heading(column, &title)?;
        for (name, level) in [("Stamina", fight.player.stamina), ("Focus", fight.player.energy)] {
            stage.add_label(column, name)?;
            let bar = stage.hud.add(column, |scene, parent, skin| ProgressBar::new(scene, parent, skin, name))?;
            stage.hud.with(bar, |bar, context| bar.set(context.now(), level as f32 / 100.0))?;
        }

        let coming_wave = fight.wave + u32::from(has_won);
        let panels = stage.hud.add(column, ComboPanels::new)?;
        stage.hud.with(panels, |panels, context| {
            panels.set_bonuses(fight.bonuses());
            if coming_wave >= 2 {
                panels.set_streak(context.now(), Streak::new(fight.streak, STREAK_MAX));
            }
            if coming_wave >= 3 {
                panels.set_heavy(context.now(), fight.heavy.0, fight.heavy.1, HEAVY_SECONDS);
            }
        })?;
        let next = stage.add_button(column, if has_won { "Next wave" } else { "Try again" })?;
        stage.scene().set_focus(Some(next.node()))?;
        Ok(Self { panel, next })
    }

    pub(super) fn is_ended_by(&self, action: &Action) -> bool {
        matches!(action, Action::Pressed { node, .. } if *node == self.next.node())
    }

    pub(super) fn close(self, stage: &mut Stage) -> Result<()> {
        stage.hud.remove(self.panel)
    }
}
