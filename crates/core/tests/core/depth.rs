//! Layers that test the host's depth buffer.

use hitstop_core::{
    glam::{Mat4, camera::rh},
    *,
};
use hitstop_testkit::*;
use wgpu::{TextureFormat, TextureUsages};

use crate::samples::*;

const SIZE: [u32; 2] = [200, 100];

/// The host's world, as depth alone: the ground, and a wall two units high and ten ahead, to the left of the middle.
fn world(matrix: Mat4) -> String {
    format!(
        "@vertex fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) is_wall: u32) -> @builtin(position) vec4f {{
            let corner = vec2f(vec2u(index & 1u, index >> 1u));
            let ground = vec3f(corner.x - 0.5, 0.0, corner.y - 0.6) * 150.0;
            let wall = vec3f(corner.x * -40.0, corner.y * 2.0, -10.0);
            return mat4x4f({}) * vec4f(select(ground, wall, is_wall == 1u), 1.0);
        }}
        @fragment fn fragment() -> @location(0) vec4f {{ return vec4f(0.0, 0.0, 0.0, 1.0); }}",
        matrix.to_cols_array().map(|number| format!("{number:e}")).join(", ")
    )
}

fn draw_over_world(
    scene: &mut Scene,
    matrix: Mat4,
    is_reversed: bool,
    format: TextureFormat,
    is_split: bool,
) -> (Screenshot, usize) {
    let Gpu { device, queue, .. } = gpu();
    let source = wgpu::ShaderSource::Wgsl(world(matrix).into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let compare = if is_reversed { wgpu::CompareFunction::Greater } else { wgpu::CompareFunction::Less };
    let world = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(TextureFormat::Rgba8Unorm.into())],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });

    let [flat, deep] = [None, Some(format)].map(|depth| TargetDesc::new(TextureFormat::Rgba8Unorm).depth(depth));
    let mut renderer = Renderer::new(device, if is_split { flat } else { deep });
    renderer.set_depth_pass(is_split.then_some(deep));
    renderer.prepare(device, queue, scene, Viewport::new(SIZE[0], SIZE[1])).unwrap();
    let color =
        texture(gpu(), TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC, 1, SIZE);
    let depth = texture(gpu(), format, TextureUsages::RENDER_ATTACHMENT, 1, SIZE);
    let store = wgpu::StoreOp::Store;
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(f32::from(!is_reversed)), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&world);
    pass.draw(0..4, 0..2);
    if is_split {
        renderer.render_depth_pass(&mut pass);
        drop(pass);
        pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store },
            })],
            ..Default::default()
        });
    }
    renderer.render(&mut pass);
    drop(pass);
    queue.submit([encoder.finish()]);
    (Screenshot::read(device, queue, &color).unwrap(), renderer.stats().draw_calls)
}

#[test]
fn walls_hide_a_layer_that_tests_depth_and_the_ground_does_not() {
    let view = rh::view::look_at_mat4(vec3(0.0, 4.0, 0.0), vec3(0.0, 4.0, -1.0), Vec3::Y);
    let fov = std::f32::consts::FRAC_PI_2;
    let lenses = [
        (rh::proj::directx::perspective(fov, 2.0, 0.1, 200.0), false, TextureFormat::Depth24Plus),
        (rh::proj::directx::perspective(fov, 2.0, 0.1, 200.0), false, TextureFormat::Depth32Float),
        (rh::proj::directx::perspective_infinite_reverse(fov, 2.0, 0.1), true, TextureFormat::Depth32Float),
    ];
    for (lens, is_reversed, format) in lenses {
        let mut scene = Scene::new();
        scene.set_camera(Some(Camera::from_view_projection((lens * view).to_cols_array_2d())));
        let layer = scene.add_layer(Space::FullScreen, -1).unwrap();
        scene.set_depth_test(layer, true).unwrap();
        // From 5 to 25 ahead, which is from line 90 up to line 58. The wall is between lines 60 and 70.
        scene.add(layer, Shape::new(RED)).unwrap().size([120.0, 20.0]).pivot(anchor::TOP).on_ground([0.0, 0.0, -25.0]);
        // One label is behind the wall and one before it, and the later, further one is not hidden by the other.
        let pool = scene.add(layer, Pool).unwrap().id();
        for (color, point, rect) in [(GREEN, [0.0, 1.6, -8.0], [80.0, 2.0]), (BLUE, [0.0, 0.4, -12.0], [40.0, 4.0])] {
            let draw = |paint: &mut Painter| paint.shape(&Shape::new(color), Rect::centered(rect));
            scene.pool(pool).unwrap().spawn(Pose::at_world(point, [0.0; 2]), draw).unwrap();
        }
        scene.add(layer, Shape::new(Color::WHITE)).unwrap().position([10.0, 62.0]).size([4.0; 2]);
        scene
            .add(scene.root(), Shape::new(Color::WHITE))
            .unwrap()
            .size([4.0; 2])
            .at_world([-20.0, 0.0, -16.0])
            .snap(true);

        for (budget, is_split) in [(40, false), (1, false), (40, true)] {
            scene.set_draw_budget(budget);
            let (picture, calls) = draw_over_world(&mut scene, lens * view, is_reversed, format, is_split);
            assert!(calls <= budget.max(2));
            let count = |rect: Rect, wanted| {
                pixels(&picture).filter(|&(x, y, color)| rect.contains([x as f32, y as f32]) && color == wanted).count()
            };
            assert_eq!(count(Rect::new([0.0, 70.0], [200.0, 19.0]), RED), 3800, "the ground fights with it");
            assert_eq!(count(Rect::new([0.0, 60.0], [100.0, 9.0]), RED), 0);
            assert_eq!(count(Rect::new([0.0, 59.0], [100.0, 1.0]), RED), 100);
            assert_eq!(bounds_of(&picture, |color| color == BLUE), Some(Rect::new([100.0, 63.0], [20.0, 4.0])));
            assert_eq!(bounds_of(&picture, |color| color == GREEN), Some(Rect::new([60.0, 64.0], [80.0, 2.0])));
            assert_eq!(
                count_near(&picture, Color::WHITE, 0),
                32,
                "what is not pinned, or in another layer, is not hidden"
            );
        }
        scene.set_depth_test(layer, false).unwrap();
        let (picture, _) = draw_over_world(&mut scene, lens * view, is_reversed, format, false);
        assert_eq!(picture.pixel(30, 68), Some(RED));
    }
}

#[test]
fn only_a_layer_tests_depth_and_with_no_depth_buffer_it_hides_nothing() {
    let mut scene = Scene::new();
    scene.set_camera(Some(Camera::perspective([0.0, 5.0, 0.0], [0.0; 3], 1.0)));
    let node = scene
        .add(scene.root(), Shape::new(RED))
        .unwrap()
        .size([99.0; 2])
        .pivot(anchor::CENTER)
        .on_ground([0.0; 3])
        .id();
    assert!(matches!(scene.set_depth_test(node, true), Err(Error::WrongKind { .. })));
    scene.set_depth_test(scene.root(), true).unwrap();
    assert_eq!(count_near(&draw(&mut scene, 8, 8), RED, 0), 64);
}
