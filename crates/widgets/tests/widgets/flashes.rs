//! WCAG 2.3.1, judged from rendered frames: in no 341×256 window of a 1024×768 screen may more than a quarter flash
//! more than three times in a second. The screen is drawn at three sixteenths of that size.

use std::time::Duration;

use fastrand::Rng;
use hitstop_core::{Color, Viewport};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

const SIZE: [usize; 2] = [192, 144];
const WINDOW: [usize; 2] = [64, 48];
const RATE: usize = 60;
const BACKGROUNDS: [u32; 4] = [0x000000, 0x171B27, 0xE0E0E0, 0xFFFFFF];

/// One measure of one pixel. A change counts only if one of its ends `qualifies`.
#[derive(Clone, Copy)]
struct Level {
    value: f32,
    qualifies: bool,
}

/// Counts the opposing changes of one measure at one pixel.
#[derive(Clone, Default)]
struct Swings {
    /// The lowest and the highest since the last change.
    range: Option<(Level, Level)>,
    was_rise: Option<bool>,
    frames: Vec<usize>,
}

impl Swings {
    fn see(&mut self, frame: usize, level: Level, least_change: f32) {
        let (low, high) = self.range.get_or_insert((level, level));
        if level.value < low.value {
            *low = level;
        } else if level.value > high.value {
            *high = level;
        }
        let is_change =
            |from: &Level| (level.value - from.value).abs() >= least_change && (from.qualifies || level.qualifies);
        let rose = self.was_rise != Some(true) && is_change(low);
        if rose || self.was_rise != Some(false) && is_change(high) {
            self.frames.push(frame);
            self.range = Some((level, level));
            self.was_rise = Some(rose);
        }
    }

    /// A flash is a pair of changes.
    fn is_too_fast(&self) -> bool {
        self.frames.windows(8).any(|run| run[7] - run[0] < RATE)
    }
}

/// The percentage of the worst window that flashes too fast, on any background, by the general and by the red measure.
pub(crate) fn worst_share(rig: &mut Rig, seconds: usize, mut before_frame: impl FnMut(&mut Rig, usize)) -> [usize; 2] {
    let linear: [f32; 256] = std::array::from_fn(|level| match level as f32 / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    });
    let mut target = offscreen(SIZE[0] as u32, SIZE[1] as u32);
    rig.0.scene_mut().set_viewport(Viewport::new(SIZE[0] as u32, SIZE[1] as u32));
    let mut seen = BACKGROUNDS.map(|_| vec![[Swings::default(), Swings::default()]; SIZE[0] * SIZE[1]]);
    for frame in 0..seconds * RATE {
        before_frame(rig, frame);
        rig.0.update(Duration::from_secs(1) / RATE as u32);
        for (background, pixels) in BACKGROUNDS.into_iter().zip(&mut seen) {
            let picture = target.draw(rig.0.scene_mut(), Color::hex(background)).unwrap();
            for (pixel, [general, reds]) in picture.rgba().chunks_exact(4).zip(pixels) {
                let [red, green, blue] = [0, 1, 2].map(|channel| linear[usize::from(pixel[channel])]);
                let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
                general.see(frame, Level { value: luminance, qualifies: luminance < 0.8 }, 0.1);
                let is_saturated = red > 0.0 && red >= 0.8 * (red + green + blue);
                reds.see(frame, Level { value: (red - green - blue).max(0.0) * 320.0, qualifies: is_saturated }, 20.0);
            }
        }
    }
    [0, 1].map(|measure| {
        let too_fast =
            |pixels: &Vec<[Swings; 2]>| pixels.iter().map(|both| both[measure].is_too_fast()).collect::<Vec<_>>();
        seen.iter().map(|pixels| worst_window(&too_fast(pixels))).max().unwrap()
    })
}

fn worst_window(marked: &[bool]) -> usize {
    let mut worst = 0;
    for top in (0..=SIZE[1] - WINDOW[1]).step_by(4) {
        for left in (0..=SIZE[0] - WINDOW[0]).step_by(4) {
            let inside = (top..top + WINDOW[1]).flat_map(|y| &marked[y * SIZE[0] + left..][..WINDOW[0]]);
            worst = worst.max(inside.filter(|is_marked| **is_marked).count());
        }
    }
    worst * 100 / (WINDOW[0] * WINDOW[1])
}

const KINDS: usize = 10;

