//! A whole HUD in the default theme, in a fight that is too large for its screen. Only hitstop draws it.

#[path = "../../widgets/tests/widgets/raid/fight.rs"]
mod fight;

use anyhow::{Context, Result};
use hitstop_core::{Renderer, TargetDesc};
use hitstop_widgets::*;

use crate::harness::{Bench, Contender, FORMAT, percentile};

/// Each with its number of elites, which is also its hits a second.
pub const RAIDS: [(&str, u64); 2] = [("raid", 200), ("raid_x10", 2000)];

pub struct Raid {
    hud: Hud,
    renderer: Renderer,
    elites: u64,
    uploads: Vec<f64>,
    labels: Vec<f64>,
}

impl Raid {
    pub fn new(bench: &Bench, elites: u64) -> Self {
        let hud = fight::start(elites);
        let renderer = Renderer::new(&bench.device, TargetDesc::new(FORMAT));
        Self { hud, renderer, elites, uploads: Vec::new(), labels: Vec::new() }
    }

    /// The medians of the bytes uploaded, and of the numbers and plates drawn.
    pub fn medians(&self) -> [f64; 2] {
        [&self.uploads, &self.labels].map(|samples| percentile(samples.iter().copied(), 0.5))
    }

    fn prepare(&mut self, bench: &Bench, frame: u64) -> Result<()> {
        let hud = &mut self.hud;
        fight::play_frame(hud, self.elites, frame);
        hud.take_error().map_or(Ok(()), Err)?;
        Ok(self.renderer.prepare(&bench.device, &bench.queue, hud.scene_mut(), bench.viewport())?)
    }
}

impl Contender for Raid {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.prepare(bench, frame)?;
        self.renderer.render(&mut bench.pass(encoder));
        Ok(())
    }

    fn skip(&mut self, bench: &Bench, frame: u64) -> Result<()> {
        self.prepare(bench, frame)?;
        bench.queue.submit([]);
        Ok(())
    }

    fn after_frame(&mut self) -> Result<()> {
        let hud = &self.hud;
        let numbers = hud.get(hud.find::<DamageNumbers>(Seat::FIRST).context("no numbers")?)?;
        let plates = hud.get(hud.find::<EnemyBars>(Seat::FIRST).context("no plates")?)?;
        self.labels.push((numbers.shown(hud.scene()).count() + plates.shown(hud.scene()).count()) as f64);
        self.uploads.push(self.renderer.stats().upload_bytes as f64);
        Ok(())
    }
}
