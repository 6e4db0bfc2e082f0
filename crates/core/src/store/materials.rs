//! The materials of a scene, each in a numbered slot that instances refer to.

use hitstop_shaders::MaterialSource;

use crate::{Material, Result, error::within, limits};

#[derive(Clone)]
pub(crate) struct Registered {
    pub(crate) material: Material,
    pub(crate) source: MaterialSource,
}

#[derive(Default)]
pub(crate) struct Materials {
    /// The first is slot 1, since 0 in an instance means no material.
    slots: Vec<Option<Registered>>,
    /// How many have been removed.
    generation: u32,
    /// Counts the changes.
    pub(crate) revision: u64,
    /// A bit for each slot whose material reads the time.
    pub(crate) timed: u32,
}

impl Materials {
    pub(crate) fn contains(&self, material: Material) -> bool {
        let index = usize::from(material.slot).wrapping_sub(1);
        matches!(self.slots.get(index), Some(Some(known)) if known.material == material)
    }

    /// The scene's own handle for a material, if it has that.
    pub(crate) fn find(&self, material: Material) -> Option<Material> {
        if material.slot == 0 {
            self.iter().map(|known| known.material).find(|known| known.first_source == material.first_source)
        } else {
            self.contains(material).then_some(material)
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Registered> {
        self.slots.iter().flatten()
    }

    pub(crate) fn add(&mut self, source: MaterialSource) -> Result<Material> {
        let free = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        within(free + 1, limits::MATERIALS, "materials")?;
        let material = Material { slot: free as u8 + 1, generation: self.generation, first_source: source.id() };
        self.set(material, Some(source));
        Ok(material)
    }

    pub(crate) fn replace(&mut self, material: Material, source: MaterialSource) {
        debug_assert!(self.contains(material), "a stale handle would overwrite another material");
        self.set(material, Some(source));
    }

    pub(crate) fn remove(&mut self, material: Material) {
        debug_assert!(self.contains(material), "a stale handle would remove another material");
        self.set(material, None);
        self.generation = self.generation.wrapping_add(1);
    }

    fn set(&mut self, material: Material, source: Option<MaterialSource>) {
        let slot = usize::from(material.slot);
        if source.as_ref().is_some_and(MaterialSource::reads_time) {
            self.timed |= 1 << slot;
        } else {
            self.timed &= !(1 << slot);
        }
        self.slots.resize(self.slots.len().max(slot), None);
        self.slots[slot - 1] = source.map(|source| Registered { material, source });
        self.revision += 1;
    }
}
