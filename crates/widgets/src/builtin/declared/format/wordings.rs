//! Reads text that has values in it.

use super::{
    Reader,
    tree::{Checked, Data, Entry},
};
use crate::{
    builtin::declared::{
        plan::{Blank, Facet, NumberStyle, Wording},
        values::Type,
    },
    files::{brief, suggestion},
    theme::doubts::doubt_template,
    wording::{LONGEST_TEMPLATE, Plurals, Token, names_in, tokens},
};

const NUMBER_STYLES: [(&str, NumberStyle); 6] = [
    ("up", NumberStyle::Up),
    ("percent", NumberStyle::Percent),
    ("short", NumberStyle::Short),
    ("clock", NumberStyle::Clock),
    ("clock.0", NumberStyle::Stopwatch(1)),
    ("clock.00", NumberStyle::Stopwatch(2)),
];

impl Reader<'_> {
    /// A template, or a table of a `word` that can be translated and its `default`.
    pub(super) fn wording(&mut self, entry: &Entry) -> Checked<Wording> {
        let (word, written) = match &entry.data {
            Data::Table(_) => {
                entry.allow(["word", "default"].into_iter())?;
                (Some(entry.require("word")?.text()?.to_ascii_lowercase()), entry.require("default")?)
            }
            _ => (None, entry),
        };
        let template = match &written.data {
            Data::Number(number) => number.to_string(),
            _ => self.with_colors(written.text()?),
        };
        if template.len() > LONGEST_TEMPLATE {
            return Err(written.fault(format!("a text may be at most {LONGEST_TEMPLATE} bytes long")));
        }
        let plurals = Plurals::parse(&template).map_err(|why| written.fault(why))?;
        let blanks = names_in(&plurals).into_iter().map(|name| self.blank(name).map_err(|why| written.fault(why)));
        let blanks = blanks.collect::<Checked<_>>()?;
        self.doubt_wording(written, &template);
        if let Some(word) = &word {
            self.plan.texts.insert(word.clone(), template.clone());
        }
        Ok(Wording { template, word, blanks })
    }

    /// With named colours written out.
    fn with_colors(&self, template: &str) -> String {
        let mut whole = template.to_owned();
        for token in tokens(template) {
            if let Token::Value(inside) = token
                && let Some(name) = inside.strip_prefix("color:")
                && let Some(color) = self.plan.colors.get(&name.trim().to_ascii_lowercase())
            {
                let hex = u32::from_be_bytes(color.channels());
                whole = whole.replace(&format!("{{{inside}}}"), &format!("{{color:#{hex:08X}}}"));
            }
        }
        whole
    }

    fn blank(&mut self, written: String) -> Result<Blank, String> {
        let (name, style) = written.split_once(':').unwrap_or((&written, ""));
        if name == "color" && !style.is_empty() && self.names.values.index_of(name).is_none() {
            let nearest = suggestion(style, self.plan.colors.keys().map(String::as_str));
            return Err(format!("`{}` is not a colour{nearest}", brief(style)));
        }
        let style = style.trim();
        let kinds: &[Type] = match style {
            "" => &[Type::Number, Type::Timer, Type::Text, Type::Key],
            _ => &[Type::Number, Type::Timer],
        };
        let source = self.names.typed(name, kinds)?;
        let is_signed = style.starts_with('+');
        let style = style.strip_prefix('+').unwrap_or(style);
        let (whole, fraction) = style.split_once('.').unwrap_or((style, ""));
        let zeros = |run: &str, most| {
            u8::try_from(run.len()).ok().filter(|&count| count <= most && run.bytes().all(|byte| byte == b'0'))
        };
        let style = match (style, zeros(whole, 12), zeros(fraction, 2)) {
            ("", ..) if source.kind == Type::Timer => NumberStyle::Up,
            ("", ..) if source.facet == Facet::Distance => NumberStyle::Fixed { digits: 1, decimals: 0 },
            ("", ..) => NumberStyle::Natural,
            (_, Some(digits), Some(decimals)) => NumberStyle::Fixed { digits, decimals },
            _ => NUMBER_STYLES.into_iter().find(|(known, _)| *known == style).map(|(_, style)| style).ok_or_else(
                || {
                    format!(
                        "`:{}` is no format: use :0, :0.0, :0.00, :000, :up, :percent, :short, :clock or :clock.00",
                        brief(style)
                    )
                },
            )?,
        };
        Ok(Blank { written, source, style, is_signed })
    }

    fn doubt_wording(&mut self, entry: &Entry, template: &str) {
        if let Some(why) = doubt_template(template, "") {
            self.doubt(entry, &why);
        }
        for token in tokens(template) {
            if let Token::Icon(name) = token
                && !self.stock.has_icon(&name.to_ascii_lowercase())
            {
                let why = "so unless the game has art of that name it shows the default";
                self.doubt(entry, &format!("there is no icon `{}`, {why}", brief(name)));
            }
        }
    }
}
