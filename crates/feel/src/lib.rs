//! Game feel without a GPU: eases, tweens, springs, screen shake, flashes, hit-stop and comfort settings.
//!
//! Nothing here reads a clock or accumulates per-frame steps. Every value is a function of a [`Moment`], so the same
//! events give the same motion at any frame rate.
//!
//! ```
//! use hitstop_feel::{Feel, Millis, Shake};
//! use std::time::Duration;
//!
//! let mut feel = Feel::default();
//! feel.shake(Shake::new(0.02, Millis(200.0)));
//! feel.hit_stop(Millis(50.0));
//! let frame = feel.update(Duration::from_millis(16));
//! assert_eq!(frame.time_scale, 0.0);
//! assert!(frame.offset[0].abs() <= 0.02 * 1280.0);
//! ```

mod comfort;
mod ease;
mod feel;
mod flash;
mod flash_limit;
mod noise;
mod shake;
mod spring;
mod time;
mod time_warp;
mod tween;

pub use comfort::Comfort;
pub use ease::{Ease, ParseEaseError};
pub use feel::{Feel, FeelFrame};
pub use flash::{Flash, Glare};
pub use noise::Seed;
pub use shake::Shake;
pub use spring::Spring;
pub use time::{Millis, Moment};
pub use tween::Tween;

/// Clamps to 0..=1, with NaN as 0.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