/// One event of a kind that lights a large area.
fn lighting(kind: usize, rng: &mut Rng) -> Event {
    let near = |rng: &mut Rng| [200.0 + rng.f32() * 200.0, 150.0 + rng.f32() * 150.0];
    let impacts = ["light", "heavy", "critical", "kill", "hurt", "stunned", "energy", "perfect_dodge"];
    match kind {
        0 => Hurt::new(90.0, 100.0).coming_from(near(rng)).into(),
        1 => Event::player_stun(0.1),
        2 => Impact::new(rng.choice(impacts).unwrap()).into(),
        3 => Resource::health(if rng.bool() { 20.0 } else { 90.0 }, 100.0).into(),
        4 => Hurt::new(rng.f64() * 40.0, 100.0).into(),
        5 => Telegraph::circle(near(rng), 100.0 + rng.f32() * 250.0).duration(rng.f32() * 0.4).into(),
        // Its number is off screen. Moving letters change each pixel at another moment, which is no flash.
        6 => Hit::new([-500.0, 0.0], 120.0).critical().into(),
        7 => Telegraph::circle(near(rng), 45.0).duration(0.2).into(),
        8 => Burst::new("explosion", near(rng)).into(),
        _ => Combo::new().count(rng.choice([0, 1, 12, 30, 60, 120]).unwrap()).into(),
    }
}

fn storm(rig: &mut Rig, seed: u64, kinds: &[usize], a_second: usize) -> [usize; 2] {
    let rng = &mut Rng::with_seed(seed);
    worst_share(rig, 3, |rig, _| {
        if rng.usize(..RATE) < a_second {
            rig.send(lighting(*rng.choice(kinds).unwrap(), rng));
        }
    })
}

#[track_caller]
fn assert_safe(shares: [usize; 2], what: &str) {
    println!("{what}: {shares:?}");
    assert!(shares[0] <= 25 && shares[1] <= 25, "{what}: {shares:?}% of a window flashes, in general and in red");
}

#[test]
fn being_hurt_four_times_a_second_flashes_only_if_the_player_lifts_the_limit() {
    let [limited, lifted] = [true, false].map(|is_limited| {
        worst_share(Rig::new().comfort(|comfort| comfort.flash_limit = is_limited), 2, |rig, frame| {
            if frame % 15 == 1 {
                rig.send(Hurt::new(90.0, 100.0));
            }
        })
    });
    assert_safe(limited, "with the limit");
    assert!(lifted[0] > 90 && lifted[1] > 25, "{lifted:?}");
}

#[test]
fn a_storm_of_any_one_event_is_safe() {
    for kind in 0..KINDS {
        assert_safe(storm(&mut Rig::new(), kind as u64, &[kind], 9), &format!("kind {kind}"));
    }
}

#[test]
fn storms_of_all_of_them_together_are_safe() {
    let all: Vec<usize> = (0..KINDS).collect();
    for (seed, a_second) in [(1, 6), (2, 10), (3, 16), (4, 30), (5, 60)] {
        assert_safe(storm(&mut Rig::new(), seed, &all, a_second), &format!("seed {seed}"));
    }
}

#[test]
fn a_flurry_at_the_top_of_the_combo_is_safe() {
    let mut rig = Rig::new();
    rig.send(Combo::new().count(120).multiplier(2.5).scaling(50.0));
    assert_safe(storm(&mut rig, 1, &[0, 6, 6, 6], 14), "at 120");
}

#[test]
fn a_combo_that_keeps_falling_back_is_safe() {
    for low in [0, 1, 12] {
        let swing =
            |rig: &mut Rig, frame: usize| _ = rig.send(Combo::new().count(if frame % 12 < 6 { 120 } else { low }));
        assert_safe(worst_share(&mut Rig::new(), 2, swing), &format!("down to {low}"));
    }
}

#[test]
fn slow_telegraphs_and_a_fan_of_them_keep_their_fill_and_leave_a_hurt_its_flash() {
    let corner_when_hurt = |rig: &mut Rig| rig.send(Hurt::new(90.0, 100.0)).picture().pixel(1279, 719);
    // A pile of them is not thinned, so that only the flash limit could take their fill.
    let [mut slow, mut fan] = [(); 2].map(|()| Rig::themed("declutter.telegraph_opacity = 1"));
    for _ in 0..3 {
        slow.wait(1100).send(Telegraph::circle(MIDDLE, 200.0).duration(3.0));
    }
    for _ in 0..6 {
        fan.send(Telegraph::circle(MIDDLE, 200.0));
    }
    // Each lays a tenth of red over the last.
    for (rig, count) in [(&mut slow, 3), (&mut fan, 6)] {
        let red = 255.0 * (1.0 - (1.0f32 - 26.0 / 255.0).powi(count));
        assert_near(rig.picture().pixel(640 + 190, 360).unwrap().channels()[0].into(), red, 2.0);
        assert_eq!(corner_when_hurt(rig), corner_when_hurt(&mut Rig::new()));
    }
}

