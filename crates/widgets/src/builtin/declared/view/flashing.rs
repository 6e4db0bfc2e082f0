//! Keeps declared elements within the flash limit.
//!
//! Whatever can brighten a part of the screen asks first: appearing, a property or a level that swings back up, and an
//! animation that flashes. Something small is let through, until enough of them come together.

use hitstop_core::{Rect, Result, Scene};
use hitstop_feel::{Millis, Moment};

use super::{InstanceId, Stage, View, instance::Presence};
use crate::{
    builtin::declared::plan::{Flow, Shown},
    theme::brush::Brush,
};

/// What is refused asks again after this long.
pub(super) const RETRY: Millis = Millis(100.0);
/// The least swing of a gauge's level that can look like a flash.
pub(super) const LEVEL_STEP: f32 = 0.25;
/// Of the canvas. WCAG's threshold is about twice this.
const LARGE: f32 = 0.015;
/// What brightens within this time is one flash.
const TOGETHER: Millis = Millis(100.0);

/// Each measuring lays a whole list out again. So in one step, a part's later instances are taken to be like the last.
const MOST_MEASURED_ALIKE: usize = 4;
/// Any change of letters of this size can be a flash.
pub(super) const HUGE_LETTERS: f32 = 100.0;

/// Where something shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cover {
    extent: Rect,
    /// As a share of the canvas.
    area: f32,
}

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

    pub(super) fn is_rising(self) -> bool {
        self.0[0].is_some_and(|swing| swing.is_rising)
    }

    /// The level that it has swung to, which a picture changes to the opposite of.
    pub(super) fn opposite(self) -> [f32; 2] {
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
        Ok(self.measure(id, stage)?.is_none_or(|cover| self.may_cover(cover, stage)))
    }

    /// For one that is about to shrink. It may be nothing when it next asks to grow.
    pub(super) fn note_size(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        // Its width may have gone a moment before its height.
        let is_noted = self.instances[id].before_shrinking.is_some_and(|(when, _)| when == stage.now);
        if stage.context.skin().comfort().flash_limit && !is_noted {
            let has_asked = self.instances[id].before_shrinking.take().is_some();
            let Some(cover) = self.measure(id, stage)? else { return Ok(()) };
            self.instances[id].before_shrinking = Some((stage.now, cover));
            if !has_asked {
                // Nobody knew how large it would grow, so that is counted now.
                self.may_cover(cover, stage);
            }
        }
        Ok(())
    }

    /// New items ask together, before any is made. They are taken to be as large as the last were.
    pub(super) fn may_add_rows(&mut self, id: InstanceId, count: usize, stage: &mut Stage) -> bool {
        let each = self.instances[id].of_each_row.filter(|_| count > 0 && stage.context.skin().comfort().flash_limit);
        each.is_none_or(|each| self.may_cover(Cover { area: each.area * count as f32, ..each }, stage))
    }

    pub(super) fn note_size_of_rows(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        if stage.context.skin().comfort().flash_limit
            && let Some(all) = self.measure(id, stage)?
        {
            let instance = &mut self.instances[id];
            let each = Cover { area: all.area / instance.rows.len().max(1) as f32, ..all };
            if instance.of_each_row.replace(each).is_none() {
                // The first came without asking.
                self.may_cover(all, stage);
            }
        }
        Ok(())
    }

    pub(super) fn is_large(&mut self, id: InstanceId, stage: &mut Stage) -> Result<bool> {
        Ok(self.measure(id, stage)?.is_some_and(|cover| cover.area >= LARGE))
    }

    fn may_cover(&mut self, cover: Cover, stage: &mut Stage) -> bool {
        if stage.now >= self.glare.since + TOGETHER {
            self.glare = Glare { since: stage.now, area: 0.0 };
        }
        if self.glare.area + cover.area < LARGE {
            self.glare.area += cover.area;
            return true;
        }
        stage.context.may_light(cover.extent, TOGETHER)
    }

    /// `None` if it has nothing to show.
    fn measure(&mut self, id: InstanceId, stage: &mut Stage) -> Result<Option<Cover>> {
        let part = self.instances[id].part;
        let (count, last) = self.measured.entry(part).or_default();
        *count += 1;
        if *count > MOST_MEASURED_ALIKE {
            return Ok(*last);
        }
        self.draw_all_of(id, stage)?;
        stage.context.scene_mut().settle();
        let scene = stage.context.scene();
        let mut measured = self.pushed_by(id, stage);
        self.add_extent(id, scene, &mut measured);
        let canvas = scene.canvas_size().element_product();
        let now =
            measured.map(|(extent, area)| Cover { extent, area: area.min(extent.size().element_product()) / canvas });
        let cover = now
            .into_iter()
            .chain(self.instances[id].before_shrinking.map(|(_, cover)| cover))
            .max_by(|one, other| one.area.total_cmp(&other.area));
        self.measured.entry(part).or_default().1 = cover;
        Ok(cover)
    }

    /// In a layout it moves its neighbours, which changes a strip as wide as itself and as long as their side.
    fn pushed_by(&self, id: InstanceId, stage: &Stage) -> Option<(Rect, f32)> {
        let instance = &self.instances[id];
        let parent = &self.instances[instance.parent?];
        let flow = stage.plan.parts[parent.part].arrangement?.flow;
        if stage.plan.parts[instance.part].placing.anchor.is_some() || parent.children.len() < 2 {
            return None;
        }
        let scene = stage.context.scene();
        let (own, all) = (scene.node(instance.nodes.own).ok()?.size(), scene.node(parent.nodes.own).ok()?.bounds());
        Some((all, if flow == Flow::Column { own.y * all.size().x } else { own.x * all.size().y }))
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
