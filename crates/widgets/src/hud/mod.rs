//! The whole HUD: events in, and a scene and game feel out.

mod elements;
mod frame;
mod input;
mod layers;
mod rest;
mod routing;
mod seats;
mod seen_hits;
mod skins;
mod standard;
mod time;

use std::{panic::AssertUnwindSafe, time::Duration};

pub use frame::HudFrame;
use hitstop_core::{Camera, Error, NodeId, Result, Scene, ScreenEffects, Seat, Vec2};
use hitstop_feel::{FeelFrame, Moment};
pub use layers::{HudLayer, Place};

use self::{layers::Layers, rest::Surroundings, seats::Seats, seen_hits::SeenHits, skins::Extensions};
use crate::{
    Action, Clock, Context, Description, Element, Skin,
    element::{self, Backstage, Elements, Skins},
    theme::look::HudLook,
};

/// A scene of [`Element`]s and the game feel, driven by [`Event`](crate::Event)s. See the [crate](crate) for an example.
///
/// It starts with the built-in widgets. A game can [`add`](Self::add) its own, and [`find`](Self::find) or
/// [`remove`](Self::remove) any. Up to four players, or [`Seat`]s, can share it. It keeps three [`Clock`]s.
#[derive(Debug)]
pub struct Hud {
    backstage: Backstage,
    // A hook that panics leaves its own entry empty, and the others whole.
    elements: AssertUnwindSafe<Elements>,
    skins: Skins,
    extensions: Extensions,
    layers: Layers,
    seats: Seats,
    seen_hits: SeenHits,
    /// Why a skin was refused. It is kept apart, so that an element which fails in every frame cannot hide it.
    skin_fault: Option<Error>,
    /// Some element has been added since the last round of ticks.
    has_unbuilt: bool,
    /// The world time that has passed since the last update.
    world_dt: Duration,
    /// A camera from an event, which the HUD shakes itself.
    own_camera: Option<Camera>,
    hosts_camera: Option<Camera>,
    /// It has been told nothing since the last update.
    is_drawn: bool,
    /// Some element was not at rest after the last update.
    was_moving: bool,
    drawn_in: Surroundings,
}

impl Hud {
    /// Lets real time pass, brings the scene up to date, and returns the frame's feel.
    ///
    /// Any length of frame is fine for the HUD, but all of it comes back in [`world_dt`](HudFrame::world_dt). So cap
    /// a frame that stalled, at 100 ms or so.
    pub fn update(&mut self, real_dt: Duration) -> HudFrame {
        if self.was_moving || !self.is_at_rest() {
            self.begin_work();
        }
        if self.elements.entries.iter().any(|entry| !entry.is_self_contained) {
            self.elements.drop_vanished(&self.backstage.scene);
        }
        let feel = self.pass_time(real_dt);
        self.arrange();
        let offset = Vec2::from(feel.offset);
        let shaken = self.shake(offset, feel.zoom);
        self.backstage.note(shaken);
        self.backstage.scene.set_time(self.backstage.clocks.ui.seconds());

        self.follow_surroundings();
        self.follow_input();
        self.backstage.motion_blur = Vec2::ZERO;
        self.tick_elements();
        self.drawn_in = self.surroundings();
        self.is_drawn = true;
        self.backstage.are_tips_current = !self.was_moving;
        self.frame(&feel)
    }

    /// Gives the game's camera, as it draws the world this frame, with any shake applied. Call it after
    /// [`update`](Self::update) and before the scene is prepared. With none, the world is the theme's canvas of
    /// 1280×720, in the middle of the viewport.
    pub fn set_camera(&mut self, camera: impl Into<Option<Camera>>) {
        self.own_camera = None;
        self.hosts_camera = camera.into();
        self.backstage.scene.set_camera(self.hosts_camera);
    }

    /// The scene, to read.
    pub fn scene(&self) -> &Scene {
        &self.backstage.scene
    }

