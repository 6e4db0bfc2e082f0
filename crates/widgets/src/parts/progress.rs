use hitstop_core::{NodeId, Pool, Pose, Rect, Result, Scene, Vec2};
use hitstop_feel::Moment;

use super::PartsLook;
use crate::{
    Description, Element, Role, Skin, Widget,
    base::{Base, Slot},
    gauge::{Bar, Gauge, fraction},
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
            let skin = &self.base.skin;
            self.gauge.get_or_insert(Gauge::resting(level)).set(
                now,
                level,
                skin.of(),
                &skin.of::<PartsLook>().progress,
            );
            self.base.wake();
        }
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let look = &self.base.skin.of::<PartsLook>().progress;
        let gauge = self.gauge.unwrap_or(Gauge::resting(0.0));
        let bar = Bar::new(&self.base.skin, look, Rect::new(Vec2::ZERO, look.size), 1.0);
        let levels = gauge.at(now, self.base.skin.of(), look);
        let pool = &mut scene.pool(self.base.root)?;
        let facing = super::facing(&self.base.skin);
        let pose = Pose::at([look.size.x * (0.5 - 0.5 * facing), 0.0]).scale_xy([facing, 1.0]);
        self.slot.show(pool, pose, true, |paint| bar.paint(paint, levels))?;
        Ok(gauge.is_moving(now, levels))
    }
}

impl Widget for ProgressBar {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            scene.edit(self.base.root)?.size(self.base.skin.of::<PartsLook>().progress.size);
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        let value = self.gauge.map_or(0.0, |gauge| gauge.target().into());
        out.push(Description::new(self.base.root, Role::Meter, &self.label).with_value(value, 0.0..=1.0));
    }
}

impl Element for ProgressBar {}
