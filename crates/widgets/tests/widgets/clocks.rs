//! Timers that stand for the game's rules follow the world.

use std::time::Duration;

use hitstop_core::Color;
use hitstop_widgets::*;

use crate::rig::*;

/// Something that lasts two seconds, and how to tell that it still shows.
struct Timer {
    name: &'static str,
    start: fn() -> Event,
    shows: fn(&mut Rig) -> bool,
}

/// So that nothing lingers, and only a timer's own ink is pure green.
const PLAIN: &str = "
telegraph = { fade_ms = 0, border_color = '#0f0', border = 8 }
enemies.mark.color = '#0f0'
enemies.stars = { color = '#0f0', size = 30 }
statuses.kinds.default.color = '#0f0'
statuses.spent = '#0000'
panels.timer = { border_color = '#0f0', border = 2 }
impacts.slow = { slow = { fraction = 0.25, ms = 1000 } }
impacts.stop.stop_ms = 100
impacts.stunned = { flash.alpha = 0, vignette.alpha = 0 }
";

fn is_green(rig: &mut Rig) -> bool {
    rig.extent(0x00FF00).is_some()
}

const TIMERS: [Timer; 10] = [
    Timer { name: "telegraph", start: || Telegraph::circle(MIDDLE, 90.0).duration(2.0).into(), shows: is_green },
    Timer { name: "wind-up", start: || Event::windup(1, 2.0), shows: is_green },
    Timer { name: "stars", start: || Event::stun(1, 2.0), shows: is_green },
    Timer { name: "status", start: || Status::new("odd").duration(2.0).into(), shows: is_green },
    Timer { name: "enemy's status", start: || Status::new("odd").target(1).duration(2.0).into(), shows: is_green },
    Timer { name: "heavy timer", start: || Event::heavy(1, 2.0, 2.0), shows: is_green },
    Timer { name: "enemy's stun", start: || Event::stun(1, 2.0), shows: |rig| rig.0.enemy_tint(1) != Color::CLEAR },
    Timer { name: "player's stun", start: || Event::player_stun(2.0), shows: is_player_tinted },
    Timer { name: "invulnerability", start: || Event::invulnerable(2.0), shows: is_player_tinted },
    Timer { name: "dash", start: || Event::dash([0.0; 2], MIDDLE, 2.0), shows: is_player_tinted },
];

fn is_player_tinted(rig: &mut Rig) -> bool {
    rig.0.player_tint() != Color::CLEAR
}

fn begin(timer: &Timer) -> Rig {
    let mut rig = Rig::themed(PLAIN);
    // With no flashes, invulnerability holds steady and does not blink.
    rig.comfort(|comfort| comfort.flash = 0.0).send(Enemy::new(1, MIDDLE, 9.0, 9.0)).send((timer.start)());
    rig
}

#[test]
fn a_timer_lasts_its_length_of_world_time_through_hit_stop_and_slow_motion() {
    for timer in &TIMERS {
        let mut rig = begin(timer);
        let mut world = Duration::ZERO;
        let mut frames = 0;
        while world < Duration::from_millis(1950) {
            match frames % 150 {
                1 | 60 => _ = rig.send(Impact::new("stop")),
                20 => _ = rig.send(Impact::new("slow")),
                _ => {}
            }
            world += rig.frame(10).world_dt;
            frames += 1;
        }
        assert!(frames > 300, "the world was held back for more than a second");
        assert!((timer.shows)(&mut rig), "{} went early", timer.name);
        while world < Duration::from_millis(2010) {
            world += rig.frame(10).world_dt;
        }
        assert!(!(timer.shows)(&mut rig), "{} went late", timer.name);
        assert_near(rig.0.world_now().seconds() as f32, world.as_secs_f32(), 1e-6);
    }
}

#[test]
fn a_host_that_steps_the_world_is_followed_and_hit_stop_is_not() {
    for timer in &TIMERS {
        let mut rig = begin(timer);
        // The host runs at a tenth of real time, and ignores hit-stop.
        for _ in 0..39 {
            rig.send(Event::world_step(Duration::from_millis(50))).send(Impact::new("stop")).wait(500);
        }
        assert!((timer.shows)(&mut rig), "{} went early", timer.name);
        rig.send(Event::world_step(Duration::from_millis(60))).wait(0);
        assert!(!(timer.shows)(&mut rig), "{} went late", timer.name);
    }
}

#[test]
fn a_pause_stops_the_world_and_the_host_can_hand_its_clock_back() {
    let mut rig = Rig::new();
    let step = Event::world_step(Duration::from_millis(250));
    rig.send(step.clone()).wait(1000).send(Event::pause(true)).send(step).wait(1000).send(Event::pause(false));
    assert_eq!([rig.0.ui_now(), rig.0.game_now(), rig.0.world_now()].map(|now| now.seconds()), [2.0, 1.0, 0.25]);
    rig.send(Event::world_step(None)).wait(500);
    assert_eq!(rig.0.world_now().seconds(), 0.75);
}

#[test]
fn numbers_and_the_combo_do_not_wait_for_the_world() {
    let mut rig = Rig::new();
    rig.send(Event::world_step(Duration::ZERO)).send(Hit::new(MIDDLE, 37.0)).wait(790);
    assert!(rig.shows("37"));
    assert!(!rig.wait(20).shows("37"));
    assert_eq!([rig.wait(2180).0.combo(), rig.wait(20).0.combo()], [1, 0]);
}

#[test]
fn steps_in_a_script_add_up_exactly() {
    let step = Duration::from_nanos(16_666_667);
    let lines: Vec<_> = (0..600).map(|frame| Script::line(step * frame, &Event::world_step(step))).collect();
    let mut hud = Hud::new(Theme::default());
    Script::parse(&lines.join("\n"), &Theme::default()).unwrap().play().update(&mut hud, Duration::from_secs(60));
    assert_eq!(hud.world_now().seconds(), (step * 600).as_secs_f64());
}
