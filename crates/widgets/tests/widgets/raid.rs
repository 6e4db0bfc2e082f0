//! The counts of a whole HUD in a fight that is too large for its screen, like the benchmark's `raid`.

use std::time::Duration;

use hitstop_core::{Camera, Renderer, TargetDesc, Vec2, Vec3, Viewport, wgpu};
use hitstop_testkit::gpu;
use hitstop_widgets::{hitstop_feel::Seed, *};

use crate::costs::{alone, bytes_held};

const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: u64 = 240;
const STATUSES: [&str; 3] = ["burn", "poison", "chill"];

/// They circle their homes, which are spread over a little more than the camera sees.
fn position(id: u64, frame: u64) -> Vec3 {
    let dice = Seed(id);
    let round = Vec2::from_angle(frame as f32 / 60.0 * dice.between(2, -1.5, 1.5) + id as f32);
    Vec3::new(dice.between(0, -26.0, 26.0) + round.x, 0.0, dice.between(1, -30.0, 8.0) + round.y)
}

fn raid_of(elites: u64) -> Hud {
    let mut hud = Hud::new(Theme::default());
    hud.send(Resource::health(80.0, 100.0));
    hud.send(Resource::energy(60.0, 100.0));
    hud.send(Boss::new("The Cinder King", 70.0, 100.0));
    hud.send(Event::triggers((0..4).map(|id| Card::new(id, "Ember").icon("flame"))));
    hud.send(Streak::new(12, 30));
    hud.send(Event::heavy(3, 600.0, 600.0));
    for id in 0..elites {
        hud.send(Enemy::new(id, position(id, 0), 100.0, 100.0).elite().name(format!("Warden {id}")).posture(0.3));
        for name in STATUSES {
            hud.send(Status::new(name).target(id).duration(5.5));
        }
    }
    hud
}

/// Each elite is hit about once a second.
fn play_frame(hud: &mut Hud, elites: u64, frame: u64) {
    for id in 0..elites {
        hud.send(Event::enemy_moved(id, position(id, frame)));
    }
    for serial in frame * elites / 60..(frame + 1) * elites / 60 {
        let dice = Seed(serial).with(1);
        let id = dice.0 % elites;
        let at = position(id, frame);
        let hit = Hit::new(at, dice.between(0, 10.0, 999.0).round().into()).target(id);
        hud.send(if serial % 10 == 0 { hit.critical() } else { hit });
        hud.send(Enemy::new(id, at, dice.between(1, 5.0, 100.0).into(), 100.0).posture(dice.between(2, 0.0, 0.85)));
    }
    if frame.is_multiple_of(12) {
        hud.send(Telegraph::circle(position(frame, frame), 3.0).duration(2.0));
    }
    hud.send(Event::world_step(FRAME));
    hud.update(FRAME);
    let center = Vec3::X * frame as f32 / 120.0;
    hud.set_camera(Camera::perspective(center + Vec3::new(0.0, 14.0, 16.0), center, 0.9));
    while hud.next_action().is_some() {}
}

/// Bytes of heap, and the GPU's: the atlas, and buffers that are at most twice what they hold.
fn memory_of(elites: u64) -> [usize; 2] {
    let before = bytes_held();
    let mut hud = raid_of(elites);
    for frame in 0..FRAMES {
        play_frame(&mut hud, elites, frame);
        hud.scene_mut().update().unwrap();
    }
    let counters = hud.scene().stats();
    [bytes_held() - before, counters.atlas_bytes + counters.buffer_bytes * 2]
}

#[test]
fn ten_times_the_raid_holds_at_most_eleven_times_the_memory() {
    alone(|| {
        // The default theme is read once for the process, and belongs to neither.
        Theme::default();
        let [raid, tenfold] = [200, 2000].map(memory_of);
        println!("Heap and GPU bytes: raid {raid:?}, ten times {tenfold:?}");
        assert!(tenfold[0] <= raid[0] * 11 && tenfold[1] <= raid[1] * 11);
    });
}

#[test]
fn most_frames_of_a_raid_upload_under_256_kib() {
    let gpu = gpu();
    let mut hud = raid_of(200);
    let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(wgpu::TextureFormat::Rgba8Unorm));
    let mut uploads = Vec::new();
    for frame in 0..FRAMES {
        play_frame(&mut hud, 200, frame);
        renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(1280, 720)).unwrap();
        gpu.queue.submit([]);
        uploads.push(renderer.stats().upload_bytes);
    }
    // By then the telegraphs and the numbers have filled the fight.
    let uploads = &mut uploads[120..];
    uploads.sort_unstable();
    let median = uploads[uploads.len() / 2];
    println!("Bytes uploaded: median {median}, most {:?}", uploads.last());
    assert!((1..256 << 10).contains(&median), "{median} bytes");
}
