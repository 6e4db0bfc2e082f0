//! The peers, each given its best case: all text is shaped beforehand.

mod egui;
mod glyphon;
mod vello;

use hitstop_core::{Rect, Vec2};

pub use self::{egui::Egui, glyphon::Glyphon, vello::Vello};

const FONT: &[u8] = hitstop_assets::fonts::OSWALD_BOLD;
const FONT_SIZE: f32 = 32.0;
/// An outline is four offset copies in black. The last copy is the fill.
const COPIES: [(Vec2, u8); 5] = [
    (Vec2::new(-1.0, -1.0), 0),
    (Vec2::new(1.0, -1.0), 0),
    (Vec2::new(-1.0, 1.0), 0),
    (Vec2::new(1.0, 1.0), 0),
    (Vec2::ZERO, 255),
];
const PARTICLE: [u8; 3] = [0xFF, 0x88, 0x00];

/// The three boxes of the bar over an enemy.
fn bar(at: Vec2, health: f32) -> [(Rect, [u8; 3]); 3] {
    let outer = Rect::new(at.round() - Vec2::new(24.0, 46.0), [48.0, 6.0]);
    [
        (outer, [0x33; 3]),
        (outer.grown(-1.0), [0x1A; 3]),
        (Rect::new(outer.min + 1.0, [46.0 * health, 4.0]), [0xCC, 0, 0]),
    ]
}

fn alpha(opacity: f32) -> u8 {
    (opacity * 255.0) as u8
}
