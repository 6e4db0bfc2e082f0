//! Checking a game's materials. `hitstop-backends` runs them, and the variants, on each back end.

use hitstop_shaders::{Features, MaterialSource, Source};

fn material(declarations: &str, body: &str) -> String {
    format!("{declarations}\nfn material(in: MaterialIn) -> vec4f {{\n{body}\nreturn in.color;\n}}")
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

#[test]
fn materials_may_declare_the_same_names_however_they_are_spelt() {
    let spellings = [
        "const  K = 1.0;",
        "const\tK: f32 = 2.0;",
        "const\nK /* strength */ = 3.0;",
        "alias Level = f32; const K: Level = 4.0;",
        "struct Level { K: f32 } const K = Level(5.0).K;",
        "struct Level { x: f32 } fn noise() -> Level { return Level(1.0); } const K = 6.0;",
        "fn noise() -> f32 { return 1.0; } const K = 7.0;",
    ];
    let all = spellings.map(|spelling| MaterialSource::new(&material(spelling, "let k = K;")).unwrap());
    // The first is given twice, as when one material is replaced by the text of another.
    let numbered: Vec<_> = (1..).zip(all.iter().chain(&all[..1])).collect();
    assert_eq!(Source::scene(Features::ALL, false, &numbered).validate().err(), None);
}

#[test]
fn what_no_browser_takes_is_refused_with_its_line() {
    let chain: String = (0..90).map(|step| format!("if in.a.x < {step}.0 {{ return in.a; }} else ")).collect();
    for body in
        ["loop { }", "workgroupBarrier();", "loop { switch 1 { default: { break; } } }", &format!("{chain} {{ }}")]
    {
        assert_eq!(MaterialSource::new(&material("", body)).map_err(|fault| fault.line), Err(3), "{body}");
    }
    assert!(MaterialSource::new(&material("", "loop { if in.a.x < 1.0 { break; } }")).is_ok());
}

#[test]
fn a_write_that_directx_would_lose_is_found() {
    let line_of = |body: &str| {
        let declarations = "struct Turn { by: mat2x2f, x: f32 } fn spin(by: ptr<function, mat2x2f>) { }";
        let source = MaterialSource::new(&material(declarations, &format!("var turn: Turn;\n{body}"))).unwrap();
        source.directx_fault().map(|fault| fault.line)
    };
    let lost = ["turn.by = mat2x2f();", "turn.by[i32(in.a.x)].x = 1.0;", "spin(&turn.by);"];
    assert_eq!(lost.map(line_of), [Some(4); 3]);
    assert_eq!(["turn = Turn(mat2x2f(), 1.0);", "turn.x = turn.by[0].x;"].map(line_of), [None; 2]);
}

#[test]
fn only_reading_the_input_counts_as_reading_the_time() {
    let reads = |body| MaterialSource::new(&material("struct Own { time: f32 }", body)).unwrap().reads_time();
    assert_eq!(["let t = in.time;", "var copy = in; let t = copy.time;"].map(reads), [true; 2]);
    assert_eq!(["// Over time.", "let time = Own(in.a.x).time;"].map(reads), [false; 2]);
}

#[test]
fn a_comment_is_no_statement() {
    let banner = format!("/{stars}\n /* inner */ {stars}/ // {stars}", stars = "*".repeat(240));
    assert_eq!(MaterialSource::new(&material(&banner, "")).err(), None);
}
