//! The showcase's own words. They are `[game.showcase]` in a string table.

use hitstop_widgets::{FileError, Strings};

pub(crate) const ENGLISH: &str = include_str!("../words/en.toml");
/// For the sample tables' languages.
const TRANSLATIONS: [(&str, &str); 4] = [
    ("ar", include_str!("../words/ar.toml")),
    ("ja", include_str!("../words/ja.toml")),
    ("ru", include_str!("../words/ru.toml")),
    ("th", include_str!("../words/th.toml")),
];

/// What the table itself says under `[game.showcase]` comes first.
pub(crate) fn add_to(strings: &Strings) -> Result<Strings, FileError> {
    let tag = strings.language();
    let translation = TRANSLATIONS.iter().find(|(language, _)| tag.split('-').next() == Some(language));
    strings.with_section("showcase", translation.map_or(ENGLISH, |(_, words)| words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_translation_has_every_word_with_its_placeholders() {
        let outline = |words: &'static str| -> Vec<(&str, Vec<&str>)> {
            let lines = words.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "));
            let placeholders =
                |text: &'static str| text.split('{').skip(1).filter_map(|rest| rest.split('}').next()).collect();
            lines.map(|(key, text)| (key, placeholders(text))).collect()
        };
        for (language, words) in TRANSLATIONS {
            assert_eq!(outline(words), outline(ENGLISH), "{language}");
            let strings = add_to(&Strings::default().with(&format!("language.tag = '{language}'")).unwrap()).unwrap();
            assert!(!strings.text("showcase.next_wave", &[]).is_ascii());
        }
    }
}
