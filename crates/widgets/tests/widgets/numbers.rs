use hitstop_core::{Color, anchor};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

fn hit(damage: f64) -> Hit {
    Hit::new(MIDDLE, damage).quiet()
}

#[test]
fn the_size_follows_the_amount_and_a_critical_is_a_quarter_larger() {
    // Oswald's digits are 0.81 of the font size tall.
    for (damage, size) in [(14.0, 24.0), (41.0, 32.0), (71.0, 40.0), (114.0, 48.0)] {
        assert_near(Rig::new().send(hit(damage)).extent(0xFFFFFF).unwrap().size().y, size * 0.81, 2.0);
    }
    let mut rig = Rig::new();
    assert_near(rig.send(hit(114.0).critical()).extent(0xFF8800).unwrap().size().y, 60.0 * 1.5 * 0.81, 2.0);
    assert_near(rig.wait(200).extent(0xFF8800).unwrap().size().y, 60.0 * 0.81, 2.0);
}

#[test]
fn a_number_rises_60_on_a_cubic_and_fades_over_its_last_300_ms() {
    let mut rig = Rig::new();
    let center = |rig: &mut Rig| rig.ink().unwrap().at(anchor::CENTER);
    let start = center(rig.send(hit(11.0)));
    assert_near(start.y, 330.0, 1.5);
    assert_near(start.x, 640.0, 22.0);
    assert_near(center(rig.wait(400)).y, 330.0 - 60.0 * 0.875, 1.5);
    assert!(rig.wait(100).extent(0xFFFFFF).is_some());
    assert!(rig.wait(150).extent(0x808080).is_some() && rig.extent(0xFFFFFF).is_none());
    assert_near(center(&mut rig).x, start.x, 16.0);
    assert_eq!(rig.wait(150).ink(), None);
}

#[test]
fn each_kind_has_its_words_colour_and_life() {
    let kinds = [
        ("energy", 30.0, "30", 0x4488FF, 1000),
        ("blocked", 4.0, "4", 0x888888, 500),
        ("blocked", 0.0, "BLOCKED", 0xC0C0C0, 500),
        ("heal", 12.0, "+12", 0x44FF66, 800),
        ("FIRE", 5.0, "5!", 0x123456, 800),
        ("unheard of", 5.0, "5", 0xFFFFFF, 800),
    ];
    for (kind, damage, text, color, life) in kinds {
        let mut rig = Rig::themed("numbers.kinds.fire = { format = '{amount}!', text.color = 0x123456 }");
        assert!(count_near(&rig.send(hit(damage).kind(kind)).picture(), Color::hex(color), 2) > 10, "{kind}");
        assert_eq!((rig.wait(life - 5).texts(), rig.wait(5).texts().len()), (vec![text.into()], 0));
    }
}

#[test]
fn thirty_hits_in_100_ms_are_one_number() {
    let mut rig = Rig::new();
    (0..30).for_each(|_| _ = rig.send(hit(3.4).target(1)).wait(3));
    assert_eq!(rig.texts(), ["102"]);
    rig.send(hit(5.0).target(2)).send(hit(6.0).target(1).kind("energy")).send(hit(7.0)).send(hit(8.0));
    assert_eq!(rig.wait(11).send(hit(9.0).target(1)).texts(), ["102", "5", "6", "7", "8", "9"]);
}

#[test]
fn without_decluttering_later_hits_stack_20_higher_and_the_sixth_wraps() {
    let mut rig = Rig::themed(
        "declutter.enabled = false\nnumbers = { scatter = 0, kinds.default = { rise = 0, drift = 0, life_ms = 150, fade_ms = 0 } }",
    );
    for step in [0.0, 1.0, 2.0, 3.0, 4.0, 0.0] {
        rig.send(hit(11.0).target(1)).wait(101);
        assert_near(rig.ink().unwrap().at(anchor::CENTER).y, 330.0 - 20.0 * step, 1.5);
    }
}

#[test]
fn a_heal_with_a_minus_sign_shows_its_size() {
    assert_eq!(Rig::calm("").send(hit(-25.0).kind("heal")).wait(10).texts(), ["+25"]);
}

#[test]
fn huge_odd_and_free_texts_show_as_they_are() {
    let mut rig = Rig::new();
    rig.send(hit(7_654_321_098.6)).send(hit(f64::NAN)).send(hit(-5.0)).send(Hit::new([f32::NAN, 0.0], 1.0).quiet());
    assert_eq!(rig.send(Event::text(MIDDLE, "{amount} <b>", "normal")).texts(), ["7654321099", "0", "{amount} <b>"]);

    let mut short = Rig::themed("numbers.short_from = 10000");
    _ = [9999.0, 12_400.0, 999_960.0, 2e9].map(|damage| short.0.send(hit(damage)));
    assert_eq!(short.texts(), ["9999", "12.4K", "1M", "2B"]);
}

#[test]
fn past_the_limit_the_oldest_goes_and_the_newest_shows() {
    let mut rig = Rig::themed("declutter.enabled = false");
    rig.send(hit(1.0)).wait(1);
    (1..limits::NUMBERS).for_each(|_| rig.0.send(hit(2.0)));
    let texts = rig.send(hit(3.0)).texts();
    assert_eq!((texts.len(), texts[0].as_str(), texts.last().unwrap().as_str()), (limits::NUMBERS, "2", "3"));
}

