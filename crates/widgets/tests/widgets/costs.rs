//! What a frame allocates, and what a large fight holds. The allocator's counts are for the whole process, so each of
//! these tests runs itself again in a process of its own.

use std::{alloc::System, time::Duration};

use hitstop_core::{Renderer, TargetDesc, Viewport, wgpu::TextureFormat};
use hitstop_testkit::*;
use hitstop_widgets::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::rig::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) fn alone(test: impl FnOnce()) {
    if std::env::var_os("HITSTOP_TEST_ALONE").is_some() {
        return test();
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again
        .args([std::thread::current().name().unwrap(), "--exact", "--nocapture", "--include-ignored"])
        .env("HITSTOP_TEST_ALONE", "1")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    println!("{said}");
    assert!(output.status.success() && said.contains("1 passed"));
}

pub(crate) fn bytes_held() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

pub(crate) fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

fn busy_frame(hud: &mut Hud, frame: u64) {
    let at = |id: u64| [100.0 + (id * 53 % 1000) as f32 + (frame % 60) as f32, 150.0 + (id * 31 % 400) as f32];
    let (id, health) = (frame % 40, (100 - frame % 90) as f64);
    (0..40).for_each(|id| hud.send(Event::enemy_moved(id, at(id))));
    let hit = Hit::new(at(id), (frame * 37 % 2000) as f64)
        .target(id)
        .kind(["normal", "energy", "blocked", "heal"][frame as usize % 4]);
    hud.send(if frame.is_multiple_of(7) { hit.critical() } else { hit });
    hud.send(Enemy::new(id, at(id), health, 100.0).posture((frame % 10) as f32 / 9.0));
    hud.send(Resource::energy(health, 100.0));
    hud.send(Event::cooldown(1, health as f32 / 100.0));
    hud.send(Boss::new("King", health, 100.0));
    match frame % 30 {
        0 => hud.send(Hurt::new(health, 100.0).coming_from(at(id))),
        3 => hud.send(Event::enemy_gone(id)),
        6 => hud.send(Event::windup(id, 0.3)),
        9 => hud.send(Event::stun(id, 0.6)),
        12 => hud.send(Telegraph::circle(at(id), 60.0)),
        15 => hud.send(Status::new("burn").target(id).stacks(3).duration(0.4)),
        18 => hud.send(Status::new("haste").duration(0.3)),
        21 => hud.send(Event::trigger_fired(1)),
        24 => hud.send(Event::stagger(id)),
        27 => hud.send(Combo::new().count((frame % 360) as u32 / 3).multiplier(health / 10.0)),
        _ => hud.send(Event::cost("energy", (frame % 3 * 40) as f64)),
    }
    hud.update(FRAME);
    hud.scene_mut().update().unwrap();
    while hud.next_action().is_some() {}
}

#[test]
fn a_busy_frame_allocates_nothing_once_warm() {
    alone(|| {
        let mut rig = Rig::themed("bars.health.numeric = true");
        rig.send(cards(4)).send(Event::heavy(3, 600.0, 600.0)).point([20.0, 300.0]);
        (0..3600).for_each(|frame| busy_frame(&mut rig.0, frame));
        let glyphs = rig.0.scene().stats().glyphs_made;
        assert_eq!(allocations(|| (3600..4320).for_each(|frame| busy_frame(&mut rig.0, frame))), 0);
        assert_eq!((rig.0.take_error(), rig.0.scene().stats().glyphs_made), (None, glyphs));
    });
}

#[test]
fn a_hud_at_rest_says_so_and_does_nothing() {
    alone(|| {
        let (gpu, mut rig) = (gpu(), Rig::new());
        Script::parse(hitstop_assets::DEMO_FIGHT, &Theme::default())
            .unwrap()
            .play()
            .update(&mut rig.0, Duration::from_secs(5));
        let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(TextureFormat::Rgba8Unorm));
        let mut frame = |hud: &mut Hud, dt| {
            hud.update(dt);
            renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(1280, 720)).unwrap();
            (hud.is_at_rest(), renderer.stats().upload_bytes)
        };
        assert!(!frame(&mut rig.0, FRAME).0);
        (0..30).for_each(|_| _ = frame(&mut rig.0, Duration::from_secs(1)));
        assert!(rig.0.scene().texts().len() > 8);
        assert_eq!(allocations(|| assert_eq!(frame(&mut rig.0, FRAME), (true, 0))), 0);
        assert!(!rig.send(Event::trigger_fired(1)).0.is_at_rest());
    });
}

