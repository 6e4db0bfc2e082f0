//! Writes a material's module back as WGSL that has names of its own, and that browsers accept too.

use naga::back::wgsl::{WriterFlags, write_string};
use naga::valid::ModuleInfo;
use naga::{Block, Expression, Function, Handle, Module, PredeclaredType, Range, Span, Statement, TypeInner};

/// What follows the prefix in the name of the `material` function.
pub(super) const ENTRY: &str = "entry";

/// The text uses `MaterialIn` and `image_at`, and leaves it to the scene shader to declare them.
pub(super) fn portable(mut module: Module, info: &ModuleInfo, prefix: &str) -> Result<String, String> {
    rename(&mut module, prefix);
    for (handle, function) in module.functions.iter_mut() {
        let is_pointer =
            |value: Handle<Expression>| info[handle][value].ty.inner_with(&module.types).pointer_space().is_some();
        name_every_value(function, is_pointer);
    }
    let mut text = write_string(&module, info, WriterFlags::empty()).map_err(|fault| fault.to_string())?;
    for declaration in ["struct MaterialIn {", "fn image_at("] {
        let start = text.find(declaration).ok_or(declaration)?;
        let length = text[start..].find("\n}").ok_or(declaration)? + "\n}".len();
        text.replace_range(start..start + length, "");
    }
    // naga rounds the largest float up, to a number that browsers find out of range.
    text = text.replace(&format!("{}f", f32::MAX), "0x1.fffffep+127f");
    // The results of `modf` and `frexp` have types that WGSL cannot name, so such a variable gets a value instead.
    for (kind, &ty) in &module.special_types.predeclared_types {
        let (call, size) = match kind {
            PredeclaredType::ModfResult { size, .. } => ("modf", size),
            PredeclaredType::FrexpResult { size, .. } => ("frexp", size),
            PredeclaredType::AtomicCompareExchangeWeakResult(_) => continue,
        };
        let argument = size.map_or("f32".into(), |size| format!("vec{}f", size as u8));
        let name = module.types[ty].name.as_deref().unwrap_or_default();
        text = text.replace(&format!(": {name};"), &format!(" = {call}({argument}());"));
    }
    Ok(text)
}

/// The new names end in a letter, which naga's writer leaves as it is.
fn rename(module: &mut Module, prefix: &str) {
    for (handle, function) in module.functions.iter_mut() {
        match function.name.as_deref() {
            Some("image_at") => {}
            Some("material") => function.name = Some(format!("{prefix}{ENTRY}")),
            _ => function.name = Some(format!("{prefix}{}function", handle.index())),
        }
    }
    for (handle, constant) in module.constants.iter_mut() {
        constant.name = Some(format!("{prefix}{}constant", handle.index()));
    }
    let types: Vec<_> = module.types.iter().map(|(handle, ty)| (handle, ty.clone())).collect();
    for (handle, mut ty) in types {
        if matches!(ty.inner, TypeInner::Struct { .. }) && ty.name.as_deref() != Some("MaterialIn") {
            ty.name = Some(format!("{prefix}{}type", handle.index()));
            module.types.replace(handle, ty);
        }
    }
}

/// Gives each value a `let`, literals included. Browsers are stricter than naga in two ways, and this meets both: no
/// operators are mixed in one expression, and no argument is a constant, so `clamp(x, 1.0, 0.0)` is not refused.
fn name_every_value(function: &mut Function, is_pointer: impl Fn(Handle<Expression>) -> bool) {
    let mut body = Block::new();
    function.named_expressions.clear();
    for (handle, expression) in function.expressions.iter() {
        if is_pointer(handle) {
            continue;
        }
        function.named_expressions.insert(handle, "value".into());
        // naga emits these nowhere, and its writer spells them out at each use.
        if matches!(expression, Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_)) {
            body.push(Statement::Emit(Range::new_from_bounds(handle, handle)), Span::UNDEFINED);
        }
    }
    body.append(&mut function.body);
    function.body = body;
}
