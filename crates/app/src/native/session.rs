//! The showcase in a desktop window, with its files: settings, watched themes, the recording and the report.

use std::{
    fs::File,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, ensure};
use hitstop_widgets::{FileError, Script, Strings, Theme, Watched, limits};
use serde_json::json;

use super::{
    cli::{Fight, Session},
    fight::Backdrop,
    output::{check_apart, write_whole},
    store::Store,
    warnings,
};
use crate::{pages::Choices, showcase::Showcase, wardrobe, window};

const REPORT_EVERY: Duration = Duration::from_millis(50);

struct Files {
    theme: Option<Watched<Theme>>,
    strings: Option<Watched<Strings>>,
    script: Option<WatchedScript>,
    backdrop: Option<Backdrop>,
    faults: Faults,
    store: Option<Store>,
    saved: Choices,
    /// It is made with the first frame, so that a window that fails to open leaves an old recording alone.
    recording: Option<(PathBuf, Option<File>)>,
    report: Option<(PathBuf, Instant)>,
}

/// What is wrong with each file that is watched.
#[derive(Clone, Default, PartialEq)]
struct Faults {
    theme: Option<String>,
    strings: Option<String>,
    script: Option<String>,
}

struct WatchedScript {
    fight: Fight,
    file: Option<PathBuf>,
    /// When that was last saved, and its length.
    stamp: Option<(SystemTime, u64)>,
    is_outdated: bool,
}

impl WatchedScript {
    fn new(fight: Fight, theme: Option<&PathBuf>) -> Self {
        let file = fight.script_file(theme);
        Self { stamp: stamp_of(file.as_ref()), file, fight, is_outdated: false }
    }

    /// The script again, once its file has changed and then stayed the same, so that a save is whole.
    fn poll(&mut self, theme: &Theme) -> Option<Result<Script, FileError>> {
        let stamp = stamp_of(self.file.as_ref());
        let is_steady = std::mem::replace(&mut self.stamp, stamp) == stamp;
        let was_outdated = std::mem::replace(&mut self.is_outdated, !is_steady);
        (is_steady && was_outdated).then(|| self.fight.load(theme))
    }
}

fn stamp_of(file: Option<&PathBuf>) -> Option<(SystemTime, u64)> {
    let facts = file?.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

pub(super) fn run(session: Session, fight: Option<Fight>) -> Result<()> {
    let mut stage = session.looks.stage(if fight.is_some() { wardrobe::DEFAULT } else { wardrobe::FLAGSHIP })?;
    ensure!(
        fight.is_none() || session.record.is_none(),
        "--record is for the showcase: a script that is played is already a record"
    );
    let mut others: Vec<&PathBuf> = session.looks.files().chain(fight.iter().flat_map(Fight::files)).collect();
    for written in session.record.iter().chain(&session.report) {
        check_apart(written, others.iter().copied())?;
        others.push(written);
    }
    let script = fight.as_ref().map(|fight| fight.load(stage.hud.skin().theme())).transpose()?;
    let (store, settings) =
        Store::open().map_or((None, Ok(Choices::default())), |(store, settings)| (Some(store), settings));
    let saved = settings.as_ref().copied().unwrap_or_default();

    stage.recorded = session.record.is_some().then(|| "{\"version\":1}\n".into());
    let mut showcase = Showcase::new(stage, saved, script)?;
    if let Err(fault) = settings {
        complain(&mut showcase, &fault);
    }
    let scene = showcase.stage.scene();
    let backdrop = fight.as_ref().map(|fight| fight.add_backdrop(scene, scene.canvas_size())).transpose()?.flatten();
    let mut files = Files {
        backdrop,
        script: fight.map(|fight| WatchedScript::new(fight, session.looks.theme_file())),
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
        for outcome in
            [files.fit_backdrop(showcase), files.save(showcase), files.record(showcase), files.report(showcase)]
        {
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
        if let Some(loaded) = self.theme.as_mut().and_then(Watched::poll) {
            self.faults.theme = loaded.as_ref().err().map(ToString::to_string);
            if let Ok(theme) = loaded {
                showcase.stage.wardrobe.replace_own(theme);
                let outcome = showcase.dress();
                showcase.note(outcome);
                if let Some(script) = &mut self.script {
                    // The theme says which names and types a script may have.
                    script.is_outdated = true;
                }
                warnings::print(showcase.stage.hud.warnings());
            }
        }
        if let Some(loaded) = self.strings.as_mut().and_then(Watched::poll) {
            self.faults.strings =
                loaded.and_then(|strings| showcase.stage.set_strings(&strings)).err().map(|fault| fault.to_string());
            if self.faults.strings.is_none() {
                warnings::print(showcase.stage.hud.warnings());
            }
        }
        if let Some(loaded) = self.script.as_mut().and_then(|script| script.poll(showcase.stage.hud.skin().theme())) {
            self.faults.script = loaded.as_ref().err().map(ToString::to_string);
            if let Ok(script) = loaded {
                showcase.play(script);
            }
        }
        if self.faults != before {
            let Faults { theme, strings, script } = self.faults.clone();
            let all = [theme, strings, script].into_iter().flatten();
            showcase.announce(all.reduce(|first, second| format!("{first}\n{second}")));
        }
    }

    fn fit_backdrop(&self, showcase: &mut Showcase) -> Result<()> {
        let scene = showcase.stage.scene();
        self.backdrop.as_ref().map_or(Ok(()), |backdrop| backdrop.cover(scene, scene.canvas_size()))
    }

    fn save(&mut self, showcase: &Showcase) -> Result<()> {
        let has_changed = std::mem::replace(&mut self.saved, showcase.choices) != showcase.choices;
        self.store.as_mut().filter(|_| has_changed).map_or(Ok(()), |store| store.save(showcase.choices))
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
            "theme": showcase.stage.wardrobe.name(),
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
