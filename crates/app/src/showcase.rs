//! The showcase without its window: pages, settings and the inspector round one HUD.

use std::time::Duration;

use hitstop_core::{Direction, Input, Insets, NodeId, Renderer, Result, Space, Vec2, Viewport};
use hitstop_widgets::{
    Action, Event, Handle, HudFrame, HudLayer, Inspector, Script, TriggerStrip, hitstop_feel::Comfort,
};

use crate::{
    controls::{Controls, Verb},
    furniture,
    page::{Command, Page, PageKind, Turn},
    pages::{self, Choices, Chrome, Hint, SettingsMenu, Status},
    prompts::Device,
    stage::{Menus, PLAYERS, Stage, seat},
    world::Mesh,
};

/// The arena plays itself after this long with no input.
const PATIENCE: Duration = Duration::from_secs(8);
/// An upright window is narrow, so all in it is enlarged by this.
const UPRIGHT_SCALE: f32 = 1.5;

pub(crate) struct Showcase {
    pub(crate) stage: Stage,
    /// As the player chose them. The feel key does not change these.
    pub(crate) choices: Choices,
    pub(crate) frames_a_second: f32,
    /// What the first pad was last asked for.
    pub(crate) rumble: f32,
    pub(crate) devices_lost: u32,
    pub(crate) page_kind: PageKind,
    /// One for each player who has joined.
    pub(crate) controls: Vec<Controls>,
    /// False leaves out the tabs and hints over the arena, for a film.
    pub(crate) has_chrome: bool,
    page: Box<dyn Page>,
    page_layer: NodeId,
    menu_layer: NodeId,
    script: Option<Script>,
    chrome: Chrome,
    /// What the bottom line says for now, and for how much longer.
    passing_hint: (Hint, Duration),
    menu: Option<SettingsMenu>,
    /// With whether it outlines nodes.
    inspector: Option<(Handle<Inspector>, bool)>,
    window: Viewport,
    idle: Duration,
    is_feel_on: bool,
    world_dt: Duration,
    /// Frames, and the time that they took, since the rate was last worked out.
    counted: (u32, Duration),
}

impl Showcase {
    /// Starts on the arena, or on a script if there is one.
    pub(crate) fn new(mut stage: Stage, choices: Choices, script: Option<Script>) -> Result<Self> {
        let page_layer = stage.scene().add_layer(Space::FullScreen, 10)?;
        let menu_layer = stage.scene().add_layer(Space::FullScreen, 20)?;
        let chrome = Chrome::new(&mut stage, menu_layer)?;
        stage.send(Event::settings(choices.settings));
        let page_kind = if script.is_some() { PageKind::Script } else { PageKind::Arena };
        let page = pages::open(page_kind, &mut stage, page_layer, script.as_ref())?;
        let mut showcase = Self {
            stage,
            choices,
            frames_a_second: 0.0,
            rumble: 0.0,
            devices_lost: 0,
            page_kind,
            controls: vec![Controls::default()],
            has_chrome: true,
            page,
            page_layer,
            menu_layer,
            script,
            chrome,
            passing_hint: (Hint::Nothing, Duration::ZERO),
            menu: None,
            inspector: None,
            window: Viewport::new(1280, 720),
            idle: PATIENCE,
            is_feel_on: true,
            world_dt: Duration::ZERO,
            counted: Default::default(),
        };
        showcase.fit_theme_to_menus()?;
        Ok(showcase)
    }

    pub(crate) fn update(&mut self, real_dt: Duration, window: Viewport) -> HudFrame {
        let was_upright = self.is_upright();
        self.window = window;
        if was_upright != self.is_upright() {
            self.apply_settings();
        }
        let viewport = self.viewport();
        self.stage.scene().set_viewport(viewport);
        // Someone who reads a menu is still there.
        self.idle = if self.menu.is_some() { Duration::ZERO } else { self.idle + real_dt };
        let outcome = self.take_actions().and_then(|()| self.step(real_dt));
        self.note(outcome);
        let frame = self.page.advance(&mut self.stage, real_dt);
        self.world_dt = frame.world_dt;
        // A hit is heard in the frame in which it is seen.
        let outcome = self.take_actions();
        self.note(outcome);
        if let Some(fault) = self.stage.hud.take_error() {
            self.note(Err(fault));
        }
        frame
    }

    /// The window, with the HUD kept clear of the tabs and the page's panels.
    pub(crate) fn viewport(&self) -> Viewport {
        let scene = self.stage.hud.scene();
        let far = self.page.covers(scene.canvas_size()) * scene.canvas_scale();
        let top = self.chrome.covers(scene.canvas_size()) * scene.canvas_scale();
        self.window.safe_area(Insets::new(0.0, top.round(), far.x, far.y))
    }

