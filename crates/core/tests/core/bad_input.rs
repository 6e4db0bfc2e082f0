use hitstop_core::*;
use hitstop_testkit::*;

use crate::samples::*;

const WILD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e-30, 1e30, f32::MAX, 7.0];

fn is_limit<T>(outcome: Result<T>, wanted: usize) -> bool {
    matches!(outcome, Err(Error::Limit { limit, .. }) if limit == wanted)
}

#[test]
fn stale_handles_cycles_and_wrong_kinds_are_refused() {
    let mut scene = Scene::new();
    let parent = scene.add(scene.root(), Pool).unwrap().id();
    let child = scene.add(parent, Group).unwrap().id();
    assert_eq!(scene.set_parent(parent, child), Err(Error::Cycle));
    assert_eq!(scene.set_parent(parent, parent), Err(Error::Cycle));
    assert!(matches!(scene.pool(child), Err(Error::WrongKind { .. })));
    assert!(matches!(scene.edit(child).unwrap().text("a"), Err(Error::WrongKind { .. })));
    let mut pool = scene.pool(parent).unwrap();
    let item = pool.spawn(Pose::at([0.0; 2]), |_| {}).unwrap();
    assert_eq!([pool.remove(item), pool.remove(item)], [Ok(()), Err(Error::Stale)]);

    scene.remove(parent).unwrap();
    let reused = scene.add(scene.root(), Group).unwrap().id();
    for stale in [parent, child, NodeId::default()] {
        assert_eq!(
            [
                scene.edit(stale).err(),
                scene.add(stale, Group).err(),
                scene.remove(stale).err(),
                scene.set_parent(reused, stale).err()
            ],
            [const { Some(Error::Stale) }; 4]
        );
    }
}

#[test]
fn limits_are_refused_and_the_scene_goes_on() {
    let mut scene = Scene::new();
    let deepest =
        (1..limits::DEPTH).fold(scene.root(), |parent, _| scene.add(parent, Group).unwrap().layout(Layout::row()).id());
    assert!(is_limit(scene.add(deepest, Group), limits::DEPTH));
    let long = Text::new("a".repeat(limits::TEXT_BYTES + 1), &TextStyle::reading("Oswald", 10.0));
    assert!(is_limit(scene.add(scene.root(), long), limits::TEXT_BYTES));
    assert!(is_limit(Image::from_rgba(4097, 1, &[0; 4097 * 4]), limits::IMAGE_SIDE));
    assert!(is_limit(Path::polygon(std::iter::repeat([1.0, 1.0])), limits::PATH_SEGMENTS));
    assert!(is_limit((0..5).try_for_each(|_| scene.add_texture(1, 1).map(drop)), limits::HOST_TEXTURES));
    assert!(is_limit((0..32).try_for_each(|z| scene.add_layer(Space::Screen, z).map(drop)), limits::LAYERS));
    scene.update().unwrap();

    (0..=limits::SHAPED_CLIPS)
        .fold(scene.root(), |parent, _| scene.add(parent, Group).unwrap().size([9.0; 2]).clip(2.0).id());
    assert!(is_limit(scene.update(), limits::SHAPED_CLIPS));
    assert!(is_limit((0..limits::NODES).try_for_each(|_| scene.add(scene.root(), Group).map(drop)), limits::NODES));
    assert_eq!((scene.stats().nodes, scene.update()), (limits::NODES, Ok(())));
}

