use hitstop_core::{glam::camera::rh, *};
use hitstop_testkit::*;

use crate::samples::*;

fn seen(scene: &mut Scene, wanted: Color) -> Option<Rect> {
    bounds_of(&draw(scene, 200, 100), |color| color == wanted)
}

/// A node and a pool item, both 8×4 and pinned to one point.
fn pinned_bars(scene: &mut Scene, point: Vec3) {
    scene.add(scene.root(), Shape::new(RED)).unwrap().size([8.0, 4.0]).pivot(anchor::BOTTOM).snap(true).at_world(point);
    let pool = scene.add(scene.root(), Pool).unwrap().snap(true).id();
    let bar = |paint: &mut Painter| paint.shape(&Shape::new(GREEN), Rect::centered([8.0, 4.0]));
    scene.pool(pool).unwrap().spawn(Pose::at_world(point, [0.0, 2.0]), bar).unwrap();
}

#[test]
fn a_bar_stays_on_its_enemy_during_a_fast_pan() {
    let mut scene = Scene::new();
    pinned_bars(&mut scene, vec3(5000.0, 300.0, 0.0));
    let ground = scene.add_layer(Space::World, -1).unwrap();
    scene.add(ground, Shape::new(BLUE)).unwrap().position([5010.0, 300.0]).size([5.0, 5.0]);
    for (pan, zoom) in [(0.0, 1.0), (70.0, 1.0), (-30.0, 2.0)] {
        scene.set_camera(Some(Camera::flat([5000.0 + pan, 300.0], zoom).shaken([3.0, -2.0], 1.0)));
        let at = vec2(103.0 - pan * zoom, 48.0);
        assert_eq!(seen(&mut scene, RED), Some(Rect::new(at - 4.0, [8.0, 4.0])));
        assert_eq!(seen(&mut scene, GREEN), Some(Rect::new(at - vec2(4.0, 0.0), [8.0, 4.0])));
        assert_eq!(seen(&mut scene, BLUE), Some(Rect::new(at + vec2(10.0 * zoom, 0.0), [5.0 * zoom; 2])));
    }
}

#[test]
fn bars_follow_a_perspective_camera_and_hide_behind_it() {
    let mut scene = Scene::new();
    pinned_bars(&mut scene, vec3(4.0, 2.0, -10.0));
    let look = |towards: Vec3| {
        let projection = rh::proj::directx::perspective(std::f32::consts::FRAC_PI_2, 2.0, 0.1, 100.0);
        Some(Camera::from_view_projection(
            (projection * rh::view::look_at_mat4(Vec3::ZERO, towards, Vec3::Y)).to_cols_array_2d(),
        ))
    };
    // At 90°, ten units away, the 100 pixels of height span 20 units.
    scene.set_camera(look(Vec3::NEG_Z));
    assert_eq!(seen(&mut scene, RED), Some(Rect::new([116.0, 36.0], [8.0, 4.0])));
    assert_eq!(seen(&mut scene, GREEN), Some(Rect::new([116.0, 40.0], [8.0, 4.0])));
    scene.set_camera(look(Vec3::Z));
    assert_eq!((seen(&mut scene, RED), seen(&mut scene, GREEN), scene.project([4.0, 2.0, -10.0])), (None, None, None));

    // Five units down, from 8 to 12 away: lines 50 + 250 ÷ 12 to 50 + 250 ÷ 8, and at most 2 × 50 ÷ 8 to either side.
    scene.set_camera(look(Vec3::NEG_Z));
    scene
        .add(scene.root(), Shape::new(BLUE))
        .unwrap()
        .size([4.0, 4.0])
        .pivot(anchor::CENTER)
        .on_ground([0.0, -5.0, -10.0]);
    assert_eq!(seen(&mut scene, BLUE), Some(Rect::new([88.0, 71.0], [24.0, 10.0])));
}

#[test]
fn the_host_can_draw_chosen_layers_on_their_own() {
    let mut scene = Scene::new();
    let under = scene.add_layer(Space::FullScreen, -5).unwrap();
    scene.add(under, Shape::new(RED)).unwrap().stretch([1.0, 1.0]);
    put(&mut scene, Shape::new(GREEN), [0.0, 0.0, 2.0, 2.0]);
    let mut target = offscreen(4, 4);
    target.prepare(&mut scene).unwrap();
    for (wants_under, red, green) in [(true, 16, 0), (false, 0, 4)] {
        let picture = target.capture(Color::BLACK, |renderer, pass| {
            renderer.render_layers(pass, |layer| (layer == under) == wants_under)
        });
        assert_eq!([RED, GREEN].map(|color| count_near(picture.as_ref().unwrap(), color, 0)), [red, green]);
    }
}

#[test]
fn the_canvas_unprojects_to_the_ground() {
    let mut scene = Scene::new();
    scene.set_viewport(Viewport::new(200, 100));
    scene.set_camera(Some(Camera::flat([5000.0, 300.0], 2.0)));
    assert!(scene.unproject([120.0, 40.0]).unwrap().abs_diff_eq(vec3(5010.0, 295.0, 0.0), 1e-2));

    // From five units up at 90°, ground that is ten units ahead lies a quarter of the height under the horizon.
    let projection = rh::proj::directx::perspective(std::f32::consts::FRAC_PI_2, 2.0, 0.1, 100.0);
    let view = rh::view::look_at_mat4(Vec3::Y * 5.0, vec3(0.0, 5.0, -1.0), Vec3::Y);
    scene.set_camera(Some(Camera::from_view_projection((projection * view).to_cols_array_2d())));
    assert!(scene.unproject([120.0, 75.0]).unwrap().abs_diff_eq(vec3(4.0, 0.0, -10.0), 1e-3));
    assert_eq!([[120.0, 25.0], [f32::NAN, 75.0]].map(|at| scene.unproject(at)), [None; 2]);
}
