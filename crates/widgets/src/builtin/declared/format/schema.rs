//! What an editor is told of these sections. It has their keys, and leaves their types to `hitstop check`.

use serde_json::{Map, Value as Json, json};

use super::keys;

/// `schema` is that of the rest of a theme.
pub(crate) fn add_to_schema(schema: &mut Json) {
    let link = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let set_of = |name: &str| json!({ "additionalProperties": link(name) });
    let mut definitions = Map::new();
    for name in ["element", "state", "style", "gauge", "cooldown", "particles", "animation", "transition", "spring"] {
        let described = keys::described(name).map(|(key, own)| {
            let of_elements =
                keys::described("element").find(|(known, _)| *known == key).map_or("", |(_, words)| words);
            (key.to_owned(), json!({ "description": if own.is_empty() { of_elements } else { own } }))
        });
        definitions.insert(
            name.into(),
            json!({ "properties": described.collect::<Map<_, _>>(), "additionalProperties": false }),
        );
    }
    let mut definitions = Json::from(definitions);

    // Any of these can be a value or a parameter, so only their descriptions are taken over.
    let borrowed = [
        ("style", "text", &["font"][..]),
        ("gauge", "gauge", &["fill", "trail", "background", "border", "border_color", "radius"]),
    ];
    for (name, section, more) in borrowed {
        for (key, own) in schema["properties"][section]["properties"].as_object().into_iter().flatten() {
            definitions[name]["properties"][key] = json!({ "description": own["description"] });
        }
        for key in more {
            definitions[name]["properties"][key] = json!({ "description": format!("As a built-in widget's `{key}`.") });
        }
    }
    let mut nest =
        |owner: &str, key: &str, inner: Json| definitions[owner]["properties"][key]["allOf"] = json!([inner]);
    for key in ["style", "gauge", "cooldown", "particles", "transition"] {
        nest("element", key, link(key));
    }
    nest("element", "item", link("element"));
    nest("element", "children", set_of("element"));
    nest("element", "states", set_of("state"));
    nest("state", "transition", link("transition"));
    nest("animation", "spring", link("spring"));
    nest("transition", "spring", link("spring"));
    definitions["template"] = definitions["element"].clone();
    definitions["template"]["properties"]["params"] =
        json!({ "description": "Its parameters, with their defaults. `$name` stands for one." });

    for (key, description) in keys::described("theme") {
        schema["properties"][key] = match key {
            "include" => json!({ "items": { "enum": hitstop_assets::kit::names().collect::<Vec<_>>() } }),
            "values" => json!({ "type": "object" }),
            set => set_of(set.trim_end_matches('s')),
        };
        schema["properties"][key]["description"] = description.into();
    }
    schema["definitions"] = definitions;
}