#[test]
fn the_first_critical_hit_compiles_no_pipeline_and_makes_no_glyph() {
    let (mut rig, mut target) = (Rig::new(), hitstop_core::Offscreen::new(gpu(), 64, 36).unwrap());
    (0..20).for_each(|_| target.prepare(rig.wait(16).0.scene_mut()).unwrap());
    let glyphs = rig.0.scene().stats().glyphs_made;
    target.prepare(rig.send(Hit::new(MIDDLE, 1_234_567_890.0).critical()).wait(16).0.scene_mut()).unwrap();
    assert_eq!((target.renderer().stats().pipelines_compiled, rig.0.scene().stats().glyphs_made), (0, glyphs));
}

#[test]
fn after_warming_up_a_3d_fight_with_new_names_compiles_no_pipeline_and_makes_no_glyph() {
    let (mut rig, mut target) = (Rig::new(), hitstop_core::Offscreen::new(gpu(), 64, 36).unwrap());
    rig.0.set_camera(hitstop_core::Camera::perspective([0.0, 14.0, 16.0], [0.0; 3], 0.9));
    let style = hitstop_core::TextStyle::display(&rig.0.skin().font("primary"), 10.0).weight(700);
    let _letters = rig.0.scene_mut().phrase("Vex Quillback", &style).unwrap();
    rig.wait(0);
    let is_warm = (0..100).any(|_| {
        target.prepare(rig.0.scene_mut()).unwrap();
        target.renderer().stats().pipelines_compiled == 0
    });
    assert!(is_warm);

    let glyphs = rig.0.scene().stats().glyphs_made;
    rig.send(Enemy::new(1, [0.0; 3], 1.0, 2.0).elite().name("Quillback")).send(Telegraph::circle([0.0; 3], 3.0));
    for _ in 0..3 {
        target.prepare(rig.wait(16).0.scene_mut()).unwrap();
        assert_eq!((target.renderer().stats().pipelines_compiled, rig.0.scene().stats().glyphs_made), (0, glyphs));
    }
    assert_eq!(rig.0.scene().texts(), ["Quillback"]);
}

/// CPU bytes, and the GPU's: the atlas, and buffers that are at most twice what they hold.
fn memory_of(scale: u64) -> (usize, usize) {
    let theme = Theme::default()
        .with("numbers.kinds.normal.text.shadow = '#0000'\nemitters.dot = { count = 1, life_ms = 1000 }")
        .unwrap();
    let theme = theme.with("declutter.enabled = false").unwrap();
    let before = bytes_held();
    let mut hud = Hud::new(theme);
    (0..20 * scale).for_each(|id| hud.send(Enemy::new(id, MIDDLE, 1.0, 2.0)));
    for frame in 0..300 {
        let born = |count: u64, life: u64| frame * count * scale / life..(frame + 1) * count * scale / life;
        born(50, 48).for_each(|serial| hud.send(Hit::new(MIDDLE, (10 + serial % 990) as f64).quiet()));
        born(100, 60).for_each(|_| hud.send(Burst::new("dot", MIDDLE)));
        hud.update(FRAME);
        hud.scene_mut().update().unwrap();
    }
    let counters = hud.scene().stats();
    (bytes_held() - before, counters.atlas_bytes + counters.buffer_bytes * 2)
}

#[test]
fn a_swarm_holds_under_32_mb_and_memory_grows_with_the_fight() {
    alone(|| {
        let [duel, horde, swarm] = [1, 10, 100].map(memory_of);
        println!("CPU and GPU bytes: duel {duel:?}, horde {horde:?}, swarm {swarm:?}");
        let [duel, horde, swarm] = [duel, horde, swarm].map(|(cpu, gpu)| cpu + gpu);
        assert!(swarm < 32_000_000 && horde <= duel * 11 && swarm <= horde * 11);
    });
}

#[test]
fn a_hud_is_send() {
    let mut hud = Hud::new(Theme::default());
    hud.send(Combo::new().count(3));
    assert_eq!(std::thread::spawn(move || hud.combo()).join().unwrap(), 3);
}

