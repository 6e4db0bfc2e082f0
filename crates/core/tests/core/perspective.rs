//! Planes of the world, against rays that are cast through each pixel.

use fastrand::Rng;
use hitstop_core::{
    glam::{DMat4, DVec2, Mat4, camera::rh, dvec2, dvec3},
    *,
};
use hitstop_testkit::*;

use crate::samples::*;

const SIZE: [u32; 2] = [240, 135];

/// A box of some size on a plane, seen by a camera.
struct Setting {
    matrix: Mat4,
    back: DMat4,
    origin: Vec3,
    axes: [Vec3; 2],
    size: Vec2,
}

impl Setting {
    fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut between = |low: f32, high: f32| low + rng.f32() * (high - low);
        let eye = vec3(between(-6.0, 6.0), between(0.4, 7.0), between(3.0, 9.0));
        let (fov, near) = (between(0.6, 1.7), between(0.1, 2.0));
        let lens = match seed % 5 {
            0 => rh::proj::directx::perspective_infinite_reverse(fov, 16.0 / 9.0, near),
            1 => rh::proj::directx::orthographic(-16.0, 16.0, -9.0, 9.0, near, 40.0),
            _ => rh::proj::directx::perspective(fov, 16.0 / 9.0, near, 60.0),
        };
        let matrix = lens * rh::view::look_at_mat4(eye, vec3(0.0, between(0.0, 2.0), 0.0), Vec3::Y);
        let turn = between(0.0, 6.3);
        let right = vec3(turn.cos(), 0.0, turn.sin());
        let lean = if seed.is_multiple_of(3) { between(-1.6, 1.6) } else { 0.0 };
        let down = right.cross(Vec3::Y) * lean.cos() + Vec3::NEG_Y * lean.sin();
        // Many are so large that they pass behind the camera.
        let size = vec2(between(2.0, 8.0), between(2.0, 8.0)) * if between(0.0, 1.0) < 0.4 { 5.0 } else { 1.0 };
        let origin = vec3(between(-2.0, 2.0), 0.0, between(-3.0, 2.0));
        Self { matrix, back: matrix.as_dmat4().inverse(), origin, axes: [right, down], size }
    }

    fn scene(&self) -> (Scene, NodeId) {
        let mut scene = Scene::new();
        scene.set_viewport(Viewport::new(SIZE[0], SIZE[1]));
        scene.set_camera(Some(Camera::from_view_projection(self.matrix.to_cols_array_2d())));
        let node = scene.add(scene.root(), Group).unwrap().size(self.size).pivot(anchor::CENTER);
        let node = node.on_plane(self.origin, self.axes[0], self.axes[1]).id();
        (scene, node)
    }

    /// Where a pixel's ray meets the plane, from the middle of the box, if that is between the near and the far plane.
    fn cast(&self, pixel: DVec2) -> Option<DVec2> {
        let ndc = pixel / dvec2(SIZE[0].into(), SIZE[1].into()) * dvec2(2.0, -2.0) + dvec2(-1.0, 1.0);
        let [first, second] = [0.25, 0.75].map(|depth| self.back.project_point3(dvec3(ndc.x, ndc.y, depth)));
        let [right, down] = self.axes.map(Vec3::as_dvec3);
        let normal = right.cross(down);
        let hit = first.lerp(second, (self.origin.as_dvec3() - first).dot(normal) / (second - first).dot(normal));
        let clip = self.matrix.as_dmat4() * hit.extend(1.0);
        let from_origin = hit - self.origin.as_dvec3();
        (clip.w > 0.0 && (0.0..=clip.w).contains(&clip.z)).then(|| dvec2(from_origin.dot(right), from_origin.dot(down)))
    }

    /// The share of a square round a pixel's middle whose rays meet a shape.
    fn share(&self, [x, y]: [u32; 2], side: f64, steps: u32, is_inside: &dyn Fn(DVec2) -> bool) -> f64 {
        let along = |step: u32| 0.5 + side * ((f64::from(step) + 0.5) / f64::from(steps) - 0.5);
        let rays =
            (0..steps * steps).map(|nth| dvec2(f64::from(x) + along(nth % steps), f64::from(y) + along(nth / steps)));
        rays.filter(|&pixel| self.cast(pixel).is_some_and(is_inside)).count() as f64 / f64::from(steps * steps)
    }
}

