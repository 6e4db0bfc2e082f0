//! Long runs of random events.

use std::time::Duration;

use fastrand::Rng;
use hitstop_core::{Color, Direction, Input, PointerButton, Shape, Viewport, vec2};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::{
    costs::{alone, bytes_held},
    rig::*,
};

/// With `is_wild`, one number in ten is NaN, infinite, huge or negative.
pub(crate) fn random_event(rng: &mut Rng, is_wild: bool) -> Event {
    let (choice, id, flag) = (rng.u8(..34), rng.u64(..24), rng.bool());
    let name = ["burn", "haste", "energy", "blocked", "critical", "sparks", "Ψ 会 {name}", ""]
        [rng.usize(..if is_wild { 8 } else { 2 })];
    let mut number = |most: f32| match rng.u8(..10) {
        0 if is_wild => [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -5.0, 0.0][rng.usize(..6)],
        _ => rng.f32() * most,
    };
    let ([pos, other], share, time) = ([0; 2].map(|_| [number(1280.0), number(720.0)]), number(1.0), number(2.0));
    let [current, max] = [number(120.0), number(120.0)].map(f64::from);
    match choice {
        0 => Resource::health(current, max).shield(max / 3.0).into(),
        1 => Resource::new(["energy", "stamina"][usize::from(flag)], current, max).incoming(current / 4.0).into(),
        2 => Hurt::new(current, max).coming_from(pos).into(),
        3 => Event::cost("energy", current),
        4..8 => Hit::new(pos, current).target(id).kind(if is_wild { name } else { "energy" }).into(),
        8 => Hit::new(pos, current * 1e6).critical().kill().heavy().into(),
        9 => Event::text(pos, format!("x{id}"), "normal"),
        10 => Combo::new().count(id as u32 * 7).multiplier(current).scaling(max).into(),
        11 => Enemy::new(id, pos, current, max).into(),
        12 => Enemy::new(id, pos, current, max).elite().name(name).posture(share).into(),
        13 => Event::enemy_moved(id, pos),
        14 => Event::enemy_gone(id),
        15 => Boss::new(name, current, max).id(id % 3).title(name).thresholds([share]).posture(share).into(),
        16 => Event::player(pos),
        17 => [Event::windup, Event::stun][usize::from(flag)](id, time),
        18 => Event::stagger(id),
        19 => [Telegraph::cone, Telegraph::rectangle][usize::from(flag)](pos, other, current as f32, max as f32)
            .duration(time)
            .attacker(id)
            .into(),
        20 => Event::dash(pos, other, time),
        21 => Event::block(pos),
        22 if flag => Impact::new("heavy").target(id).into(),
        22 => Impact::new("heavy").into(),
        23 if flag => Burst::new("explosion", pos).direction(other).into(),
        23 => Burst::new("explosion", pos).into(),
        24 => Status::new(name).stacks(id as u32 % 4).duration(time).description(name).into(),
        25 => Status::new(name).target(id).duration(time).into(),
        26 => Event::triggers((0..id % 7).map(|card| Card::new((card + id) % 5, name).icon("flame").menu(["Use"]))),
        27 => Event::cooldown(id % 5, share),
        28 => Event::trigger_fired(id % 5),
        29 if flag => Streak::new(id as u32, 30).charges(2).into(),
        29 => Streak::new(id as u32, 30).into(),
        30 => Event::heavy(id as u32, time, share),
        31 => Event::bonuses([Bonus::new(name, current)]),
        32 => [
            Event::strip_visible(id > 3),
            Event::strip_interactive(id > 6),
            Event::visible(id > 3),
            Event::pause(id < 4),
        ][id as usize % 4]
            .clone(),
        _ => [
            Event::remove(HudWidget::Triggers),
            Event::camera(pos, share * 2.0),
            Event::invulnerable(time),
            Event::player_stun(time),
        ][id as usize % 4]
            .clone(),
    }
}

fn random_input(rng: &mut Rng) -> Input {
    let button = if rng.u8(..4) == 0 { PointerButton::Secondary } else { PointerButton::Primary };
    let direction = [Direction::Up, Direction::Down, Direction::Next][rng.usize(..3)];
    let at = vec2(rng.f32().powi(3) * 500.0, rng.f32() * 720.0);
    [
        Input::PointerMoved(at),
        Input::PointerMoved(at),
        Input::PointerDown(button),
        Input::PointerUp(button),
        Input::Navigate(direction),
        Input::Confirm,
        Input::Cancel,
    ][rng.usize(..7)]
}

