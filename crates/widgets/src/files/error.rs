use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::line_at;

/// Of a longer line, only so much round the fault is kept.
const QUOTED_BYTES: usize = 400;

/// What is wrong with a theme, string table or fight script, or as a warning what may be, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    file: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    excerpt: Option<Box<Excerpt>>,
}

/// The line that is at fault, and the part of it to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    marked: Range<usize>,
}

impl FileError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { file: None, line: None, message: message.into(), excerpt: None }
    }

    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(crate) fn in_file(self, file: Option<PathBuf>) -> Self {
        Self { file, ..self }
    }

    /// With more to its message.
    pub(crate) fn and(self, more: &str) -> Self {
        Self { message: self.message + more, ..self }
    }

    /// About some bytes of a text, which it quotes.
    pub(crate) fn over(text: &str, bytes: Range<usize>, message: impl Into<String>) -> Self {
        let from = text.floor_char_boundary(bytes.start);
        let start = text[..from].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        Self::at(line_at(text, from), message).quoting(line, from - start..bytes.end.saturating_sub(start))
    }

    /// With its line, of which `marked` is at fault.
    pub(crate) fn quoting(self, line: &str, marked: Range<usize>) -> Self {
        let from = line.floor_char_boundary(marked.start);
        let start = line.floor_char_boundary(from.saturating_sub(QUOTED_BYTES / 2));
        let end = line.floor_char_boundary(start + QUOTED_BYTES);
        let to = line.floor_char_boundary(marked.end).clamp(from, end);
        let excerpt = Excerpt { text: line[start..end].into(), marked: from - start..to - start };
        Self { excerpt: Some(Box::new(excerpt)), ..self }
    }

    /// The line that is at fault with the place underlined, as lines to print under the message.
    ///
    /// ```
    /// let fault = hitstop_widgets::Theme::default().with("[combo]\ntimeout = 2000").unwrap_err();
    /// assert_eq!(fault.excerpt().unwrap(), "  |\n2 | timeout = 2000\n  | ^^^^^^^");
    /// ```
    pub fn excerpt(&self) -> Option<String> {
        let Excerpt { text, marked } = self.excerpt.as_deref()?;
        let snippet =
            Snippet::source(text).line_start(self.line?).annotation(AnnotationKind::Primary.span(marked.clone()));
        Some(Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]))
    }

    /// The file, if the text came from one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line, from 1, if one line is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl From<FileError> for hitstop_core::Error {
    fn from(fault: FileError) -> Self {
        Self::widget(fault)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(out, "{}: ", file.display())?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message)
    }
}
