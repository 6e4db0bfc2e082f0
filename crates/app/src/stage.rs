//! The HUD, with a record of all that it is told, and what the pages need to dress it.

use std::time::Duration;

use hitstop_core::{Error, Input, NodeId, Result, Scene, Seat, Vec2, Vec3};
use hitstop_widgets::{
    Event, FileError, Handle, Hud, HudLayer, Name, Script, Skin, Strings,
    parts::{Button, Label},
};

use crate::{
    prompts::{Cap, Device, Keyboard, Prompt},
    sound::Cue,
    wardrobe::Wardrobe,
    words,
    world::{Framing, Lens, Setting},
};

/// How many can play.
pub(crate) const PLAYERS: usize = 2;

pub(crate) fn seat(player: usize) -> Seat {
    Seat::new(player).unwrap_or_default()
}

/// How much of the showcase's own is on screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Menus {
    None,
    Beside,
    Covering,
}

impl Menus {
    /// The `pixel` theme's screen is 320×180, which these menus would not fit. And one that covers it is scaled to fit,
    /// which a pixel grid cannot do.
    fn changes_to_pixel(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Beside => concat!(include_str!("../art/half_pixel.toml"), "hud.pixel = 2"),
            Self::Covering => concat!(include_str!("../art/half_pixel.toml"), "hud.pixel = 0"),
        }
    }
}

pub(crate) struct Stage {
    pub(crate) hud: Hud,
    /// Script lines that have not been written out yet, while recording.
    pub(crate) recorded: Option<String>,
    /// Sounds that have not been played yet.
    pub(crate) cues: Vec<Cue>,
    pub(crate) wardrobe: Wardrobe,
    pub(crate) menus: Menus,
    keyboard: Keyboard,
    devices: [Device; PLAYERS],
    scenery: Option<(Setting, Lens)>,
    /// It goes up when the theme, the words or the keys' names change, and what shows them is then made again.
    revision: u32,
}

impl Stage {
    pub(crate) fn new(skin: Skin, theme_name: &str) -> Result<Self, FileError> {
        Ok(Self {
            wardrobe: Wardrobe::wearing(theme_name, skin.theme().clone()),
            hud: Hud::new(skin.with_strings(words::add_to(skin.strings())?)),
            recorded: None,
            cues: Vec::new(),
            menus: Menus::None,
            keyboard: Keyboard::default(),
            devices: Default::default(),
            scenery: None,
            revision: 0,
        })
    }

    pub(crate) fn send(&mut self, event: impl Into<Event>) {
        let event = event.into();
        self.record(&event);
        self.hud.send(event);
    }

    pub(crate) fn send_to(&mut self, seat: Seat, event: impl Into<Event>) {
        self.send(event.into().for_seat(seat));
    }

    pub(crate) fn input(&mut self, seat: Seat, input: Input) -> bool {
        let is_consumed = self.hud.input_from(seat, input);
        if let Some(event) = Event::replaying(input, self.hud.scene()) {
            self.record(&event.for_seat(seat));
        }
        is_consumed
    }

    pub(crate) fn scene(&mut self) -> &mut Scene {
        self.hud.scene_mut()
    }

    pub(crate) fn play(&mut self, name: &str, seat: Seat) {
        // A sweep through five foes is one sound.
        if !self.cues.iter().any(|cue| cue.name == name) {
            self.cues.push(Cue { name: Name::new(name), combo: self.hud.combo_of(seat) });
        }
    }

    pub(crate) fn scenery(&self) -> Option<(Setting, Lens)> {
        self.scenery
    }

    pub(crate) fn show(&mut self, setting: Setting, lens: Lens) -> Result<()> {
        if self.scenery.replace((setting, lens)).map(|(_, before)| before) != Some(lens) {
            self.send(lens.event());
        }
        let ground = self.hud.layer(HudLayer::Ground);
        self.scene().set_depth_test(ground, true)
    }

