//! The scene's pipelines: which are compiled, and what stands in for one that the device refuses.

use hitstop_shaders::{Features, MaterialSource, Source, Variant};
use wgpu::{ShaderStages, TextureSampleType, TextureViewDimension};

use super::{
    TargetDesc,
    compile::{self, Compiled, Recipe},
    family::{Families, Family},
    trial::Trial,
};
use crate::{
    Error, Result, limits,
    paint::instance::Instance,
    scene::{Handoff, Outlook, Version},
    store::{materials::Registered, shader::Shader},
};

pub(super) struct Pipelines {
    pub(super) target: TargetDesc,
    /// Of the host's other pass, if the layers that test depth are drawn in one.
    pub(super) depth_pass: Option<TargetDesc>,
    /// What every shader reads.
    pub(super) shared_bindings: wgpu::BindGroupLayout,
    /// The host's textures. wgpu checks each binding in each pass, so these are bound only for a shader that reads them.
    pub(super) host_bindings: wgpu::BindGroupLayout,
    pub(super) backdrop_bindings: wgpu::BindGroupLayout,
    /// What `materials` is a copy of.
    materials_from: Option<Version>,
    materials: Vec<Known>,
    /// The usual family, by [`Shader::index`]. It alone decides whether the device accepts a material.
    compiled: [Option<Compiled>; Shader::COUNT],
    others: Families,
    /// Everything is compiled, and the device has answered for all of it.
    is_complete: bool,
    /// Why nothing can be drawn to the target.
    pub(super) target_fault: Option<Error>,
    /// A refusal that has not been reported.
    pub(super) material_fault: Option<Error>,
}