const KINDS: u64 = 8;

/// Draws something white in a box, and gives the test of a point that is measured from the middle of that.
fn fill(scene: &mut Scene, parent: NodeId, kind: u64, size: Vec2) -> Box<dyn Fn(DVec2) -> bool> {
    let half = size.as_dvec2() * 0.5;
    let radius = half.min_element();
    let rounded = move |at: DVec2, radius: f64| (at.abs() - half + radius).max(DVec2::ZERO).length() - radius;
    let in_box = move |at: DVec2| at.abs().cmplt(half).all();
    let white = Color::WHITE;
    let (content, is_inside): (Content, Box<dyn Fn(DVec2) -> bool>) = match kind {
        0 => (Shape::new(white).into(), Box::new(in_box)),
        1 => (Shape::circle(white).into(), Box::new(move |at| rounded(at, radius) < 0.0)),
        2 => {
            let is_in_cone = move |at: DVec2| rounded(at, radius) < 0.0 && at.x.atan2(-at.y).abs() < 0.6;
            (Shape::circle(white).sector(-0.6, 1.2).into(), Box::new(is_in_cone))
        }
        3 => {
            let ring = Shape::circle(Color::CLEAR).border(radius as f32 * 0.3, white);
            (ring.into(), Box::new(move |at| (-radius * 0.3..0.0).contains(&rounded(at, radius))))
        }
        4 => (Picture::new(&image(3, 3, |_, _| white)).nine_slice(1.0).into(), Box::new(in_box)),
        5 => {
            let triangle = Figure::new([1.0; 2]).fill(&Path::from_svg("M0 0H1L0 1Z").unwrap(), white).unwrap();
            (triangle.into(), Box::new(move |at| in_box(at) && (at / half).element_sum() < 0.0))
        }
        6 => {
            scene.edit(parent).unwrap().clip(radius as f32 * 0.5);
            scene.add(parent, Shape::new(white)).unwrap().stretch([1.5; 2]).align(anchor::CENTER);
            return Box::new(move |at| rounded(at, radius * 0.5) < 0.0);
        }
        _ => {
            let pool = scene.add(parent, Pool).unwrap().id();
            let turned = Pose::at(size * 0.5).rotation(std::f32::consts::FRAC_PI_2).scale(2.0);
            let draw =
                |paint: &mut Painter| paint.shape(&Shape::new(white), Rect::centered([size.y * 0.5, size.x * 0.5]));
            scene.pool(pool).unwrap().spawn(turned, draw).unwrap();
            return Box::new(in_box);
        }
    };
    scene.add(parent, content).unwrap().stretch([1.0; 2]);
    is_inside
}

#[test]
fn shapes_on_planes_cover_what_rays_meet_to_within_a_pixel_and_have_smooth_edges() {
    let (mut lit, mut edges, mut traces, mut edge_error) = (0, 0, 0, 0.0);
    for seed in 0..KINDS * 30 {
        let setting = Setting::random(seed);
        let (mut scene, node) = setting.scene();
        let is_inside = fill(&mut scene, node, seed % KINDS, setting.size);
        for (x, y, color) in pixels(&draw(&mut scene, SIZE[0], SIZE[1])) {
            let drawn = f64::from(color.channels()[0]) / 255.0;
            lit += u32::from(drawn > 0.0);
            if (drawn - setting.share([x, y], 1.0, 1, &is_inside)).abs() < 0.02 {
                continue;
            }
            let nearby = setting.share([x, y], 2.0, 24, &is_inside);
            // The tip of a sharp corner, or a line that passes between these rays, may leave a faint trace further off.
            let is_trace = nearby == 0.0 && drawn < 0.5;
            assert!(nearby > 0.0 && nearby < 1.0 || is_trace, "seed {seed}: {drawn} at {x}, {y}");
            traces += u32::from(is_trace);
            edges += 1;
            edge_error += (drawn - setting.share([x, y], 1.0, 8, &is_inside)).abs();
        }
    }
    println!("{lit} pixels; {edges} on edges, wrong by {edge_error} in all; {traces} traces");
    assert!(traces * 300 < edges);
    // With no antialiasing it would be a quarter.
    assert!(lit > 300_000 && edge_error / f64::from(edges) < 0.05);
}