#[test]
fn pools_that_are_hidden_or_empty_at_every_update_do_not_grow() {
    use hitstop_core::*;
    alone(|| {
        let mut scene = Scene::new();
        let pools = [true, false].map(|is_visible| scene.add(scene.root(), Pool).unwrap().visible(is_visible).id());
        let mut churn = || {
            for id in pools.repeat(500) {
                let mut pool = scene.pool(id).unwrap();
                let item = pool
                    .spawn(Pose::at(MIDDLE), |paint| paint.shape(&Shape::new(Color::WHITE), Rect::centered([4.0; 2])))
                    .unwrap();
                if id == pools[0] {
                    pool.remove(item).unwrap()
                } else {
                    pool.clear()
                }
                scene.update().unwrap();
            }
        };
        churn();
        let before = bytes_held();
        (0..10).for_each(|_| churn());
        assert!(bytes_held() < before + 4096);
    });
}

#[test]
fn a_crowds_status_timers_upload_only_themselves() {
    let [small, large] = [100, 1000].map(|crowd| {
        let (mut rig, mut target) = (Rig::themed("declutter.enabled = false"), offscreen(64, 36));
        for id in 0..crowd {
            rig.send(Enemy::new(id, MIDDLE, 1.0, 2.0).elite().name("Warden"));
            rig.send(Status::new("burn").target(id).duration(9.0));
        }
        // The first frame has no pie yet, so each timer outgrows its slots in the second.
        let uploads = [0, 2000, 2000, 2000, 1].map(|millis| {
            target.prepare(rig.wait(millis).0.scene_mut()).unwrap();
            target.renderer().stats().upload_bytes
        });
        assert_eq!(uploads[4], 0, "a pie that has not moved by a quarter of a pixel is left alone");
        uploads[3] / crowd as usize
    });
    // A pie is one instance, of 80 bytes.
    assert!((80..=100).contains(&small) && (80..=100).contains(&large), "{small} and {large} bytes for each");
}

#[test]
fn a_pie_off_the_screen_keeps_time_for_a_camera_that_may_cut_to_it() {
    let mut rig = Rig::new();
    rig.send(Enemy::new(1, [640.0, 5000.0], 1.0, 2.0).elite()).send(Status::new("burn").target(1).duration(9.0));
    let [before, after] = [(); 2].map(|()| rig.wait(2000).wait(500).0.scene().stats().instances_written);
    assert_eq!(after - before, 2, "once for each update");
}

#[test]
fn past_the_limit_the_newest_numbers_and_the_rest_of_the_hud_are_drawn() {
    let mut rig = Rig::themed("declutter.enabled = false");
    for index in 1..=limits::NUMBERS {
        rig.send(Hit::new([if index == limits::NUMBERS { 640.0 } else { 5000.0 }, 400.0], 123_456_789_012.0).quiet());
    }
    rig.send(Resource::health(1.0, 1.0)).0.update(FRAME);
    let mut target = hitstop_core::Offscreen::new(gpu(), 320, 180).unwrap();
    assert!(matches!(target.prepare(rig.0.scene_mut()), Err(hitstop_core::Error::Limit { .. })));
    let picture = target.capture(hitstop_core::Color::BLACK, |renderer, pass| renderer.render(pass)).unwrap();
    let lit = bounds_of(&picture, |color| color.channels()[0] > 128).unwrap();
    assert!(lit.min.x < 10.0 && lit.max.x > 170.0 && lit.max.y > 90.0, "{lit:?}");
}

#[test]
fn ten_times_the_crowd_draws_no_more_than_the_screen_holds() {
    let [small, large] = [300, 3000].map(|crowd| {
        let (mut rig, mut rng) = (Rig::new(), fastrand::Rng::with_seed(3));
        let places: Vec<_> = (0..crowd).map(|_| [rng.f32() * 1280.0, rng.f32() * 720.0]).collect();
        for (id, &at) in (0..).zip(&places) {
            rig.send(Enemy::new(id, at, 1.0, 2.0).elite().name("Warden"))
                .send(Status::new("burn").target(id).duration(9.0));
        }
        let mut written = 0;
        for frame in 0..40 {
            for _ in 0..crowd / 60 {
                let id = rng.usize(..crowd);
                rig.send(Hit::new(places[id], 99.0).target(id as u64).quiet());
            }
            let before = rig.0.scene().stats().transforms_written;
            written += if frame < 20 { 0 } else { rig.wait(0).wait(16).0.scene().stats().transforms_written - before };
            rig.wait(if frame < 20 { 16 } else { 0 });
        }
        written
    });
    assert!(small > 1000 && large < small * 3, "{small} and {large} transforms");
}
