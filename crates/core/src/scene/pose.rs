//! Where a pool item is, and how that becomes its row of the table.

use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, Vec3, Vec4};

use super::resolved::Resolved;
use crate::{
    Color, Falloff,
    lift::Lift,
    projector::{Lens, Projector},
    store::table::{ROW_ADDITIVE, ROW_LIFTED, ROW_SNAP, ROW_TINT, Row, RowId, ZERO_ROW, pose_row, strength},
};

/// Where a pool item is. One that holds NaN hides the item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    world: Vec3,
    is_in_world: bool,
    position: Vec2,
    scale: Vec2,
    rotation: f32,
    opacity: f32,
    tint: Color,
}

impl Pose {
    /// At a position in the pool's node.
    #[inline]
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self {
            world: Vec3::ZERO,
            is_in_world: false,
            position: position.into(),
            scale: Vec2::ONE,
            rotation: 0.0,
            opacity: 1.0,
            tint: Color::WHITE,
        }
    }

    /// At a world point, moved by `offset` in the pool's units. It keeps its size, and hides behind the camera.
    #[inline]
    pub fn at_world(point: impl Into<Vec3>, offset: impl Into<Vec2>) -> Self {
        Self { world: point.into(), is_in_world: true, ..Self::at(offset) }
    }

    /// Scales both axes round the item's origin.
    #[inline]
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.scale_xy([scale; 2])
    }

    /// Scales each axis.
    #[inline]
    #[must_use]
    pub fn scale_xy(self, scale: impl Into<Vec2>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Turns the item clockwise, in radians.
    #[inline]
    #[must_use]
    pub fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Fades the item. Clamped to 0–1.
    #[inline]
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0), ..self }
    }

    /// Multiplies the item's colours.
    #[inline]
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

/// A [`Pose`] with all worked out that does not depend on its pool or the camera. This happens in the caller's loop,
/// where what many items share is worked out once.
#[derive(Clone, Copy)]
pub(super) struct PreparedPose {
    axes: [f32; 4],
    position: Vec2,
    world: Vec3,
    /// With the tint's alpha. Zero if the axes cannot be drawn.
    strength: f32,
    /// The tint as a row holds it, and flags.
    style: u32,
}

// Flags of an item's style that never reach its row.
const IN_WORLD: u32 = 1 << 31;
const TURNED: u32 = 1 << 30;

impl From<Pose> for PreparedPose {
    #[inline(always)]
    fn from(Pose { world, is_in_world, position, scale, rotation, opacity, tint }: Pose) -> Self {
        let mut strength = strength(opacity, tint, scale.x * scale.y);
        let mut style = tint.bits() & ROW_TINT;
        let axes = if rotation == 0.0 {
            style |= ROW_SNAP;
            Mat2::from_diagonal(scale)
        } else {
            style |= TURNED;
            if !rotation.is_finite() {
                strength = 0.0;
            }
            Mat2::from_scale_angle(scale, rotation)
        };
        if is_in_world {
            style |= IN_WORLD;
        }
        Self { axes: axes.to_cols_array(), position, world, strength, style }
    }
}

impl PreparedPose {
    pub(super) fn is_unscaled(&self) -> bool {
        self.axes == [1.0, 0.0, 0.0, 1.0]
    }

    #[inline(always)]
    fn local(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_cols_array(&self.axes), self.position)
    }

    /// Its point of the world, if it has one.
    #[inline(always)]
    pub(super) fn world(&self) -> Option<Vec3> {
        (self.style & IN_WORLD != 0).then_some(self.world)
    }
}

/// What a set of poses includes.
#[derive(Clone, Copy, Default)]
pub(super) struct PoseKinds(u32);

impl PoseKinds {
    #[inline(always)]
    pub(super) fn include(&mut self, pose: &PreparedPose) {
        self.0 |= pose.style;
    }

    /// Turned items need antialiased edges.
    pub(super) fn has_turned(self) -> bool {
        self.0 & TURNED != 0
    }

    /// Items in the world follow the camera.
    pub(super) fn has_anchors(self) -> bool {
        self.0 & IN_WORLD != 0
    }
}

/// Makes the rows of one pool's items.
pub(super) struct Placer {
    projector: Projector,
    to_pixels: Affine2,
    strength: f32,
    tint: Color,
    /// The bits of an item's style that its row keeps.
    kept_style: u32,
    /// The bits that the pool adds.
    added_style: u32,
    clip: RowId,
}

impl Placer {
    pub(super) fn new(pool: &Resolved, projector: Projector) -> Self {
        Self {
            projector,
            to_pixels: pool.to_pixels,
            strength: pool.strength(),
            tint: Color::from_bits(pool.tint.bits() | !ROW_TINT),
            kept_style: ROW_TINT | pool.flags() & ROW_SNAP,
            added_style: pool.flags() & ROW_ADDITIVE,
            clip: pool.clip.row,
        }
    }

