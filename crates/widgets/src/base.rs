//! What the built-in widgets have in common.

use hitstop_core::{Group, ItemId, NodeId, NodeMut, Painter, PoolMut, Pose, Result, Scene, Vec2, Vec3};
use hitstop_feel::Millis;

use crate::{Skin, event::lasting, theme::SkinChange};

/// A widget's node and skin, and whether it has work to do.
///
/// A widget works in two steps. It *builds* the nodes that depend on its skin, seldom. It *draws* its state into them
/// in every update for as long as it is awake.
#[derive(Debug)]
pub(crate) struct Base {
    pub(crate) root: NodeId,
    pub(crate) skin: Skin,
    /// Its nodes are missing, or were made for another skin.
    pub(crate) is_stale: bool,
    pub(crate) is_awake: bool,
    /// Of the fonts that it was built with.
    font_revision: u64,
    picture_step: i32,
    /// What the theme last made of its node. Until that changes, the node is the game's to hide or scale.
    is_visible: bool,
    scale: f32,
}

impl Base {
    pub(crate) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let root = scene.add(parent, Group)?.id();
        Ok(Self {
            root,
            skin: skin.clone(),
            is_stale: true,
            is_awake: true,
            font_revision: 0,
            picture_step: 0,
            is_visible: true,
            scale: 1.0,
        })
    }

    #[inline]
    pub(crate) fn wake(&mut self) {
        self.is_awake = true;
    }

    /// Takes a new skin. Another look makes it stale. The widget judges a change of words or art itself.
    pub(crate) fn set_skin<'a>(&mut self, skin: &'a Skin) -> SkinChange<'a> {
        let change = SkinChange { old: std::mem::replace(&mut self.skin, skin.clone()), new: skin };
        self.is_stale |= change.restyles();
        self.wake();
        change
    }

    #[inline]
    pub(crate) fn needs_building(&self, scene: &Scene) -> bool {
        self.is_stale
            || self.font_revision != scene.font_revision()
            || self.picture_step != picture_step(scene, &self.skin)
    }

    /// Hides or scales its node as the theme says.
    pub(crate) fn present(&mut self, scene: &mut Scene, is_visible: bool, scale: f32) -> Result<()> {
        if std::mem::replace(&mut self.is_visible, is_visible) != is_visible {
            scene.edit(self.root)?.visible(is_visible);
        }
        if std::mem::replace(&mut self.scale, scale) != scale {
            scene.edit(self.root)?.scale(scale);
            // A pool's pictures are stored for its scale.
            scene.settle();
        }
        Ok(())
    }

    pub(crate) fn mark_built(&mut self, scene: &Scene) {
        self.font_revision = scene.font_revision();
        self.picture_step = picture_step(scene, &self.skin);
        self.is_stale = false;
        self.wake();
    }

    #[inline]
    pub(crate) fn is_at_rest(&self) -> bool {
        !self.is_awake && !self.is_stale
    }

    /// The size of its parent as last settled, or of the canvas if the parent has none.
    pub(crate) fn room(&self, scene: &Scene) -> Vec2 {
        if let Some(parent) = scene.lineage(self.root).nth(1)
            && let Ok(parent) = scene.node(parent)
            && parent.size().min_element() > 0.0
        {
            parent.size()
        } else {
            scene.canvas_size()
        }
    }
}

/// A pool's pictures are stored at the size that they were painted for, so they are painted again when this changes.
#[inline]
pub(crate) fn picture_step(scene: &Scene, skin: &Skin) -> i32 {
    if skin.has_images() { (scene.canvas_scale().log2() * 4.0).ceil() as i32 } else { 0 }
}

/// A point of a box, as it is in a widget that faces 1 or −1.
pub(crate) fn faced(point: Vec2, facing: f32) -> Vec2 {
    Vec2::new(0.5 + (point.x - 0.5) * facing, point.y)
}

/// Stands a node just outside its parent if `point` is on an edge, and otherwise centres it there.
pub(crate) fn stand_beside(node: NodeMut<'_>, point: Vec2, gap: f32, shift: Vec2) -> NodeMut<'_> {
    let outward = |share: f32| if share == 0.0 || share == 1.0 { share * 2.0 - 1.0 } else { 0.0 };
    let (pivot, away) = match [outward(point.x), outward(point.y)] {
        [0.0, 0.0] => (Vec2::splat(0.5), Vec2::ZERO),
        [across, 0.0] => (Vec2::new(1.0 - point.x, point.y), Vec2::X * across),
        [_, down] => (Vec2::new(point.x, 1.0 - point.y), Vec2::Y * down),
    };
    node.anchor(point).pivot(pivot).position(away * gap + shift)
}

/// A pool item that is made when first shown, and made again after its pool has been cleared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot(ItemId);

impl Slot {
    /// Places the item. `draw` is called only if it is new or `has_changed`.
    #[inline]
    pub(crate) fn show(
        &mut self,
        pool: &mut PoolMut,
        pose: Pose,
        has_changed: bool,
        draw: impl FnOnce(&mut Painter),
    ) -> Result<()> {
        match pool.set_pose(self.0, pose) {
            Ok(()) if has_changed => pool.repaint(self.0, draw),
            Ok(()) => Ok(()),
            Err(_) => {
                self.0 = pool.spawn(pose, draw)?;
                Ok(())
            }
        }
    }

    /// Only moves the item, and says whether there is one. A loop over thousands stays small with this.
    #[inline(always)]
    pub(crate) fn shift(self, pool: &mut PoolMut, pose: Pose) -> bool {
        pool.set_pose(self.0, pose).is_ok()
    }

    /// `None` if it has never been shown.
    #[inline]
    pub(crate) fn if_shown(self) -> Option<Self> {
        (self.0 != ItemId::default()).then_some(self)
    }

    #[inline]
    pub(crate) fn hide(&self, pool: &mut PoolMut) {
        if self.if_shown().is_some() {
            _ = pool.remove(self.0);
        }
    }
}

/// The direction on the canvas to a world point: from the player, or else from the middle.
pub(crate) fn bearing(scene: &Scene, player: Option<Vec3>, to: Vec3) -> Option<Vec2> {
    match player {
        Some(player) => scene.bearing(player, to),
        None => {
            let edge = scene.edge(to, 0.0)?;
            edge.direction.or((edge.at - scene.canvas_size() * 0.5).try_normalize())
        }
    }
}

/// A game's duration in seconds. NaN and negative ones are zero, and none is longer than a day.
pub(crate) fn seconds(duration: f32) -> Millis {
    Millis(if duration > 0.0 { lasting(duration) * 1000.0 } else { 0.0 })
}

/// As much of a game's text as a widget shows: its first 2,000 bytes.
pub(crate) fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(2000)]
}
