//! Reads the list of exhibits.
//!
//! It starts with a fight script that sets the scene. Then `## word` starts a group, and `# word` an exhibit, whose lines
//! are a script, `> TOML` to lay over the theme, or `! name` for another scene. In a script `"@word"` is one of the
//! showcase's words, and `$IMP_HEAD` or the like is a place.

use hitstop_core::{Error, Result, Vec2};
use hitstop_widgets::Script;

use crate::{cast::Breed, stage::Stage, world::raised};

const LIST: &str = include_str!("exhibits.txt");

pub(super) const PLAYER: Vec2 = Vec2::new(-2.8, 0.4);
pub(super) const FOES: [(u64, Breed, Vec2); 2] =
    [(1, Breed::Imp, Vec2::new(-0.9, -0.7)), (2, Breed::Warden, Vec2::new(2.2, 1.2))];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scene {
    Pair,
    Crowd,
    Hall,
    /// The pair again, in another setting from now on.
    Court,
    Forge,
}

pub(super) struct Exhibit {
    /// The word of the group that it starts.
    pub(super) group: Option<&'static str>,
    pub(super) word: &'static str,
    pub(super) scene: Scene,
    pub(super) theme_changes: String,
    lines: String,
}

/// The first sets the scene, and has no word.
pub(super) fn all() -> Vec<Exhibit> {
    let blank =
        |group, word| Exhibit { group, word, scene: Scene::Pair, theme_changes: String::new(), lines: String::new() };
    let (mut all, mut last, mut group) = (Vec::new(), blank(None, ""), None);
    for line in LIST.lines() {
        match line.split_once(' ') {
            Some(("##", word)) => group = Some(word),
            Some(("#", word)) => all.push(std::mem::replace(&mut last, blank(group.take(), word))),
            Some((">", toml)) => last.theme_changes += &format!("{toml}\n"),
            Some(("!", "crowd")) => last.scene = Scene::Crowd,
            Some(("!", "hall")) => last.scene = Scene::Hall,
            Some(("!", "court")) => last.scene = Scene::Court,
            Some(("!", "forge")) => last.scene = Scene::Forge,
            _ => last.lines += &format!("{line}\n"),
        }
    }
    all.push(last);
    all
}

impl Exhibit {
    pub(super) fn label(&self, stage: &Stage) -> String {
        match self.word.split_once(' ').and_then(|(word, number)| Some((word, number.parse::<u32>().ok()?))) {
            Some((word, number)) => stage.counted(word, number),
            None => stage.word(self.word),
        }
    }

    pub(super) fn script(&self, stage: &Stage) -> Result<Script> {
        let mut lines = self.lines.clone();
        let mut place = |name: String, point: hitstop_core::Vec3| lines = lines.replace(&name, &point.to_string());
        place("$PLAYER_CHEST".into(), raised(PLAYER, 1.1));
        place("$PLAYER_FEET".into(), raised(PLAYER, 0.0));
        for (name, (_, breed, at)) in ["IMP", "WARDEN"].into_iter().zip(FOES) {
            place(format!("${name}_HEAD"), breed.head(at));
            place(format!("${name}_CHEST"), breed.chest(at));
            place(format!("${name}_FEET"), raised(at, 0.0));
        }
        let mut pieces = lines.split("\"@");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (word, rest) in pieces.filter_map(|piece| piece.split_once('"')) {
            text += &format!("{}{rest}", serde_json::Value::from(stage.word(word)));
        }
        Script::parse(&text, stage.hud.skin().theme()).map_err(Error::widget)
    }
}
