//! Draws with the HLSL that DirectX 12 would get, compiled to SPIR-V by glslang, and with OpenGL.

use std::{cell::RefCell, collections::BTreeSet, process::Command, time::Duration};

use hitstop_backends::{SHIPPED_MATERIALS, translate};
use hitstop_core::{wgpu::TextureFormat, *};
use hitstop_shaders::Variant;
use hitstop_testkit::{assert_alike, assert_same};
use hitstop_widgets::{Hud, Script, Theme};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const FLOOR: Color = Color::hex(0x171B27);
const SIZE: [u32; 2] = [640, 360];

fn open(backends: wgpu::Backends, required_features: wgpu::Features) -> Gpu {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("run `cargo xtask test`");
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let wanted = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    Gpu::new(adapter, device, queue)
}

/// DirectX keeps samplers in a heap, which Vulkan has no match for. Nothing else of the text is changed.
fn with_plain_samplers(hlsl: &str) -> String {
    let line = |line: &str| match line.strip_prefix("static const SamplerState ").and_then(|rest| rest.split_once(' '))
    {
        Some((name, place)) => format!(
            "SamplerState {name} : register(s{});",
            place.rsplit('[').next().unwrap().trim_end_matches([']', ';'])
        ),
        None if line.contains("SamplerHeap") || line.contains("SamplerIndexArray") => String::new(),
        None => line.to_owned(),
    };
    hlsl.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[expect(unsafe_code)]
fn through_hlsl(device: &wgpu::Device, wgsl: &str) -> [wgpu::ShaderModule; 2] {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.hlsl"), with_plain_samplers(&translate::to_hlsl(&module, &info).unwrap()))
        .unwrap();
    [("vert", "vertex"), ("frag", "fragment")].map(|(stage, entry)| {
        let mut glslang = Command::new("glslangValidator");
        glslang.args(["-D", "-V", "-S", stage, "-e", entry, "-o", "out.spv", "in.hlsl"]).current_dir(&folder);
        let output = glslang.output().expect("this test needs glslang: run `cargo xtask test`");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        let spirv = std::fs::read(folder.path().join("out.spv")).unwrap();
        let wanted = wgpu::ShaderModuleDescriptorPassthrough {
            spirv: Some(wgpu::util::make_spirv_raw(&spirv)),
            entry_points: vec![wgpu::PassthroughShaderEntryPoint { name: entry.into(), workgroup_size: (0, 0, 0) }]
                .into(),
            ..Default::default()
        };
        // SAFETY: the module is a translation of WGSL that naga has validated, with the same bindings.
        unsafe { device.create_shader_module_passthrough(wanted) }
    })
}

fn hlsl_and_wgsl<T>(work: impl Fn(&Gpu) -> T) -> [T; 2] {
    let gpu = open(wgpu::Backends::VULKAN, wgpu::Features::PASSTHROUGH_SHADERS);
    set_shader_compiler(Some(through_hlsl));
    let translated = work(&gpu);
    set_shader_compiler(None);
    [translated, work(&gpu)]
}

fn texture(gpu: &Gpu, format: TextureFormat) -> wgpu::TextureView {
    let usage =
        wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
    hitstop_testkit::texture(gpu, format, usage, 1, SIZE).create_view(&Default::default())
}

fn capture(gpu: &Gpu, view: &wgpu::TextureView, record: impl FnOnce(&mut wgpu::RenderPass)) -> Screenshot {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    record(&mut begin_pass(&mut encoder, view, FLOOR));
    gpu.queue.submit([encoder.finish()]);
    Screenshot::read(&gpu.device, &gpu.queue, view.texture()).unwrap()
}

/// One node for each variant, which is the cheapest that can draw it. One shows the host's texture.
fn one_of_each(scene: &mut Scene, host: &Image) -> Result<Vec<NodeId>> {
    let (orange, blue) = (Color::hex(0xFF8820), Color::hex(0x2060FF).faded(0.8));
    let wash = Fill::horizontal(orange, blue);
    let ramp = Fill::radial([0.5; 2], 0.6, &[(0.0, orange), (0.5, Color::WHITE), (1.0, blue)]);
    let dots = Image::from_rgba(4, 4, &std::array::from_fn::<u8, 64, _>(|at| (at * 37 % 256) as u8 | 64))?;
    let star = Path::from_svg("M50 4 78 92 4 38H96L22 92Z")?;
    let word = TextStyle::display("Oswald", 90.0);
    let mut contents: Vec<Content> = vec![
        Shape::new(orange).into(),
        Shape::new(wash.clone()).into(),
        Shape::new(blue).into(),
        Figure::new([100.0; 2]).fill(&star, wash.clone())?.into(),
        Shape::new(wash.clone()).radii([4.0, 30.0, 0.0, 60.0]).border(5.0, Color::WHITE).into(),
        Text::new("128", &word).into(),
        Picture::new(&dots).nine_slice(1.0).into(),
        Text::new("AVA", &word.color(wash.clone()).outline(9.0, orange).glow(9.0, blue)).into(),
        Shape::circle(wash).ring(20.0).sector(0.5, 4.0).shadow([4.0; 2], 9.0, blue).into(),
        Shape::new(ramp).into(),
        Picture::new(&dots).nearest().into(),
    ];
    contents.push(Shape::new(blue).radius(20.0).backdrop_blur(7.0).into());
    for (_, wgsl) in SHIPPED_MATERIALS {
        contents.push(Picture::new(&dots).material(scene.add_material(wgsl)?).into());
    }
    contents
        .push(Shape::new(orange).chamfer([30.0, 0.0, 50.0, 0.0]).slant(0.3).border(4.0, blue).band(0.1, 0.9).into());
    contents.push(Picture::new(&dots).flip_book(4, 2, Duration::from_millis(400)).into());
    contents.push(Picture::new(host).into());
    let mut nodes = Vec::new();
    for (index, content) in contents.into_iter().enumerate() {
        let node = scene.add(scene.root(), content)?.position([40.3 + index as f32 * 22.0, 30.6]).size([200.0, 160.0]);
        let node = node.parameters([0.9, 0.1, 0.2, 0.7, 1.0, 0.8, 0.2, 0.0]).opacity(0.9).snap(index < 2);
        nodes.push(node.rotation(if index < 2 { 0.0 } else { 0.3 }).clip((index == 10).then_some(40.0)).id());
    }
    let pool = scene.add(scene.root(), Pool)?.id();
    scene.pool(pool)?.spawn(Pose::at([300.0, 120.0]), |paint| {
        let dots = Picture::new(&dots);
        let cut = Shape::circle(Fill::vertical(orange, blue)).ring(30.0).sector(1.0, 4.0).slant(0.2);
        paint.picture_in(&dots, &cut, None, Rect::centered([150.0; 2]));
        paint.picture_in(&dots, &Shape::new(blue).strip(0.2, 0.8), Some(&dots), Rect::new([80.0, 0.0], [90.0; 2]));
    })?;
    nodes.push(pool);
    Ok(nodes)
}

#[test]
fn every_variant_draws_the_same_through_hlsl() {
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let used = RefCell::new(BTreeSet::new());
        let [translated, wanted] = hlsl_and_wgsl(|gpu| {
            let (mut scene, kind) = (Scene::new(), TargetDesc::new(format));
            let mut renderer = Renderer::new(&gpu.device, kind);
            let (view, hosts) = (texture(gpu, format), texture(gpu, format));
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            drop(begin_pass(&mut encoder, &hosts, Color::hex(0x40C080)));
            gpu.queue.submit([encoder.finish()]);
            let host = scene.add_texture(8, 8).unwrap();
            renderer.set_texture(&host, &hosts).unwrap();
            let nodes = one_of_each(&mut scene, &host).unwrap();
            scene.set_time(1.5);

            renderer.set_backdrop(&hosts).unwrap();
            scene.set_camera(Some(Camera::perspective([200.0, -100.0, 300.0], [200.0, -100.0, 0.0], 1.0)));
            let mask = Image::from_rgba(2, 1, &[0, 0, 0, 255, 0, 0, 0, 90]).unwrap();

            // Each node alone, then all of them in one call. Then the same on a plane, masked and faded as one.
            let mut pictures = Vec::new();
            for is_extra in [false, true] {
                if is_extra {
                    let root = scene.edit(scene.root()).unwrap().isolate(true).opacity(0.8);
                    root.on_plane([0.0; 3], [0.9, 0.1, -0.4], [0.1, -0.9, 0.3]);
                    scene.edit(nodes[10]).unwrap().mask(&mask);
                }
                for shown in nodes.iter().map(Some).chain([None]) {
                    for node in &nodes {
                        scene.edit(*node).unwrap().visible(shown.is_none_or(|shown| shown == node));
                    }
                    scene.set_draw_budget(1);
                    renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(SIZE[0], SIZE[1])).unwrap();
                    used.borrow_mut().extend(renderer.draws().map(|draw| draw.shader));
                    let mut encoder = gpu.device.create_command_encoder(&Default::default());
                    renderer.encode(&mut encoder);
                    gpu.queue.submit([encoder.finish()]);
                    pictures.push(capture(gpu, &view, |pass| renderer.render(pass)));
                }
            }
            let mut screen = ScreenPass::new(&gpu.device, kind);
            screen.prepare(
                &gpu.device,
                &gpu.queue,
                &view,
                ScreenEffects::NONE.with_aberration(0.02).with_motion_blur([0.03, 0.01]),
            );
            pictures.push(capture(gpu, &hosts, |pass| screen.render(pass)));
            pictures
        });
        let all = Variant::PLAIN.into_iter().chain([Variant::MATERIAL, Variant::GENERAL]);
        assert_eq!(used.into_inner(), all.map(|variant| variant.name).collect());
        for (index, (translated, wanted)) in translated.iter().zip(&wanted).enumerate() {
            assert_same(translated, wanted, 1, &format!("picture {index} on {format:?}"));
        }
    }
}

