use std::ops::{BitOr, BitOrAssign};

/// A set of things that an instance needs from its shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u16);

macro_rules! features {
    ($($name:ident = $bit:literal, $doc:literal;)*) => {
        impl Features {
            $(#[doc = $doc] pub const $name: Self = Self(1 << $bit);)*
            /// Every feature.
            pub const ALL: Self = Self(0 $(| 1 << $bit)*);
            pub(crate) const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),*];
        }
    };
}

features! {
    SHAPE = 0, "Boxes.";
    GLYPH = 1, "Distance-field glyphs.";
    PICTURE = 2, "Images and glyph bitmaps.";
    MESH = 3, "Triangles of paths.";
    EDGE = 4, "Box edges that are not on whole pixels.";
    ROUND = 5, "Rounded corners and borders.";
    CARVED = 6, "Blurs, rings, sectors, strips, chamfers and slants, and pictures cut to a shape.";
    GRADIENT = 7, "Gradients of two colours.";
    RAMP = 8, "Gradients kept in the atlas.";
    UNDER = 9, "Outlines drawn apart from their letters.";
    HOST = 10, "The host's textures.";
    CLIP = 11, "Clipping.";
    MATERIAL = 12, "Custom materials.";
    EXTRA = 13, "Perspective, depth, masks and the pixel grid.";
    BACKDROP = 14, "The host's picture, blurred. It needs `EXTRA` too.";
    FLIPS = 15, "Flip-books.";
}

impl Features {
    /// No feature.
    pub const NONE: Self = Self(0);

    /// What few scenes use. Each variant is compiled without these, and again with them for the runs that need them.
    pub const EXTRAS: Self = Self::of(&[Self::EXTRA, Self::BACKDROP]);

    /// Whether every one of `other` is in this set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// This set, less `other`.
    #[inline]
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    const fn of(sets: &[Self]) -> Self {
        match sets {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::of(rest).0),
        }
    }

    pub(crate) fn has_several_kinds(self) -> bool {
        (self.0 & Self::of(&[Self::SHAPE, Self::GLYPH, Self::PICTURE, Self::MESH]).0).count_ones() > 1
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// One shader made from the common source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    /// Its name in labels and statistics.
    pub name: &'static str,
    /// What it can draw, with its extras.
    pub features: Features,
    /// The rough cost of one pixel, beside a flat colour's. The planner weighs cuts with it.
    pub cost: f32,
}

use Features as F;

const BOX: Features = F::of(&[F::SHAPE, F::EDGE, F::ROUND, F::GRADIENT]);
const USUAL: Features = F::ALL.without(F::of(&[F::HOST, F::MATERIAL, F::BACKDROP]));

/// For each value of a set's low byte, and then of its high one: a bit for each plain variant that has those features.
static ABLE: [[u16; 256]; 2] = [able_by_byte(0), able_by_byte(8)];

const fn able_by_byte(shift: u32) -> [u16; 256] {
    let mut able = [0; 256];
    // A constant cannot use `for`.
    let mut nth = 0;
    while nth < able.len() * Variant::PLAIN.len() {
        let (byte, variant) = (nth % able.len(), nth / able.len());
        if Variant::PLAIN[variant].features.contains(Features((byte as u16) << shift)) {
            able[byte] |= 1 << variant;
        }
        nth += 1;
    }
    able
}

impl Variant {
    /// How many times as much a pixel costs with the extras.
    pub const EXTRA_COST: f32 = 1.6;

    const fn new(name: &'static str, features: &[Features], cost: f32) -> Self {
        Self { name, features: F::of(&[F::of(features), F::EXTRA]), cost }
    }

    /// The index of the first of [`PLAIN`](Self::PLAIN) that has all these features. A frame asks thousands of times.
    #[inline]
    pub fn cheapest_plain(features: Features) -> Option<u8> {
        let [low, high] = features.0.to_le_bytes().map(usize::from);
        let able = ABLE[0][low] & ABLE[1][high];
        (able != 0).then_some(able.trailing_zeros() as u8)
    }

    /// Draws anything.
    pub const GENERAL: Self = Self { name: "general", features: F::ALL, cost: 14.0 };
    /// Draws boxes and images with one material. There is one of these for each material.
    pub const MATERIAL: Self = Self::new("material", &[BOX, F::PICTURE, F::MATERIAL], 8.0);
    /// Draws anything, but leaves materials out. It stands in while a device has not accepted one.
    pub const STAND_IN: Self = Self { name: "stand-in", features: F::ALL.without(F::MATERIAL), cost: 12.0 };
    /// The variants that hold no material, cheapest first.
    pub const PLAIN: [Self; 13] = [
        Self::new("flat", &[F::SHAPE], 1.0),
        Self::new("rect", &[F::SHAPE, F::EDGE], 1.4),
        Self::new("wash", &[F::SHAPE, F::GRADIENT], 1.6),
        Self::new("mesh", &[F::MESH, F::GRADIENT], 1.7),
        Self::new("box", &[BOX], 2.6),
        Self::new("glyph", &[F::GLYPH], 2.8),
        Self::new("picture", &[F::PICTURE], 3.0),
        Self::new("rich glyph", &[F::GLYPH, F::UNDER, F::GRADIENT], 3.3),
        Self::new("shape", &[BOX, F::CARVED], 3.6),
        Self::new("rich picture", &[F::PICTURE, F::CARVED, F::GRADIENT, F::RAMP, F::FLIPS], 5.0),
        Self::new("backdrop", &[BOX, F::BACKDROP], 6.0),
        Self::new("mixed", &[USUAL.without(F::CLIP)], 8.0),
        Self::new("clipped", &[USUAL], 10.0),
    ];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_finds_what_a_search_does() {
        for features in (0..=u16::MAX).map(Features) {
            let searched = Variant::PLAIN.iter().position(|variant| variant.features.contains(features));
            assert_eq!(Variant::cheapest_plain(features).map(usize::from), searched);
        }
    }
}