    pub(crate) fn paint(&self, mesh: &mut Mesh) {
        self.page.paint(&self.stage.hud, mesh);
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

    /// Says whether the UI consumed it.
    pub(crate) fn input(&mut self, player: usize, input: Input) -> bool {
        match input {
            Input::Interrupted => self.controls.fill(Controls::default()),
            Input::PointerLeft | Input::PointerMoved(_) if self.is_playing_itself() => {}
            // The tabs have to stay until a click on one is over.
            Input::PointerDown(_) | Input::PointerUp(_) | Input::Touch(..) if self.is_playing_itself() => {}
            _ => self.wake(),
        }
        // The banner between waves keeps the focus, so there this would do nothing.
        if input == Input::Cancel && self.menu.is_none() && self.page.is_paused() {
            return false;
        }
        let focus = self.stage.hud.scene().focus_of(seat(player));
        if let (Some(menu), Input::Navigate(way), Some(focus)) = (&self.menu, input, focus)
            && let Some(choices) = menu.stepped(self.choices, focus, way)
        {
            self.choose(choices);
            return true;
        }
        self.stage.input(seat(player), input)
    }

    /// The prompts follow the device that a player last used.
    pub(crate) fn use_device(&mut self, player: usize, device: Device) {
        if player == 0 && self.stage.device(0) != device {
            self.show_hint(Hint::Controls);
        }
        self.stage.set_device(player, device);
    }

    pub(crate) fn act(&mut self, player: usize, verb: Verb, is_down: bool) {
        self.wake();
        self.controls[player].set(verb, is_down);
    }

    pub(crate) fn tilt_stick(&mut self, player: usize, axis: usize, value: f32) {
        if value != 0.0 {
            self.wake();
        }
        self.controls[player].stick[axis] = value;
    }

    /// Attacks whatever is at a point of the canvas.
    pub(crate) fn click(&mut self, verb: Verb, at: Option<Vec2>) {
        self.wake();
        self.controls[0].aim = at;
        self.controls[0].tap(verb);
    }

    /// Lets the second player in, or out.
    pub(crate) fn set_players(&mut self, count: usize) {
        self.controls.resize(count.clamp(1, PLAYERS), Controls::default());
    }

    pub(crate) fn command(&mut self, command: Command) {
        if !self.is_playing_itself() {
            self.wake();
        }
        let outcome = self.obey(command);
        self.note(outcome);
    }

    /// Closes the page, and opens one that `make` makes in its layer.
    pub(crate) fn open(
        &mut self,
        kind: PageKind,
        make: impl FnOnce(&mut Stage, NodeId) -> Result<Box<dyn Page>>,
    ) -> Result<()> {
        self.close_settings()?;
        if self.controls.len() > 1 {
            self.stage.send(Event::leave(seat(1)));
        }
        self.stage.clear();
        self.stage.scene().remove_children(self.page_layer)?;
        if !self.page.theme_changes().is_empty() {
            self.stage.dress("")?;
        }
        self.page = make(&mut self.stage, self.page_layer)?;
        self.page_kind = kind;
        Ok(())
    }

    /// Puts on the theme that the wardrobe is at.
    pub(crate) fn dress(&mut self) -> Result<()> {
        self.stage.dress(self.page.theme_changes())
    }

    /// Starts a script in place of the one that is playing, unless it is the same.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser watches no files"))]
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

    fn is_upright(&self) -> bool {
        self.page_kind != PageKind::Script && furniture::is_upright(self.window.size().map(|side| side as f32).into())
    }

    fn wake(&mut self) {
        if self.is_playing_itself() {
            self.show_hint(Hint::Controls);
        }
        self.idle = Duration::ZERO;
    }

    fn show_hint(&mut self, hint: Hint) {
        self.passing_hint = (hint, Duration::from_secs(if hint == Hint::Controls { 8 } else { 2 }));
    }

    fn step(&mut self, real_dt: Duration) -> Result<()> {
        if self.menu.is_none() {
            let is_left_alone = self.is_playing_itself();
            self.page.step(
                &mut self.stage,
                Turn { controls: &mut self.controls, is_left_alone, real_dt, world_dt: self.world_dt },
            )?;
        }
        self.passing_hint.1 = self.passing_hint.1.saturating_sub(real_dt);
        let status = self.status();
        self.chrome.arrange(&mut self.stage, status, self.frames_a_second, real_dt.as_secs_f32())?;
        let top = self.chrome.covers(self.stage.hud.scene().canvas_size());
        if let Some(menu) = &mut self.menu {
            menu.arrange(&mut self.stage, self.choices, top)?;
        }
        self.page.arrange(&mut self.stage, top)
    }

    fn status(&self) -> Status {
        let is_a_fight = self.page_kind == PageKind::Arena;
        let tab = match self.page_kind {
            PageKind::Script => None,
            _ if self.menu.is_some() => Some(Command::ToggleSettings),
            PageKind::Arena if !self.is_playing_itself() || !self.has_chrome => None,
            kind => Some(Command::Open(kind)),
        };
        let hint = match self.passing_hint {
            _ if self.menu.is_some() || !self.has_chrome => Hint::Nothing,
            (Hint::Theme, left) if tab.is_none() && !left.is_zero() => Hint::Theme,
            _ if !self.is_feel_on => Hint::FeelOff,
            _ if is_a_fight && self.is_playing_itself() => Hint::TakeOver,
            (Hint::Controls, left) if is_a_fight && !left.is_zero() => Hint::Controls,
            _ => Hint::Nothing,
        };
        Status { tab, hint }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Open(_) if self.page_kind == PageKind::Script => {}
            Command::Open(kind) => self.open(kind, |stage, layer| pages::open(kind, stage, layer, None))?,
            Command::ToggleSettings if self.menu.is_some() => self.close_settings()?,
            Command::ToggleSettings => {
                self.stage.send(Event::pause(true));
                let menu = SettingsMenu::open(&mut self.stage, self.menu_layer, self.choices)?;
                self.chrome.lend_tabs(&mut self.stage, Some(menu.root))?;
                self.menu = Some(menu);
                self.fit_theme_to_menus()?;
            }
            Command::ToggleFeel => {
                self.is_feel_on = !self.is_feel_on;
                self.apply_settings();
            }
            Command::NextTheme => {
                self.stage.wardrobe.next();
                self.show_hint(Hint::Theme);
                self.dress()?;
            }
            Command::CycleInspector => self.cycle_inspector()?,
            Command::Focus(seat) => {
                let hud = &self.stage.hud;
                let strip = hud.find::<TriggerStrip>(seat).and_then(|strip| hud.get(strip).ok());
                let first = strip.and_then(|strip| strip.card_node(strip.order().next()?));
                match first.filter(|_| self.page_kind == PageKind::Arena) {
                    Some(card) => self.stage.scene().set_focus_of(seat, Some(card))?,
                    None => _ = self.stage.input(seat, Input::Navigate(Direction::Next)),
                }
            }
        }
        Ok(())
    }

