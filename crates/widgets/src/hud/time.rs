//! Letting time pass, with a stop at each step of the game clock.

use std::time::Duration;

use hitstop_core::Seat;
use hitstop_feel::FeelFrame;

use super::Hud;
use crate::element::{Backstage, Clocks, STEP};

/// Of a longer frame, only this many steps at each end are taken. Nothing is told to the HUD in between, so what the
/// first steps start has long been over.
const STEPS_AT_EACH_END: u32 = 200;

impl Hud {
    /// Moves the clocks without drawing, and returns the feel as it then stands. The moment that it ends at is not
    /// arranged, since more events may come at that moment.
    pub(crate) fn pass_time(&mut self, real_dt: Duration) -> FeelFrame {
        // How far the last frame was shaken must not change what is chosen.
        if self.own_camera.is_some() {
            self.backstage.scene.set_camera(self.own_camera);
        }
        let mut left = real_dt.min(Clocks::LONGEST_STEP);
        let mut steps = 0;
        while !left.is_zero() {
            self.arrange();
            let clocks = &self.backstage.clocks;
            let mut stride = if clocks.is_paused { left } else { clocks.until_next_step().min(left) };
            if steps == STEPS_AT_EACH_END {
                stride = stride.max(left.saturating_sub(STEP * STEPS_AT_EACH_END));
            }
            if stride == left {
                break;
            }
            self.advance(stride);
            left -= stride;
            steps += 1;
        }
        self.advance(left)
    }

    pub(super) fn arrange(&mut self) {
        for nth in 0..self.elements.arrangers.len() {
            self.run_hook(self.elements.arrangers[nth], Seat::FIRST, |element, context| element.arrange(context));
        }
        if self.has_unfinished_work() {
            self.finish_work();
        }
    }

    fn advance(&mut self, real_dt: Duration) -> FeelFrame {
        let Backstage { impacts, clocks, .. } = &mut self.backstage;
        let feel = impacts.feel.update(real_dt);
        impacts.set_glare(feel.flash, feel.vignette);
        clocks.advance(real_dt, feel.world_dt);
        if !clocks.is_paused {
            self.world_dt += feel.world_dt;
        }
        feel
    }
}
