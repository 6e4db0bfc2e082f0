//! The shaders that the planner chooses among.

use hitstop_shaders::{Features, Variant};

use crate::limits;

/// One of the pipelines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    /// By its index in [`Variant::PLAIN`].
    Plain(u8),
    /// By the slot of its one material.
    Material(u8),
    /// Draws anything.
    General,
    /// The general shader without materials. The planner never asks for it.
    StandIn,
}

impl Shader {
    pub(crate) const COUNT: usize = Variant::PLAIN.len() + 2 + limits::MATERIALS;

    /// Its own number, below [`COUNT`](Self::COUNT).
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Plain(index) => index.into(),
            Self::General => Variant::PLAIN.len(),
            Self::Material(index) => Variant::PLAIN.len() + usize::from(index),
            Self::StandIn => Self::COUNT - 1,
        }
    }

    /// The cheapest that can draw all of these. `materials` has a bit for each slot.
    #[inline]
    pub(super) fn cheapest(features: Features, materials: u32) -> Self {
        if materials == 0 {
            Variant::cheapest_plain(features).map_or(Self::General, Self::Plain)
        } else if materials.is_power_of_two() && Variant::MATERIAL.features.contains(features) {
            Self::Material(materials.trailing_zeros() as u8)
        } else {
            Self::General
        }
    }

    /// Whether its twin with the extras does.
    pub(crate) fn reads_backdrop(self) -> bool {
        self.variant().features.contains(Features::BACKDROP)
    }

    pub(crate) fn reads_host_textures(self) -> bool {
        self.variant().features.contains(Features::HOST)
    }

    #[inline]
    pub(crate) fn variant(self) -> &'static Variant {
        match self {
            Self::Plain(index) => &Variant::PLAIN[index as usize],
            Self::Material(_) => &Variant::MATERIAL,
            Self::General => &Variant::GENERAL,
            Self::StandIn => &Variant::STAND_IN,
        }
    }
}
