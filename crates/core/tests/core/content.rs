//! Shapes, paths, images, materials and clips.

use std::f32::consts::{FRAC_PI_2, PI};

use hitstop_core::*;
use hitstop_testkit::*;

use crate::samples::*;

/// The area that white content covers, by summing its coverage.
fn area(content: impl Into<Content>, turn: f32) -> f32 {
    let mut scene = Scene::new();
    scene
        .add(scene.root(), content)
        .unwrap()
        .size([100.0, 100.0])
        .align(anchor::CENTER)
        .position([0.3, 0.4])
        .rotation(turn);
    pixels(&draw(&mut scene, 160, 160)).map(|pixel| f32::from(pixel.2.channels()[0]) / 255.0).sum()
}

#[test]
fn shapes_and_paths_cover_their_geometric_area() {
    let (white, sheet) = (Color::WHITE, || Figure::new([100.0, 100.0]));
    let frames = Path::from_svg("M10 10H90V90H10Z M30 30H70V70H30Z").unwrap();
    let line = Path::from_svg("M20 50H80").unwrap();
    let corner = Path::from_svg("M20 20H80V80").unwrap();
    let cross = Path::from_svg("M10 50H90M50 10V90").unwrap();
    let pen = Stroke::new(20.0);
    let cases: [(Content, f32); 15] = [
        (Shape::new(white).into(), 10_000.0),
        (Shape::circle(white).into(), PI * 2500.0),
        (Shape::new(white).radii([40.0, 0.0, 20.0, 0.0]).into(), 10_000.0 - (1.0 - PI / 4.0) * 2000.0),
        (Shape::circle(white).ring(10.0).into(), PI * 900.0),
        (Shape::circle(white).sector(1.0, FRAC_PI_2 * 3.0).into(), PI * 1875.0),
        (Shape::new(Color::CLEAR).border(5.0, white).into(), 1900.0),
        (sheet().fill(&frames, white).unwrap().into(), 6400.0),
        (sheet().fill_by(&frames, FillRule::EvenOdd, white).unwrap().into(), 4800.0),
        (sheet().stroke(&line, pen, white).unwrap().into(), 1200.0),
        (sheet().stroke(&line, pen.cap(Cap::Square), white).unwrap().into(), 1600.0),
        (sheet().stroke(&line, pen.cap(Cap::Round), white).unwrap().into(), 1200.0 + PI * 100.0),
        (sheet().stroke(&corner, pen, white).unwrap().into(), 2400.0),
        (sheet().stroke(&corner, pen.join(Join::Bevel), white).unwrap().into(), 2350.0),
        (sheet().stroke(&corner, pen.join(Join::Round), white).unwrap().into(), 2300.0 + PI * 25.0),
        (sheet().stroke(&cross, pen, white.faded(0.5)).unwrap().into(), 1400.0),
    ];
    for (index, (content, wanted)) in cases.into_iter().enumerate() {
        for turn in [0.0, 0.5] {
            let found = area(content.clone(), turn);
            assert!((found - wanted).abs() < wanted * 0.008, "case {index} at {turn}: {found}, not {wanted}");
        }
    }
}

#[test]
fn a_sector_runs_clockwise_from_twelve() {
    let mut scene = Scene::new();
    put(&mut scene, Shape::new(RED).sector(0.0, FRAC_PI_2), [0.0, 0.0, 40.0, 40.0]);
    put(&mut scene, Shape::new(GREEN).sector(0.0, 0.0), [0.0, 0.0, 40.0, 40.0]);
    assert_eq!(
        bounds_of(&draw(&mut scene, 40, 40), |color| distance(color, Color::BLACK) > 8),
        Some(Rect::new([20.0, 0.0], [20.0; 2]))
    );
}

#[test]
fn gradients_pass_through_their_stops() {
    let mut scene = Scene::new();
    let stops = [(1.0, BLUE), (0.0, RED), (0.25, GREEN)];
    put(&mut scene, Shape::new(Fill::linear([0.0, 0.0], [1.0, 0.0], &stops)), [0.5, 0.0, 200.0, 4.0]);
    put(&mut scene, Shape::new(Fill::radial([0.5, 0.5], 0.5, &[(0.5, RED), (1.0, BLUE)])), [0.5, 10.5, 80.0, 80.0]);
    let picture = draw(&mut scene, 201, 100);
    assert_pixel(&picture, [25, 2], Color::hex(0x808000), 3);
    assert_pixel(&picture, [50, 2], GREEN, 3);
    assert_pixel(&picture, [125, 2], Color::hex(0x008080), 3);
    assert_pixel(&picture, [59, 50], RED, 0);
    assert_pixel(&picture, [70, 50], Color::hex(0x800080), 2);
}

