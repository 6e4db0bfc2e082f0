use hitstop_backends::{translate::*, *};
use hitstop_shaders::MaterialSource;
use naga::valid::{Capabilities, ValidationFlags, Validator};

pub(crate) fn every_shader() -> Vec<Shader> {
    let shipped = SHIPPED_MATERIALS.map(|(file, text)| (file, MaterialSource::new(text).unwrap()));
    own_shaders().into_iter().chain(shaders_with(&shipped)).collect()
}

#[test]
fn every_shader_translates_to_spirv_metal_hlsl_and_glsl_es_300_and_loses_no_write() {
    for Shader { name, source } in every_shader() {
        assert_eq!(everywhere(&source).map_err(|fault| fault.to_string()), Ok(()), "{name}");
    }
}

#[test]
fn a_write_to_a_structs_matrix_is_seen_to_be_lost_in_hlsl_and_kept_in_metal() {
    let wgsl = "struct Pose { turn: mat2x2f } fn f() -> f32 { var pose: Pose; pose.turn = mat2x2f(); return 1.0; }";
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    assert!(check_hlsl(&module, &info).unwrap_err().to_string().contains("SetMat"));
    assert!(check_metal(&module, &info).is_ok());
}

#[test]
fn no_material_file_is_missing_from_the_list() {
    let mut found = Vec::new();
    let mut folders = Vec::from(["..", "../../assets"].map(std::path::PathBuf::from));
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            // What `compat` holds are frozen copies.
            if path.is_dir() && !path.ends_with("target") && !path.ends_with("compat") {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "wgsl")
                && std::fs::read_to_string(&path).unwrap().contains("fn material(")
            {
                found.push(path);
            }
        }
    }
    assert_eq!(found.len(), SHIPPED_MATERIALS.len(), "{found:?}");
}

#[test]
#[ignore = "needs Chromium; `cargo xtask shaders --browser` runs it"]
fn chromium_compiles_every_shader() {
    let shaders = every_shader();
    let faults = chromium::faults(&shaders.iter().map(|shader| shader.source.text()).collect::<Vec<_>>()).unwrap();
    assert_eq!(faults, vec![None; shaders.len()]);
}
