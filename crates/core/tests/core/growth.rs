//! Work grows with what is done, not with what is there. Each test compares counters at one and ten times the size.

use fastrand::Rng;
use hitstop_core::*;
use hitstop_testkit::*;

use crate::samples::*;

fn visits(scene: &mut Scene, action: impl FnOnce(&mut Scene)) -> u64 {
    scene.update().unwrap();
    let before = scene.stats().nodes_visited;
    action(scene);
    scene.update().unwrap();
    scene.stats().nodes_visited - before
}

/// Sorting and bisecting add a logarithm.
#[track_caller]
fn assert_linear(work: impl Fn(usize) -> u64) {
    let [small, large] = [400, 4000].map(work);
    assert!(small >= 400 && large <= small * 15, "{small} and {large}");
}

#[track_caller]
fn assert_flat(work: impl Fn(usize) -> u64) {
    let [small, large] = [400, 4000].map(work);
    assert!(small > 0 && large <= small * 2, "{small} and {large}");
}

fn add_blanks(scene: &mut Scene, count: usize) -> Vec<NodeId> {
    let blank = |index: usize| match index % 4 {
        0 => put(scene, Shape::new(RED), [0.0, 0.0, 0.0, 4.0]),
        1 => write(scene, "", &TextStyle::reading("Oswald", 10.0), [0.0; 2]),
        2 => put(scene, Shape::circle(RED).sector(0.0, 0.0), [0.0, 0.0, 4.0, 4.0]),
        _ => scene.add(scene.root(), Shape::new(RED)).unwrap().size([4.0; 2]).visible(false).id(),
    };
    (0..count).map(blank).collect()
}

#[test]
fn nodes_that_draw_nothing_cost_no_more_than_others() {
    assert_linear(|count| visits(&mut Scene::new(), |scene| _ = add_blanks(scene, count)));
    assert_flat(|count| {
        let mut scene = Scene::new();
        let last = *add_blanks(&mut scene, count).last().unwrap();
        visits(&mut scene, |scene| _ = scene.edit(last).unwrap().visible(true))
    });
}

#[test]
fn floating_children_are_resized_without_their_layout() {
    assert_linear(|count| {
        let mut scene = Scene::new();
        let row = scene.add(scene.root(), Group).unwrap().layout(Layout::row()).id();
        let mut child = |floats| scene.add(row, Shape::new(RED)).unwrap().size([4.0; 2]).floating(floats).id();
        let floating: Vec<_> = (0..count).map(|_| [child(false), child(true)][1]).collect();
        scene.update().unwrap();
        let laid_out = scene.stats().nodes_laid_out;
        let work = visits(&mut scene, |scene| floating.iter().for_each(|&id| _ = scene.edit(id).unwrap().width(9.0)));
        assert_eq!(scene.stats().nodes_laid_out, laid_out);
        work
    });
}

fn boxes(count: usize, color: Color) -> impl FnOnce(&mut Painter) {
    move |paint| (0..count).for_each(|_| paint.shape(&Shape::new(color), Rect::new([0.0; 2], [1.0; 2])))
}

#[test]
fn an_item_that_grows_uploads_its_neighbours_and_not_its_pool() {
    for (size, growth) in [(3, 1), (150, 1), (3, 20)] {
        assert_flat(|count| {
            let (mut scene, mut target) = (Scene::new(), offscreen(4, 4));
            let pool = scene.add(scene.root(), Pool).unwrap().id();
            let mut spawn = |_| scene.pool(pool).unwrap().spawn(Pose::at([0.0; 2]), boxes(size, RED)).unwrap();
            let items: Vec<_> = (0..count).map(&mut spawn).collect();
            target.prepare(&mut scene).unwrap();
            scene.pool(pool).unwrap().repaint(items[9], boxes(size + growth, RED)).unwrap();
            target.prepare(&mut scene).unwrap();
            target.renderer().stats().upload_bytes as u64
        });
    }
}

