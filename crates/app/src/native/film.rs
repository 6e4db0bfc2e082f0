//! `hitstop film`: the showcase playing itself, with no window.

use std::time::Duration;

use anyhow::Result;
use hitstop_core::{Gpu, ScreenEffects, Screenshot, TargetDesc, Viewport, wgpu};

use super::{
    cli::{Film, FilmPage},
    output,
};
use crate::{
    page::{Command, PageKind},
    screen::{self, Screen},
    showcase::Showcase,
};

struct Take {
    showcase: Showcase,
    gpu: Gpu,
    screen: Screen,
    texture: wgpu::Texture,
    viewport: Viewport,
}

impl Take {
    fn draw(&mut self, effects: ScreenEffects) -> Result<()> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.screen.draw(
            &mut self.showcase,
            effects,
            &mut encoder,
            &self.texture.create_view(&Default::default()),
            self.viewport,
        )?;
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}

impl output::Subject for Take {
    fn step(&mut self, dt: Duration, is_near_a_picture: bool) -> Result<()> {
        let frame = self.showcase.update(dt);
        if !is_near_a_picture {
            return Ok(self.showcase.stage.scene().update()?);
        }
        self.draw(frame.screen)?;
        self.showcase.inspect(&self.screen.renderer, dt);
        Ok(())
    }

    fn picture(&mut self) -> Result<Screenshot> {
        Ok(Screenshot::read(&self.gpu.device, &self.gpu.queue, &self.texture)?)
    }
}

pub(super) fn run(job: &Film) -> Result<()> {
    output::check(&job.shot)?;
    let (mut showcase, [width, height]) = (Showcase::new(job.shot.looks.skin()?, None)?, job.shot.size);
    let viewport = Viewport::new(width, height);
    showcase.stage.scene().set_viewport(viewport);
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
    output::shoot(
        &job.shot,
        &mut Take { showcase, screen: Screen::new(&gpu, TargetDesc::new(format)), gpu, texture, viewport },
    )
}