#[test]
fn a_region_takes_nothing_from_its_neighbours_and_nearest_stays_hard() {
    let sheet = image(6, 2, |x, y| [RED, GREEN, RED][x as usize / 2].mix(Color::BLACK, y as f32 * 0.5));
    let mut scene = Scene::new();
    let smooth = put(&mut scene, Picture::new(&sheet).region(2, 0, 2, 2), [10.3, 2.0, 20.0, 20.0]);
    scene.edit(smooth).unwrap().rotation(0.3);
    assert_eq!(bounds_of(&draw(&mut scene, 40, 40), |color| color.channels()[0] > 0), None);

    scene.remove(smooth).unwrap();
    put(&mut scene, Picture::new(&sheet).nearest(), [0.0, 0.0, 60.0, 20.0]);
    assert_eq!(count_near(&draw(&mut scene, 60, 20), GREEN, 0), 200);
}

#[test]
fn a_shrunken_checkerboard_is_an_even_grey_wherever_it_sits() {
    let board = image(256, 256, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK });
    let mut scene = Scene::new();
    let id = scene.add(scene.root(), Picture::new(&board)).unwrap().id();
    for (scale, shift) in [(0.11, 0.0), (0.11, -0.37), (0.23, -0.6), (0.45, -0.2)] {
        scene.edit(id).unwrap().scale(scale).position([shift - 2.0; 2]);
        assert_eq!(count_near(&draw(&mut scene, 20, 20), Color::hex(0x808080), 12), 400, "at {scale}");
    }
}

#[test]
fn nine_slices_keep_their_corners() {
    let frame = image(6, 6, |x, y| if (2..4).contains(&x) || (2..4).contains(&y) { GREEN } else { RED });
    let mut scene = Scene::new();
    put(&mut scene, Picture::new(&frame).nine_slice(2.0), [0.0, 0.0, 50.0, 30.0]);
    let picture = draw(&mut scene, 50, 30);
    assert_eq!([RED, GREEN].map(|color| count_near(&picture, color, 0)), [16, 1484]);
}

#[test]
fn a_png_keeps_its_colours() {
    let mut scene = Scene::new();
    put(&mut scene, Shape::new(Fill::horizontal(RED, BLUE)), [0.0, 0.0, 16.0, 8.0]);
    let (original, path) =
        (draw(&mut scene, 16, 8), std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("ramp.png"));
    original.save_png(&path).unwrap();
    let mut scene = Scene::new();
    scene.add(scene.root(), Picture::new(&Image::from_png(&std::fs::read(path).unwrap()).unwrap())).unwrap();
    assert_same(&draw(&mut scene, 16, 8), &original, 0, "through a PNG");
}

#[test]
fn unused_images_give_their_room_back() {
    let mut scene = Scene::new();
    let id = put(&mut scene, Group, [0.0, 0.0, 180.0, 180.0]);
    for _ in 0..60 {
        scene.edit(id).unwrap().content(Picture::new(&image(180, 180, |_, _| RED))).unwrap();
        scene.update().unwrap();
    }
    assert_eq!(scene.stats().atlas_bytes, Scene::new().stats().atlas_bytes);
}

#[test]
fn a_full_atlas_is_an_error_that_the_frame_survives() {
    let mut scene = Scene::new();
    let large = image(1100, 1110, |_, _| RED);
    let ids: Vec<_> = (0..9)
        .map(|top| {
            put(&mut scene, Picture::new(&large).region(0, top, 1100, 1100), [top as f32 * 2.0, 0.0, 1100.0, 1100.0])
        })
        .collect();
    scene.edit(ids[8]).unwrap().tint(Color::hex(0x800000));
    put(&mut scene, Shape::new(GREEN), [0.0, 4.0, 32.0, 4.0]);
    let mut target = offscreen(32, 8);
    assert_eq!(target.prepare(&mut scene), Err(Error::AtlasFull));
    let picture = target.draw(&mut scene, Color::BLACK).unwrap();
    assert_eq!([RED, GREEN].map(|color| count_near(&picture, color, 0)), [128, 128]);

    scene.remove(ids[3]).unwrap();
    assert_pixel(&target.draw(&mut scene, Color::BLACK).unwrap(), [20, 1], Color::hex(0x800000), 0);
}

