//! The themes that ship with hitstop. `Theme::shipped` in hitstop-widgets loads them.

/// A night-city arcade brawler, as TOML.
pub static NEON: &str = include_str!("../themes/neon.toml");
/// A cosy adventure, as TOML.
pub static STORYBOOK: &str = include_str!("../themes/storybook.toml");

/// The name of each.
pub static NAMES: &[&str] = &["ember", "dungeon", "shooter", "fighter", "pixel", "neon", "storybook"];

macro_rules! files {
    ($($path:literal,)*) => { &[$(($path, include_bytes!(concat!("../themes/", $path))),)*] };
}

static FILES: &[(&str, &[u8])] = files![
    "dungeon/Cinzel_700Bold.ttf",
    "dungeon/art/beam.svg",
    "dungeon/art/boss.svg",
    "dungeon/art/console.svg",
    "dungeon/art/cradle.svg",
    "dungeon/art/faces.svg",
    "dungeon/art/liquid.svg",
    "dungeon/art/plate.svg",
    "dungeon/art/rim.svg",
    "dungeon/art/skills.svg",
    "dungeon/preview.jsonl",
    "dungeon/theme.toml",
    "ember/art/card.svg",
    "ember/art/frame.svg",
    "ember/art/groove.svg",
    "ember/art/knight.svg",
    "ember/art/knob.svg",
    "ember/art/plate.svg",
    "ember/art/ring.svg",
    "ember/art/smear.svg",
    "ember/art/spark.svg",
    "ember/art/squire.svg",
    "ember/art/tile.svg",
    "ember/art/tyrant.svg",
    "ember/art/ward.svg",
    "ember/theme.toml",
    "fighter/art/brawler.svg",
    "fighter/art/card.svg",
    "fighter/art/charge.wgsl",
    "fighter/art/frame.svg",
    "fighter/art/oni.svg",
    "fighter/art/plate.svg",
    "fighter/art/shade.svg",
    "fighter/art/slash.svg",
    "fighter/art/spark.svg",
    "fighter/preview.jsonl",
    "fighter/theme.toml",
    "pixel/bold.ttf",
    "pixel/small.ttf",
    "pixel/sprites.png",
    "pixel/theme.toml",
    "shooter/art/arms.svg",
    "shooter/art/operator.svg",
    "shooter/art/radar.svg",
    "shooter/art/round.svg",
    "shooter/preview.jsonl",
    "shooter/theme.toml",
    "neon.toml",
    "storybook.toml",
];

/// One of their files, by a path such as `pixel/theme.toml`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(known, _)| *known == path).map(|(_, bytes)| *bytes)
}