    /// Shows a painted stage, in the middle of what the panels at the right and bottom leave.
    pub(crate) fn show_stage(&mut self, setting: Setting, subject: Vec3, covered: Vec2) -> Result<()> {
        let canvas = self.hud.scene().canvas_size();
        let framing = Framing { subject, middle: covered / canvas * Vec2::new(-1.0, 1.0) };
        self.show(setting, Lens::over_stage(canvas.x / canvas.y, framing))
    }

    /// Takes away all that the HUD has been told but the devices and the camera.
    pub(crate) fn clear(&mut self) {
        self.send(Event::reset());
        self.send(Event::value("hud.device", self.devices[0].name()));
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    /// Gives the HUD the theme that the wardrobe is at, with these changes.
    pub(crate) fn dress(&mut self, changes: &str) -> Result<()> {
        let mut theme = self.wardrobe.theme().map_err(Error::widget)?;
        let for_menus = if self.wardrobe.name() == "pixel" { self.menus.changes_to_pixel() } else { "" };
        for changes in [for_menus, changes].into_iter().filter(|changes| !changes.is_empty()) {
            theme = theme.with(changes).map_err(Error::widget)?;
        }
        self.hud.set_theme(theme);
        self.revision += 1;
        Ok(())
    }

    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser watches no files"))]
    pub(crate) fn set_strings(&mut self, strings: &Strings) -> Result<(), FileError> {
        self.hud.set_skin(self.hud.skin().with_strings(words::add_to(strings)?));
        self.revision += 1;
        Ok(())
    }

    pub(crate) fn word(&self, key: &str) -> String {
        self.filled(key, &[])
    }

    pub(crate) fn filled(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.hud.skin().strings().text(&format!("showcase.{key}"), values)
    }

    /// A word that has one `{n}`.
    pub(crate) fn counted(&self, key: &str, number: impl Into<f64>) -> String {
        self.filled(key, &[("n", &self.hud.skin().strings().number(number.into()))])
    }

    pub(crate) fn theme_label(&self) -> String {
        self.filled("theme", &[("name", self.wardrobe.name())])
    }

    pub(crate) fn device(&self, player: usize) -> Device {
        self.devices[player]
    }

    pub(crate) fn set_device(&mut self, player: usize, device: Device) {
        if std::mem::replace(&mut self.devices[player], device) != device {
            self.revision += 1;
            self.send_to(seat(player), Event::value("hud.device", device.name()));
        }
    }

    /// Says whether it was known by another letter.
    pub(crate) fn learn_key(&mut self, key: winit::keyboard::KeyCode, letter: &str) -> bool {
        let is_news = self.keyboard.learn(key, letter);
        self.revision += u32::from(is_news);
        is_news
    }

    /// What is written on the keys or buttons for a prompt.
    pub(crate) fn caps(&self, prompt: Prompt, device: Device) -> Vec<String> {
        let written = |cap| match cap {
            Cap::Letters(letters) => letters,
            Cap::Word(key) => self.word(key),
        };
        self.keyboard.caps(prompt, device).into_iter().map(written).collect()
    }

    pub(crate) fn add_button(&mut self, parent: NodeId, label: &str) -> Result<Handle<Button>> {
        self.hud.add(parent, |scene, parent, skin| Button::new(scene, parent, skin, label))
    }

    pub(crate) fn add_label(&mut self, parent: NodeId, text: &str) -> Result<Handle<Label>> {
        self.hud.add(parent, |scene, parent, skin| Label::new(scene, parent, skin, text))
    }

    pub(crate) fn add_heading(&mut self, parent: NodeId, text: &str) -> Result<Handle<Label>> {
        self.hud.add(parent, |scene, parent, skin| Label::heading(scene, parent, skin, text))
    }

    fn record(&mut self, event: &Event) {
        if let Some(lines) = &mut self.recorded {
            *lines += &Script::line(Duration::from_secs_f64(self.hud.ui_now().seconds()), event);
            lines.push('\n');
        }
    }
}
