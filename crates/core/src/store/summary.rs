//! What the planner needs to know about a stretch of the stream, kept in a tree so that it never reads the whole.

use std::ops::Range;

use hitstop_shaders::{Features, Variant};

use super::stream::Traits;
use crate::paint::instance::Instance;

/// Slots under one leaf of the tree.
pub(crate) const BLOCK: usize = 16;
/// What an instance's vertices cost, in flat pixels.
const VERTEX_COST: f32 = 60.0;
const SEVERAL_MATERIALS: u8 = u8::MAX;

/// One of the pipelines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    Plain(u8),
    Material(u8),
    General,
}

impl Shader {
    #[inline]
    fn cheapest(features: Features, material: u8) -> Self {
        if material == 0 {
            let index = Variant::PLAIN.iter().position(|variant| variant.features.contains(features));
            index.map_or(Self::General, |index| Self::Plain(index as u8))
        } else if material != SEVERAL_MATERIALS && Variant::MATERIAL.features.contains(features) {
            Self::Material(material)
        } else {
            Self::General
        }
    }

    #[inline]
    pub(crate) fn variant(self) -> &'static Variant {
        match self {
            Self::Plain(index) => &Variant::PLAIN[index as usize],
            Self::Material(_) => &Variant::MATERIAL,
            Self::General => &Variant::GENERAL,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    features: Features,
    material: u8,
    /// A bit for each layer.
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
        material: 0,
        layers: 0,
        count: 0,
        reading: 0,
        start: u32::MAX,
        end: 0,
        area: 0.0,
        least_cost: 0.0,
    };

    #[inline]
    pub(crate) fn of(instance: &Instance, traits: Traits, slot: usize) -> Self {
        let mut features = instance.features(traits.snapped);
        if traits.clipped {
            features |= Features::CLIP;
        }
        let area = instance.area().min(4e6) + VERTEX_COST;
        Self {
            features,
            material: instance.material(),
            layers: 1 << traits.layer,
            count: 1,
            reading: traits.reading.into(),
            start: slot as u32,
            end: slot as u32 + 1,
            area,
            least_cost: area * Shader::cheapest(features, instance.material()).variant().cost,
        }
    }

    #[inline]
    pub(crate) fn join(self, other: Self) -> Self {
        let material = match (self.material, other.material) {
            (0, only) | (only, 0) => only,
            (first, second) if first == second => first,
            _ => SEVERAL_MATERIALS,
        };
        Self {
            features: self.features | other.features,
            material,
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
        Shader::cheapest(self.features, self.material)
    }

    pub(crate) fn has_material(&self) -> bool {
        self.material != 0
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

/// A complete binary tree in an array, with its root at 1.
pub(crate) struct SummaryTree {
    nodes: Vec<Summary>,
}

impl Default for SummaryTree {
    fn default() -> Self {
        Self { nodes: vec![Summary::EMPTY; 2] }
    }
}

impl SummaryTree {
    fn leaves(&self) -> usize {
        self.nodes.len() / 2
    }

    pub(crate) fn slots(&self) -> usize {
        self.leaves() * BLOCK
    }

    pub(crate) fn cover(&mut self, slots: usize) {
        if slots > self.slots() {
            let leaves = slots.div_ceil(BLOCK).next_power_of_two();
            let old = std::mem::replace(&mut self.nodes, vec![Summary::EMPTY; leaves * 2]);
            self.nodes[leaves..][..old.len() / 2].copy_from_slice(&old[old.len() / 2..]);
            (1..leaves).rev().for_each(|node| self.rejoin(node));
        }
    }

    pub(crate) fn set(&mut self, block: usize, summary: Summary) {
        let mut node = self.leaves() + block;
        if self.nodes.get(node).is_some_and(|old| *old != summary) {
            self.nodes[node] = summary;
            while node > 1 {
                node /= 2;
                self.rejoin(node);
            }
        }
    }

    pub(crate) fn get(&self, slots: Range<usize>) -> Summary {
        self.nodes[(self.slots() + slots.start) / slots.len()]
    }

    fn rejoin(&mut self, node: usize) {
        self.nodes[node] = self.nodes[node * 2].join(self.nodes[node * 2 + 1]);
    }
}
