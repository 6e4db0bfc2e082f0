use std::f32::consts::{FRAC_PI_2, TAU};
use std::str::FromStr;

const FAMILIES: [&str; 18] = [
    "none", "linear", "power0", "power1", "power2", "power3", "power4", "quad", "cubic", "quart", "quint", "strong",
    "sine", "expo", "circ", "back", "elastic", "bounce",
];

/// An easing curve, named as in GSAP: `power2.out`, `back.out(2)`, `elastic.out(1, 0.5)`, `steps(5)`.
///
/// A bare family name means its `.out`. Letter case and spaces are ignored.
///
/// ```
/// let ease: hitstop_feel::Ease = "power2.out".parse()?;
/// assert_eq!(ease.at(0.5), 0.875);
/// # Ok::<(), hitstop_feel::ParseEaseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ease {
    curve: Curve,
    side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Curve {
    Linear,
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Expo,
    Circ,
    Back { overshoot: f32 },
    Elastic { amplitude: f32, period: f32 },
    Bounce,
    Steps(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    In,
    Out,
    InOut,
}

/// Why a name is not an [`Ease`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseEaseError {
    /// No ease has this name.
    #[error("unknown ease `{name}`; did you mean `{nearest}`?")]
    #[non_exhaustive]
    Unknown {
        /// The name as it was written.
        name: String,
        /// The known name most like it.
        nearest: String,
    },
    /// The ease exists, but not with these parameters.
    #[error(
        "bad parameters in `{text}`: only back(overshoot), elastic(amplitude, period) and steps(count) take any, \
         from 0 to 1000, with the period and the count above 0"
    )]
    #[non_exhaustive]
    Parameters {
        /// The ease as it was written.
        text: String,
    },
}

impl Ease {
    /// Constant speed.
    pub const LINEAR: Self = Self { curve: Curve::Linear, side: Side::In };

    /// The eased value at `t`. `t` is clamped to 0..=1, and NaN counts as 0.
    #[inline]
    pub fn at(self, t: f32) -> f32 {
        if t >= 1.0 {
            return 1.0;
        }
        if t <= 0.0 || t.is_nan() {
            return 0.0;
        }
        match self.side {
            Side::In => self.curve.ease_in(t),
            Side::Out => 1.0 - self.curve.ease_in(1.0 - t),
            Side::InOut if t < 0.5 => 0.5 * self.curve.ease_in(2.0 * t),
            Side::InOut => 1.0 - 0.5 * self.curve.ease_in(2.0 - 2.0 * t),
        }
    }
}

impl Default for Ease {
    fn default() -> Self {
        Self::LINEAR
    }
}

impl Curve {
    #[inline]
    fn ease_in(self, t: f32) -> f32 {
        match self {
            Self::Linear => t,
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t.powi(4),
            Self::Quint => t.powi(5),
            Self::Sine => 1.0 - quarter_cosine(t * FRAC_PI_2),
            Self::Expo => t * (10.0 * (t - 1.0)).exp2() + t.powi(6) * (1.0 - t),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back { overshoot } => t * t * ((overshoot + 1.0) * t - overshoot),
            Self::Elastic { amplitude, period } => {
                let u = 1.0 - t;
                -amplitude * (-10.0 * u).exp2() * (u * TAU / period - amplitude.recip().asin()).sin()
            }
            Self::Bounce => 1.0 - bounce_out(1.0 - t),
            Self::Steps(count) => ((count + 1.0) * t).floor().min(count) / count,
        }
    }
}

/// The cosine on 0..=π/2 by its series, within 1e-6: thousands of floating numbers take one each frame.
#[inline]
fn quarter_cosine(x: f32) -> f32 {
    let x2 = x * x;
    1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * (-1.0 / 720.0 + x2 * (1.0 / 40_320.0 - x2 * (1.0 / 3_628_800.0)))))
}

/// A fall and three bounces: parabolas of one curvature, each a quarter as high as the last.
fn bounce_out(t: f32) -> f32 {
    let x = t * 2.75;
    let (apex, height) = match x {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015_625),
    };
    (x - apex).powi(2) + 1.0 - height
}

impl FromStr for Ease {
    type Err = ParseEaseError;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let text: String = written.chars().filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase();
        let bad_parameters = || ParseEaseError::Parameters { text: written.into() };
        let (name, list) = match text.split_once('(') {
            Some((name, rest)) => (name, rest.strip_suffix(')').ok_or_else(bad_parameters)?),
            None => (text.as_str(), ""),
        };
        let parameters = list
            .split_terminator(',')
            .map(|number| number.parse::<f32>().ok().filter(|value| (0.0..=1000.0).contains(value)))
            .collect::<Option<Vec<_>>>()
            .ok_or_else(bad_parameters)?;
        let unknown = || ParseEaseError::Unknown { name: written.into(), nearest: nearest_name(name) };
        let (family, side) = match name.split_once('.') {
            None => (name, Side::Out),
            Some((family, "out")) => (family, Side::Out),
            Some((family, "in")) => (family, Side::In),
            Some((family, "inout")) => (family, Side::InOut),
            Some(_) => return Err(unknown()),
        };
        let elastic = |amplitude: f32, period: f32| Curve::Elastic {
            amplitude: amplitude.max(1.0),
            period: period / amplitude.min(1.0),
        };
        let usual_period = if side == Side::InOut { 0.45 } else { 0.3 };
        let curve = match (family, parameters.as_slice()) {
            ("none" | "linear" | "power0", []) => return Ok(Self::LINEAR),
            ("power1" | "quad", []) => Curve::Quad,
            ("power2" | "cubic", []) => Curve::Cubic,
            ("power3" | "quart", []) => Curve::Quart,
            ("power4" | "quint" | "strong", []) => Curve::Quint,
            ("sine", []) => Curve::Sine,
            ("expo", []) => Curve::Expo,
            ("circ", []) => Curve::Circ,
            ("bounce", []) => Curve::Bounce,
            ("back", []) => Curve::Back { overshoot: 1.70158 },
            ("back", &[overshoot]) => Curve::Back { overshoot },
            ("elastic", []) => elastic(1.0, usual_period),
            ("elastic", &[amplitude]) => elastic(amplitude, usual_period),
            ("elastic", &[amplitude, period]) if period > 1e-6 => elastic(amplitude, period),
            ("steps", &[count]) if count >= 1.0 => {
                return Ok(Self { curve: Curve::Steps(count.floor()), side: Side::In });
            }
            _ if family == "steps" || FAMILIES.contains(&family) => return Err(bad_parameters()),
            _ => return Err(unknown()),
        };
        Ok(Self { curve, side })
    }
}

impl<'de> serde::Deserialize<'de> for Ease {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}

fn nearest_name(name: &str) -> String {
    let name: String = name.chars().take(32).collect();
    FAMILIES
        .iter()
        .flat_map(|family| ["", ".in", ".out", ".inOut"].map(|side| format!("{family}{side}")))
        .chain(["steps".into()])
        .min_by_key(|known| strsim::damerau_levenshtein(&name, &known.to_lowercase()))
        .unwrap_or_default()
}
