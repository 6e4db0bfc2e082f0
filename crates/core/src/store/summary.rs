//! What the planner needs to know about a stretch of the stream, kept in a tree so that it never reads the whole.

use std::ops::Range;

use hitstop_shaders::{Features, Variant};

use super::stream::Traits;
use crate::{limits, paint::instance::Instance};

/// Slots under one leaf of the tree.
pub(crate) const BLOCK: usize = 16;
/// What an instance's vertices cost, in flat pixels.
const VERTEX_COST: f32 = 60.0;

/// One of the pipelines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shader {
    Plain(u8),
    Material(u8),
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

    #[inline]
    fn cheapest(features: Features, materials: u32) -> Self {
        if materials == 0 {
            let index = Variant::PLAIN.iter().position(|variant| variant.features.contains(features));
            index.map_or(Self::General, |index| Self::Plain(index as u8))
        } else if materials.is_power_of_two() && Variant::MATERIAL.features.contains(features) {
            Self::Material(materials.trailing_zeros() as u8)
        } else {
            Self::General
        }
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    features: Features,
    /// A bit for each of the host's textures, each material and each layer.
    pub(crate) host_textures: u8,
    pub(crate) materials: u32,
    pub(crate) layers: u32,
    pub(crate) count: u32,
    /// How many of the instances glyphon could draw.
    pub(crate) reading: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
    area: f32,
    /// The cost if each instance had its own cheapest shader.
    pub(crate) least_cost: f32,
}

impl Summary {
    pub(crate) const EMPTY: Self = Self {
        features: Features::NONE,
        host_textures: 0,
        materials: 0,
        layers: 0,
        count: 0,
        reading: 0,
        start: u32::MAX,
        end: 0,
        area: 0.0,
        least_cost: 0.0,
    };

    /// Sums up slots of one span, the first of which is `start`.
    pub(crate) fn of(instances: &[Instance], traits: Traits, start: usize) -> Self {
        let clip = if traits.clipped { Features::CLIP } else { Features::NONE };
        // Neighbours mostly need the same shader, so it is looked for only when their needs change.
        let (mut sum, mut needs, mut cost) = (Self::EMPTY, (Features::NONE, 0, 0), 0.0);
        for (slot, instance) in (start as u32..).zip(instances).filter(|(_, instance)| !instance.is_gap()) {
            let own @ (features, material, host_textures) =
                (instance.features(traits.snapped) | clip, instance.material(), instance.host_textures());
            if std::mem::replace(&mut needs, own) != own {
                // Material 0 is none.
                let (materials, layers) = (1 << material & !1, 1 << traits.layer);
                cost = Shader::cheapest(features, materials).variant().cost;
                sum = sum.join(Self { features, host_textures, materials, layers, start: slot, ..Self::EMPTY });
            }
            let area = instance.area().min(4e6) + VERTEX_COST;
            (sum.count, sum.end) = (sum.count + 1, slot + 1);
            (sum.area, sum.least_cost) = (sum.area + area, sum.least_cost + area * cost);
        }
        Self { reading: sum.count * u32::from(traits.reading), ..sum }
    }

    #[inline]
    pub(crate) fn join(self, other: Self) -> Self {
        Self {
            features: self.features | other.features,
            host_textures: self.host_textures | other.host_textures,
            materials: self.materials | other.materials,
            layers: self.layers | other.layers,
            count: self.count + other.count,
            reading: self.reading + other.reading,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            area: self.area + other.area,
            least_cost: self.least_cost + other.least_cost,
        }
    }

    pub(crate) fn shader(&self) -> Shader {
        Shader::cheapest(self.features, self.materials)
    }

    pub(crate) fn slots(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// What its cost would fall by if it were cut finely. The gaps that any stretch has between nodes do not count.
    pub(crate) fn waste(&self) -> f32 {
        let unusual_gaps = self.slots().len().saturating_sub(self.count as usize * 2);
        self.area * self.shader().variant().cost - self.least_cost + unusual_gaps as f32 * VERTEX_COST
    }

    /// The cost of drawing all of it in one call, in flat pixels.
    pub(crate) fn cost(&self) -> f32 {
        self.area * self.shader().variant().cost + (self.slots().len() - self.count as usize) as f32 * VERTEX_COST
    }
}

/// A complete binary tree in an array, with its root at 1. It has no nodes until it first covers something.
#[derive(Default)]
pub(crate) struct SummaryTree {
    nodes: Vec<Summary>,
}

impl SummaryTree {
    fn leaves(&self) -> usize {
        self.nodes.len() / 2
    }

    pub(crate) fn slots(&self) -> usize {
        self.leaves() * BLOCK
    }

    pub(crate) fn cover(&mut self, slots: usize) {
        if slots.max(1) > self.slots() {
            let leaves = slots.div_ceil(BLOCK).next_power_of_two();
            let old = std::mem::replace(&mut self.nodes, vec![Summary::EMPTY; leaves * 2]);
            self.nodes[leaves..][..old.len() / 2].copy_from_slice(&old[old.len() / 2..]);
            (1..leaves).rev().for_each(|node| self.rejoin(node));
        }
    }

    /// Scans a range of whole blocks again, and then rejoins each node above them once.
    pub(crate) fn refresh(&mut self, slots: Range<usize>, scan: impl Fn(Range<usize>) -> Summary) {
        let (mut first, mut last) = (self.leaves() + slots.start / BLOCK, self.leaves() + slots.end / BLOCK - 1);
        for (leaf, start) in self.nodes[first..=last].iter_mut().zip(slots.step_by(BLOCK)) {
            *leaf = scan(start..start + BLOCK);
        }
        while first > 1 {
            (first, last) = (first / 2, last / 2);
            (first..=last).for_each(|node| self.rejoin(node));
        }
    }

    pub(crate) fn get(&self, slots: Range<usize>) -> Summary {
        self.nodes[(self.slots() + slots.start) / slots.len()]
    }

    fn rejoin(&mut self, node: usize) {
        self.nodes[node] = self.nodes[node * 2].join(self.nodes[node * 2 + 1]);
    }
}
