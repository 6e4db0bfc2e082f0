//! A change of settings, words or art makes again only what shows it, and all of that.

use std::time::Duration;

use hitstop_core::{Color, Image, Picture, SceneStats};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::{
    costs::{alone, bytes_held},
    pictures::everything,
    rig::*,
};

fn in_mid_fight(skin: Skin) -> Rig {
    let mut rig = Rig(Hud::new(skin));
    everything().play().update(&mut rig.0, Duration::from_millis(2530));
    rig.send(Event::stagger(4)).send(Event::heavy(3, 9.0, 9.0)).wait(0);
    rig
}

fn work(rig: &mut Rig, change: impl FnOnce(&Skin) -> Skin) -> (u64, u64) {
    let counters = |SceneStats { instances_written, nodes_laid_out, .. }| (instances_written, nodes_laid_out);
    let before = counters(rig.wait(0).0.scene().stats());
    rig.0.set_skin(change(rig.0.skin()));
    let after = counters(rig.wait(0).0.scene().stats());
    (after.0 - before.0, after.1 - before.1)
}

fn worded(skin: &Skin, toml: &str) -> Skin {
    skin.with_strings(skin.strings().with(toml).unwrap())
}

fn green() -> Picture {
    Picture::new(&Image::from_rgba(1, 1, &[0, 255, 0, 255]).unwrap())
}

#[test]
fn a_setting_a_word_or_a_picture_costs_the_same_in_any_crowd() {
    let [small, large] = [20, 200].map(|crowd| {
        let mut rig = in_mid_fight(Skin::default());
        for id in 100..100 + crowd {
            rig.send(Enemy::new(id, MIDDLE, 1.0, 2.0).elite().name("Warden")).send(Status::new("burn").target(id));
            rig.send(Hit::new(MIDDLE, 50.0).quiet());
        }
        let mut settings = Settings::default();
        settings.comfort.shake = 0.5;
        [
            work(&mut rig, |skin| skin.with_settings(settings)),
            work(&mut rig, |skin| skin.with_art("unused", green())),
            work(&mut rig, |skin| worded(skin, "labels.health = 'LIFE'")),
            work(&mut rig, |skin| worded(skin, "words.blocked = 'NO'")),
        ]
    });
    assert_eq!((small[0], small[1]), ((0, 0), (0, 0)));
    for (small, large) in small.into_iter().zip(large).skip(2) {
        assert!((1..200).contains(&small.0) && (1..200).contains(&large.0) && large.1 == 0, "{small:?} and {large:?}");
    }
}

#[test]
fn each_word_changed_in_mid_fight_shows_as_if_it_had_been_so_from_the_start() {
    let words = [
        "combo",
        "multiplier",
        "scaling",
        "amount",
        "cost",
        "blocked",
        "staggered",
        "seconds",
        "streak",
        "charges",
        "heavy",
    ];
    let others = ["labels.health = 'Z'", "labels.stamina = 'Z'", "numbers.decimal = ','"];
    let skin = Skin::from(Theme::default().with("bars.health.numeric = true").unwrap());
    let sorted = |rig: &mut Rig| {
        let mut texts = rig.texts();
        texts.sort();
        texts
    };
    for toml in words.map(|word| format!("words.{word} = 'Z'")).into_iter().chain(others.map(String::from)) {
        let mut changed = in_mid_fight(skin.clone());
        let before = sorted(&mut changed);
        changed.0.set_skin(worded(&skin, &toml));
        assert_ne!(sorted(&mut changed), before, "{toml}");
        assert_eq!(sorted(&mut changed), sorted(&mut in_mid_fight(worded(&skin, &toml))), "{toml}");
    }
}

#[test]
fn each_piece_of_art_added_in_mid_fight_shows_as_if_it_had_been_there_from_the_start() {
    for name in ["flame", "bolt", "weight", "star", "warning", "boss_frame"] {
        let skin = Skin::default().with_art(name, green());
        let mut changed = in_mid_fight(Skin::default());
        changed.0.set_skin(skin.clone());
        let [changed, fresh] = [changed, in_mid_fight(skin)]
            .map(|mut rig| count_near(&rig.send(Event::windup(3, 1.0)).wait(200).picture(), Color::hex(0x00FF00), 90));
        assert!(fresh > 20 && changed.abs_diff(fresh) <= 2, "{name}: {changed} and {fresh}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn leaving_a_language_frees_its_font_unless_the_game_added_it_too() {
    alone(|| {
        const FAMILY: &str = "WenQuanYi Micro Hei";
        let font = system_font("wqy-microhei.ttc");
        let table = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("chinese.toml");
        std::fs::write(&table, format!("language.font_files = [{font:?}]\nlabels.health = '生命'")).unwrap();
        let mut rig = Rig::new();
        let visit = |rig: &mut Rig| {
            rig.0.set_skin(rig.0.skin().with_strings(Strings::load(&table).unwrap()));
            assert!(rig.shows("生命") && rig.0.scene_mut().take_missing_glyphs().is_empty());
            rig.0.set_skin(rig.0.skin().with_strings(Strings::default()));
            rig.shows("VITALITY") && rig.0.scene().has_font(FAMILY)
        };
        rig.send(Resource::health(1.0, 2.0)).wait(0);
        let before = bytes_held();
        assert!(!visit(&mut rig));
        assert!(bytes_held() < before + font.metadata().unwrap().len() as usize / 10);
        rig.0.scene_mut().add_font_file(&font).unwrap();
        assert!(visit(&mut rig));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_font_that_arrives_late_reaches_the_numbers() {
    let [early, late] = [true, false].map(|is_early| {
        let mut rig = Rig::themed("fonts.numbers = 'DejaVu Sans'");
        if !is_early {
            rig.wait(0);
        }
        rig.0.scene_mut().add_font_file(system_font("DejaVuSans-Bold.ttf")).unwrap();
        rig.send(Hit::new(MIDDLE, 888.0).quiet()).ink()
    });
    assert_eq!(early, late);
}
