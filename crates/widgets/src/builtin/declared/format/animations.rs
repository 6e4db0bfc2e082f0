//! Reads `[animations]`, the keys that start them, and transitions.

use std::sync::Arc;

use hitstop_feel::{Ease, Millis, Moment, Spring};

use super::{
    Reader, keys,
    looks::properties_of,
    tree::{Checked, Data, Entry},
};
use crate::{
    Name,
    builtin::declared::{
        plan::{Animation, Cue, Cues, Curve, Property, Source, Steps, Transition, Watch},
        values::Type,
    },
    files::{self, brief, suggestion},
    theme::units::{Damping, Hertz, Time, check_range},
};

const MOST_STEPS: usize = 64;
const MOST_AT_ONCE: usize = 8;
const USUAL_LENGTH: Millis = Millis(200.0);

impl Reader<'_> {
    pub(super) fn animation(&mut self, entry: &Entry, name: &str) -> Checked<Arc<Animation>> {
        entry.allow(keys::of("animation"))?;
        if let Some(long) = entry.table()?.iter().find(|key| key.each().len() > MOST_STEPS) {
            return Err(long.fault(format!("there are too many steps: the limit is {MOST_STEPS}")));
        }
        let numbers = |key: &str, property: Property| -> Checked<Vec<f32>> {
            let Some(steps) = entry.get(key) else { return Ok(Vec::new()) };
            let (least, most) = property.range().into_inner();
            check_range(&steps.to_toml(), least.into(), most.into()).map_err(|why| steps.fault(why))?;
            steps.each().iter().map(Entry::value).collect()
        };
        let tint = entry.get("tint").map_or(&[][..], Entry::each).iter().map(|step| self.color(step));
        let steps = Steps {
            x: numbers("x", Property::X)?,
            y: numbers("y", Property::Y)?,
            scale: numbers("scale", Property::ScaleX)?,
            rotation: numbers("rotation", Property::Rotation)?,
            opacity: numbers("opacity", Property::Opacity)?,
            tint: tint.collect::<Checked<_>>()?,
        };
        for key in ["x", "y", "scale", "rotation", "opacity", "tint"] {
            if let Some(single) = entry.get(key).filter(|steps| steps.each().len() == 1) {
                self.doubt(single, "with one step it does not move: write [from, to]");
            }
        }
        let impact: Name = entry.read("impact")?.unwrap_or_default();
        if !impact.is_empty() {
            files::known("impact", &impact, self.stock.names_in("impacts"))
                .map_err(|why| entry.get("impact").unwrap_or(entry).remark(why))?;
        }
        let curve = self.curve(entry)?;
        Ok(Arc::new(Animation {
            name: name.into(),
            curve,
            delay: entry.read("delay_ms")?.map_or(Millis(0.0), |Time(delay)| delay),
            flashes: flashes_of(&steps, curve),
            steps,
            impact,
            sound: entry.read("sound")?.unwrap_or_default(),
        }))
    }

    /// A number of milliseconds, or a table with `ms` and `ease`, or with `spring`.
    pub(super) fn curve(&mut self, entry: &Entry) -> Checked<Curve> {
        if let Some(spring) = entry.get("spring") {
            spring.allow(keys::of("spring"))?;
            let hertz = spring.read("hertz")?.map_or(4.0, |Hertz(hertz)| hertz);
            let damping = spring.read("damping")?.map_or(0.6, |Damping(damping)| damping);
            let mut spring = Spring::new(0.0, hertz, damping);
            spring.go(Moment::ZERO, 1.0);
            return Ok(Curve::Sprung(spring));
        }
        let length = if matches!(entry.data, Data::Table(_)) { entry.get("ms") } else { Some(entry) };
        let Time(time) = length.map_or(Ok(Time(USUAL_LENGTH)), Entry::value)?;
        if let Some(length) = length.filter(|_| time.0 > 0.0 && time.0 < 10.0) {
            self.doubt(
                length,
                &format!("{} is in milliseconds; if it is seconds, write {:.0}", time.0, time.0 * 1000.0),
            );
        }
        let usual = || "power2.out".parse().unwrap_or(Ease::LINEAR);
        Ok(Curve::Eased(time, entry.read("ease")?.unwrap_or_else(usual)))
    }

    pub(super) fn transition(&mut self, owner: &Entry) -> Checked<Option<Transition>> {
        let Some(entry) = owner.get("transition") else { return Ok(None) };
        if matches!(entry.data, Data::Table(_)) {
            entry.allow(keys::of("transition"))?;
        }
        let mut properties = Vec::new();
        for key in entry.get("only").map_or(&[][..], Entry::each) {
            properties.extend(properties_of(key.text()?).map_err(|why| key.fault(why))?);
        }
        Ok(Some(Transition { curve: self.curve(entry)?, properties, wraps: entry.flag("wrap")?.unwrap_or(false) }))
    }

    /// A key that has an animation's name, an animation, or a list of either.
    pub(super) fn cues(&mut self, entry: Option<&Entry>) -> Checked<Cues> {
        let mut cues = Vec::new();
        for one in entry.map_or(&[][..], Entry::each) {
            if cues.len() == MOST_AT_ONCE {
                return Err(one.fault(format!("there are too many animations: the limit is {MOST_AT_ONCE}")));
            }
            let Some(name) = one.as_text() else {
                cues.push(self.animation(one, &format!("{} {}", one.key, cues.len()))?);
                continue;
            };
            let animation = self.animations.get(&name.to_ascii_lowercase()).ok_or_else(|| {
                let nearest = suggestion(name, self.animations.keys().map(String::as_str));
                one.remark(format!("unknown animation `{}`{nearest}", brief(name)))
            })?;
            cues.push(animation.clone());
        }
        Ok(cues)
    }

    /// `shown` are the values of the element's text or gauge, which a key that names none is about.
    pub(super) fn watches(&mut self, element: &Entry, shown: &[Source]) -> Checked<Vec<Watch>> {
        let mut watches = Vec::new();
        let cues =
            [("on_change", Cue::Change), ("on_rise", Cue::Rise), ("on_fall", Cue::Fall), ("on_trigger", Cue::Trigger)];
        for (key, cue) in cues {
            let Some(entry) = element.get(key) else { continue };
            if let Data::Table(by_name) = &entry.data {
                for one in by_name {
                    self.watch(one, &one.key, cue, &mut watches)?;
                }
                continue;
            }
            let animations = self.cues(Some(entry))?;
            let before = watches.len();
            let sources = shown.iter().filter(|source| kinds_for(cue).contains(&source.kind));
            watches.extend(sources.map(|&source| Watch { source, cue, animations: animations.clone() }));
            if watches.len() == before {
                return Err(entry.fault(format!("say which value it is about, as in `{key} = {{ ammo = \"punch\" }}`")));
            }
        }
        Ok(watches)
    }

    /// TOML makes tables of a name with dots, so a table is an animation only once it has an animation's keys.
    fn watch(&mut self, entry: &Entry, name: &str, cue: Cue, watches: &mut Vec<Watch>) -> Checked<()> {
        if let Data::Table(inner) = &entry.data {
            let is_a_name =
                |names: &mut super::Names, key: &Entry| names.source(&format!("{name}.{}", key.key)).is_ok();
            if self.names.source(name).is_err() || inner.iter().any(|key| is_a_name(&mut self.names, key)) {
                for key in inner {
                    self.watch(key, &format!("{name}.{}", key.key), cue, watches)?;
                }
                return Ok(());
            }
        }
        if !entry.is_removed() {
            let source = self.names.typed(name, kinds_for(cue)).map_err(|why| entry.remark(why))?;
            watches.push(Watch { source, cue, animations: self.cues(Some(entry))? });
        }
        Ok(())
    }
}

