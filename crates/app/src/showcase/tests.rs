use hitstop_widgets::{Strings, Theme};
use winit::keyboard::KeyCode;

use super::*;
use crate::prompts::PadMake;

fn shows(texts: &[String], wanted: &str) -> bool {
    texts.iter().any(|text| text.contains(wanted))
}

#[test]
fn one_key_goes_through_every_theme_in_mid_fight_and_each_is_fed() {
    let mut showcase = Showcase::for_tests();
    showcase.stage.recorded = Some(String::new());
    assert!(shows(&showcase.run_for(3.0), "Theme: ember"));
    let tour: [(&str, &[&str]); 8] = [
        ("dungeon", &["The Forge", "Clear wave 1", "KNIGHT", "Shift"]),
        ("shooter", &["KNIGHT", "Storm", "HOLD", "1:3"]),
        ("fighter", &["9"]),
        ("pixel", &[]),
        ("neon", &[]),
        ("storybook", &[]),
        ("default", &["VITALITY"]),
        ("ember", &["/100"]),
    ];
    for (theme, wanted) in tour {
        let combo = showcase.stage.hud.combo();
        showcase.command(Command::NextTheme);
        let texts = showcase.run_for(0.3);
        assert!(combo > 0 && showcase.stage.hud.combo() >= combo, "{theme}");
        for wanted in wanted.iter().chain(&[format!("Theme: {theme}").as_str()]) {
            assert!(shows(&texts, wanted), "{theme} lacks {wanted}: {texts:?}");
        }
        let has_clock =
            showcase.stage.hud.describe().iter().any(|described| described.label.eq_ignore_ascii_case("clock"));
        assert_eq!(has_clock, theme == "fighter");
    }
    Script::parse(showcase.stage.recorded.as_ref().unwrap(), &Theme::default()).unwrap();
}

#[test]
fn the_tabs_leave_in_play_and_the_prompts_follow_the_layout_and_the_device() {
    let mut showcase = Showcase::for_tests();
    assert!(shows(&showcase.run_for(0.5), "Gallery"));
    showcase.act(0, Verb::Up, true);
    showcase.stage.learn_key(KeyCode::KeyW, "z");
    let texts = showcase.run_for(0.5);
    assert!(
        !shows(&texts, "Gallery") && texts.windows(5).any(|caps| caps == ["Z", "A", "S", "D", "Move"]),
        "{texts:?}"
    );
    showcase.use_device(0, Device::Pad(PadMake::PlayStation));
    let texts = showcase.run_for(0.1);
    assert!(texts.windows(2).any(|prompt| prompt == ["L1", "Block"]) && !shows(&texts, "Space"), "{texts:?}");
}

#[test]
fn every_page_is_translated_with_the_string_table() {
    let mut showcase = Showcase::for_tests();
    showcase.run_for(0.5);
    showcase.stage.set_strings(&Strings::default().with(hitstop_assets::strings::RUSSIAN).unwrap()).unwrap();
    for command in [
        Command::ToggleSettings,
        Command::Open(PageKind::Gallery),
        Command::Open(PageKind::Stress),
        Command::Open(PageKind::Arena),
    ] {
        showcase.command(command);
        let texts = showcase.run_for(0.5).join(" ");
        let words = texts.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| word.len() > 1);
        let english: Vec<_> =
            words.filter(|word| !["HITSTOP", "ember", "Shift", "Esc", "Start"].contains(word)).collect();
        assert!(english.is_empty() && !texts.is_ascii(), "{command:?}: {english:?}");
    }
}

#[test]
fn left_alone_it_is_heard_and_fights_through_both_arenas_to_the_king() {
    let mut showcase = Showcase::for_tests();
    let (mut seen, mut heard) = (Vec::new(), Vec::new());
    while !shows(&seen, "THE CINDER KING") {
        assert!(showcase.stage.hud.ui_now().seconds() < 150.0);
        seen.extend(showcase.run_for(0.5));
        heard.append(&mut showcase.stage.cues);
    }
    assert!(shows(&seen, "WAVE 1 CLEARED") && shows(&seen, "Next wave: The Sun Court"));
    assert!(
        heard.iter().any(|cue| cue.name == "hit_light" && cue.combo > 10) && heard.iter().any(|cue| cue.name == "kill")
    );
}

#[test]
fn the_arrows_go_round_a_list_in_the_pause_menu() {
    let mut showcase = Showcase::for_tests();
    showcase.command(Command::ToggleSettings);
    showcase.run_for(0.1);
    for way in [Direction::Down; 7].into_iter().chain([Direction::Left]) {
        showcase.input(0, Input::Navigate(way));
    }
    assert_eq!(showcase.choices.settings.ui_scale, 1.5);
}
