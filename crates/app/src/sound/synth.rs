//! Every sound, made from sines and noise.

use std::f32::consts::TAU;

use fastrand::Rng;

pub(super) const RATE: u32 = 44_100;
/// A voice ends after this many of its decays, when it is 60 dB down.
const DECAYS: f32 = 6.9;
/// Those of a struck bar, as multiples of its lowest.
const METAL_PARTIALS: [f32; 4] = [1.0, 2.76, 5.4, 8.93];

#[derive(Clone, Copy)]
enum Timbre {
    Sine,
    Metal,
    /// A band of noise.
    Hiss,
}

/// One layer of a sound. Times are in seconds.
#[derive(Clone, Copy)]
struct Voice {
    timbre: Timbre,
    /// It glides from the first to the second as it dies.
    hertz: [f32; 2],
    gain: f32,
    delay: f32,
    attack: f32,
    decay: f32,
}

const fn voice(timbre: Timbre, hertz: [f32; 2], decay: f32, gain: f32) -> Voice {
    Voice { timbre, hertz, gain, delay: 0.0, attack: 0.001, decay }
}

const fn sine(from: f32, to: f32, decay: f32, gain: f32) -> Voice {
    voice(Timbre::Sine, [from, to], decay, gain)
}

const fn hiss(from: f32, to: f32, decay: f32, gain: f32) -> Voice {
    voice(Timbre::Hiss, [from, to], decay, gain)
}

const fn metal(hertz: f32, decay: f32, gain: f32) -> Voice {
    voice(Timbre::Metal, [hertz; 2], decay, gain)
}

/// Notes one after another, each `apart` from the last.
fn chime(notes: &[f32], apart: f32) -> Vec<Voice> {
    let note = |(nth, &hertz): (usize, &f32)| {
        let delay = nth as f32 * apart;
        [sine(hertz, hertz, 0.11, 0.2), sine(hertz * 2.0, hertz * 2.0, 0.05, 0.07)]
            .map(|voice| Voice { delay, ..voice })
    };
    notes.iter().enumerate().flat_map(note).collect()
}

fn swelling(attack: f32, voice: Voice) -> Voice {
    Voice { attack, ..voice }
}

/// The default theme's cues and the shipped themes', and then the showcase's own.
fn recipe(name: &str) -> Option<Vec<Voice>> {
    Some(match name {
        "hit_light" => {
            vec![hiss(5200.0, 1400.0, 0.022, 0.55), sine(340.0, 150.0, 0.035, 0.6), metal(880.0, 0.04, 0.12)]
        }
        "hit_heavy" => vec![hiss(3000.0, 420.0, 0.05, 0.7), sine(190.0, 52.0, 0.085, 1.0), metal(440.0, 0.07, 0.16)],
        "hit_critical" => vec![hiss(7000.0, 900.0, 0.05, 0.7), sine(240.0, 60.0, 0.08, 0.9), metal(1320.0, 0.14, 0.3)],
        "kill" => vec![
            hiss(2200.0, 160.0, 0.11, 0.8),
            sine(150.0, 38.0, 0.13, 1.1),
            Voice { delay: 0.04, ..metal(660.0, 0.1, 0.16) },
        ],
        "hurt" => vec![hiss(900.0, 240.0, 0.07, 0.7), sine(150.0, 70.0, 0.1, 0.8), sine(212.0, 98.0, 0.08, 0.45)],
        "energy" => vec![
            swelling(0.02, hiss(700.0, 5200.0, 0.1, 0.5)),
            sine(110.0, 440.0, 0.1, 0.45),
            sine(165.0, 664.0, 0.1, 0.3),
        ],
        "stagger" => vec![metal(196.0, 0.22, 0.6), hiss(6000.0, 2400.0, 0.08, 0.45), sine(120.0, 50.0, 0.1, 0.7)],
        "perfect_dodge" => vec![
            swelling(0.08, hiss(6000.0, 900.0, 0.12, 0.3)),
            sine(1568.0, 784.0, 0.18, 0.22),
            sine(2093.0, 1047.0, 0.15, 0.14),
        ],
        "block" => vec![metal(520.0, 0.08, 0.5), hiss(4200.0, 2600.0, 0.014, 0.5), sine(200.0, 130.0, 0.03, 0.4)],
        "clash" => vec![metal(1150.0, 0.06, 0.35), metal(1237.0, 0.05, 0.2), hiss(7000.0, 4000.0, 0.012, 0.4)],
        "combo_step" => chime(&[880.0, 1319.0], 0.05),
        "level_up" => chime(&[523.0, 659.0, 784.0, 1047.0], 0.08),
        "toast" => chime(&[659.0, 988.0], 0.09),
        "medal" => chime(&[1175.0, 1568.0], 0.06),
        "precious_loot" => chime(&[1047.0, 1319.0, 1568.0, 2093.0, 2637.0], 0.045),
        "swing" => vec![swelling(0.045, hiss(700.0, 2600.0, 0.035, 0.22))],
        "dash" => vec![swelling(0.03, hiss(2400.0, 500.0, 0.06, 0.3))],
        "slam" => vec![sine(110.0, 34.0, 0.14, 1.0), hiss(700.0, 120.0, 0.12, 0.6)],
        "fanfare" => chime(&[392.0, 523.0, 659.0, 784.0, 1047.0], 0.1),
        "click" => vec![sine(1400.0, 900.0, 0.014, 0.25)],
        _ => return None,
    })
}

/// A sound's samples, from −1 to 1.
pub(super) fn render(name: &str) -> Option<Vec<f32>> {
    let (mut samples, mut dice) = (Vec::new(), Rng::with_seed(1));
    for voice in recipe(name)? {
        voice.add_to(&mut samples, &mut dice);
    }
    // Rounding off the peaks is what makes a blow sound thick.
    Some(samples.into_iter().map(|sample: f32| (sample * 1.3).tanh() * 0.8).collect())
}

impl Voice {
    fn add_to(self, samples: &mut Vec<f32>, dice: &mut Rng) {
        let rate = RATE as f32;
        let start = (self.delay * rate) as usize;
        let end = start + ((self.attack + self.decay * DECAYS) * rate) as usize;
        samples.resize(samples.len().max(end), 0.0);
        let (mut phase, mut low, mut band) = (0.0f32, 0.0, 0.0);
        for (index, sample) in samples[start..end].iter_mut().enumerate() {
            let time = index as f32 / rate;
            let left = (-(time - self.attack).max(0.0) / self.decay).exp();
            let step = TAU * (self.hertz[1] + (self.hertz[0] - self.hertz[1]) * left) / rate;
            phase += step;
            let wave = match self.timbre {
                Timbre::Sine => phase.sin(),
                Timbre::Metal => METAL_PARTIALS
                    .iter()
                    .map(|partial| (phase * partial).sin() * left.powf(partial * 0.2) / partial.sqrt())
                    .sum(),
                Timbre::Hiss => {
                    // A state-variable filter. A narrower band holds less noise, so it is made louder.
                    low += step * band;
                    band += step * (dice.f32() * 2.0 - 1.0 - low - band * 0.7);
                    band / step.sqrt()
                }
            };
            *sample += wave * (time / self.attack).min(1.0) * left * self.gain;
        }
    }
}
