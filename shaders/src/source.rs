//! Joins the WGSL files into one shader, and remembers where each line came from.

use crate::{Features, MaterialSource};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use std::error::Error as _;
use std::fmt::Write;

macro_rules! wgsl {
    ($name:literal) => {
        (concat!("shaders/wgsl/", $name), include_str!(concat!("../wgsl/", $name)))
    };
}

pub(crate) const MATERIAL_FILE: (&str, &str) = wgsl!("material.wgsl");
const SCENE_FILES: [(&str, &str); 7] = [
    wgsl!("data.wgsl"),
    wgsl!("color.wgsl"),
    wgsl!("varyings.wgsl"),
    wgsl!("perspective.wgsl"),
    wgsl!("vertex.wgsl"),
    wgsl!("coverage.wgsl"),
    wgsl!("fragment.wgsl"),
];
const GENERATED: &str = "(generated)";
pub(crate) const GAME_FILE: &str = "material";

/// A fault in a shader, at the file and line where it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct ShaderError {
    /// The file, or `material` for a game's own function.
    pub file: &'static str,
    /// The line in it, from 1.
    pub line: u32,
    /// What is wrong.
    pub message: String,
}

/// A whole shader, with entry points named `vertex` and `fragment`.
#[derive(Clone, Debug, Default)]
pub struct Source {
    text: String,
    origins: Vec<(&'static str, u32)>,
}

impl Source {
    /// The scene shader with these features and materials, each beside its index. With `linear_target` it writes
    /// linear light.
    pub fn scene(features: Features, linear_target: bool, materials: &[(u32, &MaterialSource)]) -> Self {
        // Materials run inside a branch, and may take derivatives: a quad never straddles two of them.
        let mut head = String::from("diagnostic(off, derivative_uniformity);\n");
        let named = Features::NAMED.iter().map(|(name, feature)| (*name, features.contains(*feature)));
        let switches: Vec<_> =
            named.chain([("SEVERAL_KINDS", features.has_several_kinds()), ("LINEAR_TARGET", linear_target)]).collect();
        switches.iter().for_each(|(name, is_on)| _ = writeln!(head, "const HAS_{name} = {is_on};"));
        let _ = writeln!(head, "const IS_FLAT = {};", features == Features::SHAPE);

        let mut source = Self::default();
        source.append(GENERATED, &head);
        for (file, text) in SCENE_FILES {
            source.append_with_directives(file, text, &switches);
        }
        if !features.contains(Features::MATERIAL) {
            return source;
        }
        source.append(MATERIAL_FILE.0, MATERIAL_FILE.1);
        let mut dispatch = String::from("fn run_material(index: u32, in: MaterialIn) -> vec4f {\n");
        for (place, (index, material)) in materials.iter().enumerate() {
            if materials[..place].iter().all(|(_, earlier)| earlier.id() != material.id()) {
                source.append(GAME_FILE, material.text());
            }
            let _ = writeln!(dispatch, "if index == {index}u {{ return {}(in); }}", material.entry());
        }
        source.append(GENERATED, &(dispatch + "return in.color;\n}"));
        source
    }

    /// The shader of the screen pass.
    pub fn screen_pass() -> Self {
        let (file, text) = wgsl!("screen_pass.wgsl");
        let mut source = Self::default();
        source.append(file, text);
        source
    }

    /// The shader that draws an isolated group's picture, faded.
    pub fn composite() -> Self {
        Self::copy(false)
    }

    /// The shader that blurs a picture and halves its size.
    pub fn blur() -> Self {
        Self::copy(true)
    }

    fn copy(blurs: bool) -> Self {
        let mut source = Self::default();
        for (file, text) in [wgsl!("color.wgsl"), wgsl!("copy.wgsl")] {
            source.append_with_directives(file, text, &[("BLUR", blurs)]);
        }
        source
    }

    /// The WGSL.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parses and validates the shader with no optional capability.
    pub fn validate(&self) -> Result<(naga::Module, ModuleInfo), ShaderError> {
        let module = naga::front::wgsl::parse_str(&self.text)
            .map_err(|error| self.fault(error.labels().map(|(span, _)| span), error.message().to_owned()))?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
                let causes = std::iter::successors(error.as_inner().source(), |&cause| cause.source());
                let message = causes.fold(error.as_inner().to_string(), |all, cause| format!("{all}: {cause}"));
                let message = message.split(' ').filter(|word| !is_handle(word)).collect::<Vec<_>>().join(" ");
                // The last span is the narrowest.
                self.fault(error.spans().map(|(span, _)| *span).collect::<Vec<_>>().into_iter().rev(), message)
            })?;
        Ok((module, info))
    }

    /// The line, in its own file, on which a span starts.
    pub(crate) fn line_of(&self, span: naga::Span) -> u32 {
        self.fault([span], String::new()).line
    }

    /// Blames the first of the spans that is a real place, and not in what a material is given.
    fn fault(&self, spans: impl IntoIterator<Item = naga::Span>, message: String) -> ShaderError {
        let lines = spans.into_iter().filter(naga::Span::is_defined).map(|span| span.location(&self.text).line_number);
        let origins = lines.filter_map(|line| self.origins.get(line as usize - 1).or(self.origins.last()));
        let (file, line) = origins.min_by_key(|(file, _)| *file == MATERIAL_FILE.0).copied().unwrap_or((GENERATED, 1));
        ShaderError { file, line, message }
    }

    pub(crate) fn append(&mut self, file: &'static str, text: &str) {
        (1..).zip(text.lines()).for_each(|(number, line)| self.push(file, number, line));
    }

    /// `#if A B` keeps the lines up to its `#else` or `#end` when any of those switches is on. Shorter shaders compile
    /// sooner. `#each LINE` repeats a line for every `@location` member kept so far in the file, with its name for
    /// `MEMBER`.
    fn append_with_directives(&mut self, file: &'static str, text: &str, switches: &[(&str, bool)]) {
        let (mut conditions, mut members) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(names) = line.strip_prefix("#if ") {
                conditions.push(names.split(' ').any(|name| switches.contains(&(name, true))));
            } else if line == "#else" {
                if let Some(is_met) = conditions.last_mut() {
                    *is_met = !*is_met;
                }
            } else if line == "#end" {
                conditions.pop();
            } else if let Some(pattern) = line.strip_prefix("#each ") {
                members.iter().for_each(|member: &&str| self.push(file, number, &pattern.replace("MEMBER", member)));
            } else if !conditions.contains(&false) && !line.trim_start().starts_with("//") {
                if line.trim_start().starts_with("@location") {
                    members.extend(line.split(':').next().and_then(|before| before.rsplit(' ').next()));
                }
                self.push(file, number, line.trim_start());
            }
        }
    }

    fn push(&mut self, file: &'static str, number: u32, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
        self.origins.push((file, number));
    }
}

/// naga names things by their index in its module, as `[3]` or `Some([3])`, which means nothing to a reader.
fn is_handle(word: &str) -> bool {
    let index = word
        .trim_start_matches("Some(")
        .trim_end_matches(')')
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    index.is_some_and(|index| index.parse::<u32>().is_ok())
}