#[test]
fn the_pointer_meets_a_node_on_a_plane_where_it_is_seen() {
    let mut hits = 0;
    for seed in 0..40 {
        let setting = Setting::random(seed);
        let (mut scene, node) = setting.scene();
        scene.edit(node).unwrap().sense(Sense::CLICK);
        scene.update().unwrap();
        let half = setting.size.as_dvec2() * 0.5;
        for pixel in (0..500).map(|nth| [nth * 37 % SIZE[0], nth * 11 % SIZE[1]]) {
            let share = setting.share(pixel, 0.1, 2, &|at| at.abs().cmplt(half).all());
            let at = vec2(pixel[0] as f32, pixel[1] as f32) + 0.5;
            assert!(share.fract() != 0.0 || scene.hit_test(at).is_some() == (share == 1.0), "seed {seed} at {at}");
            if share == 1.0 {
                hits += 1;
                let node = scene.node(node).unwrap();
                assert!(node.bounds().grown(0.1).contains(at), "seed {seed} at {at}");
                assert!(node.to_local(at).as_dvec2().distance(setting.cast(at.as_dvec2()).unwrap() + half) < 0.01);
            }
        }
    }
    assert!(hits > 2000);
}

#[test]
fn text_and_images_on_a_plane_that_faces_the_camera_look_as_they_do_on_the_screen() {
    let build = |is_in_world: bool| {
        let mut scene = Scene::new();
        // At 90° and five units, the 100 pixels of height span ten units.
        scene.set_camera(Some(Camera::perspective([0.0; 3], Vec3::NEG_Z, std::f32::consts::FRAC_PI_2)));
        let panel = scene.add(scene.root(), Group).unwrap();
        let panel =
            if is_in_world { panel.on_plane([-10.0, 5.0, -5.0], Vec3::X * 0.1, Vec3::NEG_Y * 0.1) } else { panel }.id();
        let loud = TextStyle::display("Oswald", 44.0).outline(3.0, RED).color(Fill::horizontal(GREEN, Color::WHITE));
        scene.add(panel, Text::new("GATE 7", &loud)).unwrap().position([6.0, 0.0]);
        scene
            .add(panel, Text::new("Pull the lever", &TextStyle::reading("Oswald", 20.0)))
            .unwrap()
            .position([6.0, 60.0]);
        let shades = image(16, 16, |x, y| Color::rgba(x as u8 * 16, y as u8 * 16, 0, 255));
        scene.add(panel, Picture::new(&shades)).unwrap().position([140.0, 20.0]).size([48.0; 2]);
        draw(&mut scene, 200, 100)
    };
    let [flat, deep] = [false, true].map(build);
    let differences: Vec<u8> = pixels(&flat).map(|(x, y, color)| distance(color, deep.pixel(x, y).unwrap())).collect();
    let mean = differences.iter().map(|&difference| f32::from(difference)).sum::<f32>() / differences.len() as f32;
    assert!(mean < 3.0 && count_near(&deep, RED, 8) > 300, "{mean}");
}

