use hitstop_core::{NodeId, Pool, Pose, Rect, Result, Scene, Vec2};
use hitstop_feel::Moment;

use crate::{
    Description, Role, Skin,
    combat::bar::{Bar, Gauge, fraction},
    widget::{Base, Draw, Slot, widget},
};

/// A plain bar for a menu's column.
#[derive(Debug)]
pub struct ProgressBar {
    base: Base,
    label: String,
    gauge: Option<Gauge>,
    slot: Slot,
}

impl ProgressBar {
    /// An empty bar. Its label is for screen readers, and is not shown.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, label: &str) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?.snap(true);
        Ok(Self { base, label: label.into(), gauge: None, slot: Slot::default() })
    }

    /// Eases it to a share of its length, clamped to 0–1. The first value shows at once.
    pub fn set(&mut self, now: Moment, share: f32) {
        if let Some(level) = fraction(share.into(), 1.0) {
            let look = &self.base.skin.look;
            self.gauge.get_or_insert(Gauge::resting(level)).set(now, level, &look.motion, &look.parts.progress);
            self.base.wake();
        }
    }
}

impl Draw for ProgressBar {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        scene.edit(self.base.root).map(|node| _ = node.size(self.base.skin.look.parts.progress.size))
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (look, gauge) = (&self.base.skin.look, self.gauge.unwrap_or(Gauge::resting(0.0)));
        let bar = Bar { look: &look.parts.progress, rect: Rect::new(Vec2::ZERO, look.parts.progress.size) };
        let levels = gauge.at(now, &look.motion, bar.look);
        self.slot
            .show(&mut scene.pool(self.base.root)?, Pose::at(Vec2::ZERO), true, |paint| bar.paint(paint, levels))?;
        Ok(gauge.is_moving(now, levels))
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let value = self.gauge.map_or(0.0, |gauge| gauge.target().into());
        out.push(Description::new(self.base.root, Role::Meter, &self.label).with_value(value, 0.0..=1.0));
    }
}

widget!(ProgressBar);
