use hitstop_feel::{Ease, Millis, Moment, Spring, Tween};
use std::f64::consts::TAU;
use std::time::Duration;

fn ms(millis: f32) -> Moment {
    Moment::ZERO + Millis(millis)
}

#[test]
fn a_retargeted_tween_starts_where_it_was() {
    let mut tween = Tween::resting(0.0);
    tween.go(ms(0.0), 100.0, Millis(100.0), Ease::LINEAR);
    tween.go(ms(50.0), 0.0, Millis(100.0), Ease::LINEAR);
    tween.go(ms(60.0), f32::NAN, Millis(100.0), Ease::LINEAR);
    assert_eq!([50.0, 100.0, 150.0].map(|t| tween.at(ms(t))), [50.0, 25.0, 0.0]);
}

#[test]
fn a_spring_follows_its_differential_equation() {
    for damping in [0.2, 0.7, 0.999] {
        let mut spring = Spring::new(0.0, 4.0, damping as f32);
        let (speed, dt) = (TAU * 4.0, 1e-6);
        let (mut x, mut velocity) = (0.0, 0.0);
        for step in 0..400_000 {
            let now = Moment::ZERO + Duration::from_micros(step);
            let target = if step < 100_000 { 40.0 } else { -10.0 };
            spring.go(now, target as f32);
            if step % 10_000 == 0 {
                assert!((f64::from(spring.at(now)) - x).abs() < 0.02, "damping {damping}, step {step}");
            }
            velocity += (speed * speed * (target - x) - 2.0 * damping * speed * velocity) * dt;
            x += velocity * dt;
        }
        assert_eq!(spring.at(spring.end()), -10.0);
    }
}

#[test]
fn a_week_of_uptime_loses_no_precision() {
    let week = Moment::ZERO + Duration::from_secs(7 * 24 * 3600);
    assert_eq!((week + Millis(0.25)).progress(week, Millis(1.0)), 0.25);
    assert_eq!((week + Millis(50.0)).phase(Moment::ZERO, Millis(200.0)), 0.25);
}
