//! Content that several tests use.

use hitstop_core::*;

pub(crate) const RED: Color = Color::hex(0xFF0000);
pub(crate) const GREEN: Color = Color::hex(0x00FF00);
pub(crate) const BLUE: Color = Color::hex(0x0000FF);
pub(crate) const PASS_THROUGH: &str = "fn material(in: MaterialIn) -> vec4f { return in.color; }";
pub(crate) const STRIPES: &str = "fn material(in: MaterialIn) -> vec4f { return vec4f(in.color.rgb * (0.6 + 0.4 * sin(in.uv.x * 20.0 + in.a.x)), in.color.a); }";

pub(crate) fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Color) -> Image {
    let pixel = &pixel;
    let bytes: Vec<u8> = (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y).channels())).collect();
    Image::from_rgba(width, height, &bytes).unwrap()
}

pub(crate) fn square(color: Color) -> Figure {
    Figure::new([10.0, 10.0]).fill(&Path::from_svg("M0 0H10V10H0Z").unwrap(), color).unwrap()
}

pub(crate) fn star() -> Path {
    Path::from_svg("M50 4 78 92 4 38H96L22 92Z").unwrap()
}

pub(crate) fn put(scene: &mut Scene, content: impl Into<Content>, [x, y, width, height]: [f32; 4]) -> NodeId {
    scene.add(scene.root(), content).unwrap().position([x, y]).size([width, height]).id()
}

pub(crate) fn write(scene: &mut Scene, string: &str, style: &TextStyle, at: [f32; 2]) -> NodeId {
    scene.add(scene.root(), Text::new(string, style)).unwrap().position(at).id()
}

/// A box, a path, an image, a material and both kinds of text, each of which covers pixel (20, 40) in one colour.
pub(crate) fn cover(scene: &mut Scene, kind: usize, color: Color) -> NodeId {
    let whole = [0.0, 0.0, 64.0, 80.0];
    let content: Content = match kind {
        0 => Shape::new(color).into(),
        1 => square(color).into(),
        2 => Picture::new(&image(2, 2, |_, _| color)).into(),
        3 => Shape::new(color).material(scene.add_material(PASS_THROUGH).unwrap()).into(),
        _ => {
            let style = if kind == 4 { TextStyle::reading("Oswald", 80.0) } else { TextStyle::display("Oswald", 80.0) };
            return write(scene, "I", &style.weight(700).color(color), [8.0, -10.0]);
        }
    };
    put(scene, content, whole)
}

pub(crate) fn count_of(renderer: &Renderer, shader: &str) -> usize {
    renderer.draws().filter(|run| run.shader == shader).count()
}
