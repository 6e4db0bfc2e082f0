//! The banner between waves.

use hitstop_core::{Align, Group, Layout, NodeId, Result, Seat, Shape, Vec2, anchor};
use hitstop_feel::{Millis, Moment};
use hitstop_widgets::{Action, Handle, parts::Label};

use super::fight::Fight;
use crate::{controls::Verb, furniture, prompts::Prompt, stage::Stage};

const HEIGHT: f32 = 232.0;
const COUNTING: Millis = Millis(900.0);
const OPENING: Millis = Millis(260.0);

pub(super) struct Banner {
    band: NodeId,
    column: NodeId,
    next: NodeId,
    /// Each counts up to its figure.
    figures: Vec<(Handle<Label>, u32)>,
    opened: Moment,
    revision: u32,
}

impl Banner {
    pub(super) fn open(stage: &mut Stage, parent: NodeId, fight: &Fight) -> Result<Self> {
        let band = stage.scene().add(parent, Group)?.stretch([1.0, 0.0]).height(HEIGHT).align([0.5, 0.96]).id();
        let mut banner =
            Self { band, column: band, next: band, figures: Vec::new(), opened: stage.hud.ui_now(), revision: 0 };
        banner.fill(stage, fight)?;
        Ok(banner)
    }

    fn fill(&mut self, stage: &mut Stage, fight: &Fight) -> Result<()> {
        self.revision = stage.revision();
        let ground = Shape::new(furniture::faded_at_ends(furniture::ground(stage).faded(0.93), 0.2));
        stage.scene().remove_children(self.band)?;
        stage.scene().edit(self.band)?.content(ground)?;
        for edge in [0.0, 1.0] {
            furniture::add_trim(stage, self.band, edge)?;
        }
        let centred = Layout::column().align(Align::Center);
        self.column = stage.scene().add(self.band, Group)?.layout(centred.clone().gap(9.0)).align(anchor::CENTER).id();

        let has_won = !fight.is_lost();
        let title = if has_won { stage.counted("wave_cleared", fight.wave) } else { stage.word("you_fell") };
        furniture::add_large_heading(stage, self.column, &title, 3.0)?;
        let figures = stage.scene().add(self.column, Group)?.layout(Layout::row().gap(24.0)).id();
        self.figures.clear();
        let tally = &fight.tally;
        for (word, figure) in
            [("slain", tally.kills), ("best_combo", tally.best_combo), ("seconds", tally.seconds as u32)]
        {
            let cell = stage.scene().add(figures, Group)?.layout(centred.clone()).width(150.0).id();
            self.figures.push((furniture::add_large_heading(stage, cell, "", 2.0)?, figure));
            stage.add_label(cell, &stage.word(word))?;
        }
        let onward = stage.filled("next_wave", &[("place", &stage.word(Fight::place(fight.wave + 1)))]);
        self.next = stage.add_button(self.column, &if has_won { onward } else { stage.word("try_again") })?.node();
        let device = stage.device(0);
        if let Some(caps) = furniture::add_caps(stage, self.next, Prompt::Act(Verb::Dash), device)? {
            stage.scene().edit(caps)?.z(-1);
        }
        // Behind the pause menu, it waits for the focus.
        if stage.hud.scene().modal().is_none() {
            for seat in fight.players.iter().map(|player| player.seat) {
                stage.scene().set_focus_of(seat, Some(self.next))?;
            }
        }
        Ok(())
    }

    pub(super) fn arrange(&mut self, stage: &mut Stage, fight: &Fight) -> Result<()> {
        if self.revision != stage.revision() {
            self.fill(stage, fight)?;
        }
        let counted = stage.hud.ui_now().progress(self.opened, COUNTING);
        for &(label, figure) in &self.figures {
            let figure = stage.hud.skin().strings().number((figure as f32 * counted * (2.0 - counted)).into());
            stage.hud.get_mut(label)?.set(&figure);
        }
        let shut = (1.0 - stage.hud.ui_now().progress(self.opened, OPENING)).powi(3);
        let motion = stage.hud.skin().settings().comfort.motion_factor();
        let scene = stage.scene();
        if scene.modal().is_none() && scene.focus_of(Seat::FIRST).is_none() {
            scene.set_focus(Some(self.next))?;
        }
        scene.edit(self.band)?.scale_xy([1.0, 1.0 - shut * motion * 0.9]).opacity(1.0 - shut);
        let room = Vec2::new(scene.canvas_size().x * 0.9, HEIGHT - 16.0);
        furniture::scale_to_fit(scene, self.column, room * (1.0 + shut * motion * 0.5), 1.0 + shut * motion * 0.5)
            .map(drop)
    }

    pub(super) fn is_ended_by(&self, action: &Action) -> bool {
        matches!(action, Action::Pressed { node, .. } if *node == self.next)
    }

    pub(super) fn close(self, stage: &mut Stage) -> Result<()> {
        stage.scene().remove(self.band)
    }
}
