//! Themes, string tables and fight scripts, as people really save them.

use std::{path::PathBuf, time::Duration};

use fastrand::Rng;
use hitstop_widgets::*;

use crate::{rig::*, soak::random_event};

fn saved(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{FEFF}{}\r\n\r\n", text.replace('\n', "\r\n\r\n"));
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [
        text.into(),
        windows.clone().into(),
        wide(&windows, u16::to_le_bytes),
        wide(&windows, u16::to_be_bytes),
        wide(text, u16::to_le_bytes),
    ]
}

fn events(script: &Script) -> Vec<(u128, Event)> {
    script.events().map(|(time, event)| (time.as_millis(), event.clone())).collect()
}

#[test]
fn a_script_reads_in_any_encoding_order_and_letter_case() {
    let text = "{\"T\": 1.5, \"Event\": \"HIT\", \"pos\": [1, 2], \"damage\": 3, \"Weight\": \"Heavy\", \"target\": 7.0, \"kill\": null}\n\
                {\"version\": 1}\n  {\"t\": 0, \"event\": \"boss\", \"name\": \"Ёж\", \"current\": 1, \"max\": 2.0, \"phases\": 2.0}\n{\"t\": 0, \"event\": \"reset\"}";
    let wanted = [
        (0, Boss::new("Ёж", 1.0, 2.0).phases(2).into()),
        (0, Event::reset()),
        (1500, Hit::new([1.0, 2.0], 3.0).heavy().target(7).into()),
    ];
    for bytes in encodings(text) {
        assert_eq!(events(&Script::load(saved("fight.jsonl", bytes), &Theme::default()).unwrap()), wanted);
    }
}

#[test]
fn a_theme_reads_in_any_encoding_letter_case_and_way_of_writing_a_colour() {
    let colors = ["'#0f0'", "'#00FF00'", "'#00ff00ff'", "0x00FF00", "'0x00FF00'"];
    for (index, color) in colors.into_iter().enumerate() {
        let text = format!(
            "Version = 1.0\n[Bars.HEALTH.bar]\nFill = {color}\nsize = [106.0, 28]\n[motion]\nchange_ease = 'Power2.InOut'\n[arcs]\nplacement = 'Edge'"
        );
        let mut rig = Rig(Hud::new(Theme::load(saved("theme.toml", &encodings(&text)[index])).unwrap()));
        assert_eq!(rig.send(Resource::health(1.0, 1.0)).extent(0x00FF00), rect(27.0, 27.0, 100.0, 22.0), "{color}");
    }
}

#[test]
fn the_printed_defaults_change_nothing() {
    let show = |skin: Skin| {
        let mut rig = Rig(Hud::new(skin));
        Script::parse(hitstop_assets::DEMO_FIGHT, &Theme::default())
            .unwrap()
            .play()
            .update(&mut rig.0, Duration::from_millis(2600));
        rig.picture()
    };
    let restated = Skin::from(Theme::default().with(Theme::DEFAULT_TOML).unwrap())
        .with_strings(Strings::default().with(Strings::DEFAULT_TOML).unwrap());
    assert_eq!(show(restated), show(Skin::default()));
}

#[test]
fn a_faulty_theme_gives_the_line_and_the_nearest_name_or_the_range() {
    let faults = [
        ("[bars.health]\nnumerik = true", "unknown key `numerik` in `bars.health`: did you mean `numeric`?"),
        ("\n[comob]", "unknown key `comob`: did you mean `combo`?"),
        ("[combo]\npunch.ease = 'bak.out'", "back"),
        ("[impacts.light]\nflash.alpha = 1.5", "`impacts.light.flash.alpha` is 1.5, but must be from 0 to 1"),
        ("[combo]\ntimeout_ms = nan", "must be from 0 to 600000"),
        ("[combo]\ntimeout_ms = 'long'", "expected a number"),
        ("[combo]\nlabel.color = 'grey'", "`grey` is not a colour"),
        ("[combo]\nlabel.color = 0xFF202080AA", "is not a colour"),
        ("[combo]\nposition = [1]", "combo.position"),
        ("[combo]\nlabel = 3", "must be a table"),
        ("[arcs]\nplacement = 'egde'", "did you mean `edge`?"),
        ("[numbers.kinds.fire]\nburst = 'flame'\nrise = 3", "unknown emitter `flame`: did you mean `flames`?"),
        ("[numbers.kinds.fire]\nformat = '{amuont}'", "did you mean `amount`?"),
        ("[icons]\nskull = 'M0 0 Z Q'", "bad path"),
        ("[palettes.protanopia]\narcs.color = 7.5", "colour"),
        ("\nversion = 2", "reads version 1"),
        ("[combo]\ngap = ", ""),
    ];
    for (toml, wanted) in faults {
        let fault = Theme::default().with(toml).unwrap_err();
        assert!(fault.line() == Some(2) && fault.message().contains(wanted), "{toml}: {fault}");
    }
    let fault = Strings::default().with("[words]\nstreak = '{cuont}'").unwrap_err();
    assert_eq!(fault.to_string(), "line 2: `words.streak`: unknown placeholder `cuont`: did you mean `count`?");
}

