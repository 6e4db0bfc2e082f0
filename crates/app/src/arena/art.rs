//! The arena's characters and floor, drawn from paths. Characters are seen from above, facing right, on 64×64.

use hitstop_core::{
    Cap, Color, Figure, Fill, Group, Join, NodeId, Path, Result, Scene, Shape, Stroke, Vec2, anchor, glam::UVec2,
};

use super::{BOUNDS, Breed};

const INK: Color = Color::hex(0x05060A);

/// A character, and its outline in white, to tint it with.
#[derive(Clone)]
pub(super) struct Portrait {
    pub(super) body: Figure,
    pub(super) silhouette: Figure,
}

/// Each part is path data, with its colour at the back and at the front. Those marked are part of the silhouette.
fn portrait(parts: &[(&str, u32, u32, bool)]) -> Result<Portrait> {
    let (mut body, mut silhouette) = (Figure::new([64.0; 2]), Figure::new([64.0; 2]));
    let mut outline = String::new();
    for &(data, back, front, is_outline) in parts {
        let path = Path::from_svg(data)?;
        if is_outline {
            body = body.stroke(&path, Stroke::new(2.5).join(Join::Bevel), INK)?;
            outline += data;
        }
        body = body.fill(&path, Fill::horizontal(Color::hex(back), Color::hex(front)))?;
    }
    silhouette = silhouette.fill(&Path::from_svg(&outline)?, Color::WHITE)?;
    Ok(Portrait { body, silhouette })
}

pub(super) fn player() -> Result<Portrait> {
    portrait(&[
        ("M30 13 16 12 1 20 9 26 0 32 9 38 1 44 16 52 30 51Z", 0x0E4A5C, 0x2FD0D0, true),
        ("M24 8 22 32 24 56 37 57 44 48 42 32 44 16 37 7Z", 0x6E7A94, 0xDCE6F5, true),
        ("M27 25 27 39 34 42 44 39 49 32 44 25 34 22Z", 0x9AA6BE, 0xFFFFFF, true),
        ("M42 27 46 32 42 37 40 32Z", 0x1FE0FF, 0x1FE0FF, false),
        ("M20 32 30 30 38 32 30 34Z", 0xE0A020, 0xFFD700, false),
    ])
}

pub(super) fn foe(breed: Breed) -> Result<Portrait> {
    match breed {
        Breed::Dummy => portrait(&[
            ("M28 4V60H36V4Z", 0x6B4A2A, 0x8A6238, true),
            ("M22 16 14 26V38L22 48H42L50 38V26L42 16Z", 0xA8843C, 0xE6C878, true),
            ("M27 22 21 28V36L27 42H37L43 36V28L37 22Z", 0xB83A2A, 0xD9482F, false),
            ("M29 27 26 30V34L29 37H35L38 34V30L35 27Z", 0xF2E2B8, 0xF2E2B8, false),
        ]),
        Breed::Minion => portrait(&[
            (
                "M20 22 8 6 24 16 30 3 34 17 48 6 42 24 42 40 48 58 34 47 30 61 24 48 8 58 20 42Z",
                0x3A1420,
                0x6A2030,
                true,
            ),
            ("M6 32 14 45 32 48 46 40 62 41 52 32 62 23 46 24 32 16 14 19Z", 0x7A1E2C, 0xE0483C, true),
            ("M10 32 24 30 38 32 24 34Z", 0x300A10, 0x300A10, false),
            ("M41 26 49 28 43 30Z M41 38 49 36 43 34Z", 0xFFE060, 0xFFE060, false),
        ]),
        Breed::Elite => portrait(&[
            ("M4 52V56H50L50 59 64 54 50 49V52Z", 0x5A4A3A, 0xE8E8F0, true),
            ("M18 10 8 22 8 42 18 54 34 53 40 42V22L34 11Z", 0x2A1E5A, 0x8A68E8, true),
            ("M44 5 42 8 47 25 42 44 44 47 52 40 57 26 52 11Z", 0x9A7A20, 0xFFD860, true),
            ("M19 25V39L28 42 38 32 28 22Z", 0x6A6A88, 0xD8D8F0, true),
            ("M31 28 35 32 31 36Z", 0xFF40C0, 0xFF40C0, false),
        ]),
        Breed::Boss => portrait(&[
            ("M18 6 2 12 9 22 0 32 9 42 2 52 18 58 34 50V14Z", 0x300808, 0xA82410, true),
            ("M20 3 17 14 20 32 17 50 20 61 36 60 50 56 42 48 40 32 42 16 50 8 36 4Z", 0x1C1C24, 0x6A6470, true),
            ("M24 8 34 10 28 15 36 19 25 17Z M24 56 34 54 28 49 36 45 25 47Z", 0xFF5010, 0xFFC030, false),
            ("M25 25V39L36 42 48 47 62 41 48 41 50 32 48 23 62 23 48 17 36 22Z", 0x403840, 0xF0E0C0, true),
            ("M40 26 47 29 41 31Z M40 38 47 35 41 33Z", 0xFF3010, 0xFF8020, false),
        ]),
    }
}

/// The player's blade, with its grip on the left, on 64×10.
pub(super) fn blade() -> Result<Figure> {
    let edge = Path::from_svg("M12 2H56L64 5 56 8H12Z")?;
    let hilt = Path::from_svg("M1 5H11M11 1V9")?;
    Figure::new([64.0, 10.0]).fill(&edge, Fill::vertical(Color::WHITE, Color::hex(0x50D8F0)))?.stroke(
        &hilt,
        Stroke::new(2.5).cap(Cap::Square),
        Color::hex(0xE0A020),
    )
}

/// The floor is the clear colour, with a few flat shapes on it: filling the screen is slow without a GPU.
pub(super) fn lay_floor(scene: &mut Scene, floor: NodeId) -> Result<()> {
    let (tiles, tile, mut dice) = (UVec2::new(32, 16), 60.0, fastrand::Rng::with_seed(3));
    let size = tiles.as_vec2() * tile;
    let stone =
        scene.add(floor, Group)?.position(BOUNDS.at(anchor::CENTER)).pivot(anchor::CENTER).size(size).snap(true).id();
    for _ in 0..110 {
        let corner = UVec2::new(dice.u32(..tiles.x), dice.u32(..tiles.y)).as_vec2() * tile;
        scene
            .add(stone, Shape::new(Color::hex([0x1B202E, 0x141823][dice.usize(..2)])))?
            .position(corner)
            .size([tile; 2]);
    }
    for (count, axis, across) in [(tiles.x, Vec2::X, Vec2::Y), (tiles.y, Vec2::Y, Vec2::X)] {
        for index in 0..=count {
            scene
                .add(stone, Shape::new(Color::hex(0x0F121B)))?
                .position(axis * tile * index as f32 - 1.0)
                .size(size * across + 2.0);
        }
    }
    let corner = |index: u32, sides: u32, radius: f32| {
        Vec2::splat(200.0) + Vec2::from_angle(std::f32::consts::TAU * index as f32 / sides as f32) * radius
    };
    let mut seal = Figure::new([400.0; 2]);
    for (sides, step, radius) in [(48, 1, 196.0), (48, 1, 180.0), (8, 3, 180.0), (32, 1, 54.0)] {
        seal = seal.stroke(
            &Path::polygon((0..sides).map(|index| corner(index * step, sides, radius)))?,
            Stroke::new(2.0),
            Color::hex(0x283048),
        )?;
    }
    scene.add(stone, seal)?.align(anchor::CENTER).z(2);
    Ok(())
}
