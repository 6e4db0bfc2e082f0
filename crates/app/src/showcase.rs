//! The showcase without its window: pages, settings and the inspector round one HUD.

use std::time::Duration;

use hitstop_core::{Direction, Input, NodeId, PointerButton, Renderer, Result, Scene, Space, Vec2};
use hitstop_widgets::{
    Action, Event, Hud, HudFrame, HudLayer, Inspector, Script, Settings, Skin, Widget, hitstop_feel::Comfort,
};

use crate::{
    controls::{Controls, Verb},
    pages::{Chrome, Page, PageKind, SettingsMenu, Venue},
    stage::Stage,
};

/// The arena plays itself after this long with no input.
const PATIENCE: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Open(PageKind),
    NextPage,
    ToggleSettings,
    ToggleFeel,
    CycleInspector,
    /// Gives the focus to the first card, or else the first control.
    Focus,
}

pub(crate) struct Showcase {
    pub(crate) stage: Stage,
    /// As the player chose them. The feel key does not change these.
    pub(crate) settings: Settings,
    pub(crate) frames_a_second: f32,
    /// What the pads were last asked for.
    pub(crate) rumble: f32,
    pub(crate) devices_lost: u32,
    pub(crate) page_kind: PageKind,
    page: Box<dyn Page>,
    script: Option<Script>,
    venue: Venue,
    chrome: Chrome,
    menu: Option<SettingsMenu>,
    /// With whether it outlines nodes.
    inspector: Option<(Inspector, bool)>,
    controls: Controls,
    idle: Duration,
    is_feel_on: bool,
    world_dt: Duration,
    /// Frames, and the time that they took, since the rate was last worked out.
    counted: (u32, Duration),
}

impl Showcase {
    /// Starts on the arena, or on a script if there is one.
    pub(crate) fn new(skin: Skin, script: Option<Script>) -> Result<Self> {
        Self::on(Stage { hud: Hud::new(skin), recorded: None }, script)
    }

    pub(crate) fn on(mut stage: Stage, script: Option<Script>) -> Result<Self> {
        let (skin, scene) = (stage.hud.skin().clone(), stage.scene());
        let mut layer = |space, z| scene.add_layer(space, z);
        let venue = Venue {
            floor: layer(Space::World, -40)?,
            actors: layer(Space::World, -25)?,
            ui: layer(Space::Screen, 10)?,
        };
        let chrome_layer = layer(Space::Screen, 20)?;
        let chrome = Chrome::new(scene, chrome_layer, &skin, script.is_none())?;
        stage.send(Event::settings(skin.settings()));
        let page_kind = if script.is_some() { PageKind::Script } else { PageKind::Arena };
        let page = page_kind.open(&mut stage, venue, script.as_ref())?;
        let (settings, controls, counted) = (skin.settings(), Controls::default(), Default::default());
        Ok(Self {
            stage,
            settings,
            frames_a_second: 0.0,
            rumble: 0.0,
            devices_lost: 0,
            page_kind,
            page,
            script,
            venue,
            chrome,
            menu: None,
            inspector: None,
            controls,
            idle: PATIENCE,
            is_feel_on: true,
            world_dt: Duration::ZERO,
            counted,
        })
    }

    pub(crate) fn update(&mut self, real_dt: Duration) -> HudFrame {
        self.idle += real_dt;
        let outcome = self.take_actions();
        self.note(outcome);
        let controls = (!self.is_playing_itself()).then_some(&mut self.controls);
        if self.menu.is_none() {
            let outcome = self.page.step(&mut self.stage, controls, real_dt, self.world_dt);
            self.note(outcome);
        }
        let frame = self.page.advance(&mut self.stage, real_dt);
        self.world_dt = frame.world_dt;
        let outcome = self.draw();
        self.note(outcome);
        let fault = self.stage.hud.take_error();
        self.note(fault.map_or(Ok(()), Err));
        frame
    }

    pub(crate) fn inspect(&mut self, renderer: &Renderer, took: Duration) {
        self.inspector.iter_mut().for_each(|(inspector, _)| inspector.record(self.stage.hud.scene(), renderer, took));
    }

    pub(crate) fn count_frame(&mut self, took: Duration) {
        self.counted = (self.counted.0 + 1, self.counted.1 + took);
        if self.counted.1 >= Duration::from_secs(1) {
            let (frames, time) = std::mem::take(&mut self.counted);
            self.frames_a_second = frames as f32 / time.as_secs_f32();
        }
    }

    pub(crate) fn is_playing_itself(&self) -> bool {
        self.idle >= PATIENCE
    }

    /// The layers that the screen pass distorts.
    pub(crate) fn world_layers(&self) -> [NodeId; 3] {
        [self.venue.floor, self.stage.hud.layer(HudLayer::Ground), self.venue.actors]
    }

    /// Says whether the UI consumed it.
    pub(crate) fn input(&mut self, input: Input) -> bool {
        match input {
            Input::Interrupted => self.release_controls(),
            Input::PointerLeft | Input::PointerMoved(_) if self.is_playing_itself() => {}
            _ => self.idle = Duration::ZERO,
        }
        self.stage.input(input)
    }

    pub(crate) fn release_controls(&mut self) {
        self.controls = Controls::default();
    }

    #[cfg(test)]
    pub(crate) fn controls(&self) -> Controls {
        self.controls
    }

    pub(crate) fn act(&mut self, verb: Verb, is_down: bool) {
        self.idle = Duration::ZERO;
        self.controls.set(verb, is_down);
    }

    pub(crate) fn tilt_stick(&mut self, axis: usize, value: f32) {
        self.idle = if value == 0.0 { self.idle } else { Duration::ZERO };
        self.controls.stick[axis] = value;
    }

