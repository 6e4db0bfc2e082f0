use crate::{flash_limit::can_flash, unit};
use serde::{Deserialize, Serialize};

/// How much feel the player wants. Strengths run from 0 (off) to 1, and are clamped to that.
///
/// ```
/// let mut comfort = hitstop_feel::Comfort::default();
/// comfort.shake = 0.5;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Comfort {
    /// Scales every shake and zoom punch.
    pub shake: f32,
    /// Scales the opacity of every flash and vignette.
    pub flash: f32,
    /// Scales the length of every hit-stop and slow motion.
    pub hit_stop: f32,
    /// Scales the gamepad's rumble.
    pub rumble: f32,
    /// Turns off shake, zoom, blur, punches, wobbles and particles. Fades and colours stay.
    pub reduced_motion: bool,
    /// Lets no large part of the screen flash more than three times in any second.
    pub flash_limit: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { shake: 1.0, flash: 1.0, hit_stop: 1.0, rumble: 1.0, reduced_motion: false, flash_limit: true }
    }
}

impl Comfort {
    /// No feel at all.
    pub const OFF: Self =
        Self { shake: 0.0, flash: 0.0, hit_stop: 0.0, rumble: 0.0, reduced_motion: true, flash_limit: true };

    /// The factor for a shake: its strength, or 0 under reduced motion.
    pub fn shake_factor(self) -> f32 {
        unit(self.shake) * self.motion_factor()
    }

    /// The factor for a flash's opacity.
    pub fn flash_factor(self) -> f32 {
        unit(self.flash)
    }

    /// The opacity that a large area of colour may fall to, when it pulses down from `peak` and would like to reach
    /// `trough`. Under the flash limit the pulse is made shallow enough not to be a flash at any rate.
    pub fn pulse_trough(self, rgb: [u8; 3], peak: f32, trough: f32) -> f32 {
        let (peak, mut trough) = (unit(peak), unit(trough));
        while self.flash_limit && can_flash(rgb, peak, trough) {
            trough += (peak - trough) * 0.25;
        }
        trough
    }

    /// The factor for the gamepad's rumble.
    pub fn rumble_factor(self) -> f32 {
        unit(self.rumble)
    }

    /// The factor for movement that only decorates: 0 under reduced motion, otherwise 1.
    pub fn motion_factor(self) -> f32 {
        if self.reduced_motion { 0.0 } else { 1.0 }
    }
}
