//! A button for each state of each widget.

use std::time::Duration;

use hitstop_core::{Color, NodeId, Result, Vec2, anchor};
use hitstop_widgets::{
    Action, Event, Script, Theme,
    parts::{Panel, ScrollList},
};

use crate::{
    arena::{Breed, Cast},
    controls::Controls,
    page::{Page, Venue},
    stage::Stage,
};

/// A fight script that sets the scene, then one under each `# Label`.
const EXHIBITS: &str = include_str!("gallery.txt");
/// Where the scripts have the player, the minion and the elite.
const PLAYER: Vec2 = Vec2::new(330.0, 400.0);
const FOES: [(u64, Breed, Vec2); 2] =
    [(1, Breed::Minion, Vec2::new(520.0, 300.0)), (2, Breed::Elite, Vec2::new(560.0, 500.0))];

pub(super) struct Gallery {
    list: NodeId,
    /// Each under its button's node.
    exhibits: Vec<(NodeId, Script)>,
    /// Events, each with the time until it is due.
    waiting: Vec<(Duration, Event)>,
    cast: Cast,
}

fn exhibits() -> impl Iterator<Item = (&'static str, Script)> {
    let script = |text| Script::parse(text, &Theme::default()).expect("the gallery's scripts are tested");
    let mut parts = EXHIBITS.split("\n# ");
    let setting = parts.next().map(|text| ("", script(text)));
    setting
        .into_iter()
        .chain(parts.filter_map(|part| part.split_once('\n')).map(move |(label, text)| (label.trim(), script(text))))
}

impl Gallery {
    pub(super) fn new(stage: &mut Stage, venue: Venue) -> Result<Self> {
        let mut all = exhibits();
        if let Some((_, setting)) = all.next() {
            for (_, event) in setting.events() {
                stage.send(event.clone());
            }
        }
        let panel = stage.hud.add(venue.ui, Panel::solid)?.node();
        stage.scene().edit(panel)?.anchor([0.63, 0.5]).pivot(anchor::CENTER).position([0.0, -14.0]);
        stage.add_heading(panel, "GALLERY")?;
        let list = stage.hud.add(panel, |scene, parent, skin| ScrollList::new(scene, parent, skin, [220.0, 440.0]))?;
        let content = stage.hud.get(list)?.content();
        let mut exhibits = Vec::new();
        for (label, script) in all {
            exhibits.push((stage.add_button(content, label)?.node(), script));
        }
        Ok(Self { list: list.node(), exhibits, waiting: Vec::new(), cast: Cast::new(stage.scene(), venue)? })
    }
}

impl Page for Gallery {
    fn step(&mut self, stage: &mut Stage, _: Option<&mut Controls>, real_dt: Duration, _: Duration) -> Result<()> {
        for (_, event) in self.waiting.extract_if(.., |(wait, _)| wait.is_zero()) {
            stage.send(event);
        }
        for (wait, _) in &mut self.waiting {
            *wait = wait.saturating_sub(real_dt);
        }
        Ok(())
    }

    fn draw(&mut self, stage: &mut Stage) -> Result<()> {
        let height = stage.scene().canvas_size().y;
        stage.scene().edit(self.list)?.height(height - 280.0);
        self.cast.draw_player(stage, PLAYER, 0.0, None, false)?;
        for (id, breed, at) in FOES {
            self.cast.draw_foe(stage, id, breed, at, (PLAYER - at).to_angle(), Color::CLEAR)?;
        }
        Ok(())
    }

    fn handle(&mut self, stage: &mut Stage, action: &Action) -> Result<()> {
        match action {
            Action::Pressed { node, .. } => {
                if let Some((_, script)) = self.exhibits.iter().find(|(button, _)| button == node) {
                    self.waiting.extend(script.events().map(|(time, event)| (time, event.clone())));
                }
            }
            Action::CardClicked { id, .. } | Action::CardMenuChosen { id, .. } => stage.send(Event::trigger_fired(*id)),
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use hitstop_widgets::Hud;

    use super::*;

    #[test]
    fn every_exhibit_does_something() {
        let mut all = exhibits();
        let (_, setting) = all.next().unwrap();
        let mut played = 0;
        for (label, script) in all.filter(|(label, _)| *label != "No boss") {
            let mut hud = Hud::new(Theme::default());
            setting.play().update(&mut hud, Duration::from_secs(10));
            let mut target = hitstop_testkit::offscreen(320, 180);
            target.prepare(hud.scene_mut()).unwrap();
            hud.update(Duration::from_secs(10));
            target.prepare(hud.scene_mut()).unwrap();
            assert!(hud.is_at_rest());
            script.play().update(&mut hud, Duration::from_millis(10));
            assert!(!hud.is_at_rest() && hud.take_error().is_none(), "{label}");
            played += 1;
        }
        assert!(played > 30);
    }
}
