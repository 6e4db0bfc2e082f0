//! Files that load, but are probably not what their authors meant.

use hitstop_core::*;
use hitstop_widgets::*;

/// Exactly one warning, on the second line, which it quotes.
fn assert_warns(warnings: Vec<FileError>, line: &str, meaning: &str) {
    let [warning] = warnings.as_slice() else { panic!("{line}: {warnings:#?}") };
    assert!(warning.line() == Some(2) && warning.message().contains(meaning), "{warning}");
    assert!(warning.excerpt().unwrap().contains(line), "{:?}", warning.excerpt());
}

#[test]
fn a_theme_is_warned_of_with_the_line_and_the_likely_meaning() {
    let cases = [
        ("bars.health.bar.fill = [255, 0, 0]", r##"write "#FF0000""##),
        ("bars.health.bar.fill = [1, 1, 0, 1]", r##"write "#FFFF00FF""##),
        ("palettes.protanopia.bars.health.bar.trail = 255", "which is blue"),
        ("fonts.primary = 'Oswald, Comic Sans'", "no font `Comic Sans` is loaded"),
        ("fonts.body = 'Body.ttf'", "list it in `font_files`"),
        ("tooltip.title.font = 'primry'", "did you mean `primary`?"),
        ("statuses.kinds.burn.icon = 'flam'", "did you mean `flame`?"),
        ("numbers.kinds.heal.format = '{icon:dorp}{amount}'", "did you mean `drop`?"),
        ("numbers.kinds.heal.format = '+%d'", "write {amount}"),
        ("[bars.helth]", "did you mean `health`?"),
        ("impacts.critcal.stop_ms = 90", "did you mean `critical`?"),
        ("[numbers.kinds.crit]", "did you mean `critical`?"),
        ("bars.health.bar.trail = 112233", r##"write "#112233""##),
        ("arcs.degrees = 1.047", "write 60"),
        ("combo.scaling_by_hits = [1, 0.9]", "percentages"),
        ("icons.gem = 'M480-80 120-440l360-360 360 360Z'", "sheet of 24×24"),
        ("combo.timeout_ms = 2", "write 2000"),
        ("impacts.critical.flash.ms = 0.25", "write 250"),
        ("combo = { gap = 1, GAP = 2 }", "stated twice"),
    ];
    for (line, meaning) in cases {
        for start in ["\n", "\u{FEFF}# é\r\n"] {
            assert_warns(Theme::default().with(&format!("{start}{line}")).unwrap().warnings(), line, meaning);
        }
    }
    let mended = Theme::default().with(cases[0].0).unwrap().with("bars.health.bar.fill = '#F00'").unwrap();
    assert_eq!(mended.warnings(), []);
}

#[test]
fn a_string_table_is_warned_of() {
    let cases = [
        ("language.families = 'Noto Sans Thai'", "no font `Noto Sans Thai` is loaded"),
        ("labels.helth = 'LIFE'", "did you mean `health`?"),
        ("labels.health = '{nmae}'", "did you mean `name`?"),
        ("words.heavy = 'Heavy: {stacks'", "no partner"),
        ("words.heavy = '<b>{stacks}</b>'", "shown as it is"),
        ("words.heavy = '{stacks, plural, one {a} few {b} other {c}}'", "never uses the form `few`"),
        ("words.heavy = '{stacks, plural, other {c}}'", "also needs the form `one`"),
        ("words.combo = '{icon:falme}'", "did you mean `flame`?"),
        ("words.seconds = '{seconds} ש'", "reading_order"),
        ("language.tag = 'jp'", "did you mean `ja`?"),
        ("words.heavy = '{{stacks}}'", "one pair"),
        ("numbers.group = '.'", "both between thousands and before decimals"),
    ];
    for (line, meaning) in cases {
        assert_warns(Strings::default().with(&format!("\n{line}")).unwrap().warnings(), line, meaning);
    }
}

#[test]
fn a_script_is_warned_of_once_for_each_mistake() {
    let cases = [
        (r#""event":"boss","name":"B","current":1,"max":1,"phases":[66,33]"#, "write 0.66"),
        (r#""event":"settings","ui_scale":150"#, "write 1.5"),
        (r#""event":"settings","comfort":{"shake":50}"#, "write 0.5"),
        (r#""event":"windup","id":1,"duration":800"#, "write 0.8"),
        (r#""event":"telegraph","pos":[0,0],"reach":9,"shape":"cone","degrees":1.57"#, "write 90"),
        (r#""event":"combo","scaling":0.8"#, "write 80"),
        (r#""event":"hit","pos":[0,0],"damage":-25"#, "the kind `heal`"),
        (r#""event":"bar","name":"enregy","current":1,"max":1"#, "did you mean `energy`?"),
        (r#""event":"status","name":"posion""#, "did you mean `poison`?"),
        (r#""event":"triggers","cards":[{"id":1,"name":"A","icon":"flam"}]"#, "did you mean `flame`?"),
    ];
    for (fields, meaning) in cases {
        let line = format!(r#"{{"t":1,{fields}}}"#);
        assert_warns(
            Script::parse(&format!("\n{line}\n{line}"), &Theme::default()).unwrap().warnings(),
            &line,
            meaning,
        );
    }
    let late = r#"{"t":1500,"event":"reset"}"#;
    assert_warns(Script::parse(&format!("\n{late}"), &Theme::default()).unwrap().warnings(), late, "write 1.5");
}

#[test]
fn what_ships_and_what_is_meant_has_no_warnings() {
    let meant = "[bars.mana]\n[bars.wealth]\n[impacts.skill]\n[impacts.rush]\n[numbers.kinds.fire]\nburst = 'flame'\n[emitters.flame]\n[icons]\nslow = 'M0 0L9 9H0Z'\nshape = 'M0 0L9 9H0Z'\n[statuses.kinds.doom]\nicon = 'shape'";
    let themes = std::fs::read_dir("../../assets/themes").unwrap().map(|entry| Theme::load(entry.unwrap().path()));
    for theme in themes.chain([Theme::DEFAULT_TOML, meant].map(|toml| Theme::default().with(toml))) {
        assert_eq!(theme.unwrap().warnings(), []);
    }
    for toml in [Strings::DEFAULT_TOML, hitstop_assets::strings::RUSSIAN] {
        assert_eq!(Strings::default().with(toml).unwrap().warnings(), []);
    }
    for entry in std::fs::read_dir("../../assets/strings").unwrap() {
        let warnings = Strings::load(entry.unwrap().path()).unwrap().warnings();
        assert!(warnings.iter().all(|warning| warning.message().contains("no font `Noto Sans")), "{warnings:?}");
    }
    for entry in std::fs::read_dir("../../assets/fights").unwrap() {
        assert_eq!(Script::load(entry.unwrap().path(), &Theme::default()).unwrap().warnings(), []);
    }
    assert!(Theme::default().with(meant).unwrap().kept_toml().contains("M0 0L9 9H0Z"));
}

#[test]
fn a_hud_knows_the_games_fonts_and_art_and_tells_of_art_that_nothing_shows() {
    let theme = Theme::default().with("fonts.body = 'DejaVu Sans'\nstatuses.kinds.burn.icon = 'torch'").unwrap();
    let mut hud = Hud::new(theme);
    assert_eq!(hud.warnings().len(), 2);
    hud.scene_mut().add_font_file(hitstop_testkit::system_font("DejaVuSans.ttf")).unwrap();
    for name in ["torch", "boss_frame", "card_art", "health_frame"] {
        hud.set_skin(hud.skin().with_art(name, Figure::new([1.0; 2])));
    }
    hud.send(Event::triggers([Card::new(1, "A").icon("card_art")]));
    hud.update(std::time::Duration::ZERO);
    let warnings = hud.warnings();
    assert!(warnings.len() == 1 && warnings[0].message().contains("`health_frame`"), "{warnings:?}");
}

#[test]
fn a_refusal_names_its_cause_and_suggests_only_what_is_near() {
    let event = r#"{"t":0,"event":"reset"}"#;
    let scripts = [
        (format!("[{event}]"), "not a JSON array"),
        (format!("[\n{event},\n{event}\n]"), "not a JSON array"),
        (format!("{event},\n{event}"), "no commas between"),
        (format!("// The start\n{event}"), "cannot have comments"),
        (format!("{event} # again"), "cannot have comments"),
        (event.replace(',', ",\n"), "whole on one line"),
        (format!("```json\n{event}\n```"), "Markdown"),
        (format!("{event}\r{event}"), "carriage return"),
        (event.replace('"', "'"), "double quotes"),
    ];
    for (script, cause) in scripts {
        let fault = Script::parse(&script, &Theme::default()).unwrap_err();
        assert!(fault.message().contains(cause) && fault.excerpt().is_some(), "{fault}");
    }
    assert!(Theme::default().with("combo.gap\u{A0}= 1").unwrap_err().message().contains("no-break space"));
    let fault = Theme::default().with("hud.antialias = true").unwrap_err();
    assert!(fault.message().contains("the known ones are `canvas`") && !fault.message().contains("did you"), "{fault}");

    let material =
        format!("/{}/\n// {0}\nfn material(in: MaterialIn) -> vec4f {{ return in.color; }}", "*".repeat(240));
    assert!(Scene::new().add_material(&material).is_ok());
}