    /// The scene, to prepare or to add the game's own nodes to. Removing nodes there removes only the game's own: the
    /// HUD's layers stay, and so do the elements that were added to them.
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.backstage.scene.set_protecting(false);
        &mut self.backstage.scene
    }

    /// One of its layers, to render on its own or to add nodes to.
    pub fn layer(&self, layer: HudLayer) -> NodeId {
        self.layers.roots[layer as usize]
    }

    /// The [UI clock](Clock::Ui).
    pub fn ui_now(&self) -> Moment {
        self.backstage.clocks.now(Clock::Ui)
    }

    /// The [game clock](Clock::Game).
    pub fn game_now(&self) -> Moment {
        self.backstage.clocks.now(Clock::Game)
    }

    /// The [world's clock](Clock::World).
    pub fn world_now(&self) -> Moment {
        self.backstage.clocks.now(Clock::World)
    }

    /// Whether a target-only hit-stop holds this entity. If so, the game should not step it.
    pub fn is_stopped(&self, id: u64) -> bool {
        self.backstage.impacts.feel.is_stopped(id)
    }

    /// Every entity that [is stopped](Self::is_stopped).
    pub fn stopped(&self) -> impl Iterator<Item = u64> {
        self.backstage.impacts.feel.stopped_targets()
    }

    /// Takes the oldest action that the game has not seen, whichever seat it is from.
    pub fn next_action(&mut self) -> Option<Action> {
        self.next_action_with_seat().map(|(_, action)| action)
    }

    /// Takes the oldest action that the game has not seen, with the seat that it is from.
    pub fn next_action_with_seat(&mut self) -> Option<(Seat, Action)> {
        self.backstage.actions.pop_front()
    }

    /// Takes the latest fault, such as a missing font or a limit that was reached. The rest of the HUD keeps working.
    /// The reason that a skin was refused comes first.
    pub fn take_error(&mut self) -> Option<Error> {
        self.skin_fault.take().or_else(|| self.backstage.fault.take())
    }

    /// What a screen reader should be told. It includes nodes that the game has hidden, which `access_tree` leaves out.
    pub fn describe(&self) -> Vec<Description> {
        let mut all = Vec::new();
        for (entry, element) in self.living() {
            if self.backstage.is_visible || !entry.hides_with_hud {
                element.describe(&mut all);
            }
        }
        all
    }

    /// A HUD with no elements.
    fn empty(skin: Skin) -> Result<Self> {
        let mut scene = Scene::new();
        scene.set_protecting(true);
        let layers = Layers::new(&mut scene)?;
        let loaded = skin.add_fonts_to(&mut scene);
        let mut hud = Self {
            backstage: Backstage::new(scene),
            elements: AssertUnwindSafe(Elements::new()),
            skins: Skins { seats: std::array::from_fn(|_| skin.clone()), common: skin },
            extensions: Extensions::default(),
            layers,
            seats: Seats::default(),
            seen_hits: SeenHits::default(),
            skin_fault: None,
            has_unbuilt: false,
            world_dt: Duration::ZERO,
            own_camera: None,
            hosts_camera: None,
            is_drawn: false,
            was_moving: false,
            drawn_in: Surroundings::default(),
        };
        hud.backstage.note(loaded);
        hud.apply_skin();
        Ok(hud)
    }

    /// Everything that can change an element starts with this.
    #[inline]
    fn begin_work(&mut self) {
        self.is_drawn = false;
        self.backstage.are_tips_current = false;
    }

    /// Runs one hook of one element, and keeps its fault for the game.
    #[inline]
    fn run_hook(&mut self, index: usize, cause: Seat, hook: impl FnOnce(&mut dyn Element, &mut Context) -> Result<()>) {
        if let Some(outcome) = element::run(&mut self.backstage, &mut self.elements, &self.skins, index, cause, hook) {
            self.backstage.note(outcome);
        }
    }

    fn tick(&mut self, index: usize) {
        self.elements.entries[index].is_touched = false;
        self.run_hook(index, Seat::FIRST, |element, context| element.tick(context));
        self.elements.entries[index].was_awake = self.is_awake(index);
    }

    fn tick_elements(&mut self) {
        self.tick_round();
        // What a tick has sent is shown in the same frame.
        if self.has_unfinished_work() {
            self.finish_work();
            self.tick_round();
            self.finish_work();
        }
    }

    fn tick_round(&mut self) {
        self.was_moving = false;
        self.has_unbuilt = false;
        for index in 0..self.elements.entries.len() {
            let entry = &self.elements.entries[index];
            // Asking an element whether it is awake costs a few cache misses, which add up to more than most ticks.
            let may_have_woken = entry.is_watching || entry.is_arranging || !entry.is_self_contained;
            if entry.is_touched || entry.was_awake && entry.is_self_contained || may_have_woken && self.is_awake(index)
            {
                self.tick(index);
                self.was_moving |= self.elements.entries[index].was_awake;
            }
        }
    }

    fn is_awake(&self, index: usize) -> bool {
        self.elements.entries[index].element.as_ref().is_some_and(|element| !element.is_at_rest())
    }

    fn shake(&mut self, offset: Vec2, zoom: f32) -> Result<()> {
        let scene = &mut self.backstage.scene;
        if let Some(camera) = self.own_camera {
            scene.set_camera(Some(camera.shaken(offset, zoom)));
        }
        scene.edit(self.layers.stage())?.position(offset * self.skins.common.of::<HudLook>().shake_weight);
        Ok(())
    }

    fn frame(&mut self, feel: &FeelFrame) -> HudFrame {
        let Backstage { scene, clocks, impacts, motion_blur, .. } = &self.backstage;
        let comfort = self.skins.common.comfort();
        let offset = Vec2::from(feel.offset);
        let rumbles = impacts.rumbles(clocks.ui).map(|strength| strength * comfort.rumble_factor());
        HudFrame {
            offset,
            clip_offset: offset * Vec2::new(2.0, -2.0) / scene.world_size(),
            zoom: feel.zoom,
            time_scale: if clocks.is_paused { 0.0 } else { feel.time_scale },
            world_dt: std::mem::take(&mut self.world_dt),
            rumble: rumbles[Seat::FIRST.index()],
            rumbles,
            screen: ScreenEffects::NONE
                .with_aberration(impacts.aberration(clocks.ui) * comfort.shake_factor())
                .with_motion_blur(*motion_blur * comfort.motion_factor()),
        }
    }
}
