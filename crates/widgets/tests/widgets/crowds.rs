//! Whole fights stay readable. They are judged by the rectangles of what is drawn, in every frame.

use std::time::Duration;

use hitstop_core::*;
use hitstop_testkit::pixels;
use hitstop_widgets::*;

use crate::{
    fights::{Fight, SECONDS},
    rig::*,
};

const FRAME: Duration = Duration::from_nanos(16_666_667);

pub(crate) fn numbers(hud: &Hud) -> Vec<ShownLabel> {
    hud.get(hud.find::<DamageNumbers>(Seat::FIRST).unwrap()).unwrap().shown(hud.scene()).collect()
}

pub(crate) fn plates(hud: &Hud) -> Vec<ShownLabel> {
    hud.get(hud.find::<EnemyBars>(Seat::FIRST).unwrap()).unwrap().shown(hud.scene()).collect()
}

/// Calls `look` after each frame, with the events that it has brought.
fn play(fight: &Fight, toml: &str, mut look: impl FnMut(&mut Rig, &[(Duration, Event)])) {
    let mut rig = Rig::themed(toml);
    let mut playback = fight.script(rig.0.skin().theme()).play();
    let mut seen = 0;
    for frame in 0..SECONDS * 60 {
        playback.update(&mut rig.0, if frame == 0 { Duration::ZERO } else { FRAME });
        let sent = fight.events.partition_point(|(time, _)| *time <= playback.time());
        look(rig.wait(0), &fight.events[seen..sent]);
        seen = sent;
    }
}

/// By more than the rounding of a letter's corner.
fn overprints(a: Rect, b: Rect) -> bool {
    a.grown(-1.5).overlaps(b.grown(-1.5))
}

/// Of all the times that a label was at least half opaque in a frame, the shares in which it was in some trouble.
#[derive(Debug, Default)]
struct Trouble {
    number_on_number: f32,
    number_on_plate: f32,
    number_on_hud: f32,
    plate_on_plate: f32,
    on_player: f32,
}

fn trouble_in(fight: &Fight, toml: &str) -> Trouble {
    let mut counts = Trouble::default();
    let [mut number_count, mut plate_count] = [0.0; 2];
    let mut player = None;
    play(fight, toml, |rig, events| {
        for (_, event) in events {
            if let EventView::Player { pos, .. } = event.view() {
                player = Some(Rect::centered([40.0; 2]).moved(rig.0.scene().project(pos).unwrap()));
            }
        }
        let plain = |labels: Vec<ShownLabel>| {
            labels.iter().filter(|label| label.opacity >= 0.5).map(|label| label.rect).collect::<Vec<_>>()
        };
        let [numbers, plates] = [numbers(&rig.0), plates(&rig.0)].map(plain);
        let described = rig.0.describe().into_iter().map(|said| rig.bounds(said.node));
        let hud: Vec<Rect> = described.filter(|bounds| bounds.size().min_element() > 0.0).collect();
        let count = |these: &[Rect], those: &[Rect]| {
            these
                .iter()
                .filter(|&this| those.iter().any(|that| !std::ptr::eq(this, that) && overprints(*this, *that)))
                .count() as f32
        };
        counts.number_on_number += count(&numbers, &numbers);
        counts.number_on_plate += count(&numbers, &plates);
        counts.number_on_hud += count(&numbers, &hud);
        counts.plate_on_plate += count(&plates, &plates);
        counts.on_player += count(&numbers, player.as_slice()) + count(&plates, player.as_slice());
        number_count += numbers.len() as f32;
        plate_count += plates.len() as f32;
    });
    assert!(number_count > 1500.0 && plate_count > 400.0, "{} shows too little", fight.name);
    Trouble {
        number_on_number: counts.number_on_number / number_count,
        number_on_plate: counts.number_on_plate / number_count,
        number_on_hud: counts.number_on_hud / number_count,
        plate_on_plate: counts.plate_on_plate / plate_count,
        on_player: counts.on_player / (number_count + plate_count),
    }
}

#[test]
fn labels_are_clear_of_each_other_but_for_moments_of_passing() {
    let mut worst = 0.0f32;
    for fight in [1, 2].into_iter().flat_map(Fight::all) {
        let trouble = trouble_in(&fight, "");
        println!("{}: {trouble:.3?}", fight.name);
        let Trouble { number_on_number, number_on_plate, number_on_hud, plate_on_plate, on_player } = trouble;
        worst = [number_on_number, number_on_plate, number_on_hud, plate_on_plate, on_player]
            .into_iter()
            .fold(worst, f32::max);
    }
    assert!(worst < 0.01, "{worst}");
}