#[test]
fn an_orthographic_camera_hides_what_is_behind_it_unless_it_is_a_2d_games() {
    let seen = |view: Mat4, point: Vec3| {
        let mut scene = Scene::new();
        let matrix = rh::proj::directx::orthographic(-8.0, 8.0, -4.5, 4.5, 0.1, 50.0) * view;
        scene.set_camera(Some(Camera::from_view_projection(matrix.to_cols_array_2d())));
        (scene.project(point).is_some(), scene.depth(point).unwrap())
    };
    let tilted = rh::view::look_at_mat4(vec3(0.0, 3.0, 4.0), Vec3::ZERO, Vec3::Y);
    let (is_seen, depth) = seen(tilted, Vec3::ZERO);
    assert!(is_seen && (depth - 4.9).abs() < 1e-4);
    assert!(!seen(tilted, vec3(0.0, 6.0, 8.0)).0);
    assert!(seen(Mat4::IDENTITY, Vec3::ZERO).0 && seen(Mat4::IDENTITY, Vec3::Z * 900.0).0);
}

/// From two units up, looking along the ground, with 90° from top to bottom.
fn first_person() -> Scene {
    let mut scene = Scene::new();
    scene.set_viewport(Viewport::new(200, 100));
    scene.set_camera(Some(Camera::perspective([0.0, 2.0, 0.0], [0.0, 2.0, -1.0], std::f32::consts::FRAC_PI_2)));
    scene
}

#[test]
fn a_marker_stays_on_the_edge_and_points_the_way_to_turn() {
    let mut scene = first_person();
    let marker = scene.add(scene.root(), Group).unwrap().id();
    let arrow = scene.add(marker, Shape::new(RED)).unwrap().size([8.0, 2.0]).pivot(anchor::LEFT).pointing(true).id();
    let cases = [
        ([4.0, 2.0, -10.0], [120.0, 50.0], None),
        ([30.0, 2.0, -1.0], [190.0, 50.0], Some(Vec2::X)),
        ([3.0, 2.0, 4.0], [190.0, 50.0], Some(Vec2::X)),
        ([-3.0, 2.0, 0.0], [10.0, 50.0], Some(Vec2::NEG_X)),
        ([0.0, 2.0, 9.0], [100.0, 90.0], Some(Vec2::Y)),
        ([0.0, 4.0, 9.0], [100.0, 90.0], Some(Vec2::Y)),
        ([-3.0, 6.0, 7.0], [10.0, 50.0], Some(Vec2::NEG_X)),
        ([-3.0, 8.0, 2.0], [70.0, 10.0], Some(vec2(-0.6, -0.8))),
    ];
    for (point, at, direction) in cases {
        let edge = scene.edge(point, 10.0).unwrap();
        assert!(
            edge.at.distance(at.into()) < 0.01 && edge.direction.is_some() == direction.is_some(),
            "{point:?}: {edge:?}"
        );
        assert!((edge.distance - Vec3::from(point).distance(Vec3::Y * 2.0)).abs() < 1e-3);
        scene.edit(marker).unwrap().at_edge(point, 10.0);
        scene.update().unwrap();
        let middle = scene.node(arrow).unwrap().bounds().at(anchor::CENTER);
        assert!(middle.distance(Vec2::from(at) + direction.unwrap_or(Vec2::Y) * 4.0) < 0.01, "{point:?}: {middle}");
    }
    assert_eq!(scene.edge(Vec3::NAN, 10.0), None);
}

#[test]
fn bearings_from_the_camera_are_true_angles_on_the_ground_however_it_is_pitched() {
    let eye = vec3(300.0, 2.0, -500.0);
    for pitch in [0.0, 0.4, -0.5, -1.4] {
        let mut scene = Scene::new();
        scene.set_camera(Some(Camera::perspective(eye, eye + vec3(0.0, f32::tan(pitch), -1.0) * 100.0, 0.8)));
        for step in (0..12).map(|nth| Vec2::from_angle(nth as f32 * 0.53)) {
            for height in [0.0, -2.0] {
                let bearing = scene.bearing(eye, eye + vec3(step.x, height, step.y)).unwrap();
                assert!(bearing.distance(step) < 0.01, "{bearing} for {step} at a pitch of {pitch}");
            }
        }
    }
}

