/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused. The scene is left as it was, and keeps drawing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What a handle named has been removed, or belongs to another scene or pool.
    #[error("the handle is stale: what it named has been removed, or is in another scene")]
    Stale,
    /// The node is not of the kind that the request needs.
    #[error("the node is not {wanted}")]
    #[non_exhaustive]
    WrongKind {
        /// What it would have to be.
        wanted: &'static str,
    },
    /// The new parent is the node itself, or lies under it.
    #[error("a node cannot be moved under itself")]
    Cycle,
    /// One of the [`limits`](crate::limits) would be passed.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    Limit {
        /// What was being counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The text is not a colour.
    #[error("`{text}` is not a colour: write #RGB, #RRGGBB, #RRGGBBAA or 0xRRGGBB")]
    #[non_exhaustive]
    Color {
        /// The start of the text.
        text: String,
    },
    /// A font could not be read.
    #[error("cannot load the font: {message}")]
    #[non_exhaustive]
    Font {
        /// The cause.
        message: String,
    },
    /// Text was asked for before any font was loaded.
    #[error("there is no font: enable the `bundled-fonts` feature or call `Scene::add_font`")]
    NoFont,
    /// An image could not be read or written.
    #[error("bad image: {message}")]
    #[non_exhaustive]
    Image {
        /// The cause.
        message: String,
    },
    /// A path could not be read or tessellated.
    #[error("bad path: {message}")]
    #[non_exhaustive]
    Path {
        /// The cause.
        message: String,
    },
    /// A material's WGSL is faulty.
    #[error("material, line {line}: {message}")]
    #[non_exhaustive]
    Material {
        /// The line of the game's own source, from 1.
        line: u32,
        /// What is wrong there.
        message: String,
    },
    /// A glyph or image found no room. The rest of the frame is drawn, and it is tried again when room is freed.
    #[error("the atlas is full: too many different glyphs and images are shown at once")]
    AtlasFull,
    /// No device could be had, or it failed.
    #[error("graphics device: {message}")]
    #[non_exhaustive]
    Gpu {
        /// The cause.
        message: String,
    },
    /// A widget has a fault of its own, such as a bad key in its part of a theme.
    #[error("{message}")]
    #[non_exhaustive]
    Widget {
        /// The cause.
        message: String,
    },
}

impl Error {
    /// The error for passing a limit, for widgets that have limits of their own.
    pub fn limit(what: &'static str, limit: usize) -> Self {
        Self::Limit { what, limit }
    }

    /// The error for a device or a surface that failed, for code that opens its own.
    pub fn gpu(cause: impl ToString) -> Self {
        Self::Gpu { message: cause.to_string() }
    }

    /// The error for a fault that is a widget's own.
    pub fn widget(cause: impl ToString) -> Self {
        Self::Widget { message: cause.to_string() }
    }

    pub(crate) fn font(cause: impl ToString) -> Self {
        Self::Font { message: cause.to_string() }
    }

    pub(crate) fn image(cause: impl ToString) -> Self {
        Self::Image { message: cause.to_string() }
    }

    pub(crate) fn path(cause: impl ToString) -> Self {
        Self::Path { message: cause.to_string() }
    }
}

/// Refuses a count above its limit.
pub(crate) fn within(count: usize, limit: usize, what: &'static str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::Limit { what, limit }) }
}
