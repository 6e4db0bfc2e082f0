//! Order and the draw budget.

use hitstop_core::{glam::UVec2, *};
use hitstop_testkit::*;

use crate::{
    model::{Model, SIZE},
    samples::*,
};

#[test]
fn every_budget_gives_the_same_picture() {
    for seed in 100..103 {
        let mut scene = Model::new(seed, 150).scene;
        let mut target = offscreen(SIZE[0], SIZE[1]);
        let full = target.draw(&mut scene, Color::BLACK).unwrap();
        assert!(target.renderer().stats().draw_calls > 4, "the scene is too plain to test the planner");
        for budget in 1..=40 {
            scene.set_draw_budget(budget);
            assert_same(
                &target.draw(&mut scene, Color::BLACK).unwrap(),
                &full,
                2,
                &format!("seed {seed}, budget {budget}"),
            );
            // Each group that fades starts a call and ends one.
            let stats = target.renderer().stats();
            assert!((1..=budget.max(1 + stats.offscreen_passes * 2)).contains(&stats.draw_calls));
        }
    }
}

#[test]
fn every_kind_stacks_on_every_other_in_order() {
    let mut scene = Scene::new();
    let colors = [RED, GREEN, BLUE, Color::hex(0xFFFF00), Color::hex(0x00FFFF), Color::hex(0xFF00FF)];
    // Each lets most of what is under it through, so the pixel tells the order of all six.
    const OPACITY: f32 = 0.3;
    let ids: Vec<_> = (0..6).map(|kind| cover(&mut scene, kind, colors[kind])).collect();
    ids.iter().for_each(|&id| _ = scene.edit(id).unwrap().opacity(OPACITY));
    let mut target = offscreen(64, 80);
    for permutation in 0..720 {
        let (mut kinds, mut rest, mut blended) = ((0..6).collect::<Vec<_>>(), permutation, [0.0f32; 3]);
        for z in 0..6 {
            let left = kinds.len();
            let kind = kinds.remove(rest % left);
            rest /= left;
            scene.edit(ids[kind]).unwrap().z(z);
            for (channel, own) in blended.iter_mut().zip(colors[kind].channels()) {
                *channel += (f32::from(own) - *channel) * OPACITY;
            }
        }
        // Swapping even the lowest two moves a channel by 255 × 0.3² × 0.7⁴, which is 5.5.
        let [red, green, blue] = blended.map(|channel| channel.round() as u8);
        assert_pixel(&target.draw(&mut scene, Color::BLACK).unwrap(), [20, 40], Color::rgba(red, green, blue, 255), 2);
    }
}

#[test]
fn a_tooltip_hides_the_label_under_it() {
    let mut scene = Scene::new();
    let style = TextStyle::reading("Rajdhani", 24.0);
    write(&mut scene, "Hidden", &style.clone().color(RED), [4.0, 4.0]);
    put(&mut scene, Shape::new(Color::BLACK), [0.0, 0.0, 100.0, 40.0]);
    write(&mut scene, "Shown", &style.color(GREEN), [4.0, 4.0]);
    let mut target = offscreen(100, 40);
    let picture = target.draw(&mut scene, Color::BLACK).unwrap();
    assert_eq!(count_of(target.renderer(), "glyphon"), 2);
    assert_eq!(bounds_of(&picture, |color| color.channels()[0] > 0), None);
    assert!(count_near(&picture, GREEN, 40) > 50);
}

#[test]
fn a_batched_scene_equals_one_item_a_call() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut scene = Scene::new();
    for z in 1..limits::LAYERS as i32 {
        let layer = scene.add_layer(Space::Screen, z).unwrap();
        let item = cover(&mut scene, rng.usize(..6), Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(128..)));
        scene.set_parent(item, layer).unwrap();
        scene.edit(item).unwrap().position([rng.f32() * 100.0, rng.f32() * 40.0]).rotation(rng.u8(..2) as f32 * 0.4);
    }
    scene.set_draw_budget(1);
    let mut target = offscreen(160, 120);
    let batched = target.draw(&mut scene, Color::BLACK).unwrap();
    assert_eq!(target.renderer().stats().draw_calls, 1);

    scene.set_draw_budget(40);
    target.prepare(&mut scene).unwrap();
    let apart = target.capture(Color::BLACK, |renderer, pass| {
        scene.layers().for_each(|layer| renderer.render_layers(pass, |chosen| chosen == layer));
    });
    assert!((31..=40).contains(&target.renderer().stats().draw_calls));
    assert_same(&batched, &apart.unwrap(), 2, "batched and apart");
}

#[test]
fn a_thousand_rings_and_five_hundred_cards_stay_within_budget() {
    let mut scene = Scene::new();
    let icon = image(8, 8, |_, _| GREEN);
    for index in 0..1000 {
        let (x, y) = ((index % 40) as f32 * 24.0, (index / 40) as f32 * 24.0);
        put(&mut scene, Shape::circle(RED).ring(3.0).sector(0.0, 1.0 + index as f32 * 0.005), [x, y, 20.0, 20.0]);
        if index % 2 == 0 {
            put(&mut scene, Picture::new(&icon), [x + 6.0, y + 4.0, 8.0, 8.0]);
            write(&mut scene, &index.to_string(), &TextStyle::reading("Rajdhani", 10.0), [x, y + 12.0]);
        }
    }
    let mut target = offscreen(960, 600);
    let picture = target.draw(&mut scene, Color::BLACK).unwrap();
    assert!(target.renderer().stats().draw_calls <= 40);
    assert_eq!(count_near(&picture, GREEN, 0), 500 * 64);
    assert_pixel(&picture, [936 + 11, 576 + 1], RED, 0);
}

#[test]
fn ten_thousand_interleaved_items_draw_rightly() {
    let mut scene = Scene::new();
    let shade = |index: usize| [RED, GREEN, BLUE, Color::WHITE, Color::hex(0xFF8000)][index % 5];
    let corner = |index: usize| [(index % 100) as u32 * 6, (index / 100) as u32 * 12];
    // A block glyph's stem covers (2, 6) of its cell, and each item reaches into the next cell, to be covered there.
    let style =
        |kind| if kind == 4 { TextStyle::reading("Orbitron", 24.0) } else { TextStyle::display("Orbitron", 24.0) };
    for index in 0..10_000 {
        let at = UVec2::from(corner(index)).as_vec2();
        match index % 6 {
            kind @ 4.. => {
                _ = write(
                    &mut scene,
                    ".",
                    &style(kind).weight(900).color(shade(index)),
                    (at + vec2(-0.5, -15.0)).into(),
                )
            }
            kind => {
                let id = cover(&mut scene, kind, shade(index));
                scene.edit(id).unwrap().position(at).size([10.0, 12.0]);
            }
        }
    }
    let mut target = offscreen(600, 1200);
    let picture = target.draw(&mut scene, Color::BLACK).unwrap();
    assert!(target.renderer().stats().draw_calls <= 40);
    for index in 0..10_000 {
        let [x, y] = corner(index);
        assert_pixel(&picture, [x + 2, y + 6], shade(index), 8);
    }
}
