//! The default theme reads on any background.

use hitstop_core::*;
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

/// White, sand, sky, mid grey and black.
const BACKGROUNDS: [u32; 5] = [0xFFFFFF, 0xD9C08A, 0x87BFEA, 0x777777, 0x000000];

/// Relative luminance, as WCAG defines it.
fn luminance(color: Color) -> f32 {
    let linear = |channel: u8| {
        let value = f32::from(channel) / 255.0;
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    };
    let [red, green, blue, _] = color.channels().map(linear);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(a: f32, b: f32) -> f32 {
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}

fn over(rig: &mut Rig, background: u32) -> Screenshot {
    offscreen(1280, 720).draw(rig.wait(0).0.scene_mut(), Color::hex(background)).unwrap()
}

/// Of the pixels of a rectangle that differ from the background, the share that have an edge of 4.5:1 within 3 pixels.
fn share_near_an_edge(picture: &Screenshot, background: u32, rect: Rect) -> f32 {
    let at = |x: u32, y: u32| picture.pixel(x, y).unwrap();
    let mut counts = [0.0; 2];
    for (x, y) in
        (rect.min.x as u32..rect.max.x as u32).flat_map(|x| (rect.min.y as u32..rect.max.y as u32).map(move |y| (x, y)))
    {
        if distance(at(x, y), Color::hex(background)) > 40 {
            let near = (x.max(3) - 3..=x + 3).flat_map(|x| (y.max(3) - 3..=y + 3).map(move |y| luminance(at(x, y))));
            let (least, most) = near.fold((1.0f32, 0.0f32), |(least, most), own| (least.min(own), most.max(own)));
            counts[0] += f32::from(contrast(least, most) >= 4.5);
            counts[1] += 1.0;
        }
    }
    counts[0] / counts[1]
}

#[test]
fn every_text_bar_and_spark_has_a_sharp_edge_on_any_background() {
    let hit = |kind: &'static str, damage| Hit::new(MIDDLE, damage).kind(kind).quiet();
    let middle = Rect::new([540.0, 230.0], [200.0, 190.0]);
    let boss = Boss::new("King", 1.0, 1.0).title("The Last").posture(0.8);
    let cases: [(Event, Rect); 17] = [
        (Resource::health(1.0, 1.0).into(), Rect::new([10.0, 4.0], [150.0, 19.0])),
        (Resource::energy(1.0, 2.0).into(), Rect::new([10.0, 54.0], [150.0, 17.0])),
        (Resource::new("stamina", 1.0, 2.0).into(), Rect::new([10.0, 98.0], [150.0, 17.0])),
        (boss.clone().into(), Rect::new([500.0, 590.0], [280.0, 60.0])),
        (boss.into(), Rect::new([340.0, 688.0], [470.0, 10.0])),
        (Enemy::new(1, MIDDLE, 1.0, 1.0).name("Warden").posture(0.8).into(), Rect::new([600.0, 290.0], [58.0, 50.0])),
        (Status::new("rage").duration(9.0).into(), Rect::new([1210.0, 62.0], [60.0, 24.0])),
        (hit("normal", 12.0).into(), middle),
        (hit("normal", 12.0).critical().into(), middle),
        (hit("energy", 12.0).into(), middle),
        (hit("heal", 12.0).into(), middle),
        (hit("blocked", 12.0).into(), middle),
        (hit("blocked", 0.0).into(), middle),
        (Event::text(MIDDLE, "STAGGERED", "staggered"), middle),
        (Burst::new("hit", MIDDLE).into(), middle),
        (Burst::new("critical", MIDDLE).into(), middle),
        (Burst::new("sparks", MIDDLE).into(), middle),
    ];
    let mut faults = Vec::new();
    for (event, rect) in cases {
        // A glow is meant to be soft.
        let mut rig = Rig::themed("numbers.kinds.energy.text.glow = '#0000'");
        rig.send(event.clone()).wait(80);
        for background in BACKGROUNDS {
            let share = share_near_an_edge(&over(&mut rig, background), background, rect);
            if share.is_nan() || share < 0.75 {
                faults.push(format!("{share} on {background:06X}: {event:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_combo_reads_on_every_tier_and_its_plate_has_no_edge() {
    for count in [7, 17, 37, 77, 111] {
        let mut rig = Rig::new();
        rig.send(Combo::new().count(count)).comfort(|comfort| comfort.reduced_motion = true).wait(1000);
        for background in BACKGROUNDS {
            let picture = over(&mut rig, background);
            let digits = Rect::new([1120.0, 335.0], [40.0, 50.0]);
            let ink: Vec<f32> = pixels(&picture)
                .filter(|&(x, y, _)| digits.contains([x as f32, y as f32]))
                .map(|(.., color)| luminance(color))
                .collect();
            // The digits' outline is black, so this is the share of their box that stands out from it.
            let bright = ink.iter().filter(|&&own| contrast(own, 0.0) >= 4.5).count();
            assert!(bright * 6 > ink.len() && ink.iter().any(|&own| own < 0.005), "{count} on {background:06X}");
            // Under the digits, down to the open field.
            let steps =
                (405..500).map(|y| distance(picture.pixel(1135, y).unwrap(), picture.pixel(1135, y + 1).unwrap()));
            assert!(steps.max().unwrap() < 12, "an edge at {count} on {background:06X}");
        }
    }
}

#[test]
fn a_resting_card_shows_how_much_of_its_cooldown_is_left() {
    let mut rig = Rig::new();
    rig.send(cards(1));
    for progress in [0.25, 0.5, 0.75, 1.0] {
        // The meter is the card's 84, less its insets.
        assert_near(rig.send(Event::cooldown(0, progress)).extent(0xFFD700).unwrap().size().y, 74.0 * progress, 1.5);
    }
    assert_eq!(rig.send(Event::cooldown(0, 0.0)).extent(0xFFD700), None);
}

#[test]
fn cards_shrink_to_fit_before_they_overlap() {
    for (ui_scale, count) in [(1.25, 4), (1.5, 4), (1.0, 8)] {
        let mut rig = Rig::new();
        let mut settings = Settings::default();
        settings.ui_scale = ui_scale;
        rig.send(Event::settings(settings)).send(Resource::energy(1.0, 2.0)).wait(0).send(cards(count)).wait(1000);
        let all: Vec<Rect> = (0..count).map(|id| rig.bounds(rig.0.strip().card_node(id).unwrap())).collect();
        assert!(all.windows(2).all(|pair| pair[0].max.y < pair[1].min.y), "{all:?}");
    }
}

#[test]
fn a_light_hit_sparks_where_it_lands_and_leaves_the_rest_alone() {
    let mut rig = Rig::themed("numbers.offset = [0, -200]");
    let picture = rig.send(Hit::new(MIDDLE, 5.0).without_combo()).wait(20).picture();
    let lit = |rect: Rect| {
        pixels(&picture).filter(|&(x, y, color)| rect.contains([x as f32, y as f32]) && color != Color::BLACK).count()
    };
    assert!(lit(Rect::centered([40.0; 2]).moved(MIDDLE)) > 60);
    assert_eq!(lit(Rect::new([0.0, 400.0], [1280.0, 320.0])), 0);
}

#[test]
fn low_health_outshines_energy_all_through_its_pulse_and_a_bosss_trail_is_thin() {
    let mut rig = Rig::new();
    rig.send(Resource::health(15.0, 100.0)).send(Resource::energy(100.0, 100.0));
    for _ in 0..5 {
        let picture = rig.wait(100).picture();
        let light = |top: u32, bottom: u32| {
            let own = pixels(&picture).filter(|&(x, y, _)| x < 330 && (top..bottom).contains(&y));
            own.map(|(.., color)| u32::from(color.channels()[..3].iter().copied().max().unwrap())).sum::<u32>()
        };
        assert!(light(18, 58) > light(66, 98) * 9 / 10, "{} and {}", light(18, 58), light(66, 98));
    }
    rig.send(Boss::new("King", 9.0, 9.0)).wait(0).send(Boss::new("King", 3.0, 9.0));
    assert!(rig.wait(300).extent(0xFFE9A0).unwrap().size().y < 7.0);
    assert_eq!(rig.wait(900).extent(0xFFE9A0), None);
}
