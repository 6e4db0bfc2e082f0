//! The themes that ship with hitstop. `Theme::shipped` in hitstop-widgets loads them.

/// A night-city arcade brawler, as TOML.
pub static NEON: &str = include_str!("../themes/neon.toml");
/// A cosy adventure, as TOML.
pub static STORYBOOK: &str = include_str!("../themes/storybook.toml");

/// The name of each.
pub static NAMES: &[&str] = &["fighter", "pixel", "neon", "storybook"];

macro_rules! files {
    ($($path:literal,)*) => { &[$(($path, include_bytes!(concat!("../themes/", $path))),)*] };
}

static FILES: &[(&str, &[u8])] = files![
    "fighter/art/brawler.svg",
    "fighter/art/card.svg",
    "fighter/art/charge.wgsl",
    "fighter/art/frame.svg",
    "fighter/art/oni.svg",
    "fighter/art/plate.svg",
    "fighter/art/shade.svg",
    "fighter/art/slash.svg",
    "fighter/art/spark.svg",
    "fighter/theme.toml",
    "pixel/bold.ttf",
    "pixel/small.ttf",
    "pixel/sprites.png",
    "pixel/theme.toml",
    "neon.toml",
    "storybook.toml",
];

/// One of their files, by a path such as `pixel/theme.toml`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(known, _)| *known == path).map(|(_, bytes)| *bytes)
}
