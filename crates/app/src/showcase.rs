//! The showcase without its window: pages, settings and the inspector round one HUD.

use std::time::Duration;

use hitstop_core::{Direction, Input, NodeId, PointerButton, Renderer, Result, Space, Vec2};
use hitstop_widgets::{
    Action, Event, Handle, Hud, HudFrame, HudLayer, Inspector, Script, Settings, Skin, hitstop_feel::Comfort,
};

use crate::{
    controls::{Controls, Verb},
    page::{Command, Page, PageKind, Venue},
    pages::{self, Chrome, SettingsMenu},
    stage::Stage,
};

/// The arena plays itself after this long with no input.
const PATIENCE: Duration = Duration::from_secs(8);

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
    inspector: Option<(Handle<Inspector>, bool)>,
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
        let settings = stage.hud.skin().settings();
        let scene = stage.scene();
        let mut layer = |space, z| scene.add_layer(space, z);
        let venue = Venue {
            floor: layer(Space::World, -40)?,
            actors: layer(Space::World, -25)?,
            ui: layer(Space::Screen, 10)?,
        };
        let chrome_layer = layer(Space::Screen, 20)?;
        let chrome = Chrome::new(&mut stage, chrome_layer, script.is_none())?;
        stage.send(Event::settings(settings));
        let page_kind = if script.is_some() { PageKind::Script } else { PageKind::Arena };
        let page = pages::open(page_kind, &mut stage, venue, script.as_ref())?;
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
            controls: Controls::default(),
            idle: PATIENCE,
            is_feel_on: true,
            world_dt: Duration::ZERO,
            counted: Default::default(),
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
        if let Some(fault) = self.stage.hud.take_error() {
            self.note(Err(fault));
        }
        frame
    }

    pub(crate) fn inspect(&mut self, renderer: &Renderer, took: Duration) {
        if let Some((inspector, _)) = self.inspector {
            let outcome =
                self.stage.hud.with(inspector, |inspector, context| inspector.record(context.scene(), renderer, took));
            self.note(outcome);
        }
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

    /// Starts a script in place of the one that is playing, unless it is the same.
    pub(crate) fn play(&mut self, script: Script) {
        if self.script.as_ref().is_some_and(|playing| !playing.events().eq(script.events())) {
            self.page = pages::replay(&mut self.stage, script.clone());
            self.script = Some(script);
        }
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
                for layer in [self.venue.floor, self.venue.actors, self.venue.ui] {
                    self.stage.scene().remove_children(layer)?;
                }
                self.page = pages::open(kind, &mut self.stage, self.venue, self.script.as_ref())?;
                self.page_kind = kind;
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
                self.menu = Some(SettingsMenu::open(&mut self.stage, self.settings)?);
            }
            Command::ToggleFeel => {
                self.is_feel_on = !self.is_feel_on;
                self.apply_settings();
            }
            Command::CycleInspector => self.cycle_inspector()?,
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
        menu.close(&mut self.stage)
    }

    /// From none, to its figures, to those with outlines.
    fn cycle_inspector(&mut self) -> Result<()> {
        let hud = &mut self.stage.hud;
        self.inspector = match self.inspector {
            None => Some((hud.add(hud.layer(HudLayer::Overlay), Inspector::new)?, false)),
            Some((inspector, false)) => {
                hud.get_mut(inspector)?.set_bounds_visible(true);
                Some((inspector, true))
            }
            Some((inspector, true)) => {
                hud.remove(inspector)?;
                None
            }
        };
        Ok(())
    }

    fn apply_settings(&mut self) {
        let mut settings = self.settings;
        settings.comfort = if self.is_feel_on { settings.comfort } else { Comfort::OFF };
        self.stage.send(Event::settings(settings));
    }

    fn take_actions(&mut self) -> Result<()> {
        while let Some(action) = self.stage.hud.next_action() {
            self.page.handle(&mut self.stage, &action)?;
            self.follow_settings_menu(&action)?;
            if let Some(command) = self.chrome.command_for(&action) {
                self.obey(command)?;
            }
        }
        Ok(())
    }

    fn follow_settings_menu(&mut self, action: &Action) -> Result<()> {
        let Some(menu) = &self.menu else { return Ok(()) };
        if menu.is_closed_by(action) {
            return self.close_settings();
        }
        let settings = menu.changed(self.settings, action);
        if settings != self.settings {
            menu.show(&mut self.stage, settings)?;
            self.settings = settings;
            self.is_feel_on = true;
            self.apply_settings();
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let is_playing_itself = self.is_playing_itself() && self.page_kind == PageKind::Arena;
        self.chrome.set_status(self.page_kind, is_playing_itself, self.is_feel_on, self.frames_a_second);
        self.page.draw(&mut self.stage)?;
        self.chrome.fit(self.stage.scene())
    }
}
