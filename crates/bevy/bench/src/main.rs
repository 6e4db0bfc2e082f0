//! `horde` in one Bevy app: drawn by hitstop, by bevy_ui, and not at all.

#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../../../bench/src/fight.rs"]
mod fight;
mod ours;
mod theirs;

use std::time::{Duration, Instant};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat, TextureUsages},
        renderer::{
            PendingCommandBuffers, RenderAdapterInfo, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue,
        },
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
};
use bevy_hitstop::HitstopPlugin;

const HORDE: fight::Fight = fight::FIGHTS[1];
const ROUNDS: usize = 5;
/// Long enough for every number and particle to have been replaced, and every glyph to have been made.
const FILLING_FRAMES: u64 = 90;
const TIMED_FRAMES: u64 = 60;

/// The fight's frame.
#[derive(Resource, Default)]
struct Frame(u64);

/// All that a contender has spawned.
#[derive(Component)]
struct Spawned;

/// When the last frame's commands were ready to submit.
#[derive(Resource)]
struct Encoded(Instant);

type Start = fn(&mut World, Entity);

const CONTENDERS: [(&str, Start); 3] = [("nothing", |_, _| {}), ("hitstop", ours::start), ("bevy_ui", theirs::start)];

fn main() -> Result {
    let mut app = App::new();
    let windowless = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let rendering = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let plugins = DefaultPlugins.set(windowless).set(rendering).disable::<PipelinedRenderingPlugin>();
    app.add_plugins((plugins, HitstopPlugin)).add_systems(Update, (ours::play, theirs::play));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(fight::FRAME_SECONDS)));
    let note = note_encoded.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit);
    app.sub_app_mut(RenderApp).insert_resource(Encoded(Instant::now())).add_systems(RenderGraph, note);
    app.finish();
    app.cleanup();
    let mut image = Image::new_target_texture(1280, 720, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let image = app.world_mut().add_asset(image);
    let camera =
        app.world_mut().spawn((Camera2d, Msaa::Off, IsDefaultUiCamera, RenderTarget::from(image.clone()))).id();

    let mut samples = CONTENDERS.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((name, start), samples) in CONTENDERS.iter().zip(&mut samples) {
            start(app.world_mut(), camera);
            for frame in 0..FILLING_FRAMES + TIMED_FRAMES {
                app.insert_resource(Frame(frame));
                let timing = time(&mut app)?;
                samples.extend((frame >= FILLING_FRAMES).then_some(timing));
            }
            if let Some(folder) = std::env::args().nth(1) {
                save(&app, &image, &format!("{folder}/{name}.png"))?;
            }
            clear(app.world_mut(), camera);
        }
    }

    println!("Adapter: {}\n", app.world().resource::<RenderAdapterInfo>().name);
    println!("| Drawn by | CPU µs | Less an empty frame | Frame µs | Less an empty frame |\n|---|--:|--:|--:|--:|");
    let medians = samples.map(|samples| [0, 1].map(|nth| median(samples.iter().map(|timing| timing[nth]).collect())));
    for ((name, _), [cpu, frame]) in CONTENDERS.iter().zip(medians) {
        println!("| {name} | {cpu:.0} | {:.0} | {frame:.0} | {:.0} |", cpu - medians[0][0], frame - medians[0][1]);
    }
    Ok(())
}

/// `App::update` is no measure of CPU time: Bevy submits twice, and lavapipe draws the first before it takes the second.
fn note_encoded(mut pending: ResMut<PendingCommandBuffers>, mut encoded: ResMut<Encoded>) {
    let finished: Vec<_> = pending.finish().collect();
    pending.push(finished);
    encoded.0 = Instant::now();
}

/// The microseconds until a frame is encoded, and those until the device is idle.
fn time(app: &mut App) -> Result<[f64; 2]> {
    let began = Instant::now();
    app.update();
    let cpu = app.sub_app(RenderApp).world().resource::<Encoded>().0 - began;
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
    Ok([cpu, began.elapsed()].map(|time| time.as_secs_f64() * 1e6))
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn clear(world: &mut World, camera: Entity) {
    world.entity_mut(camera).remove::<bevy_hitstop::HudCamera>();
    world.remove_resource::<theirs::Pools>();
    for entity in world.query_filtered::<Entity, With<Spawned>>().iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
}

fn save(app: &App, image: &Handle<Image>, path: &str) -> Result {
    let world = app.sub_app(RenderApp).world();
    let images = world.resource::<bevy::render::render_asset::RenderAssets<GpuImage>>();
    let texture = &images.get(image).ok_or("the target is not on the GPU")?.texture;
    let (device, queue) = (world.resource::<RenderDevice>(), world.resource::<RenderQueue>());
    Ok(hitstop_core::Screenshot::read(device.wgpu_device(), queue, texture)?.save_png(path)?)
}
