//! Every variant validates and translates for every backend. `cargo xtask shaders` runs these.

use hitstop_shaders::{Features, MaterialSource, Source, Variant};
use naga::back::{glsl, hlsl, msl, spv};

const STRIPES: &str = "const BANDS = 8.0;
fn wave(x: f32) -> f32 { return fract(x * BANDS); }
fn material(in: MaterialIn) -> vec4f {
    return image_at(in.uv) * wave(in.uv.x + in.time + fwidth(in.uv.x));
}";

fn translate(source: &Source) -> Result<(), Box<dyn std::error::Error>> {
    let (module, info) = source.validate()?;
    spv::write_vec(&module, &info, &spv::Options::default(), None)?;
    let metal = msl::Options { lang_version: (2, 0), ..Default::default() };
    msl::write_string(&module, &info, &metal, &msl::PipelineOptions::default())?;
    hlsl::Writer::new(&mut String::new(), &hlsl::Options::default(), &hlsl::PipelineOptions::default())
        .write(&module, &info, None)?;
    for entry in &module.entry_points {
        let options =
            glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        glsl::Writer::new(&mut String::new(), &module, &info, &options, &stage, Default::default())?.write()?;
    }
    Ok(())
}

#[test]
fn every_variant_translates_to_spirv_msl_hlsl_and_glsl_es_300() {
    let stripes = MaterialSource::new(STRIPES).unwrap();
    let mut sources = vec![("screen pass".to_owned(), Source::screen_pass())];
    for variant in Variant::PLAIN.into_iter().chain([Variant::MATERIAL, Variant::GENERAL]) {
        let materials = [(1, &stripes), (2, &stripes)];
        let materials = if variant.features.contains(Features::MATERIAL) { &materials[..] } else { &[] };
        for (linear, target) in [(false, "sRGB"), (true, "linear")] {
            sources.push((format!("{} ({target})", variant.name), Source::scene(variant.features, linear, materials)));
        }
    }
    for (name, source) in sources {
        match translate(&source) {
            Ok(()) => println!("ok  {name}"),
            Err(error) => panic!("{error}\n    in the variant {name}"),
        }
    }
}

#[test]
fn a_faulty_material_names_its_own_line() {
    let line_of = |text: &str| MaterialSource::new(text).map(|_| ()).map_err(|error| (error.file, error.line));
    assert_eq!(line_of("fn material(in: MaterialIn) -> vec4f {\n\n  return in.colour;\n}"), Err(("material", 3)));
    assert_eq!(
        line_of("fn material(in: MaterialIn) -> vec4f {\n  let a = 1.0\n  return in.color;\n}"),
        Err(("material", 3))
    );
    assert_eq!(line_of("\nfn material(uv: vec2f) -> f32 { return 1.0; }"), Err(("material", 2)));
    assert_eq!(line_of(""), Err(("material", 1)));
    assert_eq!(line_of("@group(1) @binding(0) var<uniform> x: vec4f;"), Err(("material", 1)));
    assert_eq!(line_of(&format!("\nconst A = {}1;", "1+".repeat(9000))), Err(("material", 2)));
}

#[test]
fn a_material_may_reuse_the_renderers_names() {
    let text =
        "const ROW_MASK = 2.0;\nstruct Piece { x: f32 }\nfn premultiply(p: Piece) -> f32 { return p.x * ROW_MASK; }
        fn material(in: MaterialIn) -> vec4f { return in.color * premultiply(Piece(0.25)); }";
    assert_eq!(MaterialSource::new(text).map(|_| ()), Ok(()));
}
