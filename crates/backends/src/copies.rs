//! Finds a function that writes to its own copy of an argument, in HLSL or Metal. WGSL cannot say that, so wherever a
//! translation does it, it has lost a write that was meant for the caller.

/// The first such function that is called. naga declares its helpers whether it uses them or not.
pub(crate) fn writes_to_a_copy(text: &str) -> Option<&str> {
    // naga starts each function at the start of a line, and ends it there.
    text.split("\n}").find_map(|function| {
        let (head, rest) = function.split_once('(')?;
        let name = head.rsplit([' ', '\n']).next()?;
        let (parameters, body) = rest.split_once('{')?;
        let is_written = |parameter: &str| {
            let is_reference = parameter.contains(['&', '*']) || parameter.split(' ').any(|word| word.ends_with("out"));
            let own = parameter.trim_end_matches([')', ' ', '\n']).rsplit(' ').next().unwrap_or_default();
            !is_reference && !own.is_empty() && assigns_to(body, own)
        };
        (text.matches(&format!("{name}(")).count() > 1 && parameters.split(',').any(is_written)).then_some(name)
    })
}

fn assigns_to(body: &str, name: &str) -> bool {
    body.split([';', '{', '}']).any(|statement| {
        let Some((place, _)) = statement.trim_start().split_once(" = ") else { return false };
        place.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    })
}
