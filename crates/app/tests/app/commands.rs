use std::fs;

use image::{
    AnimationDecoder,
    codecs::{gif::GifDecoder, png::PngDecoder},
};
use serde_json::json;

use crate::{folder, hitstop, render, run};

const FIGHT: &str = r#"{"t": 0, "event": "health", "current": 50, "max": 100}
{"t": 0.505, "event": "hit", "pos": [640, 360], "damage": 37, "critical": true}
"#;

#[test]
fn render_applies_each_event_at_its_time_and_ends_at_the_time_asked() {
    let here = folder("render");
    fs::write(here.join("fight.jsonl"), FIGHT).unwrap();
    let at = |words: &str| render(&here, &format!("fight.jsonl --out frame.png {words}"));
    let quiet = at("--at 0.504 --size 640x360 --background #102030");
    assert_eq!((&quiet["texts"], &quiet["upload_bytes"]), (&json!(["VITALITY"]), &json!(0)));
    assert_eq!(quiet["camera"], json!({"offset": [0.0, 0.0], "zoom": 1.0, "time_scale": 1.0}));
    let picture = image::open(here.join("frame.png")).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture.get_pixel(600, 300).0), ((640, 360), [0x10, 0x20, 0x30, 255]));

    let [slow, fast] = ["7", "240"].map(|fps| at(&format!("--at 0.545 --fps {fps}")));
    assert_eq!((&slow["texts"], &slow["camera"]), (&json!(["37", "VITALITY", "COMBO", "1"]), &fast["camera"]));
    assert_eq!((&slow["camera"]["zoom"], &slow["camera"]["time_scale"]), (&json!(1.02), &json!(0.0)));
    assert!((1..=40).contains(&slow["draw_calls"].as_u64().unwrap()));
    assert_eq!(at("--at 0")["texts"], json!(["VITALITY"]));
}

