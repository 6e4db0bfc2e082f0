//! Fonts, sample themes and a sample fight for hitstop, compiled in so that a program needs no files beside it.

/// Orbitron, Oswald and Rajdhani, unmodified, under the SIL Open Font License 1.1 (see `fonts/OFL-*.txt`).
#[cfg(feature = "fonts")]
pub mod fonts {
    /// Orbitron, weight 700.
    pub static ORBITRON_BOLD: &[u8] = include_bytes!("../fonts/Orbitron_700Bold.ttf");
    /// Orbitron, weight 900.
    pub static ORBITRON_BLACK: &[u8] = include_bytes!("../fonts/Orbitron_900Black.ttf");
    /// Oswald, weight 400.
    pub static OSWALD_REGULAR: &[u8] = include_bytes!("../fonts/Oswald_400Regular.ttf");
    /// Oswald, weight 600.
    pub static OSWALD_SEMI_BOLD: &[u8] = include_bytes!("../fonts/Oswald_600SemiBold.ttf");
    /// Oswald, weight 700.
    pub static OSWALD_BOLD: &[u8] = include_bytes!("../fonts/Oswald_700Bold.ttf");
    /// Rajdhani, weight 600.
    pub static RAJDHANI_SEMI_BOLD: &[u8] = include_bytes!("../fonts/Rajdhani_600SemiBold.ttf");

    /// Every bundled font.
    pub static ALL: &[&[u8]] =
        &[RAJDHANI_SEMI_BOLD, ORBITRON_BOLD, ORBITRON_BLACK, OSWALD_REGULAR, OSWALD_SEMI_BOLD, OSWALD_BOLD];
}

/// A fight script of about five seconds that uses most of the HUD.
pub static DEMO_FIGHT: &str = include_str!("../fights/demo.jsonl");

pub mod kit;
pub mod themes;

/// Sample string tables, as TOML.
pub mod strings {
    /// Russian.
    pub static RUSSIAN: &str = include_str!("../strings/ru.toml");
}
