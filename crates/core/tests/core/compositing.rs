//! Isolated groups, the backdrop and masks.

use hitstop_core::*;
use hitstop_testkit::*;
use wgpu::{TextureFormat, TextureUsages};

use crate::samples::*;

const SIZE: [u32; 2] = [160, 120];
const FLOOR: Color = Color::hex(0x306090);

/// A host of its own, with a picture that it can read and draw to again.
struct Host {
    renderer: Renderer,
    view: wgpu::TextureView,
}

impl Host {
    fn new(format: TextureFormat) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        let view = texture(gpu(), format, usage, 1, SIZE).create_view(&Default::default());
        Self { renderer: Renderer::new(&gpu().device, TargetDesc::new(format)), view }
    }

    fn draw(&mut self, scene: &mut Scene, background: Color, encodes: bool) -> Screenshot {
        let Gpu { device, queue, .. } = gpu();
        self.renderer.prepare(device, queue, scene, Viewport::new(SIZE[0], SIZE[1])).unwrap();
        let mut encoder = device.create_command_encoder(&Default::default());
        if encodes {
            self.renderer.encode(&mut encoder);
        }
        self.renderer.render(&mut begin_pass(&mut encoder, &self.view, background));
        queue.submit([encoder.finish()]);
        Screenshot::read(device, queue, self.view.texture()).unwrap()
    }
}

/// Parts that overlap, of every kind.
fn menu(scene: &mut Scene) -> NodeId {
    let panel = Shape::new(Color::hex(0xE0D0B0)).radius(9.0).shadow([3.0; 2], 6.0, Color::BLACK);
    let menu = put(scene, panel, [20.0, 20.0, 100.0, 80.0]);
    scene.add(menu, Shape::new(RED).border(2.0, BLUE)).unwrap().position([60.0, 30.0]).size([60.0, 30.0]).opacity(0.7);
    scene.add(menu, Figure::new([100.0; 2]).fill(&star(), GREEN).unwrap()).unwrap().size([70.0; 2]);
    scene.add(menu, Text::new("Quit", &TextStyle::display("Oswald", 40.0).outline(3.0, Color::BLACK))).unwrap();
    scene
        .add(menu, Text::new("for good", &TextStyle::reading("Oswald", 20.0).color(BLUE)))
        .unwrap()
        .position([9.0, 50.0]);
    menu
}

#[test]
fn an_isolated_group_equals_its_picture_faded() {
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8UnormSrgb] {
        let (mut first, mut second) = (Host::new(format), Host::new(format));
        for opacity in [0.03, 0.5, 0.97] {
            let mut alone = Scene::new();
            menu(&mut alone);
            first.draw(&mut alone, Color::CLEAR, false);
            let [wanted, isolated] = [true, false].map(|is_picture| {
                let mut scene = Scene::new();
                put(&mut scene, Shape::new(Color::WHITE), [0.0, 40.0, 160.0, 10.0]);
                let group = if is_picture {
                    let image = scene.add_texture(SIZE[0], SIZE[1]).unwrap();
                    second.renderer.set_texture(&image, &first.view).unwrap();
                    put(&mut scene, Picture::new(&image), [0.0, 0.0, 160.0, 120.0])
                } else {
                    menu(&mut scene)
                };
                scene.edit(group).unwrap().opacity(opacity).isolate(!is_picture);
                put(&mut scene, Shape::new(Color::BLACK), [70.0, 0.0, 6.0, 120.0]);
                second.draw(&mut scene, FLOOR, true)
            });
            assert_same(&isolated, &wanted, 3, &format!("{opacity} on {format:?}"));
        }
    }
}

#[test]
fn groups_nest_cost_nothing_unless_they_fade_and_fall_back_for_a_host_that_does_not_encode() {
    let mut scene = Scene::new();
    let outer = put(&mut scene, Shape::new(RED), [0.0, 0.0, 20.0, 20.0]);
    let inner = scene.add(outer, Shape::new(GREEN)).unwrap().size([10.0; 2]).isolate(true).id();
    scene.add(inner, Shape::new(BLUE)).unwrap().size([5.0; 2]);
    scene.edit(outer).unwrap().isolate(true);
    let mut host = Host::new(TextureFormat::Rgba8Unorm);
    let work = |host: &Host| {
        let stats = host.renderer.stats();
        [stats.draw_calls, stats.offscreen_passes, stats.offscreen_draw_calls, stats.offscreen_bytes]
    };
    assert_pixel(&host.draw(&mut scene, Color::BLACK, true), [2, 2], BLUE, 0);
    assert_eq!(work(&host), [1, 0, 0, 0]);

    scene.edit(outer).unwrap().opacity(0.5);
    assert_pixel(&host.draw(&mut scene, Color::BLACK, true), [2, 2], Color::hex(0x000080), 1);
    assert_eq!(work(&host), [1, 1, 1, 160 * 120 * 4]);
    assert_pixel(&host.draw(&mut scene, Color::BLACK, false), [2, 2], Color::hex(0x204080), 1);

    scene.edit(inner).unwrap().opacity(0.5);
    assert_pixel(&host.draw(&mut scene, Color::BLACK, true), [2, 2], Color::hex(0x400040), 1);
    assert_eq!(work(&host), [1, 2, 3, 160 * 120 * 8]);

    scene.remove(outer).unwrap();
    for _ in 0..120 {
        host.renderer.prepare(&gpu().device, &gpu().queue, &mut scene, Viewport::new(SIZE[0], SIZE[1])).unwrap();
    }
    assert_eq!(work(&host), [0; 4]);
}