#[test]
fn a_material_reads_its_parameters_and_the_time() {
    let mut scene = Scene::new();
    let material = scene
        .add_material("fn material(in: MaterialIn) -> vec4f { return vec4f(in.a.x, in.b.w, in.time, 1.0); }")
        .unwrap();
    let id = put(&mut scene, Shape::new(RED).material(material), [0.0, 0.0, 4.0, 4.0]);
    scene.edit(id).unwrap().parameters([0.2, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4]);
    scene.set_time(7.0 * 24.0 * 3600.0 + 0.6);
    assert_pixel(&draw(&mut scene, 4, 4), [1, 1], Color::hex(0x336699), 0);

    let fault = scene.add_material("fn material(in: MaterialIn) -> vec4f {\n    let a = 1.0;\n    return nothing;\n}");
    assert!(matches!(fault, Err(Error::Material { line: 3, .. })), "{fault:?}");
    assert_pixel(&draw(&mut scene, 4, 4), [1, 1], Color::hex(0x336699), 0);
}

#[test]
fn nested_clips_leave_their_intersection() {
    let mut scene = Scene::new();
    let outer = scene.add(scene.root(), Group).unwrap().position([10.0, 10.0]).size([50.0, 100.0]).clip(0.0).id();
    let inner = scene
        .add(outer, Group)
        .unwrap()
        .position([50.0, 50.0])
        .pivot(anchor::CENTER)
        .size([40.0, 40.0])
        .scale(2.0)
        .id();
    scene.add(inner, Shape::new(Color::WHITE)).unwrap().align(anchor::CENTER).size([500.0, 500.0]);
    for (radius, turn, wanted) in [(0.0, 0.0, 3200.0), (20.0, 0.0, PI * 800.0), (0.0, 0.1, 3200.0)] {
        scene.edit(inner).unwrap().clip(radius).rotation(turn);
        let found: f32 =
            pixels(&draw(&mut scene, 128, 128)).map(|pixel| f32::from(pixel.2.channels()[0]) / 255.0).sum();
        assert!((found - wanted).abs() < 10.0, "radius {radius}, turn {turn}: {found}");
    }
}

#[test]
fn the_sampler_sheet_looks_right() {
    let mut scene = Scene::new();
    let (gold, sky, ink) = (Color::hex(0xFFD700), Color::hex(0x4488FF), Color::hex(0x1A1A2E));
    let fire = Fill::linear([0.0, 1.0], [0.0, 0.0], &[(0.0, RED), (0.6, gold), (1.0, Color::WHITE)]);
    let stripes = scene.add_material(STRIPES).unwrap();
    let curl = Path::from_svg("M10 80C10 10 90 10 90 50S30 90 40 40").unwrap();
    let pen = Stroke::new(9.0).cap(Cap::Round).join(Join::Round);
    let tiles: [Content; 7] = [
        Shape::new(ink).radii([20.0, 4.0, 20.0, 4.0]).border(2.0, sky).glow(8.0, sky).into(),
        Shape::new(fire.clone()).radius(6.0).shadow([3.0, 4.0], 5.0, Color::BLACK).into(),
        Shape::circle(gold).ring(7.0).sector(0.5, 4.5).into(),
        Shape::circle(sky).material(stripes).into(),
        Figure::new([100.0; 2]).fill_by(&star(), FillRule::EvenOdd, fire.clone()).unwrap().into(),
        Figure::new([100.0; 2]).stroke(&curl, pen, Color::WHITE.faded(0.6)).unwrap().into(),
        Picture::new(&image(4, 4, |x, y| [sky, gold][(x + y) as usize % 2])).nearest().into(),
    ];
    for (index, tile) in tiles.into_iter().enumerate() {
        put(&mut scene, tile, [14.0 + index as f32 * 66.0, 14.0, 52.0, 52.0]);
    }
    let big = TextStyle::display("Orbitron", 44.0).weight(900);
    write(&mut scene, "QR 42", &big.clone().color(fire).outline(2.0, Color::BLACK).glow(9.0, RED), [14.0, 78.0]);
    let tilted = write(
        &mut scene,
        "Staggered",
        &TextStyle::display("Oswald", 36.0).weight(700).outline(3.0, sky).shadow([2.0, 3.0], 3.0, Color::BLACK),
        [180.0, 92.0],
    );
    scene.edit(tilted).unwrap().rotation(-0.1);
    let style = TextStyle::reading("Rajdhani", 15.0);
    let words = Text::new("Deals ", &style)
        .span("40 fire", Span::new().color(gold))
        .span(" damage to everything in a wide cone, and then some more.", Span::new());
    scene.add(scene.root(), words.align(Align::Center).ellipsis(2)).unwrap().position([345.0, 86.0]).width(125.0);
    assert_snapshot("sampler", &offscreen(480, 150).draw(&mut scene, Color::hex(0x30343C)).unwrap());
}
