//! What a valid material can do that the renderer has to know of.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Block, Expression, Function, Handle, Module, Span, Statement, StructMember, TypeInner, VectorSize};

/// Chromium stops at 127 levels, and counts some blocks twice.
const DEEPEST_BLOCK: usize = 60;

pub(super) struct Hazard {
    pub(super) span: Span,
    pub(super) message: &'static str,
}

/// What naga accepts in a function alone, a device or a browser does not, and no rewriting mends.
pub(super) fn refused_later(module: &Module) -> Option<Hazard> {
    module.functions.iter().find_map(|(_, function)| {
        find(&function.body, 0, &|statement, depth| match statement {
            Statement::ControlBarrier(_) | Statement::MemoryBarrier(_) => Some("a barrier is for compute shaders"),
            Statement::Loop { body, break_if: None, .. } if !can_leave(body, true) => Some("this loop never ends"),
            Statement::If { .. } | Statement::Switch { .. } | Statement::Loop { .. } if depth > DEEPEST_BLOCK => {
                Some("this is nested too deeply; each `else if` is a level, so use `switch` for a long chain")
            }
            _ => None,
        })
    })
}

/// naga's HLSL keeps a struct's matrix of two rows as separate columns, and writes to it through a copy.
pub(super) fn lost_in_hlsl(module: &Module, info: &ModuleInfo) -> Option<Hazard> {
    module.functions.iter().find_map(|(handle, function)| {
        let is_lost =
            |pointer: &Handle<Expression>| points_into_split_matrix(module, function, &info[handle], *pointer);
        find(&function.body, 0, &|statement, _| {
            let loses_a_write = match statement {
                Statement::Store { pointer, .. } => is_lost(pointer),
                Statement::Call { arguments, .. } => arguments.iter().any(is_lost),
                _ => false,
            };
            loses_a_write.then_some(
                "DirectX loses a write to a struct's matrix of two rows; build the whole struct in one expression",
            )
        })
    })
}

pub(super) fn reads_time(module: &Module, info: &ModuleInfo) -> bool {
    module.functions.iter().any(|(handle, function)| {
        function.expressions.iter().any(|(_, expression)| {
            member_of(module, &info[handle], expression)
                .is_some_and(|(owner, member)| owner == Some("MaterialIn") && member.name.as_deref() == Some("time"))
        })
    })
}

fn points_into_split_matrix(
    module: &Module,
    function: &Function,
    info: &FunctionInfo,
    mut pointer: Handle<Expression>,
) -> bool {
    if info[pointer].ty.inner_with(&module.types).pointer_space().is_none() {
        return false;
    }
    while let access @ (Expression::Access { base, .. } | Expression::AccessIndex { base, .. }) =
        &function.expressions[pointer]
    {
        if let Some((_, member)) = member_of(module, info, access) {
            let mut ty = &module.types[member.ty].inner;
            while let TypeInner::Array { base, .. } = ty {
                ty = &module.types[*base].inner;
            }
            if matches!(ty, TypeInner::Matrix { rows: VectorSize::Bi, .. }) {
                return true;
            }
        }
        pointer = *base;
    }
    false
}

/// The struct's name and the member, if the expression picks one from a struct or from a pointer to one.
fn member_of<'a>(
    module: &'a Module,
    info: &FunctionInfo,
    expression: &Expression,
) -> Option<(Option<&'a str>, &'a StructMember)> {
    let Expression::AccessIndex { base, index } = *expression else { return None };
    let owner = match *info[base].ty.inner_with(&module.types) {
        TypeInner::Pointer { base, .. } => &module.types[base],
        _ => &module.types[info[base].ty.handle()?],
    };
    let TypeInner::Struct { members, .. } = &owner.inner else { return None };
    Some((owner.name.as_deref(), members.get(index as usize)?))
}

/// The first statement, at any depth, that `judge` has something against.
fn find(block: &Block, depth: usize, judge: &dyn Fn(&Statement, usize) -> Option<&'static str>) -> Option<Hazard> {
    block.span_iter().find_map(|(statement, &span)| match judge(statement, depth) {
        Some(message) => Some(Hazard { span, message }),
        None => blocks_in(statement).into_iter().find_map(|inner| find(inner, depth + 1, judge)),
    })
}

/// Whether a loop's body can end the loop. Inside a `switch` or another loop, a `break` does not.
fn can_leave(block: &Block, break_leaves: bool) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return { .. } => true,
        Statement::Break => break_leaves,
        Statement::Switch { .. } | Statement::Loop { .. } => {
            blocks_in(statement).into_iter().any(|inner| can_leave(inner, false))
        }
        _ => blocks_in(statement).into_iter().any(|inner| can_leave(inner, break_leaves)),
    })
}

fn blocks_in(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}
