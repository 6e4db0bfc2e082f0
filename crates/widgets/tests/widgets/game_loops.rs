//! Rollback, and a simulation on another thread.

use std::{sync::mpsc, thread, time::Duration};

use hitstop_widgets::*;

use crate::rig::*;

#[test]
fn a_hit_that_is_sent_again_shows_counts_and_sounds_once() {
    let mut rig = Rig::new();
    let hit = Hit::new(MIDDLE, 37.0).target(1).id(900);
    for _ in 0..3 {
        rig.send(hit.clone()).wait(30);
    }
    assert_eq!((rig.texts().concat(), rig.actions().len()), ("37COMBO1".into(), 1));
    assert_eq!(rig.send(hit.clone().id(901)).0.combo(), 2);
    assert_eq!(rig.send(hit.clone().target(2)).0.combo(), 3, "one blow can land on two targets");
    rig.0.send_to(Seat::new(1).unwrap(), hit);
    assert_eq!(rig.0.combo_of(Seat::new(1).unwrap()), 1, "each seat has ids of its own");
}

#[test]
fn an_id_is_free_again_after_ten_seconds_of_play_or_a_reset() {
    let mut rig = Rig::new();
    let mut sounds_after =
        |wait: u64, event: Event| rig.wait(wait).send(event).send(Hit::new(MIDDLE, 1.0).id(5)).actions().len();
    assert_eq!(sounds_after(0, Event::pause(true)), 1);
    assert_eq!(sounds_after(60_000, Event::pause(false)), 0);
    assert_eq!(sounds_after(9_990, Event::pause(false)), 0);
    assert_eq!(sounds_after(20, Event::pause(false)), 1);
    assert_eq!(sounds_after(0, Event::reset()), 1);
}

#[test]
fn a_simulation_on_another_thread_drives_the_hud_at_its_own_rate() {
    const STEP: Duration = Duration::from_millis(50);
    let (sender, receiver) = mpsc::sync_channel::<Vec<Event>>(2);
    let simulation = thread::spawn(move || {
        for step in 0..30 {
            let mut events = vec![Event::world_step(STEP)];
            if step == 0 {
                events.push(Status::new("haste").duration(4.0).into());
            }
            // Each step also simulates the two before it again, as after a rollback.
            for hit_step in step.max(2) - 2..=step {
                events.push(Hit::new(MIDDLE, 1.0).critical().id(hit_step).into());
            }
            sender.send(events).unwrap();
        }
    });
    let mut rig = Rig::new();
    for events in receiver {
        for event in events {
            rig.send(event);
        }
        rig.wait(7).wait(7);
    }
    simulation.join().unwrap();
    assert_eq!((rig.0.combo(), rig.0.world_now().seconds()), (30, 1.5));
    assert!(rig.shows("3s"), "2.55 s of the status are left");
    assert_eq!(thread::spawn(move || rig.0.combo()).join().unwrap(), 30);
}

#[test]
fn comfort_settings_change_world_dt_but_not_a_clock_that_the_host_steps() {
    let [full, none] = [1.0, 0.0].map(|strength| {
        let mut rig = Rig::new();
        rig.comfort(|comfort| comfort.hit_stop = strength).send(Event::world_step(Duration::from_millis(100)));
        (rig.send(Hit::new(MIDDLE, 1.0).critical()).frame(100).world_dt.as_millis(), rig.0.world_now().seconds())
    });
    assert_eq!([full, none], [(20, 0.1), (100, 0.1)]);
}
