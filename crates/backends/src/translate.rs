//! Writes a shader in each back end's language, as wgpu would.

use anyhow::{Context, Result, bail};
use hitstop_shaders::Source;
use naga::{
    Module,
    back::{glsl, hlsl, msl, spv},
    valid::ModuleInfo,
};

use crate::copies::writes_to_a_copy;

/// Validates a shader, and writes it as SPIR-V, Metal, HLSL and GLSL ES 3.00.
pub fn everywhere(source: &Source) -> Result<()> {
    let (module, info) = source.validate()?;
    spv::write_vec(&module, &info, &spv::Options::default(), None).context("Vulkan cannot take it")?;
    check_metal(&module, &info)?;
    check_hlsl(&module, &info)?;
    for entry in &module.entry_points {
        let version = glsl::Version::Embedded { version: 300, is_webgl: true };
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        let options = glsl::Options { version, ..Default::default() };
        glsl::Writer::new(&mut String::new(), &module, &info, &options, &stage, Default::default())
            .and_then(|mut writer| writer.write())
            .context("WebGL2 cannot take it")?;
    }
    Ok(())
}

/// Fails if the Metal for a module loses a write.
pub fn check_metal(module: &Module, info: &ModuleInfo) -> Result<()> {
    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    check_writes("Metal", &msl::write_string(module, info, &options, &msl::PipelineOptions::default())?.0)
}

/// Fails if the HLSL for a module loses a write.
pub fn check_hlsl(module: &Module, info: &ModuleInfo) -> Result<()> {
    check_writes("HLSL", &to_hlsl(module, info)?)
}

/// Both stages, with each binding in the register of its own number.
pub fn to_hlsl(module: &Module, info: &ModuleInfo) -> Result<String> {
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &hlsl::Options::default(), &hlsl::PipelineOptions::default())
        .write(module, info, None)?;
    Ok(text)
}

fn check_writes(language: &str, text: &str) -> Result<()> {
    match writes_to_a_copy(text) {
        Some(function) => bail!("its {language} loses a write: `{function}` changes a copy of its argument"),
        None => Ok(()),
    }
}
