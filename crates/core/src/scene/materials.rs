//! The materials of a scene, each in a numbered slot that instances refer to.

use hitstop_shaders::MaterialSource;

use super::Scene;
use crate::{Error, Material, Result, limits, paint::instance::MATERIAL_SHIFT};

#[derive(Default)]
pub(crate) struct Materials {
    /// The first is slot 1, since 0 in an instance means no material.
    slots: Vec<Option<(Material, MaterialSource)>>,
    /// How many have been removed.
    generation: u32,
    /// Counts the changes.
    pub(crate) revision: u64,
    /// A bit for each slot whose material reads the time.
    pub(super) timed: u32,
}

impl Materials {
    pub(crate) fn contains(&self, material: Material) -> bool {
        matches!(self.slots.get(usize::from(material.slot) - 1), Some(Some((known, _))) if *known == material)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Material, MaterialSource)> {
        self.slots.iter().flatten()
    }

    fn set(&mut self, material: Material, source: Option<MaterialSource>) {
        let slot = usize::from(material.slot);
        self.slots.resize(self.slots.len().max(slot), None);
        self.timed &= !(1 << slot);
        self.timed |= u32::from(source.as_ref().is_some_and(MaterialSource::reads_time)) << slot;
        self.slots[slot - 1] = source.map(|source| (material, source));
        self.revision += 1;
    }
}

fn checked(wgsl: &str) -> Result<MaterialSource> {
    MaterialSource::new(wgsl).map_err(|fault| Error::Material { line: fault.line, message: fault.message })
}

impl Scene {
    /// Registers WGSL that defines `fn material(in: MaterialIn) -> vec4f`, which returns sRGB with straight alpha.
    ///
    /// `in` has `uv` (0–1 over the node), `size`, `color` (the fill or image here), `time` in seconds, and the node's
    /// [`parameters`](crate::NodeMut::parameters) as `a` and `b`. `image_at(uv)` reads the image elsewhere. The same
    /// source gives the same material.
    ///
    /// If a device refuses it all the same, [`Renderer::prepare`](crate::Renderer::prepare) says so once, and its nodes
    /// are drawn without it.
    ///
    /// ```
    /// use hitstop_core::{Color, Scene, Shape};
    /// let mut scene = Scene::new();
    /// let scanlines = scene.add_material(
    ///     "fn material(in: MaterialIn) -> vec4f {
    ///          return vec4f(in.color.rgb * (0.8 + 0.2 * sin(in.uv.y * in.size.y - in.time * 8.0)), in.color.a);
    ///      }",
    /// )?;
    /// scene.add(scene.root(), Shape::new(Color::hex(0x00AAFF)).material(scanlines))?.size([200.0, 100.0]);
    /// # Ok::<(), hitstop_core::Error>(())
    /// ```
    pub fn add_material(&mut self, wgsl: &str) -> Result<Material> {
        let source = checked(wgsl)?;
        if let Some((known, _)) = self.materials.iter().find(|(_, known)| *known == source) {
            return Ok(*known);
        }
        let slots = &self.materials.slots;
        let free = slots.iter().position(Option::is_none).unwrap_or(slots.len());
        crate::error::within(free + 1, limits::MATERIALS, "materials")?;
        let material =
            Material { slot: free as u8 + 1, generation: self.materials.generation, first_source: source.id() };
        self.materials.set(material, Some(source));
        Ok(material)
    }

    /// Gives a material new WGSL, for everything that uses it. If that is faulty, the old stays.
    pub fn replace_material(&mut self, material: Material, wgsl: &str) -> Result<()> {
        if !self.materials.contains(material) {
            return Err(Error::Stale);
        }
        self.materials.set(material, Some(checked(wgsl)?));
        self.replan = true;
        Ok(())
    }

    /// Frees a material's place for another. Whatever uses it is drawn without it.
    pub fn remove_material(&mut self, material: Material) -> Result<()> {
        if !self.materials.contains(material) {
            return Err(Error::Stale);
        }
        self.materials.set(material, None);
        self.materials.generation = self.materials.generation.wrapping_add(1);
        self.rewrite_instances(|instance| {
            if instance.material() == material.slot {
                instance.head &= !(u32::MAX << MATERIAL_SHIFT);
            }
        });
        Ok(())
    }
}
