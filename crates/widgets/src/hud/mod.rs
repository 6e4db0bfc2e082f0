//! The whole HUD: events in, and a scene and game feel out.

/// Runs a block for each widget, with its clock. It is unrolled, so that passing over one at rest costs no call.
macro_rules! each_widget {
    ($all:expr, |$widget:ident, $clock:pat_param| $body:expr) => {{
        let Widgets { telegraphs, enemies, particles, numbers, flash, arcs, bars, bosses, combo, statuses, panels, strip, tooltip, menu } = $all;
        for $widget in bars {
            let $clock = Clock::Ui;
            $body;
        }
        each_widget!(Clock::Game => telegraphs enemies particles numbers combo statuses panels, $widget, $clock, $body);
        each_widget!(Clock::Ui => flash arcs bosses strip tooltip menu, $widget, $clock, $body);
    }};
    ($which:expr => $($field:ident)*, $widget:ident, $clock:pat_param, $body:expr) => {$({
        let ($widget, $clock) = ($field, $which);
        $body;
    })*};
}

mod effects;
mod events;
mod frame;
mod input;
mod rest;

use std::{collections::VecDeque, time::Duration};

pub use frame::{Action, Ghost, HudFrame, HudLayer};
use hitstop_core::{Camera, Canvas, Color, Error, NodeId, Result, Scene, Space, Vec2};
use hitstop_feel::{FeelFrame, Glare, Moment};

use self::{effects::Effects, rest::Surroundings};
use crate::{
    BossBars, ComboCounter, ComboPanels, DamageArcs, DamageNumbers, Description, EnemyBars, Particles, ResourceBar,
    ScreenFlash, Skin, StatusRow, Telegraphs, Theme, TriggerStrip, Widget, limits,
    parts::{Menu, Tooltip},
    theme::SkinChange,
};

/// Every widget and the game feel, driven by [`Event`](crate::Event)s. See the [crate](crate) for an example.
///
/// It keeps two clocks. The game clock (combo, numbers, enemies, timers) stops while the game is
/// [paused](crate::Event::pause). The UI clock (the player's bars, cards, menus, tooltips, feel) always runs. A
/// hit-stop stops neither: it is for the game to apply.
#[derive(Debug)]
pub struct Hud {
    scene: Scene,
    skin: Skin,
    layers: [NodeId; 5],
    /// The parent of the widgets on the screen layer, which the game's own nodes do not shake or hide with.
    stage: NodeId,
    widgets: Widgets,
    effects: Effects,
    ui_now: Moment,
    game_now: Moment,
    /// The world time that has passed since the last update.
    world_dt: Duration,
    is_paused: bool,
    is_visible: bool,
    /// A camera from an event, which the HUD shakes itself.
    own_camera: Option<Camera>,
    hosts_camera: Option<Camera>,
    /// It has been told nothing since the last update.
    is_drawn: bool,
    drawn_in: Surroundings,
    card_menu: Option<input::CardMenu>,
    actions: VecDeque<Action>,
    fault: Option<Error>,
}

#[derive(Debug)]
struct Widgets {
    telegraphs: Telegraphs,
    enemies: EnemyBars,
    particles: Particles,
    numbers: DamageNumbers,
    flash: ScreenFlash,
    arcs: DamageArcs,
    bars: Vec<ResourceBar>,
    bosses: BossBars,
    combo: ComboCounter,
    statuses: StatusRow,
    panels: ComboPanels,
    strip: TriggerStrip,
    tooltip: Tooltip,
    menu: Menu,
}

#[derive(Clone, Copy, PartialEq)]
enum Clock {
    Game,
    Ui,
}

impl Hud {
    /// An empty HUD in a [`Theme`] or a [`Skin`]. Each widget appears with its first event.
    pub fn new(skin: impl Into<Skin>) -> Self {
        let mut hud = Self::assemble(skin.into()).expect("a new scene is within every limit");
        let loaded = hud.skin.add_fonts_to(&mut hud.scene);
        hud.note(loaded);
        hud.apply_skin();
        hud
    }

