use hitstop_core::{Color, Picture, Vec2};
use hitstop_feel::Millis;
use serde::Deserialize;

use crate::{
    Name, Skin,
    theme::{brush::ImageName, look::Between, looks},
};

looks! {
    EmitterLook {
        count: u32 as Count, shape: ParticleShape as Choice, size: f32 as Length, colors: [Color; 2], additive: bool,
        degrees: f32 as Degrees, speed: Between as Speed, life_ms: Millis as Time, drag: f32 as Share,
        gravity: f32 as Offset, scatter: Vec2 as Length, end_scale: f32 as Scale, rim: Color,
        image: ImageName, turn: f32 as Bearing, also: Vec<Name>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ParticleShape {
    Streak,
    Square,
    Soft,
    Flame,
}

/// The width of a particle's dark edge.
pub(super) const RIM: f32 = 1.25;

impl EmitterLook {
    /// The width and height of one particle, without its rim.
    pub(super) fn face(&self) -> Vec2 {
        let proportions = match self.shape {
            _ if !self.image.is_none() => Vec2::ONE,
            ParticleShape::Square | ParticleShape::Soft => Vec2::ONE,
            ParticleShape::Streak => Vec2::new(4.0, 0.75),
            ParticleShape::Flame => Vec2::new(0.6, 1.0),
        };
        proportions * self.size
    }

    pub(super) fn has_rim(&self) -> bool {
        self.rim.alpha() > 0
            && self.image.is_none()
            && matches!(self.shape, ParticleShape::Square | ParticleShape::Streak)
    }

    /// The area of all the particles of one burst.
    pub(super) fn ink(&self, skin: &Skin) -> f32 {
        let size = self.image.picture(skin).map_or(Vec2::ONE, Picture::natural_size);
        let slimness = size.min_element() / size.max_element();
        let rims = if self.has_rim() { RIM * 2.0 } else { 0.0 };
        self.count as f32 * (self.face() + rims).element_product() * slimness
    }
}