#[test]
fn scattered_changes_upload_only_themselves() {
    assert_flat(|count| {
        let (mut scene, mut target) = (Scene::new(), offscreen(4, 4));
        let ids: Vec<_> = (0..count * 20).map(|_| put(&mut scene, Shape::new(RED), [0.0, 0.0, 1.0, 1.0])).collect();
        target.prepare(&mut scene).unwrap();
        ids.iter().step_by(count).for_each(|&id| _ = scene.edit(id).unwrap().content(Shape::new(BLUE)));
        target.prepare(&mut scene).unwrap();
        target.renderer().stats().upload_bytes as u64
    });
}

/// Each item draws a column as tall as it has boxes, so the picture shows every item's own drawing.
#[test]
fn items_that_grow_shrink_come_and_go_keep_their_drawings() {
    const COLUMNS: usize = 300;
    let column = |x: usize, height: usize| {
        move |paint: &mut Painter| {
            (0..height)
                .for_each(|y| paint.shape(&Shape::new(RED.faded(0.5)), Rect::new([x as f32, y as f32], [1.0; 2])))
        }
    };
    let (rng, mut target) = (&mut Rng::with_seed(4), offscreen(COLUMNS as u32, 40));
    let (mut scene, mut items) = (Scene::new(), [None; COLUMNS]);
    let id = scene.add(scene.root(), Pool).unwrap().id();
    for round in 0..120 {
        let mut pool = scene.pool(id).unwrap();
        for _ in 0..[3, 30, 400][round % 3] {
            let (x, height) = (rng.usize(..COLUMNS), rng.usize(..=2 + round / 4));
            items[x] = match items[x] {
                None => Some((pool.spawn(Pose::at([0.0; 2]), column(x, height)).unwrap(), height)),
                Some((item, _)) if rng.u8(..5) == 0 => pool.remove(item).map(|()| None).unwrap(),
                Some((item, _)) => pool.repaint(item, column(x, height)).map(|()| Some((item, height))).unwrap(),
            };
        }
        let is_shown = rng.u8(..6) > 0;
        scene.edit(id).unwrap().visible(is_shown);
        for (x, y, color) in pixels(&target.draw(&mut scene, Color::BLACK).unwrap()) {
            let is_lit = is_shown && items[x as usize].is_some_and(|(_, height)| height > y as usize);
            assert!(distance(color, Color::hex(if is_lit { 0x800000 } else { 0 })) <= 1, "round {round}: {x}, {y}");
        }
    }
}

#[test]
fn past_the_limit_a_pool_keeps_its_newest_items_and_leaves_room_for_the_rest() {
    let (mut scene, mut target) = (Scene::new(), Offscreen::new(gpu(), 4, 1).unwrap());
    let id = scene.add(scene.root(), Pool).unwrap().id();
    let spawn = |scene: &mut Scene, x: f32, count| {
        scene.pool(id).unwrap().spawn(Pose::at([x, 0.0]), boxes(count, RED)).unwrap()
    };
    let mut frame = |scene: &mut Scene| {
        let outcome = target.prepare(scene);
        let picture = target.capture(Color::BLACK, |renderer, pass| renderer.render(pass)).unwrap();
        (outcome.is_ok(), [0, 1, 2].map(|x| picture.pixel(x, 0) == Some(RED)))
    };
    spawn(&mut scene, 0.0, 1);
    let crowd: Vec<_> = (0..1023).map(|_| spawn(&mut scene, 9.0, 1024)).collect();
    spawn(&mut scene, 9.0, 1023);
    assert_eq!(frame(&mut scene), (true, [true, false, false]), "exactly the limit");

    spawn(&mut scene, 1.0, 1);
    put(&mut scene, Shape::new(RED), [2.0, 0.0, 1.0, 1.0]);
    assert_eq!(frame(&mut scene), (false, [false, true, true]));

    // While it stays past the limit, an item that comes or goes writes only itself.
    let written = scene.stats().instances_written;
    for gone in [3, 600] {
        spawn(&mut scene, 9.0, 1024);
        scene.pool(id).unwrap().remove(crowd[gone]).unwrap();
        assert_eq!(frame(&mut scene), (false, [false, true, true]));
    }
    assert_eq!(scene.stats().instances_written - written, 2048);
    scene.pool(id).unwrap().remove(crowd[500]).unwrap();
    assert_eq!(frame(&mut scene), (true, [true; 3]));
}