    /// Lets real time pass, brings the scene up to date, and returns the frame's feel. Any length of frame is fine.
    pub fn update(&mut self, real_dt: Duration) -> HudFrame {
        self.begin_work();
        let feel = self.pass_time(real_dt);
        let (offset, (ui_now, game_now)) = (Vec2::from(feel.offset), (self.ui_now, self.game_now));
        if let Some(camera) = self.own_camera {
            self.scene.set_camera(Some(camera.shaken(offset, feel.zoom)));
        }
        let weight = self.skin.look.hud.shake_weight;
        _ = self.scene.edit(self.stage).map(|stage| stage.position(offset * weight));
        self.scene.set_time(ui_now.seconds());
        self.effects.tidy(&self.skin, game_now);

        let color_of = |glare: Glare| Color::rgba(glare.rgb[0], glare.rgb[1], glare.rgb[2], 255).faded(glare.alpha);
        let vignettes = self.widgets.bars.iter().map(|bar| bar.vignette(ui_now)).chain([color_of(feel.vignette)]);
        self.widgets.flash.set(color_of(feel.flash), vignettes.max_by_key(|color| color.alpha()).unwrap_or_default());
        self.widgets.bosses.follow_canvas(&self.scene);
        self.follow_input();
        self.draw_widgets();
        if self.drawn_in.canvas != self.scene.canvas_size() {
            let placed = self.place_overlays();
            self.note(placed);
        }
        self.drawn_in = self.surroundings();
        self.is_drawn = true;

        HudFrame {
            offset,
            clip_offset: offset * Vec2::new(2.0, -2.0) / self.scene.world_size(),
            zoom: feel.zoom,
            time_scale: if self.is_paused { 0.0 } else { feel.time_scale },
            world_dt: std::mem::take(&mut self.world_dt),
            rumble: self.effects.rumble(ui_now) * self.skin.comfort().rumble_factor(),
            screen: self.effects.screen(&self.skin, ui_now, game_now),
        }
    }

    /// Gives the game's camera, as it draws the world this frame, with any shake applied. Call it after
    /// [`update`](Self::update) and before the scene is prepared. With none, the world is the theme's canvas of
    /// 1280×720, in the middle of the viewport.
    pub fn set_camera(&mut self, camera: impl Into<Option<Camera>>) {
        self.own_camera = None;
        self.hosts_camera = camera.into();
        self.scene.set_camera(self.hosts_camera);
    }

