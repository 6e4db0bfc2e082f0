//! Plays the cues that the HUD hands back. The libraries know nothing of audio.

mod synth;

use std::collections::HashMap;

use fastrand::Rng;
use hitstop_widgets::Name;
use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Frame, Semitones,
    backend::Backend,
    effect::compressor::CompressorBuilder,
    sound::static_sound::{StaticSoundData, StaticSoundSettings},
    track::MainTrackBuilder,
};

/// A hit's pitch climbs by this much with each step of the combo, up to `HIGHEST`.
const CLIMB: f64 = 0.25;
const HIGHEST: f64 = 9.0;
/// No two are quite alike, by up to this many semitones either way.
const SCATTER: f64 = 0.6;

#[derive(Debug, PartialEq)]
pub(crate) struct Cue {
    pub(crate) name: Name,
    /// That of the player whose sound it is.
    pub(crate) combo: u32,
}

pub(crate) struct Speaker<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    /// Each is made when it is first asked for. A name that has no sound is `None`.
    sounds: HashMap<Name, Option<StaticSoundData>>,
    dice: Rng,
}

impl<B: Backend<Settings: Default>> Speaker<B> {
    /// `None` where there is no audio device.
    pub(crate) fn open() -> Option<Self> {
        // With no device, ALSA would print a page of complaints.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        // Several blows at once would clip.
        let limiter =
            CompressorBuilder::new().threshold(-9.0).ratio(8.0).attack_duration(std::time::Duration::from_micros(200));
        let settings = AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            ..Default::default()
        };
        Some(Self { manager: AudioManager::new(settings).ok()?, sounds: HashMap::new(), dice: Rng::with_seed(5) })
    }

    /// `volume` is from 0 to 1.
    pub(crate) fn play(&mut self, cue: &Cue, volume: f32) {
        let sound = self.sounds.entry(cue.name.clone()).or_insert_with(|| {
            Some(StaticSoundData {
                sample_rate: synth::RATE,
                frames: synth::render(&cue.name)?.into_iter().map(Frame::from_mono).collect(),
                settings: StaticSoundSettings::default(),
                slice: None,
            })
        });
        let Some(sound) = sound.as_ref().filter(|_| volume > 0.0) else { return };
        let climb = if cue.name.starts_with("hit_") { (f64::from(cue.combo) * CLIMB).min(HIGHEST) } else { 0.0 };
        let pitch = Semitones(climb + (self.dice.f64() * 2.0 - 1.0) * SCATTER);
        // The ear takes the square of the slider for an even scale. With too many sounds at once, this one is dropped.
        _ = self.manager.play(sound.playback_rate(pitch).volume(Decibels(40.0 * volume.log10())));
    }
}

#[cfg(test)]
mod tests {
    use hitstop_widgets::Theme;
    use kira::backend::Renderer;

    use super::*;

    /// Takes the place of the device, and keeps the mixer.
    struct Tape(Option<Renderer>);

    impl Backend for Tape {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), 48_000))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// Two seconds of what the device would be given.
    fn record(speaker: &mut Speaker<Tape>, name: &str, combo: u32, volume: f32) -> Vec<f32> {
        speaker.play(&Cue { name: Name::new(name), combo }, volume);
        let (mixer, mut samples) = (speaker.manager.backend_mut().0.as_mut().unwrap(), vec![0.0; 96_000]);
        mixer.on_start_processing();
        mixer.process(&mut samples, 1);
        samples
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    #[test]
    fn every_cue_of_every_shipped_theme_is_heard_does_not_clip_and_dies_away() {
        let own = hitstop_assets::themes::NAMES
            .iter()
            .filter_map(|name| hitstop_assets::themes::file(&format!("{name}/theme.toml")));
        let kit = hitstop_assets::kit::names().filter_map(hitstop_assets::kit::piece);
        let files: Vec<&str> =
            own.map(|bytes| str::from_utf8(bytes).unwrap()).chain(kit).chain([Theme::DEFAULT_TOML]).collect();
        let named =
            files.iter().flat_map(|file| file.split("sound = \"").skip(1)).filter_map(|rest| rest.split('"').next());
        let names: Vec<&str> = named.filter(|name| !name.is_empty()).collect();
        assert!(names.len() >= 15);
        let mut speaker = Speaker::open().unwrap();
        for name in names.into_iter().chain(["swing", "dash", "slam", "fanfare", "click"]) {
            let samples = record(&mut speaker, name, 0, 1.0);
            assert!((0.05..1.0).contains(&peak(&samples)) && peak(&samples[90_000..]) < 1e-3, "{name}");
        }
        assert_eq!(peak(&record(&mut speaker, "a_sound_of_some_other_game", 0, 1.0)), 0.0);
    }

    #[test]
    fn a_hits_pitch_varies_and_climbs_with_the_combo() {
        let mut speaker = Speaker::open().unwrap();
        // A sound that is played an octave higher ends in half the time.
        let mut semitones = |name, combo| {
            let length = record(&mut speaker, name, combo, 1.0).iter().rposition(|sample| *sample != 0.0).unwrap();
            12.0 * (synth::render(name).unwrap().len() as f64 / 44_100.0 / (length as f64 / 48_000.0)).log2()
        };
        assert_ne!(semitones("hit_light", 0), semitones("hit_light", 0));
        for (name, combo, wanted) in
            [("hit_light", 0, 0.0), ("hit_heavy", 20, 5.0), ("hit_light", 900, 9.0), ("hurt", 20, 0.0)]
        {
            assert!((semitones(name, combo) - wanted).abs() < 0.65, "{name} at {combo}");
        }
    }

    #[test]
    fn half_the_volume_is_a_quarter_of_the_level_and_none_is_silent() {
        let mut speaker = Speaker::open().unwrap();
        let [full, half, none] = [1.0, 0.5, 0.0].map(|volume| peak(&record(&mut speaker, "click", 0, volume)));
        assert!((half / full - 0.25).abs() < 0.02 && none == 0.0, "{full}, {half}, {none}");
    }
}
