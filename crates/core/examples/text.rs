//! Draws `text.png`: several scripts in both kinds of text, with icons. It needs the system's Noto fonts.

use hitstop_core::*;

const FAMILIES: &str =
    "Noto Sans, Noto Sans Arabic, Noto Sans Hebrew, Noto Sans Thai, Noto Sans Devanagari, Noto Sans CJK JP";
/// The words before and after an icon.
const LINES: [[&str; 2]; 6] = [
    ["Spend 30 ", " (once a turn) 🔥"],
    ["أنفق 30 ", " (مرة في كل دور)"],
    ["שלם 30 ", " (פעם בכל תור)"],
    ["ใช้ 30 ", " (หนึ่งครั้งต่อเทิร์น)"],
    ["30 ", " खर्च करें (हर बारी एक बार)"],
    ["30", "を消費する（ターンに一度）"],
];

fn main() -> Result<()> {
    let mut scene = Scene::new();
    scene.add_system_fonts();
    let drop = Path::from_svg("M12 2C15 7 19 11 19 15A7 7 0 0 1 5 15C5 11 9 7 12 2Z")?;
    let mana = Figure::new([24.0; 2]).fill(&drop, Color::hex(0x40B0FF))?;
    let reading = TextStyle::reading(FAMILIES, 18.0);
    let display = TextStyle::display(FAMILIES, 28.0).weight(700).color(Color::hex(0xFFD700)).outline(2.0, Color::BLACK);
    for (row, [before, after]) in LINES.into_iter().enumerate() {
        for (style, left, width) in [(&reading, 20.0, 280.0), (&display, 340.0, 440.0)] {
            let line = Text::new(before, style).icon(mana.clone(), Span::new()).span(after, Span::new());
            scene.add(scene.root(), line)?.size([width, 48.0]).position([left, 12.0 + row as f32 * 48.0]);
        }
    }
    Offscreen::new(&Gpu::headless()?, 800, 312)?.draw(&mut scene, Color::hex(0x2A3144))?.save_png("text.png")
}
