//! `cargo xtask shaders [--browser] [MATERIAL.wgsl...]`

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use hitstop_backends::{SHIPPED_MATERIALS, Shader, chromium, own_shaders, shaders_with, translate};
use hitstop_shaders::{MaterialSource, ShaderError};

fn main() -> ExitCode {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    match check(&flags, &files) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("error: {fault:#}");
            ExitCode::FAILURE
        }
    }
}

/// With no files, it checks the project's own shaders and materials.
fn check(flags: &[String], files: &[String]) -> Result<()> {
    ensure!(flags.iter().all(|flag| flag == "--browser"), "the only option is --browser");
    let mut shaders = Vec::new();
    let mut texts = Vec::new();
    if files.is_empty() {
        // These come first, so that a fault in them is not laid at a material's door.
        shaders = own_shaders();
        translate_all(&shaders)?;
        texts.extend(SHIPPED_MATERIALS.map(|(file, text)| (file, text.to_owned())));
    }
    for file in files {
        texts.push((file, std::fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?));
    }

    let mut materials = Vec::new();
    for (file, text) in &texts {
        match material(file, text) {
            Ok(source) => materials.push((*file, source)),
            Err(fault) => eprintln!("{fault}"),
        }
    }
    let with_materials = shaders_with(&materials);
    translate_all(&with_materials)?;
    ensure!(
        materials.len() == texts.len(),
        "{} of {} materials are faulty",
        texts.len() - materials.len(),
        texts.len()
    );
    shaders.extend(with_materials);

    if !flags.is_empty() {
        let sources: Vec<_> = shaders.iter().map(|shader| shader.source.text()).collect();
        for (shader, fault) in shaders.iter().zip(chromium::faults(&sources)?) {
            if let Some(fault) = fault {
                bail!("Chromium refuses {}: {fault}", shader.name);
            }
        }
        println!("ok  all {} in Chromium's WebGPU", shaders.len());
    }
    Ok(())
}

fn material(file: &str, text: &str) -> Result<MaterialSource> {
    let located = |fault: &ShaderError| {
        let file = if fault.file == "material" { file } else { fault.file };
        anyhow!("{file}:{}: {}", fault.line, fault.message)
    };
    let source = MaterialSource::new(text).map_err(|fault| located(&fault))?;
    match source.directx_fault() {
        Some(fault) => Err(located(fault)),
        None => Ok(source),
    }
}

fn translate_all(shaders: &[Shader]) -> Result<()> {
    for Shader { name, source } in shaders {
        translate::everywhere(source).map_err(|fault| anyhow!("{fault:#}\n    in the shader {name}"))?;
        println!("ok  {name}");
    }
    Ok(())
}