    fn close_settings(&mut self) -> Result<()> {
        let Some(menu) = self.menu.take() else { return Ok(()) };
        self.stage.send(Event::pause(self.page.is_paused()));
        // What was pressed over the menu is not for the fight.
        self.controls.fill(Controls::default());
        self.chrome.lend_tabs(&mut self.stage, None)?;
        self.show_hint(Hint::Controls);
        menu.close(&mut self.stage)?;
        self.fit_theme_to_menus()
    }

    fn fit_theme_to_menus(&mut self) -> Result<()> {
        self.stage.menus = match self.page_kind {
            _ if self.menu.is_some() => Menus::Covering,
            PageKind::Script => Menus::None,
            _ => Menus::Beside,
        };
        if self.stage.wardrobe.name() == "pixel" { self.dress() } else { Ok(()) }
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
        let mut settings = self.choices.settings;
        if !self.is_feel_on {
            settings.comfort = Comfort::OFF;
        }
        if self.is_upright() {
            settings.ui_scale *= UPRIGHT_SCALE;
        }
        self.stage.send(Event::settings(settings));
    }

    fn take_actions(&mut self) -> Result<()> {
        while let Some((seat, action)) = self.stage.hud.next_action_with_seat() {
            match &action {
                Action::Sound { name, .. } => self.stage.play(name, seat),
                Action::Pressed { .. } | Action::Toggled { .. } | Action::Slid { .. } => self.stage.play("click", seat),
                _ => {}
            }
            self.page.handle(&mut self.stage, seat, &action, &mut self.controls)?;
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
        self.choose(menu.changed(self.choices, action));
        Ok(())
    }

    fn choose(&mut self, choices: Choices) {
        if std::mem::replace(&mut self.choices, choices).settings != choices.settings {
            self.is_feel_on = true;
            self.apply_settings();
        }
    }
}

#[cfg(test)]
impl Showcase {
    pub(crate) fn for_tests() -> Self {
        let theme = crate::wardrobe::load(crate::wardrobe::FLAGSHIP).unwrap();
        Self::new(Stage::new(theme.into(), crate::wardrobe::FLAGSHIP).unwrap(), Choices::default(), None).unwrap()
    }

    /// Gives the texts on screen afterwards.
    pub(crate) fn run_for(&mut self, seconds: f32) -> Vec<String> {
        for _ in 0..(seconds * 30.0).ceil() as u32 {
            self.update(Duration::from_secs(1) / 30, self.window);
            self.stage.scene().update().unwrap();
        }
        self.stage.scene().texts().into_iter().map(String::from).collect()
    }
}

#[cfg(test)]
mod tests;