/// Ten rounds of the same length. The later ones may hold little more than the earlier ones did.
fn soak(events: usize) {
    let themes = ["", hitstop_assets::themes::NEON, hitstop_assets::themes::STORYBOOK]
        .map(|toml| Theme::default().with(toml).unwrap());
    let with_art = ["fighter", "pixel"].map(|name| Theme::shipped(name).unwrap());
    let themes: Vec<_> = themes.into_iter().chain(with_art).collect();
    let (mut hud, mut rng, mut own_nodes) = (Hud::new(Theme::default()), Rng::with_seed(11), Vec::new());
    // The atlas does not shrink, and chance may be slow to bring up the largest picture, so that comes first.
    hud.scene_mut().set_viewport(Viewport::new(3840, 2160));
    hud.set_theme(Theme::shipped("fighter").unwrap());
    hud.send(Combo::new().count(99_999));
    // That one nearly fills a layer, so it finds no room if another is in the way. A taller one stands for the two.
    let tall = hitstop_core::Image::from_rgba(1, 1024, &[255; 4096]).unwrap();
    let layer = hud.layer(HudLayer::Screen);
    let stand_in = hud.scene_mut().add(layer, hitstop_core::Picture::new(&tall)).unwrap().id();
    hud.update(Duration::ZERO);
    hud.scene_mut().update().unwrap();
    hud.scene_mut().remove(stand_in).unwrap();
    hud.scene_mut().set_viewport(Viewport::new(1280, 720));
    let mut round = || {
        let mut most = [0; 4];
        for index in 0..events / 10 {
            hud.send(random_event(&mut rng, true));
            if index % 4 > 0 {
                continue;
            }
            // Nothing ends during a pause, so ever longer ones would set ever higher marks with no leak.
            if index % 100 == 0 {
                hud.send(Event::pause(false));
            }
            hud.input(random_input(&mut rng));
            match rng.u32(..200) {
                0 => hud.set_theme(themes[rng.usize(..themes.len())].clone()),
                1 => hud.scene_mut().set_viewport(Viewport::new(rng.u32(..5) * 480, rng.u32(..5) * 270)),
                2 => hud.send(Event::reset()),
                3..40 if own_nodes.len() < 50 => {
                    let layer = hud.layer(HudLayer::Screen);
                    own_nodes.push(hud.scene_mut().add(layer, Shape::new(Color::WHITE)).unwrap().size([9.0; 2]).id());
                }
                40..80 if !own_nodes.is_empty() => {
                    hud.scene_mut().remove(own_nodes.swap_remove(rng.usize(..own_nodes.len()))).unwrap()
                }
                _ => {}
            }
            let frame = hud.update(Duration::from_millis(
                [0, 16, 16, 16, 16, 40, 3_600_000][rng.usize(..6 + usize::from(index % 400 == 0))],
            ));
            assert!(frame.offset.is_finite() && frame.zoom.is_finite() && frame.rumble <= 1.0);
            assert_eq!((hud.scene_mut().update(), hud.take_error()), (Ok(()), None));
            if index % 100 == 0 {
                let counters = hud.scene().stats();
                // The atlas keeps a copy of its pixels, and fills up before it reuses room.
                let heap = bytes_held() - counters.atlas_bytes_used;
                most = std::array::from_fn(|at| {
                    most[at].max([heap, counters.atlas_bytes, counters.buffer_bytes, counters.nodes][at])
                });
            }
        }
        most
    };
    let rounds: Vec<_> = (0..10).map(|_| round()).collect();
    println!("heap, atlas, buffers and nodes in each round: {rounds:?}");
    for (at, slack) in [1.1, 1.0, 1.5, 1.5].into_iter().enumerate() {
        let [earlier, later] =
            [&rounds[..5], &rounds[5..]].map(|half| half.iter().map(|round| round[at]).max().unwrap());
        assert!(later as f64 <= earlier as f64 * slack, "measure {at} grew from {earlier} to {later}");
    }
    let mut target = offscreen(640, 360);
    target.draw(hud.scene_mut(), Color::BLACK).unwrap();
    assert!(target.renderer().stats().draw_calls <= 40);
}

#[test]
fn random_events_leave_memory_flat() {
    alone(|| soak(80_000));
}

#[test]
#[ignore = "takes a few minutes"]
fn a_million_random_events_leave_memory_flat() {
    alone(|| soak(1_000_000));
}

#[test]
fn after_a_week_of_uptime_animation_is_as_it_was() {
    let (mut fresh, mut old) = (Rig::new(), Rig::new());
    fresh.wait(0);
    (0..7 * 24).for_each(|_| _ = old.wait(3_600_000));
    for rig in [&mut fresh, &mut old] {
        rig.send(Resource::health(90.0, 100.0))
            .send(Hurt::new(20.0, 100.0))
            .send(Hit::new(MIDDLE, 80.0).critical())
            .send(cards(2))
            .send(Event::trigger_fired(1));
    }
    for _ in 0..8 {
        assert_eq!(fresh.frame(1), old.frame(1));
        assert_same(&fresh.picture(), &old.picture(), 0, "a week apart");
    }
}
