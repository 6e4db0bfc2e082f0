//! A JSON Schema of themes, made from the default theme and `glossary.toml`.

use serde_json::{Map, Value as Json, json};
use toml::{Table, Value};

use super::{Theme, names::is_color};

/// Keys that take one number or a list of them.
const SIDES: [&str; 3] = ["chamfer", "overlay_margin", "slice"];
const EASES: [&str; 7] =
    ["linear", "power1.out", "power2.out", "power2.in", "sine.inOut", "back.out(2)", "elastic.out(1, 0.5)"];

impl Theme {
    /// A JSON Schema of the format, with which an editor completes and explains keys. It has their kinds and defaults.
    /// Loading a theme also checks ranges, names and files.
    pub fn schema() -> String {
        let glossary: Table = include_str!("glossary.toml").parse().expect("the glossary is TOML");
        let mut root = Table::clone(&Theme::default().defaults);
        let palettes = root.remove("palettes");
        let mut schema = of_table(&root, &[], &glossary);
        let palettes = palettes.iter().filter_map(Value::as_table).flat_map(Table::keys);
        let palettes: Map<_, _> = palettes.map(|name| (name.clone(), json!({ "$ref": "#" }))).collect();
        schema["properties"]["palettes"] = json!({
            "description": glossary["palettes"], "type": "object", "properties": palettes, "additionalProperties": false,
        });
        schema["properties"]["game"] = json!({ "description": glossary["game"], "type": "object" });
        let images = &mut schema["properties"]["images"]["additionalProperties"];
        *images = json!({ "anyOf": [{ "type": "string", "description": glossary["file"] }, images.take()] });
        crate::builtin::add_to_schema(&mut schema);
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = "hitstop theme".into();
        format!("{schema:#}\n")
    }
}

fn of_table(table: &Table, path: &[&str], glossary: &Table) -> Json {
    let is_a_set = table.contains_key("default");
    let like_the_default = json!({ "$ref": format!("#/properties/{}/properties/default", path.join("/properties/")) });
    let mut properties = Map::new();
    for (key, value) in table {
        let path = [path, &[key.as_str()]].concat();
        let mut schema = match value {
            _ if is_a_set && key != "default" => like_the_default.clone(),
            Value::Table(inner) => of_table(inner, &path, glossary),
            _ => of_value(key, value),
        };
        match entry_for(&path, glossary).filter(|_| schema.get("$ref").is_none()) {
            // An entry is what it says, or a list of that and the names that the key takes.
            Some(Value::Array(entry)) => {
                schema["description"] = json!(entry[0]);
                schema["enum"] = json!(entry[1..]);
            }
            Some(description) => schema["description"] = json!(description),
            None => {}
        }
        properties.insert(key.clone(), schema);
    }
    let others = if is_a_set { like_the_default } else { false.into() };
    json!({ "type": "object", "properties": properties, "additionalProperties": others })
}

fn of_value(key: &str, default: &Value) -> Json {
    let kinds = match default {
        _ if is_color(default) => json!(["string", "integer", "array"]),
        _ if SIDES.contains(&key) => json!(["number", "array"]),
        _ if key == "image" => json!(["string", "array"]),
        Value::Boolean(_) => json!("boolean"),
        Value::String(_) => json!("string"),
        Value::Array(_) => json!("array"),
        _ => json!("number"),
    };
    let mut schema = json!({ "type": kinds, "default": default });
    if key.ends_with("ease") {
        schema["examples"] = json!(EASES);
    }
    schema
}

/// The one that matches the most of the path's end. A set's `default` is left out of the path.
fn entry_for<'a>(path: &[&str], glossary: &'a Table) -> Option<&'a Value> {
    let path: Vec<&str> = path.iter().copied().filter(|key| *key != "default").collect();
    (0..path.len()).find_map(|start| glossary.get(&path[start..].join(".")))
}
