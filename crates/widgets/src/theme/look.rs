//! The typed form of a theme. `default.toml` lists every key.

use std::collections::BTreeMap;

use hitstop_core::{Color, Fill, Path, Shape, Vec2};
use hitstop_feel::{Ease, Millis, Moment};
use serde::Deserialize;

use crate::Name;

macro_rules! looks {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Debug, Deserialize)]
        pub(crate) struct $name { $(pub(crate) $field: $kind),* }
    )*};
}
pub(crate) use looks;

looks! {
    Look {
        hud: HudLook, fonts: Set<String>, motion: Motion, bars: Set<ResourceLook>, combo: ComboLook,
        numbers: NumbersLook, impacts: Set<ImpactLook>, vignette: VignetteLook, arcs: ArcsLook, enemies: EnemiesLook,
        boss: BossLook, telegraph: TelegraphLook, sprites: SpritesLook, emitters: Set<EmitterLook>,
        statuses: StatusesLook, icons: Set<Icon>, strip: StripLook, panels: PanelsLook, parts: PartsLook,
        tooltip: TooltipLook,
    }
    HudLook { canvas: Vec2, shake_weight: f32, stop_budget_ms: Millis, font_files: Vec<String> }
    TextLook {
        font: String, size: f32, weight: u16, letter_spacing: f32, color: Color, stroke: f32, stroke_color: Color,
        shadow: Color, shadow_offset: Vec2, shadow_blur: f32, glow: Color, glow_blur: f32,
    }
    Motion { change_ms: Millis, change_ease: Ease, trail_delay_ms: Millis, trail_speed: f32 }
    Punch { from: f32, ms: Millis, ease: Ease }
    Blink { color: Color, ms: Millis }
    BoxLook { background: Color, border_color: Color, border: f32, radius: f32, padding: f32 }
    BarLook { size: Vec2, border: f32, radius: f32, background: Color, border_color: Color, fill: Gradient, trail: Color }

    ResourceLook {
        anchor: Vec2, position: Vec2, pitch: Vec2, bar: BarLook, label: TextLook, label_gap: f32, numeric: bool,
        numeric_text: TextLook, incoming: Color, shield: Color, loss_flash: Blink, loss_shake: LossShake,
        gain_edge: GainEdge, full_glow: FullGlow, cost: Cost, cost_text: TextLook, segments: Segments, low: Low,
    }
    LossShake { threshold: f32, distance: f32, ms: Millis }
    GainEdge { color: Color, width: f32, ms: Millis }
    FullGlow { color: Color, blur: f32, ms: Millis, opacity: Between }
    Cost { color: Color, blink_ms: Millis, gap: f32 }
    Segments { count: u32, gap: f32, filled: Color, empty: Color, partial: Color }
    Low { threshold: f32, fill: Gradient, pulse_ms: Millis, opacity: Between, scale: Between, vignette: Color }

    ComboLook {
        anchor: Vec2, position: Vec2, timeout_ms: Millis, gap: f32, padding: Vec2, radius: f32, label: TextLook,
        number: TextLook, multiplier: TextLook, scaling: TextLook, scaling_by_hits: Vec<f32>, scaling_from: u32,
        punch: Punch, shake: ComboShake, warning: ComboWarning, drop: ComboDrop, fire: [Color; 2], lightning: Blink,
        tiers: Set<Tier>,
    }
    ComboShake { from: u32, distance: f32, ms: Millis }
    ComboWarning { last_ms: Millis, pulse_ms: Millis, scale: Between, opacity: Between }
    ComboDrop { scale: f32, ms: Millis, ease: Ease }
    Tier {
        from: u32, color: Color, stroke_color: Color, background: Color, glow: Color, glow_blur: f32, glow_pulse_ms: Millis, burst: String,
        fire: bool, lightning: bool,
    }

    NumbersLook {
        offset: Vec2, scatter: f32, merge_ms: Millis, stack_step: f32, stack_count: u32, short_from: f64,
        kinds: Set<NumberKind>,
    }
    NumberKind {
        text: TextLook, sizes: Vec<(f64, f32)>, scale: f32, format: String, rise: f32, life_ms: Millis, ease: Ease,
        fade_ms: Millis, drift: f32, drift_ease: Ease, wobble: f32, wobble_ms: Millis, punch: Punch, burst: String,
        combo: bool, impact: String,
    }

    ImpactLook {
        flash: Wash, vignette: Wash, urgent: bool, shake: ImpactShake, stop_ms: Millis, target_only: bool, zoom: Zoom,
        slow: Spell, aberration: Spell, rumble: Spell, sound: Name,
    }
    Wash { color: Color, alpha: f32, ms: Millis, ease: Ease }
    ImpactShake { fraction: f32, ms: Millis, horizontal: bool }
    Zoom { scale: f32, ms: Millis, ease: Ease }
    Spell { fraction: f32, ms: Millis }
    VignetteLook { clear: f32, reach: f32 }
    ArcsLook {
        placement: Placement, color: Color, radius: f32, thickness: f32, degrees: f32, edge_inset: f32,
        fade_in_ms: Millis, hold_ms: Millis, fade_out_ms: Millis, pulse_ms: Millis, pulse_opacity: f32,
    }

    EnemiesLook { gap: f32, name: TextLook, mark: Mark, stars: Stars, minion: RankLook, elite: RankLook, posture: Posture }
    Mark { color: Color, size: f32, scale: f32, ms: Millis, ease: Ease }
    Stars { color: Color, size: f32, count: u32, orbit: Vec2, turn_ms: Millis, from_ms: Millis }
    RankLook { offset: Vec2, always: bool, hide_after_ms: Millis, fade_ms: Millis, bar: BarLook }
    Posture { height: f32, background: Color, fill: Color, breaking: Color, threshold: f32, shake_distance: f32, shake_ms: Millis }
    BossLook {
        anchor: Vec2, position: Vec2, bar: BarLook, shared_width: f32, between: f32, frame: Color, frame_trim: Color,
        frame_margin: Vec2, phase_count: u32, divider: Color, divider_width: f32, name: TextLook, title: TextLook, gap: f32,
    }
    TelegraphLook { fill: Color, waiting: Color, border_color: Color, border: f32, ease: Ease, default_ms: Millis, fade_ms: Millis }
    SpritesLook { windup: Windup, stunned: Color, invulnerable: Blink, block: Blink, ghosts: Ghosts, dash_blur: f32 }
    Windup { color: Color, ms: Millis, count: u32 }
    Ghosts { color: Color, opacity: Vec<f32>, every_ms: Millis, fade_ms: Millis }
    EmitterLook {
        count: u32, shape: ParticleShape, size: f32, colors: [Color; 2], additive: bool, degrees: f32, speed: Between,
        life_ms: Millis, drag: f32, gravity: f32, scatter: Vec2, end_scale: f32,
    }
    StatusesLook {
        anchor: Vec2, position: Vec2, size: f32, overhead_size: f32, gap: f32, radius: f32, border: f32,
        background: Color, spent: Color, stacks: TextLook, timer: TextLook, kinds: Set<StatusKind>,
    }
    StatusKind { icon: String, color: Color, harmful: bool }

    StripLook {
        card: Vec2, gap: f32, peek: f32, margin: f32, hover_zone: f32, wave_radius: f32, wave_slide: f32,
        wave_scale: f32, spring: SpringLook, jiggle: Jiggle, pop: Punch, flash: Blink, cooldown: Color, skew: f32,
        sheen: f32, radius: f32, border: f32, face: Color, border_color: Color, icon_color: Color, shadow: Color,
        name: TextLook, tooltip_delay_ms: Millis,
    }
    SpringLook { hertz: f32, damping: f32 }
    Jiggle { hertz: f32, damping: f32, focus: f32, fired: f32 }
    PanelsLook {
        anchor: Vec2, position: Vec2, between: f32, gap: f32, icon_size: f32, text: TextLook, charges: TextLook,
        colors: [Color; 3], streak: CounterLook, heavy: CounterLook, timer: BarLook, pulse: Punch, highlight: Color,
        sound: Name, bonus_colors: BonusColors,
    }
    CounterLook { icon: String, steps: [u32; 2] }
    BonusColors { reduction: Color, bonus: Color, mass: Color }
    PartsLook {
        panel: BoxLook, menu: BoxLook, gap: f32, text: TextLook, heading: TextLook, control: BoxLook, hover: Color,
        pressed: Color, focus: Color, accent: Color, track: Color, knob: Color, disabled_opacity: f32, toggle: Vec2,
        slider: Vec2, change_ms: Millis, scrollbar: f32, progress: BarLook,
    }
    TooltipLook { panel: BoxLook, title: TextLook, text: TextLook, gap: f32, offset: f32, max_width: f32, fade_ms: Millis }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Placement {
    Ring,
    Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ParticleShape {
    Streak,
    Square,
    Soft,
}

/// The two ends of a pulse or of a random choice.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Between(f32, f32);

impl Between {
    #[inline]
    pub(crate) fn at(self, along: f32) -> f32 {
        self.0 + (self.1 - self.0) * along
    }
}

impl Punch {
    /// The scale now, for a punch that began at `start`. `motion` is 0 under reduced motion.
    #[inline]
    pub(crate) fn scale(&self, start: Moment, now: Moment, motion: f32) -> f32 {
        match now.progress(start, self.ms) {
            progress if progress < 1.0 && self.from != 1.0 => {
                1.0 + (self.from - 1.0) * motion * (1.0 - self.ease.at(progress))
            }
            _ => 1.0,
        }
    }
}

impl BoxLook {
    pub(crate) fn shape(&self) -> Shape {
        Shape::new(self.background).border(self.border, self.border_color).radius(self.radius)
    }
}

/// One colour, or several spread evenly from left to right.
#[derive(Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct Gradient(pub(crate) Fill);

impl TryFrom<toml::Value> for Gradient {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let colors: Result<Vec<Color>, _> =
            if value.is_array() { value.try_into() } else { value.try_into().map(|only| vec![only]) };
        let colors = colors.map_err(|fault| fault.message().to_owned())?;
        let last = colors.len().checked_sub(1).ok_or("a fill needs at least one colour")?.max(1);
        let stops: Vec<_> =
            colors.into_iter().enumerate().map(|(index, color)| (index as f32 / last as f32, color)).collect();
        Ok(Self(Fill::linear(Vec2::ZERO, Vec2::X, &stops)))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Icon(pub(crate) Path);

impl TryFrom<String> for Icon {
    type Error = hitstop_core::Error;

    fn try_from(data: String) -> Result<Self, Self::Error> {
        Path::from_svg(&data).map(Self)
    }
}

/// Named entries, one of which is `default`. Names match in any letter case.
#[derive(Debug, Deserialize)]
#[serde(from = "BTreeMap<String, T>")]
pub(crate) struct Set<T>(Vec<(String, T)>);

impl<T> From<BTreeMap<String, T>> for Set<T> {
    fn from(entries: BTreeMap<String, T>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(name, _)| name != "default");
        Self(entries)
    }
}

impl<T> Set<T> {
    #[inline]
    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&T> {
        self.index_of(name).map(|index| self.at(index))
    }

    /// The entry of this name, or else the default.
    pub(crate) fn get(&self, name: &str) -> &T {
        self.at(self.index_of(name).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> &T {
        &self.0.get(index).unwrap_or(&self.0[0]).1
    }

    /// Where the entry at `index` is in another set, or else that set's default.
    pub(crate) fn index_in(&self, index: usize, other: &Self) -> usize {
        self.0.get(index).and_then(|(name, _)| other.index_of(name)).unwrap_or(0)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }
}
