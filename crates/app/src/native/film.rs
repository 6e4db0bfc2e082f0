//! `hitstop film`: the showcase playing itself, with no window.

use std::time::Duration;

use anyhow::Result;
use hitstop_core::{Gpu, Screenshot, Viewport, wgpu};
use hitstop_widgets::HudFrame;

use super::{
    cli::{Film, FilmPage},
    output,
};
use crate::{
    arena::Arena,
    page::{Command, PageKind},
    pages::{Choices, Gallery},
    screen::{self, Screen},
    showcase::Showcase,
    wardrobe,
};

/// The game takes steps of its own, so that a film at any rate is of the same fight.
const STEP: Duration = Duration::from_nanos(16_666_667);

struct Take {
    showcase: Showcase,
    gpu: Gpu,
    screen: Screen,
    texture: wgpu::Texture,
    viewport: Viewport,
    feel: HudFrame,
    filmed: Duration,
    played: Duration,
}

impl Take {
    fn draw(&mut self) -> Result<()> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.screen.draw(
            &mut self.showcase,
            &self.feel,
            &mut encoder,
            &self.texture.create_view(&Default::default()),
        )?;
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}

impl output::Subject for Take {
    fn step(&mut self, dt: Duration, is_near_a_picture: bool) -> Result<()> {
        self.filmed += dt;
        // Rounding must not put a step off.
        while self.filmed + Duration::from_millis(1) >= self.played + STEP {
            self.showcase.stage.scene().update()?;
            self.feel = self.showcase.update(STEP, self.viewport);
            self.played += STEP;
        }
        self.showcase.stage.cues.clear();
        if !is_near_a_picture {
            return Ok(self.showcase.stage.scene().update()?);
        }
        self.draw()?;
        self.showcase.inspect(&self.screen.renderer, dt);
        Ok(())
    }

    fn picture(&mut self) -> Result<Screenshot> {
        Ok(Screenshot::read(&self.gpu.device, &self.gpu.queue, &self.texture)?)
    }
}

pub(super) fn run(job: &Film) -> Result<()> {
    output::check(&job.shot)?;
    let mut showcase = Showcase::new(job.shot.looks.stage(wardrobe::FLAGSHIP)?, Choices::default(), None)?;
    showcase.has_chrome = false;
    let [width, height] = job.shot.size;
    let viewport = Viewport::new(width, height);
    showcase.stage.scene().set_viewport(viewport);
    if job.wave > 1 {
        showcase.open(PageKind::Arena, |stage, layer| Ok(Box::new(Arena::new(stage, layer, job.wave))))?;
    }
    showcase.set_players(job.players.into());
    if let Some(name) = &job.exhibit {
        showcase.open(PageKind::Gallery, |stage, layer| {
            let mut gallery = Gallery::new(stage, layer)?;
            gallery.play_named(stage, name)?;
            Ok(Box::new(gallery))
        })?;
    }
    match job.page {
        FilmPage::Arena => {}
        FilmPage::Gallery => showcase.command(Command::Open(PageKind::Gallery)),
        FilmPage::Stress => showcase.command(Command::Open(PageKind::Stress)),
        FilmPage::Settings => showcase.command(Command::ToggleSettings),
    }
    if job.inspector {
        showcase.command(Command::CycleInspector);
    }
    let (gpu, format) = (Gpu::headless()?, wgpu::TextureFormat::Rgba8Unorm);
    anyhow::ensure!(
        width.max(height) <= gpu.device.limits().max_texture_dimension_2d,
        "the size is larger than this device can draw"
    );
    let texture = screen::texture(&gpu.device, wgpu::Extent3d { width, height, depth_or_array_layers: 1 }, format);
    let feel = showcase.update(Duration::ZERO, viewport);
    output::shoot(
        &job.shot,
        &mut Take {
            showcase,
            screen: Screen::new(&gpu, format),
            gpu,
            texture,
            viewport,
            feel,
            filmed: Duration::ZERO,
            played: Duration::ZERO,
        },
    )
}