#[test]
fn small_things_side_by_side_do_not_add_up_to_a_flash() {
    let grid = |rig: &mut Rig, frame: usize| {
        for cell in (0..9).filter(|_| frame.is_multiple_of(15)) {
            let at = [300.0 + (cell % 3) as f32 * 92.0, 200.0 + (cell / 3) as f32 * 92.0];
            rig.send(Telegraph::circle(at, 45.0).duration(0.1));
        }
    };
    assert_safe(worst_share(&mut Rig::new(), 2, grid), "telegraphs");
    assert_safe(storm(&mut Rig::new(), 3, &[7, 7, 7, 0], 60), "a rain of them");
    let explosions = |rig: &mut Rig, frame: usize| {
        for _ in (0..3).filter(|_| frame.is_multiple_of(12)) {
            rig.send(Burst::new("explosion", MIDDLE));
        }
    };
    assert_safe(worst_share(&mut Rig::new(), 2, explosions), "explosions");
}

#[test]
fn the_largest_ui_is_safe_too() {
    let large = || {
        let (mut rig, mut settings) = (Rig::new(), Settings::default());
        settings.ui_scale = 1.5;
        rig.send(Event::settings(settings));
        rig
    };
    for count in [9, 60, 120] {
        let mut rig = large();
        rig.send(Combo::new().count(count)).wait(1900);
        assert_safe(worst_share(&mut rig, 2, |_, _| {}), &format!("a combo of {count} that runs out"));
    }
    assert_safe(storm(large().send(Combo::new().count(120)), 1, &[6], 9), "a flurry");
    let losses = |rig: &mut Rig, frame: usize| {
        for name in ["health", "energy", "a", "b", "c"].into_iter().filter(|_| frame.is_multiple_of(10)) {
            rig.send(Resource::new(name, 1000.0 - frame as f64, 1000.0));
        }
    };
    assert_safe(worst_share(&mut large(), 2, losses), "five bars");
    let resets = |rig: &mut Rig, frame: usize| {
        _ = rig.send(if frame % 12 < 6 { Resource::health(9.0, 99.0).into() } else { Event::reset() })
    };
    assert_safe(worst_share(&mut Rig::new(), 3, resets), "low health, and resets");
}

#[test]
fn a_theme_cannot_make_the_edges_strobe() {
    let harsh = "bars.health.low = { vignette = '#FF0000', pulse_ms = 120, opacity = [0, 1] }
        impacts.light.vignette = { color = '#FFFFFF', alpha = 1, ms = 40 }
        impacts.hurt.vignette = { alpha = 1, ms = 60 }
        impacts.stunned.vignette = { color = '#000000', alpha = 0.9, ms = 80 }";
    assert_safe(storm(Rig::themed(harsh).send(Resource::health(9.0, 100.0)), 1, &[0], 0), "low health");
    assert_safe(storm(&mut Rig::themed(harsh), 2, &[0, 1, 2], 14), "vignettes");
}

#[test]
fn a_single_hurt_is_as_it_would_be_without_the_limit() {
    let [mut limited, mut lifted] = [true, false].map(|is_limited| {
        let mut rig = Rig::new();
        rig.comfort(|comfort| comfort.flash_limit = is_limited).send(Resource::health(60.0, 100.0));
        rig.send(Hurt::new(20.0, 100.0).coming_from([0.0; 2])).send(Event::player_stun(0.2));
        rig
    });
    for _ in 0..12 {
        assert_same(&limited.wait(60).picture(), &lifted.wait(60).picture(), 0, "a single hurt");
    }
}

#[test]
fn a_beating_holds_the_edges_red_and_then_lets_them_go() {
    let mut rig = Rig::themed("impacts.hurt.flash.alpha = 0");
    let mut red_after = |is_hurt: bool| {
        if is_hurt {
            rig.send(Hurt::new(90.0, 100.0));
        }
        rig.wait(240).picture().pixel(1279, 719).unwrap().channels()[0]
    };
    // The theme's vignette is 0.3 of full red, and fades over 300 ms.
    let wanted = [15, 77, 77, 77, 77, 77, 77, 20, 0];
    for (nth, wanted) in wanted.into_iter().enumerate() {
        assert_near(red_after(nth < 6).into(), wanted as f32, 1.0);
    }
}

#[test]
fn a_telegraph_past_the_limit_keeps_its_outline_and_one_elsewhere_its_fill() {
    let mut rig = Rig::new();
    let circle = |x| Telegraph::circle([x, 360.0], 150.0).duration(0.1);
    for _ in 0..3 {
        rig.send(circle(300.0)).wait(240);
    }
    let picture = rig.send(circle(300.0)).send(circle(900.0)).wait(50).picture();
    assert_eq!([300, 900].map(|x| picture.pixel(x, 360) == Some(Color::BLACK)), [true, false]);
    assert_pixel(&picture, [300 + 148, 360], Color::BLACK.mix(Color::hex(0xFF4444), 0.75), 8);
}
