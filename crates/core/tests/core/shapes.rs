//! Fine paths, small nine-slices, and where shapes take the pointer.

use hitstop_core::*;
use hitstop_testkit::*;

use crate::samples::*;

fn ink(picture: &Screenshot) -> f32 {
    pixels(picture).map(|(.., color)| f32::from(color.channels()[0]) / 255.0).sum()
}

fn bar(left: f32, top: f32, width: f32, height: f32) -> Path {
    Path::polygon([[left, top], [left + width, top], [left + width, top + height], [left, top + height]]).unwrap()
}

#[test]
fn a_thin_path_has_ink_in_proportion_to_its_area_at_any_size_and_scale() {
    for thickness in [0.1, 0.3, 0.6, 0.9] {
        for (side, scale) in [(32.0, 1.0), (32.0, 0.5), (32.0, 2.0), (32.0, 16.0), (600.0, 1.0)] {
            let line = Path::polygon([
                [2.0, 3.3],
                [side - 2.0, side * 0.7],
                [side - 2.0, side * 0.7 + thickness],
                [2.0, 3.3 + thickness],
            ]);
            let figure = Figure::new([side; 2]).fill(&line.unwrap(), Color::WHITE).unwrap();
            let mut scene = Scene::new();
            scene.add(scene.root(), figure).unwrap().scale(scale);
            let share = ink(&draw(&mut scene, 600, 600)) / ((side - 4.0) * thickness * scale * scale);
            // A large figure is only made fainter as a whole.
            let tolerance = if side * scale > 256.0 { 0.2 } else { 0.1 };
            assert!((share - 1.0).abs() < tolerance, "{thickness} of {side} at {scale}: {share}");
        }
    }
}

#[test]
fn a_hairline_beside_a_solid_part_is_faint_in_a_node_and_in_a_pool_and_keeps_its_gradient() {
    let both = Path::from_svg("M0 0H32V12H0Z M4 20.3H28V20.5H4Z").unwrap();
    let figure = Figure::new([32.0; 2]).fill(&both, Fill::horizontal(Color::WHITE, Color::hex(0xFF0000))).unwrap();
    let mut scene = Scene::new();
    let node = put(&mut scene, figure.clone(), [0.0, 0.0, 32.0, 32.0]);
    let picture = draw(&mut scene, 32, 32);
    assert_pixel(&picture, [8, 6], Color::hex(0xFFBBBB), 1);
    assert_pixel(&picture, [8, 20], Color::hex(0x332525), 2);
    scene.edit(node).unwrap().content(Pool).unwrap();
    scene
        .pool(node)
        .unwrap()
        .spawn(Pose::at(Vec2::ZERO), |paint| paint.figure(&figure, Rect::new([0.0; 2], [32.0; 2])))
        .unwrap();
    assert_same(&draw(&mut scene, 32, 32), &picture, 1, "in a pool");
}

#[test]
fn a_solid_figure_stays_triangles_and_is_not_painted_again_as_it_grows() {
    let mut scene = Scene::new();
    let node =
        put(&mut scene, Figure::new([24.0; 2]).fill(&bar(2.0, 2.0, 20.0, 6.0), RED).unwrap(), [0.0, 0.0, 24.0, 24.0]);
    scene.update().unwrap();
    let before = scene.stats().instances_written;
    for step in 1..40 {
        scene.edit(node).unwrap().scale(step as f32 * 0.5);
        scene.update().unwrap();
    }
    assert_eq!((scene.stats().instances_written, scene.stats().atlas_entries), (before, 0));
}

#[test]
fn a_nine_slice_too_small_for_its_corners_shrinks_them_evenly() {
    let frame = image(48, 48, |x, y| if x < 20 && y < 10 { RED } else { BLUE });
    // The borders add up to 40 across and 20 down.
    for (size, corner) in [
        ([160.0, 10.0], [10.0, 5.0]),
        ([20.0, 90.0], [10.0, 5.0]),
        ([32.0, 8.0], [8.0, 4.0]),
        ([60.0, 60.0], [20.0, 10.0]),
    ] {
        let mut scene = Scene::new();
        scene.add(scene.root(), Picture::new(&frame).nine_slice([20.0, 10.0])).unwrap().size(size);
        let red = bounds_of(&draw(&mut scene, 160, 90), |color| color == RED).unwrap();
        assert_eq!(red.size(), corner.into(), "in {size:?}");
    }
}

#[test]
fn a_shape_takes_the_pointer_exactly_where_it_is_drawn() {
    let white = Shape::new(Color::WHITE);
    let shapes = [
        Shape::circle(Color::WHITE),
        white.clone().radii([30.0, 0.0, 12.0, 99.0]),
        Shape::circle(Color::WHITE).ring(9.0),
        Shape::circle(Color::WHITE).ring(20.0).sector(5.0, 2.5),
        white.clone().sector(1.0, -4.0),
        white.radius(20.0).strip(0.1, 0.35),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let mut scene = Scene::new();
        let node = scene.add(scene.root(), shape).unwrap().size([70.0, 56.0]).align(anchor::CENTER);
        let node = node.rotation(index as f32 * 0.4).sense(Sense::CLICK).id();
        let picture = draw(&mut scene, 100, 100);
        assert!(ink(&picture) > 500.0);
        for (x, y, color) in pixels(&picture).filter(|(.., color)| [Color::BLACK, Color::WHITE].contains(color)) {
            let is_hit = scene.hit_test([x as f32 + 0.5, y as f32 + 0.5]) == Some(node);
            assert_eq!(is_hit, color == Color::WHITE, "shape {index} at {x}, {y}");
        }
    }
}

#[test]
fn a_fine_figure_in_a_pool_is_drawn_again_for_each_scale() {
    let both = Path::from_svg("M0 0H32V12H0Z M4 20.3H28V20.5H4Z").unwrap();
    let figure = Figure::new([32.0; 2]).fill(&both, Color::WHITE).unwrap();
    let places = [Rect::new([0.0; 2], [32.0; 2]), Rect::new([32.0, 0.0], [16.0; 2])];
    let last = Rect::new([4.0; 2], [40.0, 4.0]);
    let [mut pooled, mut plain] = [Scene::new(), Scene::new()];
    let pool = pooled.add(pooled.root(), Pool).unwrap().id();
    let paint_item = |paint: &mut Painter| {
        for place in places {
            paint.figure(&figure, place);
        }
        paint.shape(&Shape::new(RED), last);
    };
    pooled.pool(pool).unwrap().spawn(Pose::at(Vec2::ZERO), paint_item).unwrap();
    for place in places {
        plain.add(plain.root(), figure.clone()).unwrap().position(place.min).size(place.size());
    }
    plain.add(plain.root(), Shape::new(RED)).unwrap().position(last.min).size(last.size());
    for scale in [3.0, 1.0, 12.0, 2.0] {
        let [found, wanted] = [&mut pooled, &mut plain].map(|scene| {
            let mut target = offscreen(600, 400);
            scene.set_canvas(Canvas::design(600.0 / scale, 400.0 / scale));
            target.draw(scene, Color::BLACK).unwrap()
        });
        assert_same(&found, &wanted, 1, &format!("at {scale}"));
    }
}
