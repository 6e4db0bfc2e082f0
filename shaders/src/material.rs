use crate::source::{GAME_FILE, MATERIAL_FILE};
use crate::{Features, ShaderError, Source};

/// naga parses by recursion, so the depth of an expression must be bounded before it sees one.
const MAX_OPERATORS_IN_A_STATEMENT: usize = 200;
const SIGNATURE: &str = "fn material(in: MaterialIn) -> vec4f";

/// A game's material, checked to compile inside the general shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialSource {
    text: String,
    /// What it declares. These get a prefix, so that two materials can each have a `noise`.
    names: Vec<String>,
    reads_time: bool,
}

impl MaterialSource {
    /// Checks WGSL that defines `fn material(in: MaterialIn) -> vec4f`.
    pub fn new(text: &str) -> Result<Self, ShaderError> {
        let text = text.trim_start_matches('\u{feff}');
        let fault = |line: u32, message: &str| ShaderError { file: GAME_FILE, line, message: message.to_owned() };
        if let Some(line) = overlong_statement(text) {
            return Err(fault(line, "this statement is too long; split it with `let`"));
        }
        let mut alone = Source::default();
        alone.append(MATERIAL_FILE.0, MATERIAL_FILE.1);
        alone.append(MATERIAL_FILE.0, "fn image_at(uv: vec2f) -> vec4f { return vec4f(); }");
        alone.append(GAME_FILE, text);
        let (module, _) = alone.validate()?;
        if !module.entry_points.is_empty() || !module.global_variables.is_empty() || !module.overrides.is_empty() {
            return Err(fault(1, "a material may declare only functions, constants and types"));
        }

        let functions = module.functions.iter().map(|(_, function)| &function.name);
        let constants = module.constants.iter().map(|(_, constant)| &constant.name);
        let mut names: Vec<String> =
            functions.chain(constants).chain(module.types.iter().map(|(_, ty)| &ty.name)).flatten().cloned().collect();
        // naga folds constants of abstract type away, so those are found by their keyword.
        let words: Vec<&str> = text.split(|c| !is_word(c)).filter(|word| !word.is_empty()).collect();
        let is_declared = |name: &str| [":", "="].iter().any(|mark| follows(text, &format!("const {name}"), mark));
        names.extend(
            words.windows(2).filter(|pair| pair[0] == "const" && is_declared(pair[1])).map(|pair| pair[1].into()),
        );
        names.retain(|name| name != "MaterialIn" && name != "image_at");

        let material = Self { text: text.to_owned(), names, reads_time: words.contains(&"time") };
        match Source::scene(Features::ALL, false, &[(1, &material)]).validate() {
            Ok(_) => Ok(material),
            Err(error) if error.file == GAME_FILE => Err(error),
            Err(_) => {
                let line = text.lines().position(|line| line.contains("fn material")).unwrap_or(0);
                Err(fault(line as u32 + 1, &format!("a material must define `{SIGNATURE}`")))
            }
        }
    }

    /// Whether it may change as time passes.
    pub fn reads_time(&self) -> bool {
        self.reads_time
    }

    pub(crate) fn with_prefix(&self, prefix: &str) -> String {
        let mut renamed = String::with_capacity(self.text.len());
        for piece in self.text.split_inclusive(|c| !is_word(c)) {
            let word = piece.trim_end_matches(|c| !is_word(c));
            if !renamed.ends_with('.') && self.names.iter().any(|name| name == word) {
                renamed.push_str(prefix);
            }
            renamed.push_str(piece);
        }
        renamed
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn follows(text: &str, start: &str, mark: &str) -> bool {
    text.match_indices(start).any(|(at, _)| text[at + start.len()..].trim_start().starts_with(mark))
}

fn overlong_statement(text: &str) -> Option<u32> {
    let mut operators = 0;
    for (number, line) in (1..).zip(text.lines()) {
        for c in line.split("//").next().unwrap_or_default().chars() {
            operators = if c == ';' { 0 } else { operators + usize::from("([{+-*/%&|^<>!~".contains(c)) };
            if operators > MAX_OPERATORS_IN_A_STATEMENT {
                return Some(number);
            }
        }
    }
    None
}