#[test]
fn wild_numbers_never_panic_or_spoil_other_nodes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut scene = Scene::new();
    let (dots, mut target) = (image(4, 4, |_, _| BLUE), offscreen(32, 32));
    let layer = scene.add_layer(Space::Screen, 1).unwrap();
    scene.add(layer, Shape::new(GREEN)).unwrap().size([32.0, 32.0]);
    for round in 0..400 {
        let mut n = || WILD[rng.usize(..WILD.len())];
        let fill = Fill::linear([n(), n()], [n(), n()], &[(n(), RED), (n(), BLUE), (n(), RED)]);
        let style = |style: TextStyle, n: &mut dyn FnMut() -> f32| style.letter_spacing(n()).line_height(n());
        let content: Content = match round % 6 {
            0 => Shape::new(fill)
                .radius(n())
                .border(n(), RED)
                .ring(n())
                .sector(n(), n())
                .shadow([n(), n()], n(), RED)
                .into(),
            1 => Picture::new(&dots).region(n() as u32, 0, n() as u32, 9).nine_slice(n()).into(),
            2 => Figure::new([n(), n()])
                .stroke(&star(), Stroke::new(n()).join(Join::Round), fill)
                .map_or(Group.into(), Into::into),
            3 => Text::new("a b\u{2029}אב\u{1C}c\0\r\n", &style(TextStyle::reading("", n()), &mut n))
                .ellipsis(n() as usize)
                .into(),
            4 => Text::new("a b", &style(TextStyle::display("Oswald", n()), &mut n).outline(n(), RED).glow(n(), RED))
                .wrap()
                .into(),
            _ => Pool.into(),
        };
        let layout = [None, Some(Layout::grid(n() as usize).gap(n())), Some(Layout::row().padding(n()).wrap())]
            [round % 7 % 3]
            .clone();
        let parent = scene.add(scene.root(), Group).unwrap().layout(layout).width(n()).clip(n()).id();
        let node = scene.add(parent, content).unwrap().position([n(), n()]).size([n(), n()]).scale(n()).rotation(n());
        let id =
            node.opacity(n()).pivot([n(), n()]).stretch([n(), n()]).grow(n()).max_width(n()).sense(Sense::DRAG).id();
        if let Ok(mut pool) = scene.pool(id) {
            let pose = Pose::at_world([n(), n(), n()], [n(), n()]).scale(n()).opacity(n());
            pool.spawn(pose, |paint| paint.shape(&Shape::new(RED), Rect::new([n(), n()], [n(), n()]))).unwrap();
        }
        scene.set_camera(Some(Camera::flat([n(), n()], n()).shaken([n(), n()], n())));
        scene.input(Input::PointerMoved(vec2(n(), n())));
        assert_eq!(count_near(&target.draw(&mut scene, Color::BLACK).unwrap(), GREEN, 0), 1024, "round {round}");
        scene.remove(parent).unwrap();
    }
}

#[test]
fn corrupt_files_are_errors() {
    assert!(matches!(Image::from_png(b"\x89PNG\r\n\x1a\n rubbish"), Err(Error::Image { .. })));
    assert!(matches!(Image::from_rgba(2, 2, &[0; 15]), Err(Error::Image { .. })));
    assert!(matches!(Image::from_rgba(0, 2, &[]), Err(Error::Image { .. })));
    for data in ["L 1", "M0 0 X", "M0 0L1e40 0", "M0 0C1"] {
        assert!(matches!(Path::from_svg(data), Err(Error::Path { .. })), "{data}");
    }
    assert!(matches!(Path::builder().line_to([f32::NAN, 0.0]).build(), Err(Error::Path { .. })));
    assert!(matches!(Scene::new().add_font(b"not a font".to_vec()), Err(Error::Font { .. })));
}

#[test]
fn a_damaged_font_is_refused_or_drawn_but_never_panics() {
    let whole = std::fs::read("../../assets/fonts/Orbitron_700Bold.ttf").unwrap();
    let mut rng = fastrand::Rng::with_seed(2);
    let mut refused = 0;
    for round in 0..150 {
        // Renamed, so that the bundled copy is not the one used.
        let mut font = whole.clone();
        (0..font.len() - 4).for_each(|at| {
            if font[at..].starts_with(b"O\0r\0") {
                font[at] = b'A'
            }
        });
        match round % 3 {
            0 => font.truncate(rng.usize(..font.len())),
            1 => (0..4).for_each(|_| font[rng.usize(..600)] = rng.u8(..)),
            _ => (0..200).for_each(|_| font[rng.usize(..whole.len())] = rng.u8(..)),
        }
        let mut scene = Scene::new();
        let Ok(family) = scene.add_font(font).inspect_err(|_| refused += 1) else { continue };
        for style in [TextStyle::reading(&family, 20.0), TextStyle::display(&family, 20.0)] {
            write(&mut scene, "QRg 17", &style.weight(700).digit_cells(), [0.0; 2]);
        }
        assert!(matches!(scene.update(), Ok(()) | Err(Error::AtlasFull)));
    }
    assert!((1..150).contains(&refused));
}