    /// Attacks whatever is under the pointer.
    pub(crate) fn click(&mut self, button: PointerButton) {
        let scene = self.stage.hud.scene();
        self.controls.aim =
            scene.pointer().zip(scene.node(self.venue.actors).ok()).map(|(at, world): (Vec2, _)| world.to_local(at));
        let verb = if button == PointerButton::Primary { Verb::Strike } else { Verb::Heavy };
        self.act(verb, true);
        self.act(verb, false);
    }

    pub(crate) fn command(&mut self, command: Command) {
        let outcome = self.obey(command);
        self.note(outcome);
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn set_skin(&mut self, skin: Skin) {
        self.stage.hud.set_skin(skin);
        self.restyle();
    }

    /// Shows a message until it is replaced or taken away.
    pub(crate) fn announce(&mut self, message: Option<String>) {
        self.chrome.announce(message);
    }

    pub(crate) fn note(&mut self, outcome: Result<()>) {
        if let Err(fault) = outcome {
            self.announce(Some(fault.to_string()));
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Open(_) if self.page_kind == PageKind::Script => {}
            Command::Open(kind) => {
                self.close_settings()?;
                self.stage.send(Event::reset());
                [self.venue.floor, self.venue.actors, self.venue.ui]
                    .into_iter()
                    .try_for_each(|layer| self.stage.scene().remove_children(layer))?;
                (self.page, self.page_kind) = (kind.open(&mut self.stage, self.venue, self.script.as_ref())?, kind);
            }
            Command::NextPage => self.obey(match self.page_kind {
                _ if self.menu.is_some() => Command::Open(PageKind::Arena),
                PageKind::Arena => Command::Open(PageKind::Gallery),
                PageKind::Gallery => Command::Open(PageKind::Stress),
                PageKind::Stress | PageKind::Script => Command::ToggleSettings,
            })?,
            Command::ToggleSettings if self.menu.is_some() => self.close_settings()?,
            Command::ToggleSettings => {
                self.stage.send(Event::pause(true));
                let (skin, overlay, now) =
                    (self.stage.hud.skin().clone(), self.stage.hud.layer(HudLayer::Overlay), self.stage.hud.ui_now());
                self.menu = Some(SettingsMenu::open(self.stage.scene(), overlay, &skin, self.settings, now)?);
            }
            Command::ToggleFeel => {
                self.is_feel_on = !self.is_feel_on;
                self.apply_settings();
            }
            Command::CycleInspector => match &mut self.inspector {
                None => {
                    let (skin, overlay) = (self.stage.hud.skin().clone(), self.stage.hud.layer(HudLayer::Overlay));
                    self.inspector = Some((Inspector::new(self.stage.scene(), overlay, &skin)?, false));
                }
                Some((inspector, shows_bounds @ false)) => {
                    *shows_bounds = true;
                    inspector.set_bounds_visible(true);
                }
                Some((inspector, true)) => {
                    self.stage.hud.scene_mut().remove(inspector.node())?;
                    self.inspector = None;
                }
            },
            Command::Focus => {
                let strip = self.stage.hud.strip();
                let first = strip.order().next().and_then(|id| strip.card_node(id));
                match first.filter(|_| self.page_kind == PageKind::Arena) {
                    Some(card) => self.stage.scene().set_focus(Some(card))?,
                    None => _ = self.stage.input(Input::Navigate(Direction::Next)),
                }
            }
        }
        Ok(())
    }

    fn close_settings(&mut self) -> Result<()> {
        let Some(menu) = self.menu.take() else { return Ok(()) };
        self.stage.send(Event::pause(self.page.is_paused()));
        self.stage.scene().remove(menu.node())
    }

    fn apply_settings(&mut self) {
        let mut settings = self.settings;
        settings.comfort = if self.is_feel_on { settings.comfort } else { Comfort::OFF };
        self.stage.send(Event::settings(settings));
        self.restyle();
    }

    fn restyle(&mut self) {
        let skin = self.stage.hud.skin().clone();
        self.widgets().1.for_each(|widget| widget.set_skin(&skin));
    }

    /// Every widget that is not the HUD's own, and the scene that they are in.
    fn widgets(&mut self) -> (&mut Scene, impl Iterator<Item = &mut dyn Widget>) {
        let menu = self.menu.iter_mut().flat_map(SettingsMenu::widgets);
        let inspector = self.inspector.iter_mut().map(|(inspector, _)| inspector as &mut dyn Widget);
        (self.stage.scene(), self.chrome.widgets().into_iter().chain(self.page.widgets()).chain(menu).chain(inspector))
    }

    fn take_actions(&mut self) -> Result<()> {
        while let Some(action) = self.stage.hud.next_action() {
            self.page.handle(&mut self.stage, &action)?;
            let Action::Ui(event) = action else { continue };
            let before = self.settings;
            let closes =
                self.menu.as_mut().is_some_and(|menu| menu.handle(self.stage.hud.scene(), &event, &mut self.settings));
            if self.settings != before {
                self.is_feel_on = true;
                self.apply_settings();
            }
            self.chrome
                .handle(&event)
                .or(closes.then_some(Command::ToggleSettings))
                .map_or(Ok(()), |command| self.obey(command))?;
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let is_playing_itself = self.is_playing_itself() && self.page_kind == PageKind::Arena;
        self.chrome.set_status(self.page_kind, is_playing_itself, self.is_feel_on, self.frames_a_second);
        self.page.draw(&mut self.stage)?;
        self.chrome.fit(self.stage.scene())?;
        let (now, (scene, mut widgets)) = (self.stage.hud.ui_now(), self.widgets());
        widgets.try_for_each(|widget| widget.update(scene, now))
    }
}
