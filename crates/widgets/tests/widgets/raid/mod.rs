//! The counts of the benchmark's `raid`: a whole HUD in a fight that is too large for its screen.

mod fight;

use hitstop_core::{Renderer, TargetDesc, Viewport, wgpu};
use hitstop_testkit::gpu;
use hitstop_widgets::Theme;

use crate::costs::{alone, bytes_held};

const FRAMES: u64 = 240;

/// Bytes of heap, and the GPU's: the atlas, and buffers that are at most twice what they hold.
fn memory_of(elites: u64) -> [usize; 2] {
    let before = bytes_held();
    let mut hud = fight::start(elites);
    for frame in 0..FRAMES {
        fight::play_frame(&mut hud, elites, frame);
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
    let mut hud = fight::start(200);
    let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(wgpu::TextureFormat::Rgba8Unorm));
    let mut uploads = Vec::new();
    for frame in 0..FRAMES {
        fight::play_frame(&mut hud, 200, frame);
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
