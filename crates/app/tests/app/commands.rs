use std::fs;

use image::{AnimationDecoder, codecs::gif::GifDecoder};
use serde_json::json;

use crate::{folder, render, run};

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
