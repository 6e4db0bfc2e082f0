//! A frame costs only what changed, and history never shows.

use hitstop_core::*;
use hitstop_testkit::*;

use crate::{
    model::{Model, SIZE},
    samples::*,
};

#[test]
fn an_edited_scene_draws_what_a_fresh_one_does() {
    let mut edited = Offscreen::new(gpu(), SIZE[0], SIZE[1]).unwrap();
    for seed in 0..12 {
        let mut model = Model::new(seed, 10 + seed as usize * 8);
        for round in 0..6 {
            for _ in 0..12 {
                (0..=round).for_each(|_| model.edit());
                edited.prepare(&mut model.scene).unwrap();
            }
            // Gradients and images lie elsewhere in the atlas, where filtering rounds by a level for each layer.
            let picture = edited.draw(&mut model.scene, Color::BLACK).unwrap();
            assert_same(
                &picture,
                &draw(&mut model.rebuilt(), SIZE[0], SIZE[1]),
                4,
                &format!("seed {seed}, round {round}"),
            );
        }
    }
}

#[test]
fn a_scene_is_send() {
    let mut scene = Scene::new();
    put(&mut scene, Shape::new(RED), [0.0, 0.0, 4.0, 4.0]);
    assert_eq!(std::thread::spawn(move || scene.stats().nodes).join().unwrap(), 2);
}

#[test]
fn an_idle_frame_uploads_nothing() {
    let mut scene = Scene::new();
    let ids = [0, 1, 2, 4, 5].map(|kind| cover(&mut scene, kind, RED));
    let mut target = offscreen(64, 80);
    target.prepare(&mut scene).unwrap();
    assert!(target.renderer().stats().upload_bytes > 0);

    scene.edit(ids[0]).unwrap().position([0.0, 0.0]).opacity(1.0).content(Shape::new(RED)).unwrap();
    scene.edit(ids[4]).unwrap().text("I").unwrap();
    assert!(!scene.needs_redraw());
    assert_pixel(&target.draw(&mut scene, Color::BLACK).unwrap(), [20, 40], RED, 0);
    assert_eq!(target.renderer().stats().upload_bytes, 0);

    scene.edit(ids[0]).unwrap().opacity(0.5);
    assert!(scene.needs_redraw());
}

#[test]
fn moving_a_group_writes_no_instances() {
    let mut scene = Scene::new();
    let group = scene.add(scene.root(), Group).unwrap().layout(Layout::row()).id();
    for _ in 0..10 {
        scene.add(group, Shape::new(RED).radius(2.0)).unwrap().size([8.0, 8.0]);
        scene.add(group, Text::new("42", &TextStyle::display("Oswald", 20.0).outline(2.0, BLUE))).unwrap();
    }
    scene.update().unwrap();
    let before = scene.stats();
    scene.edit(group).unwrap().position([30.0, 9.5]).rotation(0.3).scale(3.0).opacity(0.5).tint(GREEN);
    scene.update().unwrap();
    let after = scene.stats();
    assert_eq!(after.transforms_written - before.transforms_written, 20);
    assert_eq!(after.instances_written, before.instances_written);
    assert_eq!(after.nodes_laid_out, before.nodes_laid_out);
}

#[test]
fn a_change_among_a_hundred_thousand_nodes_costs_little() {
    let mut scene = Scene::new();
    let cell = |index: usize| [(index % 400) as f32, (index / 400) as f32, 1.0, 1.0];
    let ids: Vec<_> = (0..100_000).map(|index| put(&mut scene, Shape::new(RED), cell(index))).collect();
    let mut target = offscreen(400, 250);
    assert_eq!(count_near(&target.draw(&mut scene, Color::BLACK).unwrap(), RED, 0), 100_000);

    let before = scene.stats().instances_written;
    for _ in 0..200 {
        scene.add(ids[50_000], Shape::new(GREEN)).unwrap().size([1.0, 1.0]);
        target.prepare(&mut scene).unwrap();
        assert!(target.renderer().stats().upload_bytes < 256 << 10);
    }
    assert!(scene.stats().instances_written - before < 200 * 50);
    scene.remove(ids[7]).unwrap();
    let picture = target.draw(&mut scene, Color::BLACK).unwrap();
    assert!(target.renderer().stats().upload_bytes < 1024);
    assert_pixel(&picture, [0, 125], GREEN, 0);
    assert_eq!(count_near(&picture, RED, 0), 99_998);
}

#[test]
fn nodes_that_come_and_go_leave_the_buffers_flat() {
    let mut scene = Scene::new();
    let mut alive = std::collections::VecDeque::new();
    let mut largest = 0;
    for _ in 0..20_000 {
        alive.push_back(put(&mut scene, Shape::new(RED), [0.0, 0.0, 4.0, 4.0]));
        if alive.len() > 100 {
            scene.remove(alive.pop_front().unwrap()).unwrap();
        }
        scene.update().unwrap();
        largest = largest.max(scene.stats().buffer_bytes);
    }
    assert!(largest < 128 << 10, "{largest} bytes");
}

#[test]
fn a_renderer_that_missed_a_change_catches_up() {
    let mut scene = Scene::new();
    let id = put(&mut scene, Shape::new(RED), [0.0, 0.0, 4.0, 4.0]);
    let mut views = [0; 2].map(|_| Offscreen::new(gpu(), 8, 8).unwrap());
    for (step, viewers) in [[0, 1], [0, 0], [1, 0], [1, 1], [0, 1]].into_iter().enumerate() {
        scene.edit(id).unwrap().position([step as f32, 0.0]);
        for viewer in viewers {
            let picture = views[viewer].draw(&mut scene, Color::BLACK).unwrap();
            assert_eq!(bounds_of(&picture, |color| color == RED), Some(Rect::new([step as f32, 0.0], [4.0; 2])));
        }
    }
}

#[test]
fn a_removal_or_a_hide_needs_a_redraw_even_after_settling() {
    let changes: [fn(&mut Scene, NodeId); 2] =
        [|scene, id| scene.remove(id).unwrap(), |scene, id| _ = scene.edit(id).unwrap().visible(false)];
    for change in changes {
        let (mut scene, mut target) = (Scene::new(), offscreen(4, 4));
        let node = scene.add(scene.root(), Shape::new(RED)).unwrap().size([4.0; 2]).id();
        target.prepare(&mut scene).unwrap();
        assert!(!scene.needs_redraw());
        change(&mut scene, node);
        scene.settle();
        assert!(scene.needs_redraw());
        target.prepare(&mut scene).unwrap();
        assert!(!scene.needs_redraw());
    }
}

#[test]
fn only_its_own_number_names_a_node() {
    let scene = Scene::new();
    assert_eq!(NodeId::from_bits(scene.root().to_bits()), scene.root());
    assert!((0..8).all(|bits| scene.node(NodeId::from_bits(bits)).is_err()));
}