fn demo_frames(gpu: &Gpu) -> Vec<Screenshot> {
    let mut playback = Script::parse(hitstop_assets::DEMO_FIGHT, &Theme::default()).unwrap().play();
    let (mut hud, mut target) = (Hud::new(Theme::default()), Offscreen::new(gpu, SIZE[0], SIZE[1]).unwrap());
    hud.scene_mut().set_viewport(Viewport::new(SIZE[0], SIZE[1]));
    let frame = |_| {
        playback.update(&mut hud, Duration::from_millis(540));
        target.draw(hud.scene_mut(), FLOOR).unwrap()
    };
    (0..8).map(frame).collect()
}

#[test]
fn the_demo_fight_draws_the_same_through_hlsl() {
    let [translated, wanted] = hlsl_and_wgsl(demo_frames);
    for (index, (translated, wanted)) in translated.iter().zip(&wanted).enumerate() {
        assert_same(translated, wanted, 1, &format!("frame {index}"));
    }
}

#[test]
fn the_demo_fight_draws_alike_on_vulkan_and_opengl() {
    let [vulkan, opengl] = [wgpu::Backends::VULKAN, wgpu::Backends::GL]
        .map(|backends| demo_frames(&open(backends, wgpu::Features::empty())));
    for (index, (vulkan, opengl)) in vulkan.iter().zip(&opengl).enumerate() {
        assert_alike(vulkan, opengl, &format!("frame {index}"));
    }
}
