use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A name from the theme, or a game's text. It reads as a `str`.
///
/// One from a `&'static str`, an `Arc<str>` or another `Name` costs no allocation, so keep a `Name` for what is sent
/// every frame.
///
/// ```
/// use hitstop_widgets::{Enemy, Name};
/// let name = Name::from(format!("Warden {}", 3));
/// let enemy = Enemy::new(3, [0.0, 0.0], 10.0, 10.0).name(&name);
/// assert_eq!(name, "Warden 3");
/// ```
#[derive(Clone)]
pub struct Name(Stored);

#[derive(Clone)]
enum Stored {
    Static(&'static str),
    Shared(Arc<str>),
}

impl Name {
    /// A copy of any text.
    pub fn new(text: &str) -> Self {
        Self(Stored::Shared(text.into()))
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Stored::Static(text) => text,
            Stored::Shared(text) => text,
        }
    }
}

macro_rules! name_from {
    ($($text:ident: $kind:ty => $stored:expr),*) => {$(
        impl From<$kind> for Name {
            #[inline]
            fn from($text: $kind) -> Self {
                Self($stored)
            }
        }
    )*};
}

name_from! {
    text: &'static str => Stored::Static(text),
    text: Arc<str> => Stored::Shared(text),
    text: String => Stored::Shared(text.into()),
    text: &String => Stored::Shared(text.as_str().into()),
    text: Cow<'_, str> => Stored::Shared(text.into()),
    name: &Name => name.0.clone()
}

impl Default for Name {
    fn default() -> Self {
        "".into()
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), out)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), out)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(Self::from)
    }
}
