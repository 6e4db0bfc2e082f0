//! A button for each state of each widget, in a list beside the stage.

mod exhibits;
mod scenes;

use std::time::Duration;

use hitstop_core::{Align, Error, Group, Layout, NodeId, Result, Seat, Sense, Shape, Vec2, Vec3, anchor};
use hitstop_widgets::{
    Action, Event, Hud,
    parts::{Button, Panel, ScrollList},
};

use self::{
    exhibits::{Exhibit, Scene},
    scenes::Troupe,
};
use crate::{
    controls::Controls,
    furniture,
    page::{Page, Turn},
    stage::Stage,
    world::{Mesh, Setting},
};

const LIST_WIDTH: f32 = 290.0;
/// In an upright window the list is under the stage, and takes this share of it.
const LIST_SHARE: f32 = 0.3;
const MARGIN: f32 = 14.0;

pub(crate) struct Gallery {
    exhibits: Vec<Exhibit>,
    side: NodeId,
    list: NodeId,
    content: NodeId,
    /// The node of each exhibit's button. The first exhibit has none.
    buttons: Vec<NodeId>,
    /// A panel that stands in the hall.
    sign: NodeId,
    /// The exhibit that was last played, and the mark on its button.
    played: usize,
    mark: Option<NodeId>,
    revision: Option<u32>,
    /// What the buttons say, so that they are made again only in another language.
    labels: Vec<String>,
    theme_changes: String,
    setting: Setting,
    troupe: Troupe,
    /// Events, each with the time until it is due.
    waiting: Vec<(Duration, Event)>,
}

impl Gallery {
    pub(crate) fn new(stage: &mut Stage, layer: NodeId) -> Result<Self> {
        let sign = stage.hud.add(layer, Panel::solid)?.node();
        stage.scene().edit(sign)?.pivot(anchor::CENTER).on_plane(
            [-4.7, 2.3, -2.5],
            [0.008, 0.0, -0.012],
            [0.0, -0.0145, 0.0],
        );
        let side = stage.scene().add(layer, Group)?.layout(Layout::column().padding(MARGIN)).sense(Sense::BLOCK);
        let side = side.align(anchor::BOTTOM_RIGHT).id();
        let list = stage.hud.add(side, |scene, parent, skin| ScrollList::new(scene, parent, skin, Vec2::ONE))?;
        let mut gallery = Self {
            exhibits: exhibits::all(),
            side,
            list: list.node(),
            content: stage.hud.get(list)?.content(),
            buttons: Vec::new(),
            sign,
            played: 0,
            mark: None,
            revision: None,
            labels: Vec::new(),
            theme_changes: String::new(),
            setting: Setting::Forge,
            troupe: Troupe::new(Scene::Pair),
            waiting: Vec::new(),
        };
        gallery.set_scene(stage, Scene::Pair)?;
        Ok(gallery)
    }

    /// Plays the exhibit that has a word, such as `hall` or `combo 25`.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser has no command line"))]
    pub(crate) fn play_named(&mut self, stage: &mut Stage, word: &str) -> Result<()> {
        let words: Vec<&str> = self.exhibits[1..].iter().map(|exhibit| exhibit.word).collect();
        match words.iter().position(|known| *known == word) {
            Some(index) => self.play(stage, index + 1),
            None => Err(Error::widget(format!("the gallery has no `{word}`, but has: {}", words.join(", ")))),
        }
    }

    fn set_scene(&mut self, stage: &mut Stage, scene: Scene) -> Result<()> {
        stage.clear();
        self.waiting.clear();
        self.troupe = Troupe::new(scene);
        for (_, event) in self.exhibits[0].script(stage)?.events() {
            stage.send(event.clone());
        }
        if matches!(scene, Scene::Crowd | Scene::Hall) {
            for (id, ..) in exhibits::FOES {
                stage.send(Event::enemy_gone(id));
            }
        }
        Ok(())
    }

