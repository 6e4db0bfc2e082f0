//! A `scale` key for widgets that are laid out in the canvas's own units, as those that keep clear of each other are.

use toml::{Table, Value};

const LENGTHS: [&str; 18] = [
    "border",
    "chamfer",
    "edge_width",
    "gap",
    "glow_blur",
    "height",
    "letter_spacing",
    "orbit",
    "overlay_margin",
    "radius",
    "shadow_blur",
    "shadow_offset",
    "shadow_spread",
    "size",
    "sizes",
    "stroke",
    "thickness",
    "total_line",
];
const LONGEST: f64 = 4096.0;

/// The `scale` of a section, unless it changes nothing.
pub(crate) fn scale_of(theme: &Table, section: &str) -> Option<f64> {
    let scale: f64 = theme.get(section)?.get("scale")?.clone().try_into().ok()?;
    (scale > 0.0 && scale != 1.0).then_some(scale)
}

/// Multiplies every length in a table, at any depth.
pub(crate) fn scale_lengths(table: &mut Value, scale: f64) {
    for (key, value) in table.as_table_mut().into_iter().flatten() {
        match value {
            Value::Table(_) => scale_lengths(value, scale),
            // Each is an amount and a size.
            Value::Array(steps) if key == "sizes" => {
                for size in steps.iter_mut().filter_map(|step| step.get_mut(1)) {
                    multiply(size, scale);
                }
            }
            _ if LENGTHS.contains(&key.as_str()) => multiply(value, scale),
            _ => {}
        }
    }
}

/// A number that is too large already is left for its key to refuse.
pub(crate) fn multiply(value: &mut Value, scale: f64) {
    if let Value::Array(items) = value {
        for item in items {
            multiply(item, scale);
        }
    } else if let Ok(number) = value.clone().try_into::<f64>()
        && number.abs() <= LONGEST
    {
        *value = (number * scale).clamp(-LONGEST, LONGEST).into();
    }
}
