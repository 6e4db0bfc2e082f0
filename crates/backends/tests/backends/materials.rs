//! Materials that naga accepts as they are written, and that a browser or a careless rewriting would not.

use hitstop_backends::chromium;
use hitstop_core::{Color, Scene, Shape};
use hitstop_shaders::{Features, MaterialSource, Source};
use hitstop_testkit::{assert_pixel, draw};

/// Declarations, and statements that leave 0.5 in `out` when `x` is 0.25. The flag says that Chromium refuses them as
/// they stand.
fn awkward() -> Vec<(&'static str, String, bool)> {
    let chain: String = (0..58).map(|step| format!("if x < -{step}.0 {{ out = 0.0; }} else ")).collect();
    let cases = [
        ("", "let h = u32(x * 4.0) << 16u; out = f32((h ^ h >> 16u) & 1u) * 0.5;", true),
        ("", "out = select(0.0, 0.5, x > 1.0 && x > 2.0 || x > 0.0);", true),
        ("", "out = 0.5; if x > 1.0 { out = smoothstep(0.5, 0.5, x); }", true),
        ("", "out = 0.5; if x > 1.0 { out = clamp(x, 1.0, 0.0); }", true),
        ("const EDGE = vec2f(0.5);", "out = 0.5; if x > 1.0 { out = smoothstep(EDGE, EDGE, vec2f(x)).x; }", true),
        ("const MOST = 3.402823466e+38;", "out = clamp(x * 2.0, -MOST, MOST);", false),
        ("", "out = 0.5; if x > 1.0 { out = ldexp(x, 200); }", true),
        ("", "let zero = 0.0; out = 0.5; if x > 1.0 { out = 1.0 / zero + sqrt(zero - 1.0); }", false),
        ("", "var parts = modf(x + 3.25); var wide = frexp(vec2f(x)); out = parts.fract * wide.fract.y * 2.0;", false),
        ("const  K = 2.0; const STEPS = array(0.1, 0.25);", "out = STEPS[u32(x * 4.0)] * K;", false),
        (
            "struct Piece { at: f32 } fn mix(p: ptr<function, Piece>) { (*p).at *= 2.0; }",
            "var p = Piece(x); mix(&p); out = p.at;",
            false,
        ),
        (
            "",
            "for (var i = 0; i < 4; i++) { if i == 1 { continue; } switch i { case 0, 2: { out += x; } default: { } } }",
            false,
        ),
        (
            "",
            "loop { out += x; continuing { break if out >= 0.5; } } let größe = image_at(in.uv).a; out *= größe;",
            false,
        ),
    ];
    let mut all = Vec::from(cases.map(|(declarations, body, is_refused)| (declarations, body.to_owned(), is_refused)));
    all.push(("", format!("out = x{};", " + 0.0015625".repeat(160)), false));
    all.push(("", format!("{chain} {{ out = 0.5; }}"), false));
    all
}

fn material(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}\nfn material(in: MaterialIn) -> vec4f {{ let x = in.a.x; var out = 0.0;\n{body}\nreturn vec4f(vec3f(out), 1.0); }}"
    )
}

#[test]
fn awkward_materials_compute_what_they_say() {
    let mut scene = Scene::new();
    for (column, (declarations, body, _)) in awkward().iter().enumerate() {
        let shape = Shape::new(Color::WHITE).material(scene.add_material(&material(declarations, body)).unwrap());
        scene.add(scene.root(), shape).unwrap().position([column as f32, 0.0]).size([1.0; 2]).parameters([0.25; 8]);
    }
    let picture = draw(&mut scene, 32, 1);
    for column in 0..awkward().len() {
        assert_pixel(&picture, [column as u32, 0], Color::hex(0x808080), 1);
    }
}

#[test]
#[ignore = "needs Chromium; `cargo xtask shaders --browser` runs it"]
fn chromium_takes_awkward_materials_once_they_are_rewritten() {
    let mut sources = Vec::new();
    let mut wanted = Vec::new();
    for (declarations, body, is_refused) in awkward() {
        let text = material(declarations, &body);
        let rewritten = MaterialSource::new(&text).unwrap();
        sources.push(Source::scene(Features::ALL, false, &[(1, &rewritten)]).text().to_owned());
        wanted.push((body.clone(), false));
        if is_refused {
            sources.push(format!("{}\n{text}", Source::scene(Features::ALL, false, &[]).text()));
            wanted.push((body, true));
        }
    }
    let faults = chromium::faults(&sources.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    assert_eq!(faults.len(), wanted.len());
    for ((body, is_refused), fault) in wanted.into_iter().zip(faults) {
        assert_eq!(fault.is_some(), is_refused, "{body}: {fault:?}");
    }
}
