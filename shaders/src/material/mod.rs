//! A game's own WGSL: checked alone, then written out again so that it can join any shader on any back end.

mod hazards;
mod rewrite;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use naga::{Function, Module, Scalar, TypeInner, VectorSize};

use crate::source::{GAME_FILE, MATERIAL_FILE};
use crate::{ShaderError, Source};

/// naga parses by recursion, so the depth of an expression must be bounded before it sees one.
const MAX_OPERATORS_IN_A_STATEMENT: usize = 200;
const SIGNATURE: &str = "fn material(in: MaterialIn) -> vec4f";
/// Stands in for the scene shader's own function while a material is checked alone.
const IMAGE_AT: &str = "fn image_at(uv: vec2f) -> vec4f { return vec4f(); }";

/// A game's material, ready to join the scene's shaders. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialSource {
    /// A hash of the game's text. Everything that it declares is named after this.
    id: u64,
    text: Arc<str>,
    reads_time: bool,
    directx_fault: Option<ShaderError>,
}

impl MaterialSource {
    /// Checks WGSL that defines `fn material(in: MaterialIn) -> vec4f`.
    pub fn new(text: &str) -> Result<Self, ShaderError> {
        let text = text.trim_start_matches('\u{feff}');
        let fault = |line: u32, message: &str| ShaderError { file: GAME_FILE, line, message: message.to_owned() };
        if let Some(line) = overlong_statement(text) {
            return Err(fault(line, "this statement is too long; split it with `let`"));
        }
        let alone = with_prelude(text);
        let (module, info) = alone.validate()?;
        if !module.entry_points.is_empty() || !module.global_variables.is_empty() || !module.overrides.is_empty() {
            return Err(fault(1, "a material may declare only functions, constants and types"));
        }
        let entry = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some("material"));
        if !entry.is_some_and(|(_, function)| has_signature(&module, function)) {
            let line = entry.map_or(1, |(handle, _)| alone.line_of(module.functions.get_span(handle)));
            return Err(fault(line, &format!("a material must define `{SIGNATURE}`")));
        }
        if let Some(hazard) = hazards::refused_later(&module) {
            return Err(fault(alone.line_of(hazard.span), hazard.message));
        }

        let directx_fault =
            hazards::lost_in_hlsl(&module, &info).map(|hazard| fault(alone.line_of(hazard.span), hazard.message));
        let reads_time = hazards::reads_time(&module, &info);
        let id = Self::id_of(text);
        let unportable = |cause: &str| fault(1, &format!("it cannot be written for every back end: {cause}"));
        let text = rewrite::portable(module, &info, &prefix(id)).map_err(|cause| unportable(&cause))?;
        with_prelude(&text).validate().map_err(|cause| unportable(&cause.message))?;
        Ok(Self { id, text: text.into(), reads_time, directx_fault })
    }

    /// The [`id`](Self::id) that a text would have, without the cost of checking it.
    pub fn id_of(text: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        text.trim_start_matches('\u{feff}').hash(&mut hasher);
        hasher.finish()
    }

    /// The same for the same text.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Whether it may change as time passes.
    pub fn reads_time(&self) -> bool {
        self.reads_time
    }

    /// Why it would draw wrongly through DirectX, if it would. Every other back end draws it.
    pub fn directx_fault(&self) -> Option<&ShaderError> {
        self.directx_fault.as_ref()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What its `material` function is called in [`text`](Self::text).
    pub(crate) fn entry(&self) -> String {
        prefix(self.id) + rewrite::ENTRY
    }
}

fn prefix(id: u64) -> String {
    format!("game{id:016x}_")
}

fn with_prelude(text: &str) -> Source {
    let mut source = Source::default();
    source.append(MATERIAL_FILE.0, MATERIAL_FILE.1);
    source.append(MATERIAL_FILE.0, IMAGE_AT);
    source.append(GAME_FILE, text);
    source
}

fn has_signature(module: &Module, function: &Function) -> bool {
    let ([input], Some(output)) = (function.arguments.as_slice(), &function.result) else { return false };
    module.types[input.ty].name.as_deref() == Some("MaterialIn")
        && module.types[output.ty].inner == TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 }
}

/// The line on which a statement passes the limit. Comments do not count, and block comments nest.
fn overlong_statement(text: &str) -> Option<u32> {
    let (mut operators, mut open_comments) = (0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let mut characters = line.chars().peekable();
        while let Some(character) = characters.next() {
            match character {
                '/' if characters.next_if_eq(&'*').is_some() => open_comments += 1,
                '*' if open_comments > 0 && characters.next_if_eq(&'/').is_some() => open_comments -= 1,
                _ if open_comments > 0 => {}
                '/' if characters.peek() == Some(&'/') => break,
                ';' => operators = 0,
                _ => operators += usize::from("([{+-*/%&|^<>!~".contains(character)),
            }
            if operators > MAX_OPERATORS_IN_A_STATEMENT {
                return Some(number);
            }
        }
    }
    None
}
