//! What the screen layer covers, for labels to keep clear of.

use hitstop_core::Rect;

use crate::{Context, element::step_of};

#[derive(Debug)]
pub(crate) struct ScreenHud {
    rects: Vec<Rect>,
    before: Vec<Rect>,
    /// The step of the game clock at which it was gathered.
    step: Option<i64>,
}

impl Default for ScreenHud {
    fn default() -> Self {
        Self { rects: Vec::with_capacity(32), before: Vec::with_capacity(32), step: None }
    }
}

impl ScreenHud {
    /// Gathers it at most once in a step, and says whether it has changed.
    pub(crate) fn refresh(&mut self, context: &mut Context) -> bool {
        let step = step_of(context.now());
        if self.step.replace(step) == Some(step) {
            return false;
        }
        std::mem::swap(&mut self.rects, &mut self.before);
        context.screen_footprint(&mut self.rects);
        self.rects != self.before
    }

    pub(crate) fn rects(&self) -> &[Rect] {
        &self.rects
    }

    pub(crate) fn forget(&mut self) {
        self.step = None;
    }
}