#[test]
fn a_critical_bursts_into_eight_particles() {
    let mut rig =
        Rig::calm("emitters.critical = { shape = 'square', end_scale = 1, drag = 0, colors = ['#0F0', '#0F0'] }");
    let picture = rig.send(Hit::new(MIDDLE, 5.0).critical().without_combo()).wait(300).picture();
    let lit: Vec<_> = pixels(&picture).filter(|pixel| pixel.2.channels()[0] == 0 && pixel.2 != Color::BLACK).collect();
    assert_near(lit.iter().map(|pixel| f32::from(pixel.2.channels()[1]) / 255.0).sum(), 8.0 * 16.0, 17.0);
    assert!(
        lit.iter().all(|&(x, y, _)| ((x as f32 - 640.0).hypot(y as f32 - 360.0) - 30.0).abs() < 5.0),
        "they fly at 100 a second"
    );
}

#[test]
fn a_language_changes_words_numbers_and_fonts_mid_fight() {
    let mut rig = Rig::new();
    rig.send(Resource::health(1.0, 2.0))
        .send(Combo::new().count(3).multiplier(1.25))
        .send(hit(12_345.0))
        .send(hit(0.0).kind("blocked"))
        .wait(10);
    rig.0.set_skin(rig.0.skin().with_strings(Strings::default().with(hitstop_assets::strings::RUSSIAN).unwrap()));
    assert_eq!(rig.texts(), ["12\u{A0}345", "БЛОК", "ЗДОРОВЬЕ", "КОМБО", "3", "×1,25"]);
    assert_eq!(rig.0.scene_mut().take_missing_glyphs(), []);
}

#[test]
fn a_flood_on_one_spot_is_summed_and_the_newest_shows() {
    let mut rig = Rig::new();
    for _ in 1..limits::NUMBERS {
        rig.send(hit(2.0));
    }
    let amounts: Vec<u64> = rig.send(hit(7.0)).texts().iter().map(|text| text.parse().unwrap()).collect();
    assert_eq!((amounts.iter().sum::<u64>(), amounts.last()), (limits::NUMBERS as u64 * 2 + 5, Some(&7)));
    assert!(amounts.len() < 100);
}

#[test]
fn damage_that_is_not_nothing_does_not_read_as_0() {
    assert_eq!(Rig::new().send(hit(0.4)).send(hit(0.0)).texts(), ["1", "0"]);
}

#[test]
fn a_hit_at_or_just_past_the_edge_shows_whole_and_one_far_away_does_not() {
    for at in [[2.0, 2.0], [1279.0, 719.0], [640.0, -100.0], [-120.0, 400.0]] {
        let mut rig = Rig::new();
        rig.send(Hit::new(at, 888.0).critical().quiet());
        for _ in 0..3 {
            let ink = rig.extent(0xFF8800).unwrap();
            assert!(
                ink.min.min_element() > 0.0 && ink.max.x < 1280.0 && ink.max.y < 720.0 && ink.size().y > 45.0,
                "{at:?}"
            );
            rig.wait(200);
        }
    }
    let mut rig = Rig::new();
    assert_eq!(rig.send(Hit::new([3000.0, 400.0], 888.0).quiet()).wait(10).ink(), None);
    rig.0.set_camera(hitstop_core::Camera::flat([3000.0, 400.0], 1.0));
    assert_eq!(rig.texts(), ["888"]);
}

#[test]
fn a_number_follows_its_target_until_that_jumps_or_goes() {
    let mut rig = Rig::themed("numbers.kinds.default = { rise = 0, drift = 0 }");
    rig.send(Enemy::new(1, MIDDLE, 1.0, 1.0)).send(hit(11.0).target(1));
    let mut x_after = |event: Event| rig.wait(16).send(event).ink().unwrap().at(anchor::CENTER).x;
    let start = x_after(Event::enemy_moved(1, MIDDLE));
    assert_eq!(x_after(Event::enemy_moved(1, [660.0, 360.0])), start + 20.0);
    assert_eq!(x_after(Event::enemy_moved(1, [900.0, 360.0])), start + 20.0);
    assert_eq!(x_after(Event::enemy_moved(1, [910.0, 360.0])), start + 20.0);
}

#[test]
fn ticks_and_other_peoples_hits_are_smaller_fainter_and_play_nothing() {
    for (quiet, scale, grey) in [(Hit::tick as fn(Hit) -> Hit, 0.6, 0xE6E6E6), (Hit::by_other, 0.65, 0xBFBFBF)] {
        let mut rig = Rig::themed("numbers.kinds.default.text.shadow = '#0000'");
        let frame = rig.send(quiet(Hit::new(MIDDLE, 114.0).heavy())).frame(16);
        assert_eq!((frame.time_scale, rig.0.combo(), rig.actions().len()), (1.0, 0, 0));
        assert_near(rig.extent(grey).unwrap().size().y, 48.0 * 0.81 * scale, 2.0);
    }
    let mut loud = Rig::themed("numbers.tick = { combo = true, feel = true }");
    assert_eq!((loud.send(Hit::new(MIDDLE, 1.0).tick()).0.combo(), loud.actions().len()), (1, 1));
}

#[test]
fn ticks_join_a_running_total_beside_the_newest() {
    let mut rig = Rig::new();
    for _ in 0..20 {
        rig.send(hit(3.0).target(1).tick()).wait(150);
    }
    assert_eq!(rig.send(hit(4.0).target(1).tick()).texts(), ["60", "4"]);
    assert_eq!(rig.wait(800).ink(), None);
}

#[test]
fn sizes_can_follow_the_fights_recent_amounts() {
    for usual in [3.0, 400.0, 90_000.0] {
        let mut rig = Rig::themed("numbers.typical_amount = 30");
        // Against a typical 30, the sizes change at 25, 50 and 100.
        for (times, size) in [(0.5, 24.0), (1.0, 32.0), (2.2, 40.0), (6.0, 48.0)] {
            for _ in 0..60 {
                rig.send(hit(usual)).wait(900);
            }
            assert_near(rig.send(hit(usual * times)).extent(0xFFFFFF).unwrap().size().y, size * 0.81, 2.0);
        }
    }
}
