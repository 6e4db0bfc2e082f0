//! The camera. Over a painted stage it only turns and zooms, so the picture stays true.

use hitstop_core::{
    Vec2, Vec3,
    glam::{Mat4, camera::rh},
};
use hitstop_widgets::Event;

/// Where the stages were painted from, as in `assets/art/arenas.py`.
const EYE: Vec3 = Vec3::new(0.0, 17.0, 19.0);
const MIDDLE: Vec3 = Vec3::new(0.0, 0.0, -0.9);
/// Half of a painted picture, one metre from the eye.
const PICTURE: Vec2 = Vec2::new(0.5106, 0.3191);
/// Half of what a wide window shows of it.
const USUAL_VIEW: Vec2 = Vec2::new(0.352, 0.198);
/// A turned view is not square to the picture, so it keeps this far inside.
const USABLE: Vec2 = Vec2::new(0.96, 0.85);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub(crate) eye: Vec3,
    pub(crate) target: Vec3,
    /// From the top of the window to the bottom.
    pub(crate) degrees: f32,
}

/// What a view of a painted stage should show.
#[derive(Clone, Copy, Default)]
pub(crate) struct Framing {
    /// A window that cannot show the whole stage follows this.
    pub(crate) subject: Vec3,
    /// Where the stage's middle should be, from −1 to 1 across and up the window.
    pub(crate) middle: Vec2,
}

/// Ahead, right and up, as the stages were painted.
fn axes() -> [Vec3; 3] {
    let ahead = (MIDDLE - EYE).normalize();
    [ahead, Vec3::X, Vec3::X.cross(ahead)]
}

/// A point of the painted picture, from 0 to 1 across and down, as a point of the world.
pub(super) fn on_picture(at: Vec2) -> Vec3 {
    let [ahead, right, up] = axes();
    let from_middle = (at * 2.0 - 1.0) * PICTURE;
    EYE + (ahead + right * from_middle.x - up * from_middle.y) * 100.0
}

impl Lens {
    /// A view that the picture fills, whatever the window's shape.
    pub(crate) fn over_stage(aspect: f32, framing: Framing) -> Self {
        let shape = Vec2::new(aspect, 1.0);
        let whole_stage = (USUAL_VIEW / shape).max_element();
        let half_height = whole_stage.min((PICTURE * USABLE / shape).min_element());
        let view = shape * half_height;

        let [ahead, right, up] = axes();
        let sight = framing.subject - EYE;
        let subject = Vec2::new(sight.dot(right), sight.dot(up)) / sight.dot(ahead);
        let unseen = (USUAL_VIEW - view).max(Vec2::ZERO);
        let room = (PICTURE * USABLE - view).max(Vec2::ZERO);
        let turn = (subject.clamp(-unseen, unseen) - framing.middle * view).clamp(-room, room);
        Self {
            eye: EYE,
            target: EYE + (ahead + right * turn.x + up * turn.y) * EYE.distance(MIDDLE),
            degrees: (half_height.atan() * 2.0).to_degrees(),
        }
    }

    pub(crate) fn event(self) -> Event {
        Event::perspective_camera(self.eye, self.target, self.degrees)
    }

    /// The same as the HUD makes of [`event`](Self::event), so that their depths agree.
    pub(super) fn matrix(self, aspect: f32) -> Mat4 {
        let lens = rh::proj::directx::perspective_infinite(self.degrees.to_radians(), aspect, self.near());
        lens * rh::view::look_to_mat4(self.eye, (self.target - self.eye).normalize(), Vec3::Y)
    }

    pub(super) fn near(self) -> f32 {
        (self.eye.distance(self.target) * 1e-3).min(0.05)
    }
}

#[cfg(test)]
mod tests {
    use hitstop_core::Viewport;
    use hitstop_widgets::{Hud, Theme};

    use super::*;

    #[test]
    fn the_picture_fills_any_window_and_the_player_stays_in_view() {
        for (width, height) in [(1280, 720), (960, 720), (1680, 720), (2560, 720), (720, 1280), (390, 844)] {
            for subject in [Vec3::new(-7.0, 1.0, -5.0), Vec3::new(7.0, 1.0, 1.0), Vec3::new(5.0, 1.0, 3.4)] {
                let mut hud = Hud::new(Theme::default());
                hud.scene_mut().set_viewport(Viewport::new(width, height));
                hud.send(
                    Lens::over_stage(width as f32 / height as f32, Framing { subject, middle: Vec2::ZERO }).event(),
                );
                let share = |point| hud.scene().project(point).unwrap() / hud.scene().canvas_size();
                let picture =
                    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO].map(|corner| share(on_picture(corner)));
                for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
                    let is_inside = picture.windows(2).all(|side| (side[1] - side[0]).perp_dot(corner - side[0]) > 0.0);
                    assert!(is_inside, "{width}×{height}, {subject}");
                }
                assert!((share(subject) - 0.5).abs().max_element() < 0.45, "{width}×{height}, {subject}");
            }
        }
    }
}
