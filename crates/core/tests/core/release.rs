//! Whatever can be added to a scene can be taken out again.

use hitstop_core::*;
use hitstop_testkit::*;

use crate::{refusals::filled, samples::*};

fn painting(color: Color) -> String {
    let [red, green, blue, _] = color.channels();
    format!("fn material(in: MaterialIn) -> vec4f {{ return vec4f({red}, {green}, {blue}, 255) / 255.0; }}")
}

/// The same drawing as a node, as a pool's item and as a hidden pool's item, side by side. Gives the hidden pool.
fn show_three_ways(scene: &mut Scene, content: impl Into<Content>, draw: impl Fn(&mut Painter, Rect)) -> NodeId {
    put(scene, content, [0.0, 0.0, 4.0, 4.0]);
    let pools = [4.0, 8.0].map(|left| {
        let pool = scene.add(scene.root(), Pool).unwrap().visible(left == 4.0).id();
        let rect = Rect::new([left, 0.0], [4.0; 2]);
        scene.pool(pool).unwrap().spawn(Pose::at([0.0; 2]), |paint| draw(paint, rect)).unwrap();
        pool
    });
    pools[1]
}

fn three_colors(target: &mut Offscreen, scene: &mut Scene) -> [Color; 3] {
    let picture = target.draw(scene, Color::BLACK).unwrap();
    [1, 5, 9].map(|x| picture.pixel(x, 1).unwrap())
}

#[test]
fn a_material_can_be_replaced_in_place_and_removed() {
    let (mut scene, mut target) = (Scene::new(), offscreen(12, 4));
    let material = scene.add_material(&painting(GREEN)).unwrap();
    let shape = Shape::new(RED).material(material);
    let hidden = show_three_ways(&mut scene, shape.clone(), |paint, rect| paint.shape(&shape, rect));
    assert_eq!(three_colors(&mut target, &mut scene), [GREEN, GREEN, Color::BLACK]);

    scene.replace_material(material, &painting(BLUE)).unwrap();
    assert!(scene.needs_redraw());
    assert!(matches!(scene.replace_material(material, "fn"), Err(Error::Material { .. })));
    assert_eq!(three_colors(&mut target, &mut scene), [BLUE, BLUE, Color::BLACK]);

    // The next material takes its slot, and must not show where the old one was.
    scene.remove_material(material).unwrap();
    scene.add_material(&painting(Color::WHITE)).unwrap();
    scene.edit(hidden).unwrap().visible(true);
    assert_eq!(three_colors(&mut target, &mut scene), [RED; 3]);
    assert_eq!(scene.remove_material(material), Err(Error::Stale));

    let node = put(&mut scene, shape.clone(), [0.0, 0.0, 4.0, 4.0]);
    for _ in 0..2 {
        let again = scene.add_material(&painting(GREEN)).unwrap();
        scene.edit(node).unwrap().content(shape.clone().material(again)).unwrap();
        assert_eq!(three_colors(&mut target, &mut scene)[0], GREEN);
        scene.remove_material(again).unwrap();
    }
    for shade in 0..100 {
        let material = scene.add_material(&painting(Color::hex(shade))).unwrap();
        scene.remove_material(material).unwrap();
    }
}

#[test]
fn a_host_texture_can_be_removed_and_its_place_used_again() {
    let (mut scene, mut target) = (Scene::new(), offscreen(12, 4));
    let image = scene.add_texture(4, 4).unwrap();
    target.renderer().set_texture(&image, &filled(GREEN)).unwrap();
    let picture = Picture::new(&image);
    let hidden = show_three_ways(&mut scene, picture.clone(), |paint, rect| paint.picture(&picture, rect));
    assert_eq!(three_colors(&mut target, &mut scene), [GREEN, GREEN, Color::BLACK]);

    scene.remove_texture(&image).unwrap();
    assert_eq!(target.renderer().set_texture(&image, &filled(RED)), Err(Error::Stale));
    for _ in 0..10 {
        let next = scene.add_texture(4, 4).unwrap();
        let node = put(&mut scene, Picture::new(&next), [8.0, 0.0, 4.0, 4.0]);
        scene.edit(hidden).unwrap().visible(true);
        assert_eq!(three_colors(&mut target, &mut scene), [Color::BLACK; 3], "it is clear until it is bound");
        target.renderer().set_texture(&next, &filled(BLUE)).unwrap();
        assert_eq!(three_colors(&mut target, &mut scene), [Color::BLACK, Color::BLACK, BLUE]);
        scene.remove_texture(&next).and(scene.remove(node)).unwrap();
    }
}

#[test]
fn a_font_can_be_removed_while_text_shows_it() {
    // Renamed, so that it is not the bundled copy.
    let mut font = std::fs::read("../../assets/fonts/Orbitron_700Bold.ttf").unwrap();
    for at in 0..font.len() - 4 {
        if font[at..].starts_with(b"O\0r\0") {
            font[at] = b'A';
        }
    }
    let (mut scene, mut target) = (Scene::new(), offscreen(200, 200));
    let label = write(&mut scene, "Words", &TextStyle::reading("Arbitron, Oswald", 30.0), [0.0; 2]);
    let without = target.draw(&mut scene, Color::BLACK).unwrap();
    assert_eq!([0; 2].map(|_| scene.add_font(font.clone()).unwrap()), ["Arbitron"; 2]);
    scene.release_font(&font);
    assert!(scene.has_font("Arbitron") && target.draw(&mut scene, Color::BLACK).unwrap() != without);
    scene.release_font(&font);
    assert_same(&target.draw(&mut scene, Color::BLACK).unwrap(), &without, 0, "after as many releases as adds");

    scene.add_font(font.clone()).and(scene.add_font(font)).unwrap();
    target.prepare(&mut scene).unwrap();
    assert_eq!([scene.remove_font("ARBITRON"), scene.remove_font("Arbitron")], [true, false]);
    assert_same(&target.draw(&mut scene, Color::BLACK).unwrap(), &without, 0, "after removing the family");
    // This makes glyphon's atlas grow, which rasterises all that it holds again.
    scene.edit(label).unwrap().content(Text::new("ABCDEFGHIJKLM", &TextStyle::reading("Oswald", 200.0))).unwrap();
    target.prepare(&mut scene).unwrap();
}

#[test]
fn only_a_shown_material_that_reads_the_time_keeps_a_scene_awake() {
    let (mut scene, mut target) = (Scene::new(), offscreen(4, 4));
    let timed = scene.add_material("fn material(in: MaterialIn) -> vec4f { return vec4f(in.time); }").unwrap();
    cover(&mut scene, 3, RED);
    let mut is_awake = |scene: &mut Scene| target.prepare(scene).map(|()| scene.needs_redraw()).unwrap();
    assert!(!is_awake(&mut scene));
    let node = put(&mut scene, Shape::new(RED).material(timed), [0.0, 0.0, 4.0, 4.0]);
    assert!(is_awake(&mut scene));
    scene.edit(node).unwrap().visible(false);
    assert!(!is_awake(&mut scene));
}