    /// Whether the pool is upright and has no tint, as nearly all are.
    pub(super) fn is_plain(&self) -> bool {
        let axes = self.to_pixels.matrix2;
        self.tint == Color::WHITE && axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0
    }

    pub(super) fn has_flat_camera(&self) -> bool {
        self.projector.is_flat()
    }

    /// Each parameter that is true leaves out work which the test of that name shows to be needless.
    #[inline(always)]
    pub(super) fn row<const IS_PLAIN: bool, const HAS_FLAT_CAMERA: bool>(&self, item: &PreparedPose) -> Row {
        let origin = if item.style & IN_WORLD == 0 {
            Some(self.to_pixels.translation)
        } else if HAS_FLAT_CAMERA {
            Some(self.projector.flat_pixel(item.world))
        } else {
            self.projector.pixel(item.world)
        };
        let Some(origin) = origin else { return ZERO_ROW };
        let axes = self.to_pixels.matrix2;
        let (matrix2, offset, style) = if IS_PLAIN {
            let scaled = Vec4::from(item.axes) * axes.diagonal().xyxy();
            (Mat2::from_cols_array(&scaled.to_array()), axes.diagonal() * item.position, item.style)
        } else {
            let style = Color::from_bits(item.style).times(self.tint).bits();
            (axes * Mat2::from_cols_array(&item.axes), axes * item.position, style)
        };
        let to_pixels = Affine2 { matrix2, translation: origin + offset };
        pose_row(to_pixels, style & self.kept_style | self.added_style, self.strength * item.strength, self.clip)
    }
}

/// Makes the rows of items that may have a lift, or fall off with distance.
pub(super) struct DeepPlacer {
    placer: Placer,
    pool: Resolved,
    facing_axes: Mat2,
    falloff: Option<Falloff>,
}

impl DeepPlacer {
    /// `None` if a [`Placer`] will do. `scale` is the canvas's.
    pub(super) fn new(pool: &Resolved, projector: Projector, scale: f32, falloff: Option<Falloff>) -> Option<Self> {
        let falloff = falloff.filter(|_| projector.lens == Lens::Perspective);
        (pool.lift.is_some() || falloff.is_some()).then(|| Self {
            placer: Placer::new(pool, projector),
            pool: *pool,
            facing_axes: pool.facing_axes(scale),
            falloff,
        })
    }

    pub(super) fn needs_companions(&self) -> bool {
        self.pool.lift.is_some()
    }

    /// What the items at one point of the world share, or those in the pool's own space.
    #[inline]
    pub(super) fn footing(&self, world: Option<Vec3>) -> Footing {
        let Some(world) = world else { return Footing { frame: self.pool.to_pixels, strength: self.placer.strength } };
        let projector = &self.placer.projector;
        let Some(pixel) = projector.pixel(world) else { return Footing { frame: Affine2::ZERO, strength: 0.0 } };
        let (scale, opacity) = self.falloff.map_or((1.0, 1.0), |falloff| falloff.at(projector, world));
        let axes = self.facing_axes * scale;
        Footing {
            frame: Affine2::from_mat2_translation(axes, pixel),
            strength: strength(self.pool.opacity * opacity, self.pool.tint, axes.determinant()),
        }
    }

    /// The row of an item that has no lift.
    #[inline(always)]
    pub(super) fn row(&self, item: &PreparedPose, footing: Footing) -> Row {
        pose_row(footing.frame * item.local(), self.style(item), footing.strength * item.strength, self.placer.clip)
    }

    /// An item's row, and that of its companion if it reads one.
    #[inline]
    pub(super) fn rows(&self, item: &PreparedPose, companion: RowId) -> (Row, Option<Row>) {
        let footing = self.footing(item.world());
        let lift = match item.world() {
            None => self.pool.lift,
            Some(world) => self.pool.tests_depth.then(|| Lift::facing(self.placer.projector.buffer_depth(world))),
        };
        let Some(lift) = lift.filter(|_| footing.strength > 0.0) else { return (self.row(item, footing), None) };
        let style = self.style(item) | ROW_LIFTED;
        (
            pose_row(footing.frame * item.local(), style, footing.strength * item.strength, companion),
            Some(lift.of_child(item.local()).companion_row(None, self.placer.clip)),
        )
    }

    #[inline(always)]
    fn style(&self, item: &PreparedPose) -> u32 {
        let Placer { tint, kept_style, added_style, .. } = self.placer;
        let tinted = if tint == Color::WHITE { item.style } else { Color::from_bits(item.style).times(tint).bits() };
        tinted & kept_style | added_style
    }
}

/// Where the origin of an item's pose is, and how strongly things show there.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    frame: Affine2,
    strength: f32,
}