#[test]
fn the_atlas_uses_room_again_while_images_come_and_go() {
    let (rng, mut scene) = (&mut Rng::with_seed(6), Scene::new());
    let grey = vec![128; 512 * 512 * 4];
    let picture = |rng: &mut Rng| {
        let (width, height) = (rng.u32(16..=512), rng.u32(16..=512));
        Picture::new(&Image::from_rgba(width, height, &grey[..(width * height * 4) as usize]).unwrap())
    };
    let ids: Vec<_> = (0..150).map(|_| scene.add(scene.root(), picture(rng)).unwrap().id()).collect();
    for frame in 0..3000 {
        scene.edit(ids[rng.usize(..150)]).unwrap().content(picture(rng)).unwrap();
        assert_eq!(scene.update(), Ok(()), "frame {frame}");
    }
}

#[test]
fn a_picture_is_resampled_once_however_often_it_is_scaled_or_has_to_wait() {
    let mut scene = Scene::new();
    let large = Image::from_rgba(2048, 2048, &vec![200; 2048 * 2048 * 4]).unwrap();
    let id = scene.add(scene.root(), Picture::new(&large)).unwrap().id();
    let grow = |scene: &mut Scene| {
        for step in 1..=20 {
            scene.edit(id).unwrap().scale(step as f32 / 20.0);
            scene.update().unwrap();
        }
        scene.stats().pixels_resampled
    };
    // All the halvings together are a third of the image.
    let first = grow(&mut scene);
    assert!(first > 0 && first < 2048 * 2048 * 2 / 5, "{first}");

    // These fill the atlas, which pushes the smaller copies out of it.
    let full: Vec<_> = (0..7)
        .map(|top| put(&mut scene, Picture::new(&large).region(0, top, 2048, 2040), [0.0, 0.0, 2048.0, 2048.0]))
        .collect();
    scene.update().unwrap();
    put(&mut scene, Picture::new(&large).region(0, 9, 2048, 2000), [0.0, 0.0, 1024.0, 1000.0]);
    let label = write(&mut scene, "", &TextStyle::reading("Oswald", 6.0), [0.0; 2]);
    for tick in 0..30 {
        scene.edit(label).unwrap().text(&tick.to_string()).unwrap();
        assert_eq!(scene.update(), Err(Error::AtlasFull));
    }
    assert_eq!(scene.stats().pixels_resampled, first);
    for id in full {
        scene.remove(id).unwrap();
    }
    assert_eq!(grow(&mut scene), first + 1024 * 1000);
}

#[test]
fn a_shrunken_picture_keeps_its_place_and_colours_at_any_size() {
    for [width, height] in [[1024, 1024], [1023, 777], [2501, 9]] {
        let ramp = image(width, height, |x, y| Color::rgba((x * 256 / width) as u8, (y * 256 / height) as u8, 0, 255));
        for side in [400, 100, 37] {
            let mut scene = Scene::new();
            put(&mut scene, Picture::new(&ramp), [0.0, 0.0, side as f32, side as f32]);
            let picture = draw(&mut scene, side, side);
            for x in [side / 5, side / 2, side * 4 / 5] {
                let wanted = (x as f32 + 0.5) / side as f32 * 256.0 - 0.5;
                let found = f32::from(picture.pixel(x, side / 2).unwrap().channels()[0]);
                assert!((found - wanted).abs() <= 2.5, "{width}×{height} at {side}: {found} for {wanted}");
            }
        }
    }
}

