//! The showcase in a desktop window, with its files: settings, watched themes, the recording and the report.

use std::{
    fs::File,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hitstop_widgets::{Hud, Script, Settings, Strings, Theme, Watched, limits};
use serde_json::json;

use super::{
    cli::Session,
    output::{check_apart, write_whole},
    store::Store,
    warnings,
};
use crate::{showcase::Showcase, stage::Stage, window};

const REPORT_EVERY: Duration = Duration::from_millis(50);

struct Files {
    theme: Option<Watched<Theme>>,
    strings: Option<Watched<Strings>>,
    /// What is wrong with the theme, and with the string table.
    faults: [Option<String>; 2],
    store: Option<Store>,
    saved: Settings,
    /// It is made with the first frame, so that a window that fails to open leaves an old recording alone.
    recording: Option<(PathBuf, Option<File>)>,
    report: Option<(PathBuf, Instant)>,
}

pub(super) fn run(session: Session, fight: Option<PathBuf>) -> Result<()> {
    let skin = session.looks.skin()?;
    ensure!(
        fight.is_none() || session.record.is_none(),
        "--record is for the showcase: a script that is played is already a record"
    );
    let mut others: Vec<&PathBuf> = session.looks.files().chain(&fight).collect();
    for written in session.record.iter().chain(&session.report) {
        check_apart(written, others.iter().copied())?;
        others.push(written);
    }
    let script = fight.as_ref().map(|fight| Script::load(fight, skin.theme())).transpose()?;
    if let (Some(fight), Some(script)) = (&fight, &script) {
        warnings::about_script(fight, script);
    }
    let (store, settings) =
        Store::open().map_or((None, Ok(Settings::default())), |(store, settings)| (Some(store), settings));
    let saved = settings.as_ref().copied().unwrap_or_default();

    let recorded = session.record.is_some().then(|| "{\"version\":1}\n".into());
    let mut showcase = Showcase::on(Stage { hud: Hud::new(skin.with_settings(saved)), recorded }, script)?;
    if let Err(fault) = settings {
        complain(&mut showcase, &fault);
    }
    let mut files = Files {
        theme: session.looks.theme_file().map(Watched::theme),
        strings: session.looks.strings_file().map(Watched::strings),
        faults: Default::default(),
        store,
        saved,
        recording: session.record.map(|path| (path, None)),
        report: session.report.map(|path| (path, Instant::now())),
    };
    window::run(showcase, move |showcase| {
        files.reload(showcase);
        for outcome in [files.save(showcase), files.record(showcase), files.report(showcase)] {
            if let Err(fault) = outcome {
                complain(showcase, &fault);
            }
        }
    })
}

fn complain(showcase: &mut Showcase, fault: &anyhow::Error) {
    eprintln!("warning: {fault:#}");
    showcase.announce(Some(format!("{fault:#}")));
}

impl Files {
    /// A faulty file leaves the last good one in place.
    fn reload(&mut self, showcase: &mut Showcase) {
        let before = self.faults.clone();
        let hud = &mut showcase.stage.hud;
        if let Some(loaded) = self.theme.as_mut().and_then(Watched::poll) {
            self.faults[0] = loaded.as_ref().err().map(ToString::to_string);
            if let Ok(theme) = loaded {
                hud.set_theme(theme);
                warnings::print(hud.warnings());
            }
        }
        if let Some(loaded) = self.strings.as_mut().and_then(Watched::poll) {
            self.faults[1] = loaded.as_ref().err().map(ToString::to_string);
            if let Ok(strings) = loaded {
                hud.set_skin(hud.skin().with_strings(strings));
                warnings::print(hud.warnings());
            }
        }
        if self.faults != before {
            showcase
                .announce(self.faults.iter().flatten().cloned().reduce(|first, second| format!("{first}\n{second}")));
        }
    }

    fn save(&mut self, showcase: &Showcase) -> Result<()> {
        let has_changed = std::mem::replace(&mut self.saved, showcase.settings) != showcase.settings;
        self.store.as_mut().filter(|_| has_changed).map_or(Ok(()), |store| store.save(showcase.settings))
    }

    /// Whole lines are written every frame, so the script is sound however the program ends.
    fn record(&mut self, showcase: &mut Showcase) -> Result<()> {
        let (Some((path, file)), Some(mut lines)) = (&mut self.recording, showcase.stage.recorded.take()) else {
            return Ok(());
        };
        let cannot = || format!("the recording has stopped: cannot write {}", path.display());
        let file = match file {
            Some(file) => file,
            None => file.insert(File::create(&path).with_context(cannot)?),
        };
        let length = file.metadata().with_context(cannot)?.len() as usize;
        ensure!(
            length + lines.len() <= limits::SCRIPT_BYTES,
            "the recording has stopped at {} MiB, the most that a script can be",
            limits::SCRIPT_BYTES >> 20
        );
        file.write_all(lines.as_bytes()).with_context(cannot)?;
        lines.clear();
        showcase.stage.recorded = Some(lines);
        Ok(())
    }

    fn report(&mut self, showcase: &Showcase) -> Result<()> {
        let Some((path, _)) = self.report.take_if(|(_, written)| written.elapsed() >= REPORT_EVERY) else {
            return Ok(());
        };
        let (hud, scene) = (&showcase.stage.hud, showcase.stage.hud.scene());
        let report = json!({
            "page": format!("{:?}", showcase.page_kind).to_lowercase(),
            "playing_itself": showcase.is_playing_itself(),
            "fps": showcase.frames_a_second,
            "seconds": hud.ui_now().seconds(),
            "size": scene.to_pixels(scene.canvas_size()).round().as_uvec2().to_array(),
            "rumble": showcase.rumble,
            "devices_lost": showcase.devices_lost,
            "combo": hud.combo(),
            "texts": scene.texts(),
        });
        write_whole(&path, |file| Ok(writeln!(file, "{report}")?))?;
        self.report = Some((path, Instant::now()));
        Ok(())
    }
}
