//! Keeps declared elements within the flash limit.
//!
//! Whatever can brighten a part of the screen asks first: appearing, a property or a level that swings back up, and an
//! animation that flashes. Something small is let through, until enough of them come together.

use hitstop_core::{Rect, Result, Scene};
use hitstop_feel::{Millis, Moment};

use super::{InstanceId, Stage, View, instance::Presence};
use crate::{builtin::declared::plan::Shown, theme::brush::Brush};

/// What is refused asks again after this long.
pub(super) const RETRY: Millis = Millis(100.0);
/// The least swing of a gauge's level that can look like a flash.
pub(super) const LEVEL_STEP: f32 = 0.25;
/// Of the canvas. WCAG's threshold is about twice this.
const LARGE: f32 = 0.015;
/// What brightens within this time is one flash.
const TOGETHER: Millis = Millis(100.0);

/// The area that has lately brightened without asking.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glare {
    since: Moment,
    area: f32,
}

/// Tells when either of two levels has fallen and comes back up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swings([Option<Swing>; 2]);

#[derive(Clone, Copy, Debug)]
struct Swing {
    furthest: f32,
    is_rising: bool,
}

impl Swings {
    /// Says whether a level has turned upwards by `step`.
    pub(super) fn follow(&mut self, levels: [f32; 2], step: f32) -> bool {
        let mut has_risen = false;
        for (swing, level) in self.0.iter_mut().zip(levels) {
            let swing = swing.get_or_insert(Swing { furthest: level, is_rising: false });
            let onward = if swing.is_rising { level - swing.furthest } else { swing.furthest - level };
            if onward <= -step {
                swing.is_rising = !swing.is_rising;
                has_risen |= swing.is_rising;
            }
            if onward > 0.0 || onward <= -step {
                swing.furthest = level;
            }
        }
        has_risen
    }

    /// The level that it has swung to, which a picture changes to the opposite of.
    fn opposite(self) -> [f32; 2] {
        self.0.map(|swing| if swing.is_some_and(|swing| swing.furthest > 0.5) { 0.0 } else { 1.0 })
    }
}

/// How bright and how red it is, roughly. Nothing is known of a picture, so each change of one is a swing.
pub(super) fn levels_of(shown: &Shown, swings: Swings) -> [f32; 2] {
    match shown {
        Shown::Number(number) => [*number; 2],
        Shown::Paint(Brush::Image(_)) => swings.opposite(),
        Shown::Paint(brush) => {
            let [red, green, blue, alpha] = brush.color().channels().map(|channel| f32::from(channel) / 255.0);
            // Black over a bright picture is a change too.
            [alpha * (0.2 + 0.2 * red + 0.55 * green + 0.05 * blue), alpha * (red - green.max(blue)).max(0.0)]
        }
    }
}

impl View {
    /// Whether it may brighten now. If so, that is counted.
    pub(super) fn may_flash(&mut self, id: InstanceId, stage: &mut Stage) -> Result<bool> {
        if !stage.context.skin().comfort().flash_limit {
            return Ok(true);
        }
        let Some((extent, area)) = self.measure(id, stage)? else { return Ok(true) };
        if stage.now >= self.glare.since + TOGETHER {
            self.glare = Glare { since: stage.now, area: 0.0 };
        }
        if self.glare.area + area < LARGE {
            self.glare.area += area;
            return Ok(true);
        }
        Ok(stage.context.may_light(extent, TOGETHER))
    }

    pub(super) fn is_large(&mut self, id: InstanceId, stage: &mut Stage) -> Result<bool> {
        Ok(self.measure(id, stage)?.is_some_and(|(_, area)| area >= LARGE))
    }

    /// Where it has anything to show, and the share of the canvas that this covers.
    fn measure(&mut self, id: InstanceId, stage: &mut Stage) -> Result<Option<(Rect, f32)>> {
        self.draw_all_of(id, stage)?;
        stage.context.scene_mut().settle();
        let scene = stage.context.scene();
        let mut measured = None;
        self.add_extent(id, scene, &mut measured);
        let canvas = scene.canvas_size().element_product();
        Ok(measured.map(|(extent, area): (Rect, f32)| (extent, area.min(extent.size().element_product()) / canvas)))
    }

    fn add_extent(&self, id: InstanceId, scene: &Scene, measured: &mut Option<(Rect, f32)>) {
        let instance = &self.instances[id];
        if instance.presence == Presence::Hidden {
            return;
        }
        let nodes = instance.nodes;
        let drawn =
            [nodes.panel, nodes.image, Some(nodes.face)].into_iter().flatten().filter_map(|node| scene.node(node).ok());
        for node in drawn.filter(|node| node.has_content()) {
            // Something that is scaled away now may be about to be whole.
            let size = node.bounds().size().max(node.size());
            let rect = Rect::centered(size).moved(node.bounds().at([0.5; 2]));
            let (extent, area) = measured.get_or_insert((rect, 0.0));
            *extent = extent.union(rect);
            *area += size.element_product();
        }
        for nth in 0..self.count_inside(id) {
            self.add_extent(self.inside(id, nth), scene, measured);
        }
    }
}
