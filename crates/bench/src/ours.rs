//! hitstop, through `Hud` and its events, as a game would use it.

use std::time::Duration;

use anyhow::Result;
use hitstop_core::{Renderer, TargetDesc};
use hitstop_widgets::{Burst, Enemy, Event, Hit, Hud, Script, Theme};

use crate::{
    fight::{FRAME_SECONDS, Fight},
    harness::{Bench, Contender, FORMAT},
};

/// A shipped theme, or `default`.
pub fn theme_named(name: &str) -> Result<Theme> {
    Ok(if name == "default" { Theme::default() } else { Theme::shipped(name)? })
}

/// The default theme, with no decluttering, bars that stay and the fights' plain particle.
pub fn default_look() -> Result<Theme> {
    let emitter =
        "count = 1, shape = 'square', additive = false, life_ms = 1001, end_scale = 1, colors = ['#FF8800', '#FF8800']";
    Ok(Theme::default()
        .with(&format!("declutter.enabled = false\nenemies.minion.always = true\nemitters.dot = {{ {emitter} }}"))?)
}

/// Numbers of one size with no shadow, as the peers draw.
pub fn plain_theme() -> Result<Theme> {
    Ok(default_look()?
        .with("numbers.kinds.normal = { sizes = [], life_ms = 801, text = { size = 32, shadow = '#0000' } }")?)
}

pub struct Hitstop {
    pub hud: Hud,
    pub renderer: Renderer,
    fight: Fight,
}

impl Hitstop {
    pub fn new(bench: &Bench, fight: Fight, theme: Theme) -> Self {
        let mut hud = Hud::new(theme);
        (0..).zip(fight.enemies(0)).for_each(|(id, (at, health))| hud.send(Enemy::new(id, at, health.into(), 1.0)));
        Self { hud, renderer: Renderer::new(&bench.device, TargetDesc::new(FORMAT)), fight }
    }

    fn prepare(&mut self, bench: &Bench, frame: u64) -> Result<()> {
        let Self { hud, renderer, fight } = self;
        (0..).zip(fight.enemies(frame)).for_each(|(id, (at, _))| hud.send(Event::enemy_moved(id, at)));
        fight.new_numbers(frame).for_each(|number| hud.send(Hit::new(number.origin(), number.value() as f64).quiet()));
        fight.new_particles(frame).for_each(|particle| hud.send(Burst::new("dot", particle.origin())));
        hud.update(Duration::from_secs_f32(FRAME_SECONDS));
        hud.take_error().map_or(Ok(()), Err)?;
        Ok(renderer.prepare(&bench.device, &bench.queue, hud.scene_mut(), bench.viewport())?)
    }
}

impl Contender for Hitstop {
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
}

/// The demo fight at its busiest.
pub struct FullHud {
    hud: Hud,
    pub renderer: Renderer,
}

impl FullHud {
    pub fn new(bench: &Bench, theme: Theme) -> Result<Self> {
        let mut hud = Hud::new(theme);
        hud.scene_mut().set_viewport(bench.viewport());
        // A theme that shows a game's values needs its own script.
        let theme = hud.skin().theme();
        let script = Script::preview(theme)?.map_or_else(|| Script::parse(hitstop_assets::DEMO_FIGHT, theme), Ok)?;
        let mut playback = script.play();
        playback.update(&mut hud, Duration::from_millis(2300));
        Ok(Self { hud, renderer: Renderer::new(&bench.device, TargetDesc::new(FORMAT)) })
    }
}

impl Contender for FullHud {
    fn frame(&mut self, bench: &Bench, _: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        // Short steps keep every animation running for the whole measurement.
        self.hud.update(Duration::from_micros(500));
        self.renderer.prepare(&bench.device, &bench.queue, self.hud.scene_mut(), bench.viewport())?;
        self.renderer.render(&mut bench.pass(encoder));
        Ok(())
    }
}
