//! An app to step, and to look at.

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::{
    app::PluginGroupBuilder,
    camera::RenderTarget,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::TextureFormat,
        settings::WgpuSettings,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_hitstop::prelude::*;

pub(crate) const FRAME: Duration = Duration::from_millis(10);
/// Half of the HUD's canvas.
pub(crate) const SIZE: UVec2 = UVec2::new(640, 360);
pub(crate) const RED: [u8; 3] = [255, 0, 0];
pub(crate) const GREEN: [u8; 3] = [0, 255, 0];
pub(crate) const BLUE: [u8; 3] = [0, 0, 255];

pub(crate) struct Rig {
    pub(crate) app: App,
    pub(crate) image: Handle<Image>,
}

pub(crate) fn themed(toml: &str) -> HudCamera {
    HudCamera::new(Theme::default().with(toml).unwrap())
}

fn plugins() -> PluginGroupBuilder {
    let windowless = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    DefaultPlugins.set(windowless).disable::<WinitPlugin>().disable::<LogPlugin>()
}

impl Rig {
    /// With no device, so that it is quick.
    pub(crate) fn blind() -> Self {
        Self::with_assets(Path::new("assets"))
    }

    pub(crate) fn with_assets(folder: &Path) -> Self {
        let render_creation = WgpuSettings { backends: None, ..default() }.into();
        let assets = AssetPlugin { file_path: folder.to_string_lossy().into(), ..default() };
        Self::of(plugins().set(RenderPlugin { render_creation, ..default() }).set(assets))
    }

    pub(crate) fn drawing(is_pipelined: bool) -> Self {
        let plugins = plugins().set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
        Self::of(if is_pipelined { plugins } else { plugins.disable::<PipelinedRenderingPlugin>() })
    }

    fn of(plugins: PluginGroupBuilder) -> Self {
        let mut app = App::new();
        app.add_plugins((plugins, HitstopPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).insert_resource(ClearColor(Color::BLACK));
        app.finish();
        app.cleanup();
        let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        Self { image: app.world_mut().add_asset(image), app }
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn camera(&mut self, parts: impl Bundle) -> Entity {
        let target = RenderTarget::from(self.image.clone());
        self.world().spawn(target).insert(parts).id()
    }

    pub(crate) fn write(&mut self, message: impl Message) -> &mut Self {
        self.world().write_message(message);
        self
    }

    /// Those that have not been read yet.
    pub(crate) fn drain<M: Message>(&mut self) -> Vec<M> {
        self.world().resource_mut::<Messages<M>>().drain().collect()
    }

    pub(crate) fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.app.update();
            assert_eq!(self.app.should_exit(), None, "Bevy has met a fault in rendering");
        }
        self
    }

    /// For what another thread does.
    #[track_caller]
    pub(crate) fn until(&mut self, mut is_true: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_true(self.frames(1)) {
            assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn hud(&mut self, camera: Entity) -> Mut<'_, HudCamera> {
        self.world().get_mut(camera).unwrap()
    }

    pub(crate) fn texts(&mut self, camera: Entity) -> Vec<String> {
        let mut hud = self.hud(camera);
        hud.scene_mut().update().unwrap();
        hud.scene().texts().into_iter().map(String::from).collect()
    }

    pub(crate) fn shows(&mut self, camera: Entity, text: &str) -> bool {
        self.texts(camera).iter().any(|shown| shown == text)
    }

    /// Of the next frame. More frames pass while it is read back.
    pub(crate) fn picture(&mut self) -> Picture {
        let taken = Arc::new(Mutex::new(None));
        let (slot, request) = (taken.clone(), Screenshot::image(self.image.clone()));
        self.world()
            .spawn(request)
            .observe(move |shot: On<ScreenshotCaptured>| *slot.lock().unwrap() = shot.image.data.clone());
        self.until(|_| taken.lock().unwrap().is_some());
        Picture(taken.lock().unwrap().take().unwrap())
    }
}

pub(crate) struct Picture(Vec<u8>);

impl Picture {
    pub(crate) fn at(&self, x: u32, y: u32) -> [u8; 3] {
        std::array::from_fn(|channel| self.0[(y * SIZE.x + x) as usize * 4 + channel])
    }

    pub(crate) fn is(&self, x: u32, y: u32, color: [u8; 3]) -> bool {
        self.at(x, y).into_iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) <= 4)
    }

    /// The left, top, right and bottom of the pixels of a colour.
    pub(crate) fn extent(&self, color: [u8; 3]) -> Option<[u32; 4]> {
        let all = (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| (x, y))).filter(|&(x, y)| self.is(x, y, color));
        let whole = all.map(|(x, y)| URect::new(x, y, x + 1, y + 1)).reduce(|one, other| one.union(other))?;
        Some([whole.min.x, whole.min.y, whole.max.x, whole.max.y])
    }
}