#[test]
fn a_faulty_script_gives_the_file_the_line_and_the_cause() {
    let faults = [
        (r#"{"t": 1, "event": "helth", "current": 1, "max": 1}"#, "unknown event `helth`: did you mean `health`?"),
        (
            r#"{"t": 1, "event": "hit", "pos": [1, 1], "damage": 1, "critcal": true}"#,
            "unknown key `critcal`: did you mean `critical`?",
        ),
        (
            r#"{"t": 1, "event": "hit", "pos": [1, 1], "damage": 1, "kind": "enrgy"}"#,
            "unknown kind `enrgy`: did you mean `energy`?",
        ),
        (
            r#"{"t": 1, "event": "hit", "pos": [1, 1], "damage": "lots"}"#,
            "`damage`: invalid type: string \"lots\", expected a number",
        ),
        (r#"{"t": 1, "event": "hit", "pos": [1], "damage": 1}"#, "`pos`: a position is [x, y] or [x, y, z]"),
        (r#"{"t": 1, "event": "hit", "pos": [1, 1]}"#, "missing key `damage`"),
        (r#"{"t": 1, "event": "cooldown", "id": 1, "progress": 2}"#, "`progress` is 2, but must be from 0 to 1"),
        (r#"{"t": 1, "event": "bar", "current": 1, "max": 1}"#, "missing key `name`"),
        (r#"{"t": 1, "event": "health", "name": "Life", "current": 1, "max": 1}"#, "only a `bar`"),
        (r#"{"t": 1, "event": "telegraph", "shape": "cone", "pos": [1, 1], "reach": 9, "width": 9}"#, "`degrees`"),
        (r#"{"t": 1, "event": "remove", "widget": "boses"}"#, "did you mean `bosses`?"),
        (r#"{"t": 1, "event": "reset", "hard": true}"#, "unknown key `hard`"),
        (r#"{"t": 1, "event": "settings", "ui_scael": 2}"#, "did you mean `ui_scale`?"),
        (r#"{"t": 1e9, "event": "reset"}"#, "must be from 0 to 86400"),
        (r#"{"event": "reset"}"#, "missing key `t`"),
        (r#"{"t": 1, "event": "reset""#, "not JSON"),
        ("[]", "one object"),
    ];
    for (line, wanted) in faults {
        let path = saved("faulty.jsonl", format!("\n{line}\n"));
        let fault = Script::load(&path, &Theme::default()).unwrap_err().to_string();
        assert!(fault.starts_with(&format!("{}:2: ", path.display())) && fault.contains(wanted), "{fault}");
    }
}

#[test]
fn files_that_are_missing_too_large_or_not_text_are_refused() {
    let message = |path: PathBuf| Theme::load(path).unwrap_err().message().to_owned();
    assert!(message("no-such-theme.toml".into()).contains("cannot read"));
    assert!(message(saved("large.toml", vec![b'#'; (1 << 20) + 1])).contains("limit is 1 MiB"));
    assert!(message(saved("latin.toml", b"# caf\xE9")).contains("UTF-8"));
    assert!(
        message(saved("fontless.toml", "hud.font_files = ['latin.toml']"))
            .contains("`latin.toml`: cannot load the font")
    );
    saved("own.ttf", hitstop_assets::fonts::OSWALD_BOLD);
    assert!(Strings::load(saved("fonted.toml", "language.font_files = ['own.ttf']")).is_ok());
}

#[test]
fn every_event_survives_being_written_and_read() {
    let mut rng = Rng::with_seed(3);
    let written: Vec<_> = (0..2000).map(|index| (index * 7, random_event(&mut rng, false))).collect();
    let lines: Vec<_> =
        written.iter().map(|(millis, event)| Script::line(Duration::from_millis(*millis as u64), event)).collect();
    let read = events(&Script::parse(&lines.join("\n"), &Theme::default()).unwrap());
    read.iter().zip(&written).for_each(|(read, written)| assert_eq!(read, written));
    assert_eq!(read.len(), written.len());
}

#[test]
fn a_mangled_file_is_refused_with_a_line_or_is_safe_to_play() {
    let mut rng = Rng::with_seed(4);
    let mut mangle = |text: &str| {
        let mut characters: Vec<char> = text.chars().collect();
        let digits: Vec<usize> = (0..characters.len()).filter(|&at| characters[at].is_ascii_digit()).collect();
        let at = if rng.bool() { digits[rng.usize(..digits.len())] } else { rng.usize(..characters.len()) };
        let scrap = ["", "0", "-", "999", "\"", "\n", "{", "é", "e9"][rng.usize(..9)];
        characters.splice(at..=at, scrap.chars());
        String::from_iter(characters)
    };
    let mut accepted = [0; 2];
    for _ in 0..150 {
        let theme = Theme::default()
            .with(&mangle(Theme::DEFAULT_TOML))
            .inspect_err(|fault| assert!(fault.line().is_some(), "{fault}"));
        let script = Script::parse(&mangle(hitstop_assets::DEMO_FIGHT), &Theme::default())
            .inspect_err(|fault| assert!(fault.line().is_some()));
        accepted = [accepted[0] + u32::from(theme.is_ok()), accepted[1] + u32::from(script.is_ok())];
        if let (Ok(theme), Ok(script)) = (theme, script) {
            let mut rig = Rig(Hud::new(theme));
            script.play().update(&mut rig.0, Duration::from_millis(2600));
            assert!(rig.texts().len() > 5);
        }
    }
    assert!(accepted.iter().all(|count| (10..140).contains(count)), "{accepted:?}");
}

#[test]
fn a_theme_of_zeros_is_safe_to_play() {
    let is_zeroable = |line: &&str| !line.contains("= \"M") && !line.starts_with("version");
    let mut zeroed = String::new();
    for line in Theme::DEFAULT_TOML.lines().filter(is_zeroable) {
        let mut in_text = false;
        let zero = |character: char| {
            in_text ^= character == '"';
            if character.is_ascii_digit() && !in_text { '0' } else { character }
        };
        let candidate = line.chars().map(zero).collect::<String>().replace("000", "0").replace("00", "0");
        let keeps = ["weight", "hertz", "speed", "canvas", "scale = 0.7", "seat_", "\"#"]
            .iter()
            .any(|word| line.contains(word));
        let keeps = keeps || line == "scale = 1" || line.starts_with("scale = 1 ");
        zeroed += &format!("{}\n", if keeps { line } else { &candidate });
    }
    let (mut rig, mut rng) = (Rig::themed(&zeroed), Rng::with_seed(5));
    (0..600).for_each(|_| _ = rig.send(random_event(&mut rng, false)).wait(rng.u64(..30)));
    assert!(rig.send(Event::visible(true)).send(Resource::health(1.0, 2.0)).shows("VITALITY"));
}

#[cfg(feature = "reload")]
#[test]
fn a_watched_file_reloads_when_saved_in_place_or_by_renaming() {
    let path = saved("watched.toml", "combo.gap = 1");
    let mut watched = Watched::theme(&path);
    let mut settle = || [0; 3].map(|_| watched.poll().map(|loaded| loaded.is_ok()));
    assert_eq!(settle(), [Some(true), None, None]);
    saved("watched.toml", "combo.gap = oops");
    assert_eq!(settle(), [None, Some(false), None]);
    std::fs::rename(saved("watched.tmp", "combo.gap = 22"), &path).unwrap();
    assert_eq!(settle(), [None, Some(true), None]);
}

#[test]
fn a_recording_with_a_timer_that_ran_past_zero_can_be_read() {
    let late = [Event::stun(1, -0.001), Status::new("burn").duration(-0.01).into(), Event::heavy(1, -1.0, -1.0)];
    let lines = late.map(|event| Script::line(Duration::ZERO, &event)).join("\n");
    assert_eq!(Script::parse(&lines, &Theme::default()).unwrap().events().len(), 3);
}

#[test]
fn a_script_can_name_a_kind_in_any_alphabet() {
    let theme = Theme::default().with("[numbers.kinds.'Огонь']").unwrap();
    assert!(Script::parse(r#"{"t": 0, "event": "hit", "pos": [1, 1], "damage": 1, "kind": "Огонь"}"#, &theme).is_ok());
}

#[test]
fn a_family_that_is_not_loaded_gives_way_to_the_default_font() {
    let picture = |fonts: &str| Rig::themed(fonts).send(Boss::new("KING", 1.0, 2.0)).picture();
    assert!(picture("fonts = { primary = 'Missing', default = 'Oswald' }") == picture("fonts.primary = 'Oswald'"));
}
