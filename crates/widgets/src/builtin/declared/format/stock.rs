//! What elements can use of the rest of the theme.

use toml::{Table, Value};

const TEXT: &str = r#"font = "body""#;
const GAUGE: &str = r##"
size = [200, 16]
border = 0
radius = 0
background = "#000000A0"
border_color = "#000000"
fill = "#FFFFFF"
trail = "#0000"
"##;

pub(super) struct Stock<'a> {
    /// In one palette, with its named colours written out.
    theme: &'a Table,
    /// Every key of a `style`, with its default.
    pub(super) text: Table,
    /// Every key of a `gauge`.
    pub(super) gauge: Table,
}

impl<'a> Stock<'a> {
    pub(super) fn new(theme: &'a Table) -> Self {
        let over = |section: &str, own: &str| {
            let mut table: Table = own.parse().expect("the defaults are TOML");
            table.extend(theme.get(section).and_then(Value::as_table).cloned().unwrap_or_default());
            table
        };
        Self { theme, text: over("text", TEXT), gauge: over("gauge", GAUGE) }
    }

    pub(super) fn entries_of(&self, set: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        let entries = self.theme.get(set).and_then(Value::as_table).into_iter().flatten();
        entries.filter(|(name, _)| *name != "default").map(|(name, value)| (name.as_str(), value))
    }

    pub(super) fn names_in(&self, set: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.entries_of(set).map(|(name, _)| name)
    }

    pub(super) fn has_image(&self, name: &str) -> bool {
        self.names_in("images").any(|known| known == name)
    }

    /// An image can stand for an icon.
    pub(super) fn has_icon(&self, name: &str) -> bool {
        self.has_image(name) || self.theme.get("icons").is_some_and(|icons| icons.get(name).is_some())
    }
}
