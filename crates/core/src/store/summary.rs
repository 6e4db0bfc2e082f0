//! What the planner needs to know about a stretch of the stream, kept in a tree so that it never reads the whole.

use std::ops::Range;

use hitstop_shaders::{Features, Variant};

use super::{shader::Shader, span_traits::SpanTraits};
use crate::paint::instance::Instance;

/// Slots under one leaf of the tree.
pub(crate) const BLOCK: usize = 16;
/// What an instance's vertices cost, in flat pixels.
const VERTEX_COST: f32 = 60.0;

/// A stretch of the stream, summed up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    features: Features,
    /// A bit for each of the host's textures, each material and each layer.
    pub(crate) host_textures: u8,
    pub(crate) materials: u32,
    pub(crate) layers: u32,
    /// Instances, without the gaps.
    pub(crate) count: u32,
    /// How many of the instances glyphon could draw.
    pub(crate) reading: u32,
    /// The slots from its first instance to its last.
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// What its instances cover, with their vertices counted as pixels.
    area: f32,
    /// The cost if each instance had its own cheapest shader.
    pub(crate) least_cost: f32,
}

/// What one instance asks of a shader.
#[derive(Clone, Copy, PartialEq)]
struct Needs {
    features: Features,
    /// Its slot, or 0 for none.
    material: u8,
    host_textures: u8,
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
    pub(crate) fn of(instances: &[Instance], traits: SpanTraits, start: usize) -> Self {
        let inherited = if traits.clipped { Features::CLIP } else { Features::NONE };
        let inherited = if traits.extra { inherited | Features::EXTRA } else { inherited };
        let magnified = if traits.magnification == 0 { 1.0 } else { 4f32.powi(traits.magnification.into()) };
        let mut sum = Self::EMPTY;
        // Neighbours mostly need the same shader, so it is looked for only when their needs change.
        let mut last_needs = Needs { features: Features::NONE, material: 0, host_textures: 0 };
        let mut cost = 0.0;
        for (slot, instance) in (start as u32..).zip(instances).filter(|(_, instance)| !instance.is_gap()) {
            let needs = Needs {
                features: instance.features(traits.snapped) | inherited,
                material: instance.material(),
                host_textures: instance.host_textures(),
            };
            if needs != last_needs {
                last_needs = needs;
                let Needs { features, material, host_textures } = needs;
                // Material 0 is none.
                let materials = 1 << material & !1;
                let layers = 1 << traits.layer;
                cost = pixel_cost(features, materials);
                sum = sum.join(Self { features, host_textures, materials, layers, start: slot, ..Self::EMPTY });
            }
            let area = (instance.area() * magnified).min(4e6) + VERTEX_COST;
            sum.count += 1;
            sum.end = slot + 1;
            sum.area += area;
            sum.least_cost += area * cost;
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

    pub(crate) fn has_flip_books(&self) -> bool {
        self.features.contains(Features::FLIPS)
    }

    pub(crate) fn shader(&self) -> Shader {
        Shader::cheapest(self.features, self.materials)
    }

    /// Whether its shader must be the one with the extras.
    pub(crate) fn is_extra(&self) -> bool {
        self.features.contains(Features::EXTRA)
    }

    pub(crate) fn has_backdrop(&self) -> bool {
        self.features.contains(Features::BACKDROP)
    }

    pub(crate) fn slots(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// What its cost would fall by if it were cut finely. The gaps that any stretch has between nodes do not count.
    pub(crate) fn waste(&self) -> f32 {
        let unusual_gaps = self.slots().len().saturating_sub(self.count as usize * 2);
        self.area * pixel_cost(self.features, self.materials) - self.least_cost + unusual_gaps as f32 * VERTEX_COST
    }

    /// The cost of drawing all of it in one call, in flat pixels.
    pub(crate) fn cost(&self) -> f32 {
        self.area * pixel_cost(self.features, self.materials)
            + (self.slots().len() - self.count as usize) as f32 * VERTEX_COST
    }
}

#[inline]
fn pixel_cost(features: Features, materials: u32) -> f32 {
    let usual = Shader::cheapest(features, materials).variant().cost;
    if features.contains(Features::EXTRA) { usual * Variant::EXTRA_COST } else { usual }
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

    /// Grows the tree until it has a leaf for each block of this many slots.
    pub(crate) fn cover(&mut self, slots: usize) {
        if slots.max(1) > self.slots() {
            let leaves = slots.div_ceil(BLOCK).next_power_of_two();
            let old = std::mem::replace(&mut self.nodes, vec![Summary::EMPTY; leaves * 2]);
            self.nodes[leaves..][..old.len() / 2].copy_from_slice(&old[old.len() / 2..]);
            for node in (1..leaves).rev() {
                self.rejoin(node);
            }
        }
    }

    /// Scans a range of whole blocks again, and then rejoins each node above them once.
    pub(crate) fn refresh(&mut self, slots: Range<usize>, scan: impl Fn(Range<usize>) -> Summary) {
        debug_assert!(slots.start.is_multiple_of(BLOCK) && slots.end.is_multiple_of(BLOCK));
        let mut first = self.leaves() + slots.start / BLOCK;
        let mut last = self.leaves() + slots.end / BLOCK - 1;
        for (leaf, start) in self.nodes[first..=last].iter_mut().zip(slots.step_by(BLOCK)) {
            *leaf = scan(start..start + BLOCK);
        }
        while first > 1 {
            first /= 2;
            last /= 2;
            for node in first..last + 1 {
                self.rejoin(node);
            }
        }
    }

    /// The range must be exactly what one node covers.
    pub(crate) fn get(&self, slots: Range<usize>) -> Summary {
        debug_assert!(slots.len().is_power_of_two() && slots.start.is_multiple_of(slots.len()));
        self.nodes[(self.slots() + slots.start) / slots.len()]
    }

    fn rejoin(&mut self, node: usize) {
        self.nodes[node] = self.nodes[node * 2].join(self.nodes[node * 2 + 1]);
    }
}