#[test]
fn a_theme_can_have_its_blizzard() {
    let trouble = trouble_in(&Fight::all(1)[2], "declutter.enabled = false");
    assert!(trouble.number_on_number > 0.5 && trouble.plate_on_plate > 0.3, "{trouble:?}");
}

#[test]
fn the_rectangles_that_are_judged_hold_all_the_ink() {
    let fight = &Fight::all(3)[0];
    let mut frames = 0;
    play(fight, "declutter.plates.stem = '#0000'", |rig, _| {
        frames += 1;
        if frames % 60 != 0 {
            return;
        }
        let rects: Vec<Rect> =
            numbers(&rig.0).iter().chain(&plates(&rig.0)).map(|label| label.rect.grown(3.0)).collect();
        let mut target = hitstop_testkit::offscreen(1280, 720);
        let overhead = rig.0.layer(HudLayer::Overhead);
        target.prepare(rig.0.scene_mut()).unwrap();
        let picture = target
            .capture(Color::BLACK, |renderer, pass| renderer.render_layers(pass, |layer| layer == overhead))
            .unwrap();
        let ink: Vec<_> =
            pixels(&picture).filter(|(.., color)| color.channels()[..3].iter().any(|&channel| channel > 130)).collect();
        let stray =
            ink.iter().filter(|(x, y, _)| !rects.iter().any(|rect| rect.contains([*x as f32, *y as f32]))).count();
        assert!(ink.len() > 2000 && stray == 0, "{stray} of {} in frame {frames}", ink.len());
    });
}

fn hits(events: &[(Duration, Event)]) -> impl Iterator<Item = (f64, bool, Vec3)> {
    events.iter().filter_map(|(_, event)| match event.view() {
        EventView::Hit { damage, is_critical, pos, .. } => Some((damage, is_critical, pos)),
        _ => None,
    })
}

#[test]
fn the_totals_shown_equal_the_damage_sent() {
    // No number ends or counts as read, so all must be on the screen at once, and the texts say what is shown.
    let mut lasting = String::from("declutter.numbers.read_ms = 60000\n");
    for kind in ["default", "energy"] {
        lasting += &format!("numbers.kinds.{kind}.life_ms = 60000\n");
    }
    for fight in Fight::all(4).iter().filter(|fight| fight.name != "pan") {
        let mut sent = 0.0;
        play(fight, &lasting, |rig, events| {
            sent += hits(events).map(|(damage, ..)| damage).sum::<f64>();
            let shown = numbers(&rig.0);
            assert_eq!(shown.iter().map(|label| label.amount).sum::<f64>(), sent, "{}", fight.name);
            let texts = rig.0.scene().texts();
            let is_written = |amount: f64| texts.iter().any(|text| text.trim_start_matches('+') == amount.to_string());
            assert!(shown.iter().all(|label| is_written(label.amount)));
        });
    }
}

#[test]
fn every_amount_shows_for_long_enough_to_be_read() {
    for fight in Fight::all(5).iter().filter(|fight| fight.name != "pan") {
        let mut by_frame = Vec::new();
        play(fight, "", |rig, events| {
            by_frame.push(hits(events).map(|(damage, ..)| damage).sum::<f64>());
            let of_last_third_second: f64 = by_frame.iter().rev().take(20).sum();
            let shown: f64 =
                numbers(&rig.0).iter().filter(|label| label.opacity > 0.25).map(|label| label.amount).sum();
            assert!(shown >= of_last_third_second, "{} in frame {}", fight.name, by_frame.len());
        });
    }
}

