//! Adding, replacing and removing materials.

use hitstop_shaders::MaterialSource;

use super::Scene;
use crate::{Error, Material, Result, paint::instance::MATERIAL_SHIFT};

fn checked(wgsl: &str) -> Result<MaterialSource> {
    MaterialSource::new(wgsl).map_err(|fault| Error::Material { line: fault.line, message: fault.message })
}

impl Material {
    /// Checks WGSL with no scene. It stands for that material in any scene that has been [given](Scene::add_material)
    /// the same text, and in any other it is left off.
    pub fn from_wgsl(wgsl: &str) -> Result<Self> {
        Ok(Self { slot: 0, generation: 0, first_source: checked(wgsl)?.id() })
    }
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
        // A theme gives its materials again whenever a setting changes, and checking one takes a millisecond.
        let id = MaterialSource::id_of(wgsl);
        if let Some(known) = self.assets.materials.iter().find(|known| known.source.id() == id) {
            return Ok(known.material);
        }
        self.assets.materials.add(checked(wgsl)?)
    }

    /// Gives a material new WGSL, for everything that uses it. If that is faulty, the old stays.
    pub fn replace_material(&mut self, material: Material, wgsl: &str) -> Result<()> {
        let material = self.assets.materials.find(material).ok_or(Error::Stale)?;
        self.assets.materials.replace(material, checked(wgsl)?);
        self.plan.is_stale = true;
        Ok(())
    }

    /// Frees a material's place for another. Whatever uses it is drawn without it.
    pub fn remove_material(&mut self, material: Material) -> Result<()> {
        let material = self.assets.materials.find(material).ok_or(Error::Stale)?;
        self.assets.materials.remove(material);
        self.rewrite_instances(|instance| {
            if instance.material() == material.slot {
                instance.head &= !(u32::MAX << MATERIAL_SHIFT);
            }
        });
        Ok(())
    }
}