    /// The scene, to read.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene, to prepare or to add the game's own nodes to. Removing nodes there removes only the game's own: the
    /// HUD's layers and widgets stay.
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.scene.set_protecting(false);
        &mut self.scene
    }

    /// One of its layers, to render on its own or to add nodes to.
    pub fn layer(&self, layer: HudLayer) -> NodeId {
        self.layers[layer as usize]
    }

    /// How it looks.
    pub fn skin(&self) -> &Skin {
        &self.skin
    }

    /// Changes its theme, language, settings or art. The fight goes on as it was. Another theme, palette or font
    /// makes every widget again, and any other change only those that show it. Font files that only the old skin named are unloaded.
    pub fn set_skin(&mut self, skin: Skin) {
        self.begin_work();
        let old = std::mem::replace(&mut self.skin, skin);
        if (SkinChange { old: &old, new: &self.skin }).font_files() {
            // Adding comes first, so that a file which both name stays loaded.
            let loaded = self.skin.add_fonts_to(&mut self.scene);
            self.note(loaded);
            old.font_files().for_each(|font| self.scene.release_font(font));
        }
        each_widget!(&mut self.widgets, |widget, _| widget.set_skin(&self.skin));
        self.apply_skin();
    }

    /// Changes its theme, and keeps the language, the settings and the art.
    pub fn set_theme(&mut self, theme: Theme) {
        self.set_skin(self.skin.with_theme(theme));
    }

    /// The UI clock, for the game's own widgets in its scene.
    pub fn ui_now(&self) -> Moment {
        self.ui_now
    }

    /// The game clock, for those of them that stop in a pause.
    pub fn game_now(&self) -> Moment {
        self.game_now
    }

    /// The combo count.
    pub fn combo(&self) -> u32 {
        self.widgets.combo.count(self.game_now)
    }

    /// The trigger strip, for the order of its cards and their nodes.
    pub fn strip(&self) -> &TriggerStrip {
        &self.widgets.strip
    }

    /// Whether a target-only hit-stop holds this entity. If so, the game should not step it.
    pub fn is_stopped(&self, id: u64) -> bool {
        self.effects.feel.is_stopped(id)
    }

    /// The colour to mix into an enemy's sprite, by its alpha: the wind-up flash or the hitstun tint.
    pub fn enemy_tint(&self, id: u64) -> Color {
        self.effects.enemy_tint(&self.skin, id, self.game_now)
    }

    /// The colour to mix into the player's sprite, by its alpha: a block, hitstun or invulnerability.
    pub fn player_tint(&self) -> Color {
        self.effects.player_tint(&self.skin, self.game_now)
    }

    /// The copies of the player that a dash has left.
    pub fn ghosts(&self) -> impl Iterator<Item = Ghost> {
        self.effects.ghosts(&self.skin, self.game_now)
    }

    /// Takes the oldest action that the game has not seen.
    pub fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    /// Takes the latest fault, such as a missing font or a limit that was reached. The rest of the HUD keeps working.
    pub fn take_error(&mut self) -> Option<Error> {
        self.fault.take()
    }

    /// What a screen reader should be told.
    pub fn describe(&self) -> Vec<Description> {
        let mut all = Vec::new();
        if self.is_visible {
            each_widget!(&self.widgets, |widget, _| widget.describe(&mut all));
        }
        all
    }

    /// Moves the clocks without drawing, and returns the feel as it then stands.
    pub(crate) fn pass_time(&mut self, real_dt: Duration) -> FeelFrame {
        // Clocks count nanoseconds in 64 bits, which no sum of days will fill.
        let real_dt = real_dt.min(Duration::from_secs(7 * 24 * 3600));
        let feel = self.effects.feel.update(real_dt);
        self.ui_now = self.ui_now + real_dt;
        if !self.is_paused {
            self.game_now = self.game_now + real_dt;
            self.world_dt += feel.world_dt;
        }
        feel
    }

    /// Everything that can change a widget starts with this.
    #[inline]
    fn begin_work(&mut self) {
        self.scene.set_protecting(true);
        self.is_drawn = false;
    }

    fn draw_widgets(&mut self) {
        let are_fonts_others = self.drawn_in.font_revision != self.scene.font_revision();
        each_widget!(&mut self.widgets, |widget, clock| {
            if !widget.is_at_rest() || are_fonts_others {
                let now = if clock == Clock::Game { self.game_now } else { self.ui_now };
                if let Err(fault) = widget.update(&mut self.scene, now) {
                    self.fault = Some(fault);
                }
            }
        });
    }

    fn assemble(skin: Skin) -> Result<Self> {
        let mut scene = Scene::new();
        scene.set_protecting(true);
        let root = scene.root();
        let mut layer = |z| scene.add_layer(Space::FullScreen, z);
        let layers @ [ground, overhead, flash, _, overlay] = [layer(-30)?, layer(-20)?, layer(-10)?, root, layer(100)?];
        let stage = scene.add(root, hitstop_core::Group)?.stretch([1.0; 2]).id();
        let on = &mut scene;
        let widgets = Widgets {
            telegraphs: Telegraphs::new(on, ground, &skin)?,
            enemies: EnemyBars::new(on, overhead, &skin)?,
            particles: Particles::new(on, overhead, &skin)?,
            numbers: DamageNumbers::new(on, overhead, &skin)?,
            flash: ScreenFlash::new(on, flash, &skin)?,
            arcs: DamageArcs::new(on, stage, &skin)?,
            bars: vec![ResourceBar::new(on, stage, &skin, "health")?, ResourceBar::new(on, stage, &skin, "energy")?],
            bosses: BossBars::new(on, stage, &skin)?,
            combo: ComboCounter::new(on, stage, &skin)?,
            statuses: StatusRow::new(on, stage, &skin)?,
            panels: ComboPanels::new(on, stage, &skin)?,
            strip: TriggerStrip::new(on, stage, &skin)?,
            tooltip: Tooltip::new(on, overlay, &skin)?,
            menu: Menu::new(on, overlay, &skin)?,
        };
        scene.edit(widgets.strip.node())?.z(1);
        Ok(Self {
            scene,
            skin,
            layers,
            stage,
            widgets,
            effects: Effects::default(),
            ui_now: Moment::ZERO,
            game_now: Moment::ZERO,
            world_dt: Duration::ZERO,
            is_paused: false,
            is_visible: true,
            own_camera: None,
            hosts_camera: None,
            is_drawn: false,
            drawn_in: Surroundings::default(),
            card_menu: None,
            actions: VecDeque::with_capacity(limits::ACTIONS),
            fault: None,
        })
    }

    fn apply_skin(&mut self) {
        let (look, settings) = (&self.skin.look.hud, self.skin.settings());
        self.scene.set_canvas(Canvas::design(look.canvas.x, look.canvas.y).ui_scale(settings.ui_scale));
        self.effects.feel.set_view(look.canvas.into());
        self.effects.feel.set_stop_budget(look.stop_budget_ms);
        self.effects.feel.set_comfort(settings.comfort);
        self.stack_bars();
    }

    /// Bars that the theme does not place stand in a row from the default bar's position. The cards keep clear.
    fn stack_bars(&mut self) {
        let (looks, mut row, mut bottom) = (&self.skin.look.bars, 0, 0.0f32);
        for bar in &mut self.widgets.bars {
            let look = looks.get(bar.name());
            let is_stacked = look.position == looks.at(0).position;
            let own_row = if is_stacked { row } else { 0 };
            bar.set_row(own_row);
            row += usize::from(is_stacked && bar.is_shown());
            if bar.is_shown() && look.anchor == Vec2::ZERO {
                bottom = bottom.max(look.position.y + look.pitch.y * own_row as f32 + look.bar.size.y + look.label_gap);
            }
        }
        self.widgets.strip.keep_clear(self.ui_now, bottom);
    }

    fn report(&mut self, action: Option<Action>) {
        if action.is_some() && self.actions.len() == limits::ACTIONS {
            // A game that ignores sounds for a while should not lose a click for it.
            let oldest_sound = self.actions.iter().position(|action| matches!(action, Action::Sound { .. }));
            self.actions.remove(oldest_sound.unwrap_or(0));
        }
        self.actions.extend(action);
    }

    fn note(&mut self, outcome: Result<()>) {
        if let Err(fault) = outcome {
            self.fault = Some(fault);
        }
    }
}