#[test]
fn a_clip_lasts_as_long_as_asked() {
    let here = folder("clip");
    fs::write(here.join("fight.jsonl"), FIGHT).unwrap();
    render(&here, "fight.jsonl --until 1 --size 160x90 --out clip.gif");
    let file = std::io::BufReader::new(fs::File::open(here.join("clip.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let length: std::time::Duration = frames.iter().map(|frame| std::time::Duration::from(frame.delay())).sum();
    assert!((1000..=1040).contains(&length.as_millis()) && frames[0].buffer() != frames[frames.len() - 1].buffer());
}

#[test]
fn a_lossless_clip_of_the_showcase_ends_on_the_very_frame_that_a_still_shows() {
    let here = folder("lossless");
    for words in ["--from 2.9 --until 3 --fps 30 --out clip.apng", "--at 3 --out still.png"] {
        assert!(run(&here, &format!("film --size 320x180 --players 2 {words}")).status.success());
    }
    let file = std::io::BufReader::new(fs::File::open(here.join("clip.apng")).unwrap());
    let frames = PngDecoder::new(file).unwrap().apng().unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 4);
    assert!(*frames[3].buffer() == image::open(here.join("still.png")).unwrap().into_rgba8());
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_output_alone() {
    let here = folder("bad");
    fs::write(here.join("fight.jsonl"), FIGHT).unwrap();
    fs::write(here.join("typo.jsonl"), FIGHT.replace("damage", "damgae")).unwrap();
    fs::write(here.join("typo.toml"), "[combo]\ngpa = 1").unwrap();
    fs::write(here.join("frame.png"), "precious").unwrap();
    let cases = [
        ("typo.jsonl --at 1", "typo.jsonl:2: `hit`: unknown key `damgae`: did you mean `damage`?"),
        ("fight.jsonl --at 1 --theme typo.toml", "typo.toml:2: unknown key `gpa` in `combo`: did you mean `gap`?"),
        ("missing.jsonl --at 1", "missing.jsonl: cannot read"),
        ("fight.jsonl --at -1", "from 0 to 86400"),
        ("fight.jsonl --at nan", "from 0 to 86400"),
        ("fight.jsonl --at 1 --fps 0", "from 1 to 1000"),
        ("fight.jsonl --at 86400 --fps 1000", "lower --fps"),
        ("fight.jsonl --at 1 --size 0x9", "from 1 to 7680"),
        ("fight.jsonl --at 1 --background red", "not a colour"),
        ("fight.jsonl --until 1", "makes a GIF"),
    ];
    for (words, wanted) in cases {
        let output = run(&here, &format!("render {words} --out frame.png"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(wanted), "{words}: {said}");
    }
    assert_eq!(
        (fs::read_to_string(here.join("frame.png")).unwrap().as_str(), fs::read_dir(&here).unwrap().count()),
        ("precious", 4)
    );
}

#[test]
fn check_accepts_what_is_printed_and_reports_every_faulty_file() {
    let here = folder("check");
    for (command, file) in [("theme", "theme.toml"), ("strings", "strings.toml"), ("demo", "demo.jsonl")] {
        fs::write(here.join(file), run(&here, command).stdout).unwrap();
    }
    fs::write(here.join("fire.toml"), "[numbers.kinds.fire]").unwrap();
    fs::write(here.join("fire.jsonl"), FIGHT.replace("\"critical\": true", "\"kind\": \"fire\"")).unwrap();
    fs::write(here.join("words.toml"), "[words]\nkombo = 'K'").unwrap();
    assert!(run(&here, "check theme.toml strings.toml demo.jsonl fire.jsonl fire.toml").status.success());
    let output = run(&here, "check fire.jsonl words.toml demo.jsonl");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success()
            && said.contains("fire.jsonl:2: unknown kind")
            && said.contains("words.toml:2: unknown key `kombo`"),
        "{said}"
    );
}

#[test]
fn no_command_writes_over_a_file_that_it_reads_or_under_another_formats_name() {
    let here = folder("overwrite");
    for name in ["fight", "fight.png"] {
        fs::write(here.join(name), FIGHT).unwrap();
    }
    fs::write(here.join("theme"), "").unwrap();
    let cases = [
        ("render fight --at 1 --out fight", "would overwrite"),
        ("render fight.png --at 1 --out ../overwrite/./fight.png", "would overwrite"),
        ("render fight --at 1 --theme theme --out theme", "would overwrite"),
        ("film --at 1 --strings theme --out theme", "would overwrite"),
        ("render fight.png --at 1 --out fight", "would overwrite"),
        ("play fight --report fight", "would overwrite"),
        ("--theme theme --record theme", "would overwrite"),
        ("--record new --report ./new", "would overwrite"),
        ("render fight --until 1 --out x.MP4", "named as something else"),
        ("render fight --at 1 --out x.webp", "named as something else"),
        ("render fight --at 1 --out other.jsonl", "named as something else"),
    ];
    for (words, wanted) in cases {
        let output = run(&here, words);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(wanted), "{words}: {said}");
    }
    assert_eq!(
        (fs::read_to_string(here.join("fight")).unwrap().as_str(), here.read_dir().unwrap().count()),
        (FIGHT, 3)
    );
    for _ in 0..2 {
        render(&here, "fight --at 0 --size 16x9 --out tmp.x8Qa");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_render_leaves_nothing_behind() {
    let here = folder("interrupted");
    fs::write(here.join("fight.jsonl"), FIGHT).unwrap();
    let mut running = hitstop(&here, "render fight.jsonl --until 120 --out clip.gif").spawn().unwrap();
    let open_files = std::path::Path::new("/proc").join(running.id().to_string()).join("fd");
    hitstop_testkit::wait_until("it has begun to write", || {
        open_files.read_dir().unwrap().flatten().map(|file| file.path()).any(|file| {
            let is_output =
                file.read_link().is_ok_and(|real| real.starts_with(&here) && !real.ends_with("fight.jsonl"));
            is_output && file.metadata().is_ok_and(|facts| facts.len() > 0)
        })
    });
    running.kill().and_then(|()| running.wait()).unwrap();
    assert_eq!(here.read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn glyphs_are_made_even_if_the_system_refuses_every_thread() {
    let here = folder("threads");
    fs::write(here.join("fight.jsonl"), FIGHT).unwrap();
    render(&here, "fight.jsonl --at 0.6 --out usual.png");
    // No system has room for a stack of this size.
    let mut refused = hitstop(&here, "render fight.jsonl --at 0.6 --out alone.png");
    assert!(refused.env("RUST_MIN_STACK", (1u64 << 60).to_string()).output().unwrap().status.success());
    assert!(fs::read(here.join("alone.png")).unwrap() == fs::read(here.join("usual.png")).unwrap());
}

#[test]
fn a_games_own_keys_words_and_events_are_a_warning_and_no_more() {
    let here = folder("games_own");
    fs::write(here.join("theme.toml"), "combo.gap = 3\n[game.radar]\nsize = 9").unwrap();
    fs::write(here.join("words.toml"), "[game.radar]\nping = 'x'\n[labels]\nhealth = 'LIFE'").unwrap();
    fs::write(here.join("fight.jsonl"), FIGHT.to_owned() + r#"{"t": 0, "event": "game", "name": "ping"}"#).unwrap();
    let render = "render fight.jsonl --at 0 --out frame.png --theme theme.toml --strings words.toml";
    for command in ["check theme.toml words.toml fight.jsonl", render] {
        let output = run(&here, command);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.matches("warning:").count() == 3, "{said}");
        for wanted in ["theme.toml:2: `game.radar`", "words.toml:1: `game.radar`", "do nothing: `ping`"] {
            assert!(said.contains(wanted), "{said}");
        }
    }
}
