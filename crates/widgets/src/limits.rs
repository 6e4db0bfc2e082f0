//! How much the widgets hold. The scene under them has [limits](hitstop_core::limits) of its own.

use std::time::Duration;

/// One player's bars, two of which are kept for health and energy. One more is an error.
pub const BARS: usize = 16;
/// Enemies that are followed. Any more are not shown.
pub const ENEMIES: usize = 50_000;
/// Bosses. Any more are not shown.
pub const BOSSES: usize = 8;
/// Cards in the strip. Any more are not shown.
pub const CARDS: usize = 256;
/// Damage numbers afloat. One more takes the place of the oldest.
pub const NUMBERS: usize = 50_000;
/// Particles of each blend. One more takes the place of the oldest.
pub const PARTICLES: usize = 100_000;
/// Statuses in one row. One more takes the place of the least important.
pub const STATUSES: usize = 32;
/// Telegraphs. One more takes the place of the one that ends first.
pub const TELEGRAPHS: usize = 1024;
/// Elements in a HUD. One more is an error.
pub const ELEMENTS: usize = 16_384;
/// Events that elements send, one in answer to another, before the game has control again. More are dropped, with an error.
pub const CHAINED_EVENTS: usize = 65_536;
/// How long the id of a hit is remembered, on the game clock.
pub const HIT_ID_MEMORY: Duration = Duration::from_secs(10);
/// Ids of hits that are remembered. One more takes the place of the oldest.
pub const HIT_IDS: usize = 65_536;
/// Unread actions. Past this the oldest are dropped, sounds first.
pub const ACTIONS: usize = 256;
/// Bytes in a fight script. More is an error.
pub const SCRIPT_BYTES: usize = 64 << 20;
/// The latest time that an event of a script can have. A later one is an error.
pub const SCRIPT_TIME: Duration = Duration::from_secs(24 * 3600);
/// Labels that a game has set for its bars and statuses. More are ignored.
pub const LABELS: usize = 1024;
/// Bytes in one of a theme's PNG files. More is an error.
pub const PNG_BYTES: usize = 32 << 20;
/// Bytes in one of a theme's SVG or WGSL files.
pub const SVG_BYTES: usize = 2 << 20;
/// Elements in an SVG. One that is used again counts again.
pub const SVG_ELEMENTS: usize = 20_000;
/// Pixels in all of a theme's files together.
pub const THEME_PIXELS: usize = 100_000_000;
/// WGSL files in a theme.
pub const THEME_MATERIALS: usize = 16;
/// Themes that one is made from, each extending the next, with itself.
pub const THEME_DEPTH: usize = 8;
/// Pips in a gauge. Past this, each is worth more.
pub const PIPS: usize = 200;
/// A theme's `[values]`. A seat can also have so many that the theme lacks. One more is an error.
pub const VALUES: usize = 1024;
/// Items in one list. A longer list is an error, and one more item takes the place of the oldest.
pub const LIST_ITEMS: usize = 1024;
/// Fields that a theme gives a list's items. One more is an error.
pub const LIST_FIELDS: usize = 32;
/// A theme's `[elements]`, with their children and with templates filled in. One more is an error.
pub const DECLARED_ELEMENTS: usize = 4096;
/// Such elements inside each other, or templates that use each other.
pub const DECLARED_DEPTH: usize = 16;
/// States of one of them.
pub const DECLARED_STATES: usize = 16;
/// Those elements as they are shown: once for each seat and each item. Past this, items are left out, with an error.
pub const SHOWN_ELEMENTS: usize = 32_768;
