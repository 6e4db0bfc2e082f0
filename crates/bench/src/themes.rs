//! What the shipped themes cost, beside the default one.

use std::{path::Path, time::Duration};

use anyhow::Result;
use hitstop_core::{Renderer, TargetDesc};
use hitstop_widgets::{Event, Hud, Playback, Script, Theme};

use crate::harness::{Bench, Contender, FORMAT};

pub const STEP: Duration = Duration::from_nanos(16_666_667);

/// A script, over and over.
struct Looped {
    hud: Hud,
    script: Script,
    playback: Playback,
    renderer: Renderer,
}

impl Looped {
    fn new(bench: &Bench, theme: Theme, own: Option<Script>) -> Result<Self> {
        let script = own.map_or_else(|| Script::parse(hitstop_assets::DEMO_FIGHT, &theme), Ok)?;
        let renderer = Renderer::new(&bench.device, TargetDesc::new(FORMAT));
        Ok(Self { hud: Hud::new(theme), playback: script.play(), script, renderer })
    }
}

impl Contender for Looped {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.skip(bench, frame)?;
        self.renderer.prepare(&bench.device, &bench.queue, self.hud.scene_mut(), bench.viewport())?;
        self.renderer.render(&mut bench.pass(encoder));
        Ok(())
    }

    fn skip(&mut self, _: &Bench, _: u64) -> Result<()> {
        if self.playback.time() > self.script.duration() {
            self.hud.send(Event::reset());
            self.playback = self.script.play();
        }
        self.playback.update(&mut self.hud, STEP);
        self.hud.take_error().map_or(Ok(()), |fault| Err(fault.into()))
    }
}

pub fn report(bench: &Bench, pictures: &Path) -> Result<()> {
    let mut names = vec!["default"];
    let mut all = vec![Looped::new(bench, Theme::default(), None)?];
    for name in ["ember", "fighter", "pixel"] {
        names.push(name);
        all.push(Looped::new(bench, Theme::shipped(name)?, None)?);
    }
    // These show little until a script sends their values.
    for name in ["dungeon", "shooter"] {
        let theme = Theme::shipped(name)?;
        let preview = Script::preview(&theme)?;
        names.push(name);
        all.push(Looped::new(bench, theme, preview)?);
    }
    let mut contenders: Vec<_> = all.iter_mut().map(|looped| looped as &mut dyn Contender).collect();
    let measured = bench.measure(&mut contenders)?;
    println!("\n| Theme | CPU µs | Frame µs | Frame ÷ default's |\n|---|--:|--:|--:|");
    for (name, (timing, picture)) in names.iter().zip(&measured) {
        picture.save_png(pictures.join(format!("theme-{name}.png")))?;
        let ratio = timing.frame_us / measured[0].0.frame_us;
        println!("| {name} | {:.0} | {:.0} | {ratio:.2} |", timing.cpu_us, timing.frame_us);
    }
    Ok(())
}