fn noisy_line(points: usize) -> Path {
    let rng = &mut Rng::with_seed(7);
    let point = |index: usize| [index as f32 * 800.0 / points as f32, 20.0 + rng.f32() * 160.0];
    (0..points).map(point).fold(Path::builder(), PathBuilder::line_to).build().unwrap()
}

#[test]
fn a_noisy_line_is_stroked_with_work_in_proportion_and_a_tangle_is_refused() {
    let [few, many] = [900, 9000].map(|points| {
        let mut scene = Scene::new();
        let line = Figure::new([800.0, 200.0]).stroke(&noisy_line(points), Stroke::new(2.0), RED).unwrap();
        scene.add(scene.root(), line).unwrap();
        let mut target = offscreen(800, 200);
        assert!(count_near(&target.draw(&mut scene, Color::BLACK).unwrap(), RED, 8) > 800 * 50);
        target.renderer().stats().instances
    });
    // Joined into one shape, the larger would have a corner wherever two of its triangles cross.
    assert!(few <= 900 * 25 && many <= 9000 * 25, "{few} and {many}");

    assert!(Figure::new([800.0, 200.0]).fill(&noisy_line(9999), RED).is_ok(), "a chart is wide, but not tangled");
    let rng = &mut Rng::with_seed(8);
    let tangle = Path::polygon((0..9999).map(|_| [rng.f32() * 800.0, rng.f32() * 800.0])).unwrap();
    assert!(matches!(Figure::new([800.0; 2]).fill(&tangle, RED), Err(Error::Path { .. })));
    assert!(Figure::new([800.0; 2]).stroke(&tangle, Stroke::new(2.0), RED).is_ok());
}

#[test]
fn glyphons_pipeline_is_counted_and_compiled_ahead() {
    let compiled_for_text = |idle_frames| {
        let (mut scene, mut target) = (Scene::new(), Offscreen::new(gpu(), 64, 64).unwrap());
        (0..idle_frames).for_each(|_| target.prepare(&mut scene).unwrap());
        write(&mut scene, "Tip", &TextStyle::reading("Oswald", 20.0), [0.0; 2]);
        target.prepare(&mut scene).unwrap();
        assert_eq!(count_of(target.renderer(), "glyphon"), 1);
        target.renderer().stats().pipelines_compiled
    };
    assert_eq!([0, 20].map(compiled_for_text), [1, 0]);
}

#[test]
fn resizing_in_every_frame_keeps_the_gpus_memory_flat() {
    let held_after = |frames: u32| {
        let gpu = Gpu::headless().unwrap();
        let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(wgpu::TextureFormat::Rgba8Unorm));
        let mut scene = Scene::new();
        scene.set_canvas(Canvas::design(1280.0, 720.0));
        write(&mut scene, "The quick brown fox jumps over the lazy dog", &TextStyle::reading("Oswald", 24.0), [0.0; 2]);
        for frame in (0..500).step_by(500 / frames as usize) {
            renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(4000, 1000 + frame * 2)).unwrap();
            gpu.queue.submit([]);
        }
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        assert_eq!(count_of(&renderer, "glyphon"), 1);
        // Only Vulkan and DirectX report their memory, so elsewhere our own atlas is all that is counted.
        gpu.device
            .generate_allocator_report()
            .map_or(scene.stats().atlas_bytes as u64, |report| report.total_allocated_bytes)
    };
    let [short, long] = [50, 500].map(held_after);
    assert!(long <= short + (1 << 20), "{short} and {long}");
}

#[test]
fn an_image_wider_than_the_atlas_is_stored_as_wide_as_that() {
    let mut scene = Scene::new();
    put(&mut scene, Picture::new(&image(2560, 200, |_, _| RED)), [0.0, 0.0, 1920.0, 150.0]);
    scene.update().unwrap();
    assert_eq!(scene.stats().pixels_resampled, 2048 * 200);
}