    fn play(&mut self, stage: &mut Stage, index: usize) -> Result<()> {
        self.played = index;
        self.revision = None;
        let Exhibit { scene, theme_changes, .. } = &self.exhibits[index];
        let (scene, is_restyled) = (*scene, *theme_changes != self.theme_changes);
        if is_restyled {
            self.theme_changes.clone_from(theme_changes);
            stage.dress(&self.theme_changes)?;
        }
        match scene {
            Scene::Court => self.setting = Setting::Court,
            Scene::Forge => self.setting = Setting::Forge,
            Scene::Pair | Scene::Crowd | Scene::Hall => {}
        }
        if is_restyled {
            self.set_scene(stage, scene)?;
        }
        self.waiting.extend(self.exhibits[index].script(stage)?.events().map(|(time, event)| (time, event.clone())));
        Ok(())
    }

    fn mark_played(&mut self, stage: &mut Stage) -> Result<()> {
        let diamond = Shape::new(stage.hud.skin().focus_color()).chamfer([6.0; 4]);
        let scene = stage.scene();
        if let Some(mark) = self.mark.take().filter(|mark| scene.node(*mark).is_ok()) {
            scene.remove(mark)?;
        }
        if let Some(&button) = self.played.checked_sub(1).and_then(|index| self.buttons.get(index)) {
            self.mark = Some(
                scene
                    .add(button, diamond)?
                    .size([12.0; 2])
                    .floating(true)
                    .align(anchor::RIGHT)
                    .position([-10.0, 0.0])
                    .id(),
            );
        }
        Ok(())
    }

    fn fill(&mut self, stage: &mut Stage) -> Result<()> {
        let ground = Shape::new(furniture::ground(stage));
        stage.scene().edit(self.side)?.content(ground)?;
        let labels: Vec<String> = self.exhibits[1..].iter().map(|exhibit| exhibit.label(stage)).collect();
        if labels == self.labels {
            return Ok(());
        }
        stage.scene().remove_children(self.sign)?;
        stage.add_heading(self.sign, &stage.word("sign"))?;
        stage.scene().remove_children(self.content)?;
        self.buttons.clear();
        for (exhibit, label) in self.exhibits[1..].iter().zip(&labels) {
            if let Some(group) = exhibit.group {
                let room = stage.scene().add(self.content, Group)?.layout(Layout::column().padding([2.0, 4.0])).id();
                stage.add_heading(room, &stage.word(group))?;
            }
            let button = stage.hud.add(self.content, |scene, parent, skin| {
                Ok(Button::new(scene, parent, skin, label)?.aligned(Align::Start))
            })?;
            self.buttons.push(button.node());
        }
        self.labels = labels;
        Ok(())
    }
}

impl Page for Gallery {
    fn step(&mut self, stage: &mut Stage, turn: Turn) -> Result<()> {
        for (_, event) in self.waiting.extract_if(.., |(wait, _)| wait.is_zero()) {
            self.troupe.send(stage, event);
        }
        for (wait, _) in &mut self.waiting {
            *wait = wait.saturating_sub(turn.real_dt);
        }
        self.troupe.step(stage, turn.world_dt.as_secs_f32());
        Ok(())
    }

    fn arrange(&mut self, stage: &mut Stage, top: f32) -> Result<()> {
        if self.revision.replace(stage.revision()) != Some(stage.revision()) {
            self.fill(stage)?;
            self.mark_played(stage)?;
        }
        let canvas = stage.scene().canvas_size();
        let covered = self.covers(canvas);
        let (size, scale) = if covered.y > 0.0 {
            (canvas.with_y(covered.y), 1.1)
        } else {
            (Vec2::new(covered.x, canvas.y - top), covered.x / LIST_WIDTH)
        };
        stage.scene().edit(self.side)?.scale(scale);
        stage.scene().edit(self.list)?.size(size / scale - MARGIN * 2.0);
        let is_in_hall = self.troupe.scene == Scene::Hall;
        stage.scene().edit(self.sign)?.visible(is_in_hall);
        if is_in_hall {
            stage.show(Setting::Hall, self.troupe.lens(canvas.x / canvas.y))
        } else {
            stage.show_stage(self.setting, Vec3::X * -0.8, covered - Vec2::Y * top)
        }
    }