fn kinds_for(cue: Cue) -> &'static [Type] {
    match cue {
        Cue::Change => &[Type::Number, Type::Text, Type::Flag, Type::Timer, Type::Trigger, Type::Point],
        Cue::Rise | Cue::Fall => &[Type::Number, Type::Flag],
        Cue::Trigger => &[Type::Trigger],
    }
}

/// A flash is a pair of opposite swings. It counts the jumps from rest and back too.
fn flashes_of(steps: &Steps, curve: Curve) -> f32 {
    let swings = |levels: &[f32], rest: f32, property: Property| {
        let mut count = 0u8;
        let mut from = rest;
        let mut heading = 0.0;
        for &level in levels.iter().chain([&rest]) {
            let change = level - from;
            if change * heading > 0.0 {
                from = level;
            } else if change.abs() >= property.flash_step() {
                count += 1;
                heading = change;
                from = level;
            }
        }
        count
    };
    let channel =
        |index: usize| steps.tint.iter().map(|tint| f32::from(tint.channels()[index]) / 255.0).collect::<Vec<_>>();
    let of_tint = (0..4).map(|index| swings(&channel(index), 1.0, Property::Tint));
    let others = [
        swings(&steps.x, 0.0, Property::X),
        swings(&steps.y, 0.0, Property::Y),
        swings(&steps.scale, 1.0, Property::ScaleX),
        swings(&steps.rotation, 0.0, Property::Rotation),
        swings(&steps.opacity, 1.0, Property::Opacity),
    ];
    let flashes = f32::from(of_tint.chain(others).max().unwrap_or(0)) / 2.0;

    // A loose spring or an elastic ease swings by itself.
    let progress: Vec<f32> = (0..=u8::MAX)
        .map(|nth| match curve {
            Curve::Eased(_, ease) => ease.at(f32::from(nth) / 255.0),
            Curve::Sprung(spring) => spring.at(Moment::ZERO + Millis(curve.length().0 * f32::from(nth) / 255.0)),
        })
        .collect();
    flashes * (f32::from(swings(&progress, 1.0, Property::ScaleX)) / 2.0).max(1.0)
}
