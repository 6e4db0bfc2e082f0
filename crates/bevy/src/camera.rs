//! The component that holds a HUD, and its update in each frame.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use bevy::{platform::collections::HashSet, prelude::*, window::RequestRedraw};
use hitstop_widgets::{Hud, HudFrame, HudLayer, Skin, Theme, hitstop_core};

use crate::{HudFeel, HudInput};

/// Of a stalled frame, only this much counts, so that the player still sees what happened in it.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// How often a development build looks for values that the theme lacks.
const BETWEEN_CHECKS: Duration = Duration::from_secs(2);
const MOST_FAULTS_LOGGED: usize = 256;

/// Gives a `Camera2d` or a `Camera3d` a HUD of its own, over what it shows.
///
/// It dereferences to the [`Hud`], so a system can send it events, read it and add elements. The plugin updates it, and gives it
/// its camera and viewport.
#[derive(Component, Debug)]
#[require(HudFeel, HudInput)]
pub struct HudCamera {
    hud: Hud,
    frame: Option<HudFrame>,
    /// The real time that `frame` is of.
    pub(crate) real_dt: Duration,
    /// `None` until the camera knows its target's size.
    pub(crate) viewport: Option<hitstop_core::Viewport>,
    /// It is not drawn, so that the default theme does not show first.
    pub(crate) awaits_its_theme: bool,
    /// By virtual time.
    pub(crate) is_paused: bool,
    logged: HashSet<String>,
}

impl HudCamera {
    /// A HUD in a [`Theme`] or a [`Skin`]. For a theme that is an asset, add a [`HudTheme`](crate::HudTheme).
    pub fn new(skin: impl Into<Skin>) -> Self {
        let mut hud = Hud::new(skin);
        // Telegraphs lie under a 3D camera's characters. A 2D camera has no depth to test.
        let ground = hud.layer(HudLayer::Ground);
        hud.scene_mut().set_depth_test(ground, true).expect("the ground is a layer");
        Self {
            hud,
            is_paused: false,
            frame: None,
            real_dt: Duration::ZERO,
            viewport: None,
            awaits_its_theme: false,
            logged: HashSet::new(),
        }
    }

    /// The feel of the last update, for a game that applies some of it itself.
    pub fn frame(&self) -> Option<HudFrame> {
        self.frame
    }

    /// A fault that lasts is told once.
    pub(crate) fn log(&mut self, fault: impl ToString) {
        let fault = fault.to_string();
        if self.logged.len() < MOST_FAULTS_LOGGED && !self.logged.contains(&fault) {
            warn!("{fault}");
            self.logged.insert(fault);
        }
    }

    pub(crate) fn log_warnings(&mut self) {
        for warning in self.hud.warnings() {
            self.log(warning);
        }
    }
}

impl Default for HudCamera {
    fn default() -> Self {
        Self::new(Theme::default())
    }
}

impl Deref for HudCamera {
    type Target = Hud;

    fn deref(&self) -> &Hud {
        &self.hud
    }
}

impl DerefMut for HudCamera {
    fn deref_mut(&mut self) -> &mut Hud {
        &mut self.hud
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>();
}

fn view_of(
    camera: &Camera,
    transform: &GlobalTransform,
    is_flat: bool,
    shake: Option<HudFrame>,
) -> hitstop_core::Camera {
    let matrix = (camera.clip_from_view() * transform.to_matrix().inverse()).to_cols_array_2d();
    let matrix = shake.map_or(matrix, |frame| frame.shake_matrix(matrix));
    let view = hitstop_core::Camera::from_view_projection(matrix).reversed_depth();
    // So that a telegraph's direction is one of the game's own.
    if is_flat { view.ground([1.0, 0.0, 0.0], [0.0, 1.0, 0.0]) } else { view }
}

/// Gives each HUD this frame's view, by which it places what it is about to be told.
pub(crate) fn look(mut huds: Query<(&mut HudCamera, &Camera, &GlobalTransform, Has<Camera2d>)>) {
    for (mut hud, camera, transform, is_flat) in &mut huds {
        hud.viewport = camera.physical_viewport_rect().map(|rect| {
            let viewport = hitstop_core::Viewport::new(rect.width(), rect.height());
            viewport.origin(rect.min.x, rect.min.y).scale_factor(camera.target_scaling_factor().unwrap_or(1.0))
        });
        if let Some(viewport) = hud.viewport {
            hud.scene_mut().set_viewport(viewport);
            hud.set_camera(view_of(camera, transform, is_flat, None));
        }
    }
}

pub(crate) fn update(
    mut huds: Query<(&mut HudCamera, &HudFeel, &Camera, &GlobalTransform, Has<Camera2d>)>,
    time: Res<Time<Real>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let real_dt = time.delta().min(LONGEST_FRAME);
    for (mut hud, feel, camera, transform, is_flat) in &mut huds {
        let frame = hud.update(real_dt);
        hud.frame = Some(frame);
        hud.real_dt = real_dt;
        if feel.shake && hud.viewport.is_some() {
            hud.set_camera(view_of(camera, transform, is_flat, Some(frame)));
        }
        // An app that sleeps between inputs must wake for an animation.
        if camera.is_active && !hud.is_at_rest() {
            redraws.write(RequestRedraw);
        }
    }
}

pub(crate) fn log_faults(mut huds: Query<&mut HudCamera>, time: Res<Time<Real>>, mut checked_at: Local<Duration>) {
    let is_due = cfg!(debug_assertions) && time.elapsed() >= *checked_at + BETWEEN_CHECKS;
    if is_due {
        *checked_at = time.elapsed();
    }
    for mut hud in &mut huds {
        if let Some(fault) = hud.take_error() {
            hud.log(fault);
        }
        if is_due && !hud.awaits_its_theme {
            hud.log_warnings();
        }
    }
}
