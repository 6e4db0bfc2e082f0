use hitstop_feel::{Comfort, Ease, Feel, FeelFrame, Flash, Millis, Shake};
use std::time::Duration;

fn after(feel: &mut Feel, millis: u64) -> FeelFrame {
    feel.update(Duration::from_millis(millis))
}

#[test]
fn shake_is_equal_at_equal_times_at_any_rate() {
    let at_sixths_of_a_second = |hertz: u32| {
        let mut feel = Feel::default();
        feel.shake(Shake::new(0.02, Millis(900.0)));
        let time = |frame: u32| Duration::from_secs(frame.into()) / hertz;
        let offsets: Vec<_> = (1..=hertz).map(|frame| feel.update(time(frame) - time(frame - 1)).offset).collect();
        offsets.chunks(hertz as usize / 6).map(|sixth| sixth[sixth.len() - 1]).collect::<Vec<_>>()
    };
    let reference = at_sixths_of_a_second(30);
    assert_ne!(reference[0], [0.0; 2]);
    assert_eq!(reference[5], [0.0; 2]);
    for hertz in [60, 144, 240] {
        assert_eq!(at_sixths_of_a_second(hertz), reference);
    }
}

#[test]
fn shake_peaks_within_its_fraction_of_the_view_and_the_strongest_wins() {
    let (mut alone, mut joined) = (Feel::default(), Feel::default());
    alone.shake(Shake::new(0.02, Millis(200.0)));
    joined.shake(Shake::new(0.02, Millis(200.0)));
    joined.shake(Shake::new(0.003, Millis(50.0)));
    let mut peak = [0f32; 2];
    for _ in 0..200 {
        let offset = after(&mut alone, 1).offset;
        assert_eq!(after(&mut joined, 1).offset, offset);
        peak = [peak[0].max(offset[0].abs()), peak[1].max(offset[1].abs())];
    }
    assert!((12.8..=25.6).contains(&peak[0]) && (7.2..=14.4).contains(&peak[1]), "{peak:?}");
    assert!(alone.is_at_rest());
}

#[test]
fn two_stops_in_slow_motion_return_to_slow_motion() {
    let mut feel = Feel::default();
    feel.slow_motion(0.3, Millis(300.0));
    feel.hit_stop(Millis(80.0));
    after(&mut feel, 40);
    feel.hit_stop(Millis(80.0));
    feel.hit_stop(Millis(10.0));
    assert_eq!([79, 1, 179, 1].map(|step| after(&mut feel, step).time_scale), [0.0, 0.3, 0.3, 1.0]);
}

#[test]
fn world_time_is_exact_across_a_deadline() {
    let mut feel = Feel::default();
    feel.hit_stop(Millis(50.0));
    feel.slow_motion(0.5, Millis(70.0));
    assert_eq!(after(&mut feel, 100).world_dt, Duration::from_millis(40));
}

#[test]
fn a_rain_of_stops_takes_at_most_300_ms_of_any_second() {
    let mut feel = Feel::default();
    let stopped: Vec<bool> = (0..5000)
        .map(|millisecond| {
            if millisecond % 37 == 0 {
                feel.hit_stop(Millis(80.0));
            }
            after(&mut feel, 1).world_dt.is_zero()
        })
        .collect();
    let worst = stopped.windows(1000).map(|second| second.iter().filter(|stopped| **stopped).count()).max();
    assert_eq!(worst, Some(300));
    assert!(stopped[4000..].contains(&true), "the budget comes back");
}

#[test]
fn a_target_stop_leaves_the_world_running() {
    let mut feel = Feel::default();
    feel.stop_target(7, Millis(120.0));
    assert_eq!(after(&mut feel, 119).time_scale, 1.0);
    assert!(feel.is_stopped(7) && !feel.is_stopped(8));
    after(&mut feel, 1);
    assert!(!feel.is_stopped(7));
}

#[test]
fn three_flashes_a_second_with_one_kept_for_the_player() {
    let flash = Flash::new([255; 3], 0.15, Millis(50.0));
    let mut feel = Feel::default();
    assert_eq!([flash; 4].map(|flash| feel.flash(flash)), [true, true, false, false]);
    assert_eq!([flash.urgent(); 2].map(|flash| feel.flash(flash)), [true, false]);
    after(&mut feel, 999);
    assert!(!feel.flash(flash.urgent()));
    after(&mut feel, 1);
    assert!(feel.flash(flash));

    let mut unlimited = Comfort::default();
    unlimited.flash_limit = false;
    feel.set_comfort(unlimited);
    assert!((0..40).all(|_| feel.flash(flash)));
}

#[test]
fn zoom_punches_do_not_compound() {
    let mut feel = Feel::default();
    for _ in 0..5 {
        feel.zoom_punch(1.02, Millis(80.0), Ease::LINEAR);
    }
    assert_eq!([40, 40].map(|step| after(&mut feel, step).zoom), [1.02, 1.0]);
}

#[test]
fn with_comfort_off_or_with_nan_nothing_happens() {
    for (comfort, value) in [(Comfort::OFF, 0.5), (Comfort::default(), f32::NAN)] {
        let mut feel = Feel::default();
        feel.set_comfort(comfort);
        let length = Millis(value * 1000.0);
        feel.shake(Shake::new(value, length));
        feel.flash(Flash::new([0; 3], value, length));
        feel.vignette(Flash::new([0; 3], value, length));
        feel.zoom_punch(value, length, Ease::LINEAR);
        feel.hit_stop(length);
        feel.slow_motion(value, length);
        assert_eq!(after(&mut feel, 10), after(&mut Feel::default(), 10));
    }
}
