//! `hitstop render`: a fight script, with no window.

use std::time::Duration;

use anyhow::Result;
use hitstop_core::{Color, Gpu, Offscreen, Screenshot, Vec2, Viewport};
use hitstop_widgets::{Hud, HudFrame, Playback};
use serde_json::json;

use super::{cli::Render, output};

struct Take {
    hud: Hud,
    playback: Playback,
    target: Offscreen,
    background: Color,
    frame: Option<HudFrame>,
    warnings: Vec<String>,
}

impl output::Subject for Take {
    fn step(&mut self, dt: Duration, is_near_a_picture: bool) -> Result<()> {
        self.frame = Some(self.playback.update(&mut self.hud, dt));
        // The frame before a picture is uploaded too, so that the picture's figures are those of a running game.
        let outcome =
            if is_near_a_picture { self.target.prepare(self.hud.scene_mut()) } else { self.hud.scene_mut().update() };
        for warning in outcome.err().into_iter().chain(self.hud.take_error()).map(|fault| fault.to_string()) {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<Screenshot> {
        Ok(self.target.capture(self.background, |renderer, pass| renderer.render(pass))?)
    }
}

pub(super) fn run(job: &Render) -> Result<()> {
    output::check_apart(&job.shot.out, job.fight.files())?;
    output::check(&job.shot)?;
    let (skin, [width, height]) = (job.shot.looks.skin()?, job.shot.size);
    let playback = job.fight.load(skin.theme())?.play();
    let target = Offscreen::new(&Gpu::headless()?, width, height)?;
    let mut take =
        Take { hud: Hud::new(skin), playback, target, background: job.background, frame: None, warnings: Vec::new() };
    take.hud.scene_mut().set_viewport(Viewport::new(width, height));
    job.fight.add_backdrop(take.hud.scene_mut(), Vec2::new(width as f32, height as f32))?;
    output::shoot(&job.shot, &mut take)?;

    for warning in &take.warnings {
        eprintln!("warning: {warning}");
    }
    let missing = String::from_iter(take.hud.scene_mut().take_missing_glyphs().into_iter().take(40));
    if !missing.is_empty() {
        eprintln!(
            "warning: no font has {missing:?}; name one that does in the `font_files` of the theme or string table"
        );
    }
    let (stats, tidy) = (take.target.renderer().stats(), |value: f32| (f64::from(value) * 1e6).round() / 1e6);
    let camera = take.frame.map(|frame| json!({"offset": frame.offset.to_array().map(tidy), "zoom": tidy(frame.zoom), "time_scale": tidy(frame.time_scale)}));
    let texts = take.hud.scene().texts();
    let report = json!({"draw_calls": stats.draw_calls, "instances": stats.instances, "upload_bytes": stats.upload_bytes, "texts": texts, "camera": camera});
    super::print(&format!("{report}\n"))
}
