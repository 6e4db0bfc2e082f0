//! The menu between waves.

use hitstop_core::{NodeId, Result, UiEvent, anchor};
use hitstop_widgets::{
    ComboPanels, Streak, Widget,
    parts::{Button, Label, Panel, ProgressBar, Tooltip},
};

use super::{Fight, HEAVY_SECONDS, STREAK_MAX};
use crate::stage::Stage;

pub(super) struct Intermission {
    root: NodeId,
    panel: Panel,
    labels: Vec<Label>,
    bars: Vec<ProgressBar>,
    panels: ComboPanels,
    next: Button,
    tooltip: Tooltip,
}

impl Intermission {
    pub(super) fn open(stage: &mut Stage, parent: NodeId, fight: &Fight) -> Result<Self> {
        let (skin, now, has_won) = (stage.hud.skin().clone(), stage.hud.ui_now(), fight.player.health > 0.0);
        let scene = stage.scene();
        let root = scene.add(parent, hitstop_core::Group)?.stretch([1.0; 2]).id();
        let panel = Panel::solid(scene, root, &skin)?;
        let node = scene.edit(panel.node())?.align(anchor::CENTER).id();
        let title = if has_won { format!("WAVE {} CLEARED", fight.wave) } else { "YOU FELL".into() };
        let (mut labels, mut bars) = (vec![Label::heading(scene, node, &skin, &title)?], Vec::new());
        for (name, level) in [("Stamina", fight.player.stamina), ("Focus", fight.player.energy)] {
            labels.push(Label::new(scene, node, &skin, name)?);
            bars.push(ProgressBar::new(scene, node, &skin, name)?);
            if let Some(bar) = bars.last_mut() {
                bar.set(now, level as f32 / 100.0);
            }
        }

        let (mut panels, coming) = (ComboPanels::new(scene, node, &skin)?, fight.wave + u32::from(has_won));
        panels.set_bonuses(fight.bonuses());
        if coming >= 2 {
            panels.set_streak(now, Streak::new(fight.streak, STREAK_MAX));
        }
        if coming >= 3 {
            panels.set_heavy(now, fight.heavy.0, fight.heavy.1, HEAVY_SECONDS);
        }
        let next = Button::new(scene, node, &skin, if has_won { "Next wave" } else { "Try again" })?;
        let mut menu = Self { root, panel, labels, bars, panels, next, tooltip: Tooltip::new(scene, root, &skin)? };
        menu.widgets().into_iter().try_for_each(|widget| widget.update(scene, now))?;
        scene.set_focus(Some(menu.next.node()))?;
        Ok(menu)
    }

    pub(super) fn node(&self) -> NodeId {
        self.root
    }

    /// Says whether the player wants to go on.
    pub(super) fn handle(&mut self, event: &UiEvent) -> bool {
        self.next.handle(event)
    }

    pub(super) fn offer_tooltip(&mut self, stage: &Stage) {
        if !self.panels.show_tooltip(stage.hud.scene(), stage.hud.ui_now(), &mut self.tooltip) {
            self.tooltip.hide();
        }
    }

    pub(super) fn widgets(&mut self) -> Vec<&mut dyn Widget> {
        let single: [&mut dyn Widget; 4] = [&mut self.panel, &mut self.panels, &mut self.next, &mut self.tooltip];
        let labels = self.labels.iter_mut().map(|label| label as &mut dyn Widget);
        single.into_iter().chain(labels).chain(self.bars.iter_mut().map(|bar| bar as &mut dyn Widget)).collect()
    }
}