#[test]
fn the_newest_hit_and_criticals_show_by_themselves_and_all_stay_on_the_screen_near_their_targets() {
    let screen = Rect::new([0.0; 2], [1280.0, 720.0]);
    for fight in Fight::all(6) {
        play(&fight, "numbers.merge_ms = 0", |rig, events| {
            let shown = numbers(&rig.0);
            assert!(
                shown.iter().all(|label| screen.grown(0.1).union(label.rect) == screen.grown(0.1)),
                "{}",
                fight.name
            );
            let last = hits(events).count();
            for (nth, (damage, is_critical, pos)) in (1..).zip(hits(events)) {
                let at = rig.0.scene().project(pos).unwrap();
                if (nth == last || is_critical) && screen.contains(at) {
                    let is_near = |label: &ShownLabel| label.rect.grown(240.0).contains(at);
                    let twins = hits(events).filter(|(.., other)| *other == pos).count();
                    assert!(
                        shown
                            .iter()
                            .any(|label| is_near(label)
                                && (label.amount == damage || twins > 1 && label.amount > damage)),
                        "{}: {damage}, critical: {is_critical}, at {at}",
                        fight.name
                    );
                }
            }
        });
    }
}

#[test]
fn labels_glide_and_plates_do_not_jitter() {
    for fight in Fight::all(7).iter().filter(|fight| ["melee", "packed"].contains(&fight.name)) {
        let mut before: Vec<ShownLabel> = Vec::new();
        let mut places = std::collections::BTreeMap::<u64, Vec<Vec2>>::new();
        play(fight, "", |rig, events| {
            let now = numbers(&rig.0);
            for label in &now {
                let is_same = |old: &&ShownLabel| old.target == label.target && old.amount == label.amount;
                let moved = before
                    .iter()
                    .filter(is_same)
                    .map(|old| old.rect.at(anchor::CENTER).distance(label.rect.at(anchor::CENTER)));
                // A number that is born as its twin goes is no jump.
                let is_hit = events
                    .iter()
                    .any(|(_, event)| matches!(event.view(), EventView::Hit { target, .. } if target == label.target));
                assert!(is_hit || moved.reduce(f32::min).is_none_or(|moved| moved < 45.0), "{}: {label:?}", fight.name);
            }
            before = now;
            let enemies = rig.0.get(rig.0.find::<EnemyBars>(Seat::FIRST).unwrap()).unwrap();
            for label in plates(&rig.0) {
                let id = label.target.unwrap();
                let is_plain = label.opacity == 1.0;
                let shift = label.rect.at(anchor::BOTTOM) - enemies.position(id).unwrap().truncate();
                places.entry(id).or_default().push(if is_plain { shift } else { Vec2::NAN });
            }
        });
        // Jitter is turning back at once.
        let turns_back = |run: &[Vec2]| (run[3] - run[0]).dot(run[6] - run[3]) < -9.0;
        let turns: usize =
            places.values().map(|run| run.windows(7).step_by(3).filter(|run| turns_back(run)).count()).sum();
        let plate_seconds = places.values().map(Vec::len).sum::<usize>() as f32 / 60.0;
        println!("{}: {turns} turns in {plate_seconds} s", fight.name);
        assert!((turns as f32) < plate_seconds / 10.0, "{}", fight.name);
    }
}

#[test]
fn a_crowd_is_the_same_at_any_frame_rate() {
    for fight in Fight::all(8) {
        let mut events = fight.events.clone();
        // With shake and hit-stop, which must not change what is chosen.
        events.extend((1..30).map(|nth| (Duration::from_millis(nth * 130), Impact::new("critical").into())));
        let lines: Vec<String> = events.iter().map(|(time, event)| Script::line(*time, event)).collect();
        let script = Script::parse(&lines.join("\n"), &Theme::default()).unwrap();
        let [first, others @ ..] = [1, 29, 240, 997].map(|frames| {
            let mut hud = Hud::new(Theme::default());
            let mut playback = script.play();
            let end = Duration::from_millis(4123);
            for frame in 1..=frames {
                playback.update(&mut hud, end * frame / frames - playback.time());
                hud.scene_mut().update().unwrap();
            }
            (numbers(&hud), plates(&hud))
        });
        assert!(!first.0.is_empty() && others.iter().all(|other| *other == first), "{}", fight.name);
    }
}

#[test]
fn a_crowd_comes_to_rest() {
    for fight in Fight::all(9) {
        let mut rig = Rig::new();
        fight.script(&Theme::default()).play().update(&mut rig.0, Duration::from_secs(3600));
        let mut target = hitstop_testkit::offscreen(1280, 720);
        for _ in 0..3 {
            target.prepare(rig.wait(1000).0.scene_mut()).unwrap();
        }
        assert!(rig.0.is_at_rest(), "{}", fight.name);
    }
}
