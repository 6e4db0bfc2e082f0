//! The program behind `cargo xtask shaders`.

#[test]
fn a_games_materials_are_checked_and_each_fault_has_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let body = |line| format!("struct T {{ m: mat2x2f }}\nfn material(in: MaterialIn) -> vec4f {{\n{line}\n}}");
    let files = [
        ("good.wgsl", body("return in.color;")),
        ("type.wgsl", body("return 1.0;")),
        ("directx.wgsl", body("var t: T; t.m = mat2x2f(); return in.color;")),
    ];
    for (name, text) in &files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |names: &[&str]| {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_check-shaders"));
        let output = program.args(names).current_dir(&folder).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(run(&["good.wgsl"]), (Some(0), String::new()));
    let (code, said) = run(&files.map(|(name, _)| name));
    let starts: Vec<_> = said.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!((code, starts), (Some(1), vec!["type.wgsl:3:", "directx.wgsl:3:", "error:"]), "{said}");
    assert!(run(&["missing.wgsl"]).1.starts_with("error: cannot read missing.wgsl"));
}
