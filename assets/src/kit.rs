//! The kit: ready-made parts of a HUD, written as a theme's elements. A theme names those that it wants in `include`.

/// The colours and icons that all the pieces share, as TOML.
pub static COMMON: &str = include_str!("../kit/common.toml");

macro_rules! pieces {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../kit/", $name, ".toml"))),)*] };
}

static PIECES: &[(&str, &str)] = pieces![
    "action_bar",
    "cast_bar",
    "experience",
    "party",
    "crosshair",
    "lock_on",
    "ammo",
    "objectives",
    "loot",
    "feed",
    "toasts",
    "subtitles",
    "prompts",
];

/// The name of each piece.
pub fn names() -> impl Iterator<Item = &'static str> {
    PIECES.iter().map(|(name, _)| *name)
}

/// One piece, as commented TOML.
pub fn piece(name: &str) -> Option<&'static str> {
    PIECES.iter().find(|(known, _)| *known == name).map(|(_, toml)| *toml)
}