    fn paint(&self, hud: &Hud, mesh: &mut Mesh) {
        self.troupe.paint(hud, mesh);
    }

    fn handle(&mut self, stage: &mut Stage, _: Seat, action: &Action, _: &mut [Controls]) -> Result<()> {
        match action {
            Action::Pressed { node, .. } => {
                if let Some(index) = self.buttons.iter().position(|button| button == node) {
                    self.play(stage, index + 1)?;
                }
            }
            Action::CardClicked { id, .. } | Action::CardMenuChosen { id, .. } => stage.send(Event::trigger_fired(*id)),
            _ => {}
        }
        Ok(())
    }

    fn covers(&self, canvas: Vec2) -> Vec2 {
        if furniture::is_upright(canvas) {
            Vec2::Y * canvas.y * LIST_SHARE
        } else {
            Vec2::X * LIST_WIDTH.min(canvas.x * 0.34)
        }
    }

    fn theme_changes(&self) -> &str {
        &self.theme_changes
    }
}

#[cfg(test)]
mod tests {
    use hitstop_core::Space;

    use super::*;
    use crate::wardrobe;

    fn open(theme: &str) -> (Stage, Gallery) {
        let mut stage = Stage::new(wardrobe::load(theme).unwrap().into(), theme).unwrap();
        let layer = stage.scene().add_layer(Space::FullScreen, 10).unwrap();
        let gallery = Gallery::new(&mut stage, layer).unwrap();
        (stage, gallery)
    }

    fn run(stage: &mut Stage, gallery: &mut Gallery, dt: Duration) {
        gallery.step(stage, Turn { controls: &mut [], is_left_alone: false, real_dt: dt, world_dt: dt }).unwrap();
        gallery.arrange(stage, 0.0).unwrap();
        stage.hud.update(dt);
    }

    #[test]
    fn every_exhibit_does_something_and_has_its_words() {
        let mut target = hitstop_testkit::offscreen(320, 180);
        let count = exhibits::all().len();
        assert!(count > 45);
        for index in 1..count {
            let (mut stage, mut gallery) = open(wardrobe::DEFAULT);
            for _ in 0..3 {
                run(&mut stage, &mut gallery, Duration::from_secs(10));
                target.prepare(stage.scene()).unwrap();
            }
            let word = gallery.exhibits[index].word;
            assert!(stage.hud.is_at_rest(), "{word}");
            gallery.play(&mut stage, index).unwrap();
            run(&mut stage, &mut gallery, Duration::from_millis(10));
            assert!(!stage.hud.is_at_rest() || ["no_boss", "court", "forge"].contains(&word), "{word}");
            assert!(
                stage.hud.take_error().is_none() && stage.hud.warnings().is_empty(),
                "{word}: {:?}",
                stage.hud.warnings()
            );
            assert!(!gallery.labels.iter().any(|label| label.starts_with("showcase.")));
        }
    }

    #[test]
    fn every_shipped_theme_takes_the_kit_and_the_other_changes() {
        for theme in wardrobe::names() {
            let (mut stage, mut gallery) = open(theme);
            for index in 1..gallery.exhibits.len() {
                let word = gallery.exhibits[index].word;
                gallery.play(&mut stage, index).unwrap_or_else(|fault| panic!("{theme}, {word}: {fault}"));
                run(&mut stage, &mut gallery, Duration::from_millis(10));
                assert!(stage.hud.take_error().is_none(), "{theme}, {word}");
            }
        }
    }
}
