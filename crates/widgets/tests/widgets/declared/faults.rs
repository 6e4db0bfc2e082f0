use hitstop_widgets::*;

#[test]
fn each_mistake_is_named_with_its_line() {
    let cases = [
        ("elements.e.text = '{amo}'", "unknown value `amo`: did you mean `ammo`?"),
        ("elements.e.gauge = 'name'", "`name` is a text, but a number is needed"),
        ("elements.e.visible = 'name < 3'", "cannot compare"),
        ("elements.e.visible = 'ammo > 1 && ammo < 5'", "one comparison"),
        ("elements.e.visible = 'go'", "hold_ms"),
        ("elements.e.sise = 3", "did you mean `size`?"),
        ("elements.e.count.text = 'x'", "write `children.count`"),
        ("elements.e.width = 3", "`size = [width, height]`"),
        ("elements.e.action = 'use_{ammo}'", "a plain name"),
        ("elements.e.opacity = 50", "0 to 1"),
        ("elements.e.image = 'nothing'", "there is no image `nothing`"),
        ("elements.e.on_enter = 'punhc'", "did you mean `punch`?"),
        ("elements.e.text = '{item.name}'", "only inside the `item`"),
        ("elements.e.states.s = { when = 'ammo', layout = 'row' }", "a state cannot change it"),
        ("templates.t.children.c.use = 't'", "the template `t` includes itself"),
        ("templates = { a.use = 'b', b.item.use = 'a' }", "a → b → a"),
        ("include = ['fed']", "did you mean `feed`?"),
    ];
    for (line, wanted) in cases {
        let toml = format!("values = {{ ammo = 1, name = '', go.type = 'trigger' }}\n\n{line}");
        let fault = Theme::default().with(&toml).unwrap_err();
        assert!(fault.message().contains(wanted) && fault.line() == Some(3), "{line}: {fault}");
    }
}

#[test]
fn a_misspelt_change_to_the_kit_is_warned_of() {
    let cases = [
        ("elements.actionbar.position = [0, 9]", "`action_bar`"),
        ("templates.action_slott.radius = 0", "`action_slot`"),
        ("elements.e.text = '{hud.bars.helth}'", "`health`"),
        ("colors.kit_acent = '#F00'", "`kit_accent`"),
    ];
    for (line, meant) in cases {
        let warnings = Theme::default().with(&format!("include = ['action_bar']\n{line}")).unwrap().warnings();
        assert!(warnings.len() == 1 && warnings[0].message().contains(meant), "{line}: {warnings:?}");
    }
    assert!(Theme::default().with("[colors]\ninclude = ['feed']").unwrap_err().message().contains("at the top"));
    let fault = |toml| Theme::default().with(toml).unwrap_err().to_string();
    assert!(
        fault("include = ['experience']\nvalues.level = 'Crypt'").contains("2: `level`: in the kit it is a number")
    );
    let misused = "templates.t = { params.v = '', text = '{$v}' }\nelements.e = { use = 't', with.v = 'wod' }";
    assert!(fault(misused).contains("as used by `e`, on line 2"));
    assert!(Theme::default().with("colors = { a = 'b', b = 'a' }").is_err());
}

#[test]
fn a_script_is_checked_against_the_themes_values() {
    let theme = Theme::default().with("values.ammo = 1").unwrap();
    let fault =
        Script::parse("\n{\"t\": 0, \"event\": \"value\", \"name\": \"ammo\", \"value\": \"3\"}", &theme).unwrap_err();
    assert!(fault.message().contains("`ammo` is a number") && fault.line() == Some(2), "{fault}");
    let script = Script::parse(r#"{"t": 0, "event": "value", "name": "amo", "value": 3}"#, &theme).unwrap();
    assert!(script.warnings()[0].message().contains("did you mean `ammo`?"));
}

#[test]
fn depth_and_counts_are_refused_at_their_limits() {
    let nested =
        |depth: usize| Theme::default().with(&format!("elements.e{}.size = 1", ".children.c".repeat(depth - 1)));
    assert!(nested(16).is_ok());
    assert!(nested(17).unwrap_err().message().contains("the limit is 16"));

    // Ten lines that would make a million elements.
    let level = |nth: usize| {
        let children = ["a", "b", "c", "d"].map(|name| format!("{name}.use = 't{}'", nth + 1));
        format!("templates.t{nth}.children = {{ {} }}\n", children.join(", "))
    };
    let toml = (0..10).map(level).collect::<String>() + "templates.t10.size = 1\nelements.e.use = 't0'";
    assert!(Theme::default().with(&toml).unwrap_err().message().contains("the limit is 4096"));

    let mut hud = Hud::new(Theme::default().with("values.rows.type = 'list'").unwrap());
    hud.set_value("rows", vec![ListItem::new(); 1024]);
    assert_eq!(hud.take_error(), None);
    hud.set_value("rows", vec![ListItem::new(); 1025]);
    assert!(hud.take_error().unwrap().to_string().contains("the limit is 1024"));
}

#[test]
fn no_slip_in_a_piece_of_the_kit_panics() {
    let slips = ["false", "0", "-1e9", "''", "'{x'", "[]", "[1, 2, 3]", "{}", "'hud.combo'", "'$size'", "'item.key'"];
    let script = include_str!("../../../../../docs/kit/preview.jsonl");
    let mut rng = fastrand::Rng::with_seed(18);
    let mut loaded = 0;
    for name in hitstop_assets::kit::names().flat_map(|name| [name; 6]) {
        let mut lines: Vec<String> = hitstop_assets::kit::piece(name).unwrap().lines().map(String::from).collect();
        let line = rng.choice(lines.iter_mut().filter(|line| line.contains(" = ")).collect::<Vec<_>>()).unwrap();
        *line = format!("{} = {}", line.split(" = ").next().unwrap(), rng.choice(slips).unwrap());
        let Ok(theme) = Theme::default().with(&format!("include = ['{name}']\n{}", lines.join("\n"))) else { continue };
        let Ok(script) = Script::parse(script, &theme) else { continue };
        let mut hud = Hud::new(theme);
        script.play().update(&mut hud, std::time::Duration::from_secs(2));
        hud.scene_mut().update().unwrap();
        loaded += 1;
    }
    assert!(loaded > 10, "{loaded}");
}