#[test]
fn with_every_layer_and_more_fading_groups_than_the_limit_the_host_still_takes_forty_calls() {
    let mut scene = Scene::new();
    scene.set_camera(Some(Camera::perspective([0.0, 5.0, 5.0], [0.0; 3], 1.0)));
    for z in 1..limits::LAYERS as i32 {
        let layer = scene.add_layer(Space::FullScreen, z).unwrap();
        scene.set_depth_test(layer, z % 2 == 0).unwrap();
        for (nth, kind) in [0, 1, 2, 5, 0].into_iter().enumerate() {
            let node = cover(&mut scene, kind, RED);
            scene.set_parent(node, layer).unwrap();
            scene.edit(node).unwrap().opacity(0.5).isolate(nth == 2);
        }
    }
    let mut host = Host::new(TextureFormat::Rgba8Unorm);
    for encodes in [false, true] {
        host.draw(&mut scene, FLOOR, encodes);
        let stats = host.renderer.stats();
        assert!(stats.draw_calls <= 40 && stats.offscreen_draw_calls <= 44, "{stats:?}");
        assert_eq!(stats.offscreen_passes, if encodes { limits::FADING_GROUPS } else { 0 });
    }
}

#[test]
fn the_backdrop_is_a_gaussian_blur_of_the_hosts_picture_within_the_shape() {
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let (mut world, mut host) = (Host::new(format), Host::new(format));
        let mut halves = Scene::new();
        put(&mut halves, Shape::new(Color::hex(0xC0C0C0)), [80.0, 0.0, 80.0, 120.0]);
        world.draw(&mut halves, Color::BLACK, false);
        host.renderer.set_backdrop(&world.view).unwrap();
        for sigma in [3.0f32, 5.0, 10.0, 17.0] {
            let mut scene = Scene::new();
            put(&mut scene, Shape::new(Color::CLEAR).backdrop_blur(sigma).radius(20.0), [10.0, 10.0, 140.0, 100.0]);
            let picture = host.draw(&mut scene, BLUE, true);
            assert_eq!(host.renderer.stats().offscreen_passes, 7);
            assert_eq!([picture.pixel(5, 60), picture.pixel(12, 12)], [Some(BLUE); 2]);
            // An sRGB picture's first halving mixes light, and not sRGB values, which moves the edge a little.
            let tolerance = if format.is_srgb() { 7 + (40.0 / sigma) as u8 } else { 7 };
            for x in 20..140 {
                let weight = |other: i32| (-0.5 * ((other - x) as f32 / sigma).powi(2)).exp();
                let share = (80..260).map(weight).sum::<f32>() / (-100..260).map(weight).sum::<f32>();
                let level = (192.0 * share).round() as u8;
                assert_pixel(&picture, [x as u32, 60], Color::rgba(level, level, level, 255), tolerance);
            }
            assert_eq!(count_near(&host.draw(&mut scene, BLUE, false), BLUE, 0), 160 * 120, "with no encode");
        }
    }
}

#[test]
fn a_backdrop_that_is_destroyed_is_reported_and_only_the_fill_shows() {
    let (world, mut host) = (Host::new(TextureFormat::Rgba8Unorm), Host::new(TextureFormat::Rgba8Unorm));
    let mut scene = Scene::new();
    put(&mut scene, Shape::new(RED.faded(0.5)).backdrop_blur(8.0), [0.0, 0.0, 20.0, 20.0]);
    host.renderer.set_backdrop(&world.view).unwrap();
    world.view.texture().destroy();
    let outcome = host.renderer.prepare(&gpu().device, &gpu().queue, &mut scene, Viewport::new(SIZE[0], SIZE[1]));
    assert!(matches!(outcome, Err(Error::Image { .. })));
    assert_pixel(&host.draw(&mut scene, BLUE, true), [9, 9], Color::hex(0x80007F), 1);
}

#[test]
fn a_mask_cuts_a_subtree_and_the_pointer_to_its_alpha() {
    let bands = image(40, 4, |x, _| Color::rgba(9, 9, 9, [255, 0, 64, 192][x as usize / 10]));
    let mut scene = Scene::new();
    let outer = put(&mut scene, Group, [10.0, 0.0, 80.0, 40.0]);
    scene.edit(outer).unwrap().mask(&bands);
    // The inner mask is turned, so that its bands cross the outer one's.
    let inner = scene.add(outer, Group).unwrap().size([40.0, 200.0]).align(anchor::CENTER);
    let inner = inner.rotation(std::f32::consts::FRAC_PI_2).mask(&bands).id();
    let white = scene
        .add(inner, Shape::new(Color::WHITE))
        .unwrap()
        .size([300.0; 2])
        .align(anchor::CENTER)
        .sense(Sense::CLICK)
        .id();

    let picture = draw(&mut scene, 100, 50);
    for (pixel, level) in
        [([20, 5], 255), ([40, 5], 0), ([60, 5], 64), ([80, 35], 145), ([20, 15], 0), ([5, 5], 0), ([20, 45], 0)]
    {
        assert_pixel(&picture, pixel, Color::rgba(level, level, level, 255), 1);
        assert_eq!(scene.hit_test(pixel.map(|side| side as f32)), (level > 128).then_some(white));
    }
    scene.edit(outer).unwrap().mask(None);
    assert_pixel(&draw(&mut scene, 100, 50), [40, 5], Color::WHITE, 0);

    let hosts = scene.add_texture(4, 4).unwrap();
    scene.edit(outer).unwrap().mask(&hosts);
    assert!(matches!(scene.update(), Err(Error::Image { .. })));
}
