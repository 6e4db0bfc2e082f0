//! A renderer for each HUD, in the render world.
//!
//! `prepare` needs the scene, so it runs while Bevy extracts. The passes need only the renderer, so they can run beside the
//! game's next frame.

mod oklab;
mod passes;

use bevy::{
    camera::CompositingSpace,
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    ecs::{entity::EntityHashMap, system::SystemState},
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderStartup, RenderSystems,
        camera::{CameraMainPassTextureFormats, extract_cameras},
        renderer::{RenderDevice, RenderQueue},
        sync_world::RenderEntity,
        view::{ExtractedView, ResolvedCompositingSpace},
    },
};
use hitstop_widgets::{
    HudFrame,
    hitstop_core::{self, ColorSpace, Renderer, ScreenEffects, ScreenPass, TargetDesc, wgpu},
};

use crate::{HudCamera, HudFeel};

/// By the cameras' entities in the render world.
#[derive(Resource, Default)]
struct Views(EntityHashMap<View>);

struct View {
    /// After a loss, Bevy has the new one a frame before it runs `RenderStartup`.
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: TargetDesc,
    renderer: Renderer,
    /// It has been prepared for this frame.
    is_ready: bool,
    shake: Option<HudFrame>,
    effects: ScreenEffects,
    /// One copies the whole picture, and the other distorts the camera's part of it.
    screen_passes: Option<[ScreenPass; 2]>,
    /// A copy of the world's picture, while a panel blurs it. Which of Bevy's two will hold it is not known in time.
    backdrop: Option<wgpu::Texture>,
    oklab: Option<oklab::Converter>,
}

pub(crate) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app.init_resource::<Views>();
    render_app.add_systems(RenderStartup, |mut views: ResMut<Views>| views.0.clear());
    render_app.add_systems(ExtractSchedule, prepare.after(extract_cameras));
    render_app.add_systems(Render, shake.after(RenderSystems::ExtractCommands).before(RenderSystems::CreateViews));
    passes::add(render_app);
}

type Huds = Query<
    'static,
    'static,
    (
        &'static RenderEntity,
        &'static mut HudCamera,
        &'static HudFeel,
        &'static Camera,
        &'static Msaa,
        Has<Camera3d>,
        Option<&'static CompositingSpace>,
    ),
>;

fn prepare(
    mut main_world: ResMut<MainWorld>,
    mut state: Local<Option<SystemState<Huds>>>,
    mut views: ResMut<Views>,
    formats: Res<CameraMainPassTextureFormats>,
    spaces: Query<&ResolvedCompositingSpace>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let state = state.get_or_insert_with(|| SystemState::new(&mut main_world));
    let Ok(mut huds) = state.get_mut(&mut main_world) else { return };
    views.0.retain(|&entity, _| huds.iter().any(|(own, ..)| own.id() == entity));
    for (entity, mut hud, feel, camera, msaa, has_depth, wanted_space) in &mut huds {
        let (Some(&format), Some(size)) = (formats.get(&entity.id()), camera.physical_target_size()) else { continue };
        // Bevy settles this later in the frame, so the last frame's answer is the best there is.
        let space = spaces.get(entity.id()).map_or(wanted_space.copied(), |resolved| resolved.0);
        let space = if space == Some(CompositingSpace::Srgb) { ColorSpace::Srgb } else { ColorSpace::Linear };
        let target = TargetDesc::new(format).color_space(space);

        let view = views.0.entry(entity.id()).or_insert_with(|| View::new(device.wgpu_device(), &queue, target));
        view.retarget(target);
        view.renderer.set_depth_pass(has_depth.then(|| target.samples(msaa.samples()).depth(CORE_3D_DEPTH_FORMAT)));
        view.shake = hud.frame().filter(|_| feel.shake);
        view.effects = hud.frame().filter(|_| feel.screen_pass).map_or(ScreenEffects::NONE, |frame| frame.screen);
        view.is_ready = false;
        if let Some(viewport) = hud.viewport.filter(|_| !hud.awaits_its_theme) {
            view.is_ready = true;
            if let Err(fault) = view.prepare(&mut hud, viewport, (format, size)) {
                hud.log(fault);
            }
        }
    }
}

impl View {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: TargetDesc) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            target,
            renderer: Renderer::new(device, target),
            is_ready: false,
            shake: None,
            effects: ScreenEffects::NONE,
            screen_passes: None,
            backdrop: None,
            oklab: None,
        }
    }

    fn retarget(&mut self, target: TargetDesc) {
        if std::mem::replace(&mut self.target, target) != target {
            self.renderer.set_target(target);
            self.screen_passes = None;
            self.oklab = None;
        }
    }

    fn prepare(
        &mut self,
        hud: &mut HudCamera,
        viewport: hitstop_core::Viewport,
        (format, size): (wgpu::TextureFormat, UVec2),
    ) -> hitstop_core::Result<()> {
        let outcome = self.renderer.prepare(&self.device, &self.queue, hud.scene_mut(), viewport);
        let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let has_one = self.backdrop.as_ref().is_some_and(|copy| copy.size() == size && copy.format() == format);
        if has_one || !self.renderer.shows_backdrop() {
            return outcome;
        }
        let copy = self.backdrop.insert(self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("hitstop's copy of the world"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        }));
        self.renderer.set_backdrop(&copy.create_view(&Default::default()))?;
        self.renderer.prepare(&self.device, &self.queue, hud.scene_mut(), viewport)
    }
}

/// Only the render world's copy of the projection is shaken, so no system of the game's can see it.
fn shake(views: Res<Views>, mut extracted: Query<&mut ExtractedView>) {
    for (&entity, view) in &views.0 {
        if let (Some(frame), Ok(mut extracted)) = (view.shake, extracted.get_mut(entity)) {
            let shaken = frame.shake_matrix(extracted.clip_from_view.to_cols_array_2d());
            extracted.clip_from_view = Mat4::from_cols_array_2d(&shaken);
        }
    }
}