#[test]
fn labels_shrink_and_fade_with_depth_and_a_pool_can_put_the_nearest_on_top() {
    let mut scene = first_person();
    let falloff = Falloff::new(10.0, 0.25).fading(20.0, 60.0, 0.0);
    let pool = scene.add(scene.root(), Pool).unwrap().falloff(falloff).sort_by_depth(true).id();
    let mut items = Vec::new();
    for (color, depth) in [(RED, 5.0), (GREEN, 20.0), (BLUE, 40.0)] {
        let draw = |paint: &mut Painter| paint.shape(&Shape::new(color), Rect::new([0.0; 2], [depth * 4.0, 16.0]));
        items.push(scene.pool(pool).unwrap().spawn(Pose::at_world([0.0, 2.0, -depth], [0.0; 2]), draw).unwrap());
    }
    let node = scene.add(scene.root(), Shape::new(Color::WHITE)).unwrap().size([8.0; 2]).pivot(anchor::BOTTOM_RIGHT);
    node.at_world([0.0, 2.0, -20.0]).falloff(falloff);
    assert_eq!(scene.depth([7.0, 9.0, -20.0]).map(f32::round), Some(20.0));

    let picture = draw(&mut scene, 200, 100);
    let seen = |picture: &Screenshot, wanted| bounds_of(picture, |color| distance(color, wanted) < 3);
    assert_eq!(seen(&picture, RED), Some(Rect::new([100.0, 50.0], [20.0, 16.0])));
    assert_eq!(seen(&picture, GREEN), Some(Rect::new([120.0, 50.0], [20.0, 8.0])));
    assert_eq!(seen(&picture, Color::WHITE), Some(Rect::new([96.0, 46.0], [4.0; 2])));

    // The blue one comes to the front, and the handles still name the same items.
    scene.pool(pool).unwrap().set_pose(items[2], Pose::at_world([0.0, 2.0, -1.0], [0.0, 4.0])).unwrap();
    scene.pool(pool).unwrap().set_pose(items[1], Pose::at_world([0.0, 2.0, -40.0], [0.0, -16.0])).unwrap();
    let picture = draw(&mut scene, 200, 100);
    assert_eq!(seen(&picture, RED), Some(Rect::new([100.0, 50.0], [20.0, 4.0])));
    assert_eq!(seen(&picture, Color::hex(0x008000)), Some(Rect::new([100.0, 46.0], [20.0, 4.0])));
}

#[test]
fn a_border_shows_along_the_far_edge_of_what_lies_on_the_ground_wherever_the_camera_aims() {
    for (shape, aim) in [(Shape::circle(BLUE), 1.0), (Shape::new(BLUE), 1.0), (Shape::circle(BLUE), 50_000.0)] {
        let mut scene = Scene::new();
        scene.set_camera(Some(Camera::perspective([0.0, 2.0, 0.0], [0.0, 2.0, -aim], std::f32::consts::FRAC_PI_2)));
        let node = scene.add(scene.root(), shape.border(0.02, RED)).unwrap();
        node.size([24.0; 2]).pivot(anchor::CENTER).on_ground([0.0; 3]);
        let picture = draw(&mut scene, 200, 100);
        let red: u32 = (0..100).map(|y| u32::from(picture.pixel(100, y).unwrap().channels()[0])).sum();
        assert!((300..480).contains(&red), "{red} is not a line of 1.5 pixels");
    }
}

#[test]
fn a_panel_whose_axes_hold_nan_is_neither_seen_nor_hit() {
    let mut scene = first_person();
    let panel = scene.add(scene.root(), Shape::new(RED)).unwrap().size([50.0; 2]).sense(Sense::CLICK);
    panel.on_plane([0.0, 2.0, -5.0], Vec3::NAN, Vec3::NEG_Y);
    assert_eq!(count_near(&draw(&mut scene, 200, 100), Color::BLACK, 0), 200 * 100);
    assert_eq!(scene.hit_test([10.0, 10.0]), None);
}
