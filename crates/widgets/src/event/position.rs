use hitstop_core::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A point in the game's world, from `[x, y]`, `[x, y, z]`, `Vec2` or `Vec3`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPos(pub(crate) Vec3);

impl WorldPos {
    /// `None` if any part is NaN or infinite.
    #[inline]
    pub(crate) fn finite(self) -> Option<Vec3> {
        self.0.is_finite().then_some(self.0)
    }
}

macro_rules! world_pos_from {
    ($($kind:ty => $convert:expr),*) => {$(
        impl From<$kind> for WorldPos {
            #[inline]
            fn from(point: $kind) -> Self {
                Self($convert(point))
            }
        }
    )*};
}

world_pos_from!([f32; 2] => |[x, y]: [f32; 2]| Vec3::new(x, y, 0.0), Vec2 => |flat: Vec2| flat.extend(0.0), [f32; 3] => Vec3::from, Vec3 => Vec3::from);

impl Serialize for WorldPos {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.to_array()[..if self.0.z == 0.0 { 2 } else { 3 }].serialize(out)
    }
}

impl<'de> Deserialize<'de> for WorldPos {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match *Vec::<f32>::deserialize(input)? {
            [x, y] => Ok([x, y].into()),
            [x, y, z] => Ok([x, y, z].into()),
            _ => Err(D::Error::custom("a position is [x, y] or [x, y, z]")),
        }
    }
}