struct Known {
    slot: u8,
    source: MaterialSource,
    is_refused: bool,
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, target: TargetDesc) -> Self {
        let shared = [
            (ShaderStages::VERTEX_FRAGMENT, compile::UNIFORM),
            (ShaderStages::VERTEX_FRAGMENT, compile::texture(TextureSampleType::Uint, TextureViewDimension::D2)),
            (ShaderStages::FRAGMENT, compile::SAMPLER),
            (ShaderStages::FRAGMENT, compile::texture(compile::FILTERABLE, TextureViewDimension::D2Array)),
        ];
        let hosts = [(ShaderStages::FRAGMENT, compile::PICTURE); limits::HOST_TEXTURES];
        Self {
            target,
            depth_pass: None,
            shared_bindings: compile::bindings(device, &shared),
            host_bindings: compile::bindings(device, &hosts),
            backdrop_bindings: compile::bindings(device, &hosts[..1]),
            others: Families::default(),
            materials_from: None,
            materials: Vec::new(),
            compiled: [const { None }; Shader::COUNT],
            is_complete: false,
            target_fault: None,
            material_fault: None,
        }
    }

    /// Says whether the target differs.
    pub(super) fn retarget(&mut self, target: TargetDesc) -> bool {
        let differs = std::mem::replace(&mut self.target, target) != target;
        if differs {
            self.compiled.fill_with(|| None);
            self.others = Families::default();
            self.materials.clear();
            self.materials_from = None;
            self.is_complete = false;
            self.target_fault = None;
        }
        differs
    }

    /// Says whether it differs.
    pub(super) fn set_depth_pass(&mut self, target: Option<TargetDesc>) -> bool {
        let differs = std::mem::replace(&mut self.depth_pass, target) != target;
        if differs {
            self.others = Families::default();
        }
        differs
    }

    /// What the layers that test depth are drawn to.
    pub(super) fn depth_target(&self) -> TargetDesc {
        self.depth_pass.unwrap_or(self.target)
    }

    fn target_of(&self, family: Family) -> TargetDesc {
        match family {
            Family { is_offscreen: true, .. } => self.target.for_groups(),
            Family { depth_test: Some(_), .. } => self.depth_target(),
            _ => self.target,
        }
    }

    /// Drops the pipelines of materials that have gone or changed.
    pub(super) fn use_materials(&mut self, device: &wgpu::Device, handoff: &Handoff) {
        let from = Some(handoff.materials_version());
        if self.materials_from == from {
            return;
        }
        self.materials_from = from;
        let mut gone = std::mem::take(&mut self.materials);
        let mut has_new = false;
        for Registered { material, source } in handoff.materials.iter() {
            if let Some(place) = gone.iter().position(|old| old.slot == material.slot && old.source == *source) {
                self.materials.push(gone.swap_remove(place));
                continue;
            }
            let fault = source.directx_fault().filter(|_| device.adapter_info().backend == wgpu::Backend::Dx12);
            if let Some(fault) = fault {
                self.material_fault = Some(Error::Material { line: fault.line, message: fault.message.clone() });
            }
            self.materials.push(Known { slot: material.slot, source: source.clone(), is_refused: fault.is_some() });
            has_new = true;
        }
        for old in &gone {
            self.compiled[Shader::Material(old.slot).index()] = None;
        }
        if has_new || !gone.is_empty() {
            self.compiled[Shader::General.index()] = None;
            self.others.forget_materials();
            self.is_complete = false;
        }
    }

    /// The shader that draws a run now. A game's WGSL is not used until the device has accepted it.
    pub(super) fn usable(&self, wanted: Shader) -> Shader {
        let holds_materials = match wanted {
            Shader::Material(_) => true,
            Shader::General => self.materials.iter().any(|known| !known.is_refused),
            Shader::Plain(_) | Shader::StandIn => false,
        };
        let has_passed = matches!(self.compiled[wanted.index()], Some(Compiled { trial: Trial::Passed, .. }));
        if holds_materials && !has_passed { Shader::StandIn } else { wanted }
    }

    #[inline]
    pub(super) fn get(&self, shader: Shader, family: Family) -> Option<&wgpu::RenderPipeline> {
        if family == Family::default() {
            return self.compiled[shader.index()].as_ref().map(|compiled| &compiled.pipeline);
        }
        let compiled = self.others.compiled.get(&(shader, family))?;
        compiled.trial.failure().is_none().then_some(&compiled.pipeline)
    }

    /// Compiles a pipeline of another family than the usual, if it is missing, and says whether it was. One that the
    /// device refuses is an error.
    pub(super) fn compile_other(&mut self, device: &wgpu::Device, shader: Shader, family: Family) -> Result<bool> {
        if family == Family::default() || self.target_fault.is_some() {
            return Ok(false);
        }
        let target = if family.depth_test.is_some() { self.depth_target() } else { self.target };
        let key = (self.usable(shader), family);
        let is_missing = !self.others.compiled.contains_key(&key);
        if is_missing {
            self.others.compiled.insert(key, self.compiled_as(device, key.0, family));
        }
        if let Some(Compiled { trial, .. }) = self.others.compiled.get_mut(&key) {
            trial.poll();
            if let Some(cause) = trial.failure() {
                return Err(target.refused(cause));
            }
        }
        Ok(is_missing)
    }

    /// As [`compile_ahead`](Self::compile_ahead), for the other families.
    #[inline]
    pub(super) fn compile_others_ahead(&mut self, device: &wgpu::Device, outlook: Outlook) -> bool {
        if outlook == self.others.ready_for {
            return false;
        }
        let shaders: Vec<Shader> = plain_shaders().chain(self.own_shaders()).chain([Shader::General]).collect();
        for family in Family::likely(outlook, self.target, self.depth_target()) {
            // A refusal is reported when a frame needs the pipeline.
            if shaders.iter().any(|&shader| self.compile_other(device, shader, family) == Ok(true)) {
                return true;
            }
        }
        self.others.ready_for = outlook;
        false
    }

    /// Whether the device has yet to answer for a pipeline.
    pub(super) fn is_waiting(&self) -> bool {
        !self.is_complete && self.compiled.iter().flatten().any(|compiled| compiled.trial.is_waiting())
    }

    /// Compiles what the frame needs, and returns how many pipelines that took.
    #[inline]
    pub(super) fn compile_needed(
        &mut self,
        device: &wgpu::Device,
        needed: impl Iterator<Item = Shader> + Clone,
    ) -> usize {
        if self.is_complete {
            return 0;
        }
        let mut count = 0;
        // A refusal can call for more work, which is done in this same frame wherever the device answers at once.
        loop {
            self.hear_answers();
            let general = self.compiled[Shader::General.index()].as_ref();
            let suspects = self.own_shaders().filter(|_| general.is_some_and(|all| all.trial.failure().is_some()));
            let stand_ins = needed.clone().map(|shader| self.usable(shader));
            let Some(next) = self.first_missing(needed.clone().chain(suspects).chain(stand_ins)) else { return count };
            self.compile(device, next);
            count += 1;
        }
    }

    /// Compiles one pipeline that the frame does not need, so that all are ready before the fight calls for them.
    /// Says whether there was one.
    #[inline]
    pub(super) fn compile_ahead(&mut self, device: &wgpu::Device) -> bool {
        if self.is_complete {
            return false;
        }
        let stand_in = self.materials.iter().any(|known| known.is_refused).then_some(Shader::StandIn);
        let missing =
            self.first_missing(plain_shaders().chain(self.own_shaders()).chain([Shader::General]).chain(stand_in));
        match missing {
            Some(shader) => self.compile(device, shader),
            None => self.is_complete = !self.is_waiting(),
        }
        self.hear_answers();
        missing.is_some()
    }

    fn own_shaders(&self) -> impl Iterator<Item = Shader> {
        self.materials.iter().map(|known| Shader::Material(known.slot))
    }

    fn first_missing(&self, mut shaders: impl Iterator<Item = Shader>) -> Option<Shader> {
        let is_refused =
            |shader| self.materials.iter().any(|known| known.is_refused && shader == Shader::Material(known.slot));
        shaders
            .find(|&shader| self.compiled[shader.index()].is_none() && !is_refused(shader))
            .filter(|_| self.target_fault.is_none())
    }

    fn hear_answers(&mut self) {
        for compiled in self.compiled.iter_mut().flatten() {
            compiled.trial.poll();
        }
        let failure = |shader: Shader| self.compiled[shader.index()].as_ref()?.trial.failure();

        // Our own shaders suit any device, so if one fails, the target is at fault.
        let bare_general = self.materials.iter().all(|known| known.is_refused).then_some(Shader::General);
        if let Some(cause) = plain_shaders().chain([Shader::StandIn]).chain(bare_general).find_map(failure) {
            self.target_fault = Some(self.target.refused(cause));
            return;
        }
        // Materials that pass one by one can still be too much together. Then the last gives way.
        let in_use =
            || self.materials.iter().filter(|known| !known.is_refused).map(|known| Shader::Material(known.slot));
        let last_straw = in_use().next_back().filter(|_| in_use().all(|own| self.usable(own) == own));
        let mut has_new_refusal = false;
        for known in self.materials.iter_mut().filter(|known| !known.is_refused) {
            let own = Shader::Material(known.slot);
            if let Some(cause) = failure(if last_straw == Some(own) { Shader::General } else { own }) {
                let message = format!("this device refuses the material, so it is left off: {cause}");
                self.material_fault = Some(Error::Material { line: 1, message });
                known.is_refused = true;
                has_new_refusal = true;
            }
        }
        if has_new_refusal {
            self.others.forget_materials();
            self.compiled[Shader::General.index()] = None;
        }
    }

    fn compile(&mut self, device: &wgpu::Device, shader: Shader) {
        self.compiled[shader.index()] = Some(self.compiled_as(device, shader, Family::default()));
    }

    fn compiled_as(&self, device: &wgpu::Device, shader: Shader, family: Family) -> Compiled {
        let is_included = |known: &&Known| shader == Shader::General || shader == Shader::Material(known.slot);
        let materials = self.materials.iter().filter(|known| !known.is_refused).filter(is_included);
        let materials: Vec<_> = materials.map(|known| (u32::from(known.slot), &known.source)).collect();
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        };
        let features =
            shader.variant().features.without(if family.is_extra { Features::NONE } else { Features::EXTRAS });
        let bindings = [Some(&self.shared_bindings), Some(&self.host_bindings), Some(&self.backdrop_bindings)];
        let groups =
            if features.contains(Features::BACKDROP) { 3 } else { 1 + usize::from(shader.reads_host_textures()) };
        let recipe = Recipe {
            name: shader.variant().name,
            source: &Source::scene(features, self.target.takes_linear_light(), &materials),
            bindings: &bindings[..groups],
            buffers: &[Some(instances)],
            target: self.target_of(family),
            depth_test: family.depth_test,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        recipe.compile(device)
    }
}

/// The backdrop's is left until a frame needs it.
fn plain_shaders() -> impl Iterator<Item = Shader> {
    (0..Variant::PLAIN.len() as u8).map(Shader::Plain).filter(|shader| !shader.reads_backdrop())
}
