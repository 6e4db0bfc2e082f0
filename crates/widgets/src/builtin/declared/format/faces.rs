//! Reads what an element shows over its box: text, a gauge, a cooldown or particles.

use hitstop_core::{Align, Color};
use hitstop_feel::Millis;

use super::{
    Reader, keys,
    looks::{Look, changing_keys},
    placing::AlignName,
    tree::{Checked, Data, Entry},
};
use crate::{
    builtin::declared::{
        plan::{FITS, Face, Facet, Level, Operand, Property, Shown, Source, TextFace},
        values::{Datum, Type},
    },
    files,
    gauge::BarLook,
    theme::{
        look::TextLook,
        units::{Choice, Count, Time},
    },
};

pub(super) const FACES: [&str; 4] = ["text", "gauge", "cooldown", "particles"];
const SHORTEST_BETWEEN_BURSTS: Millis = Millis(16.0);

impl Reader<'_> {
    /// It also gives the face's properties the values that they start from.
    pub(super) fn face(&mut self, element: &Entry, look: &mut Look) -> Checked<Face> {
        let mut stated = FACES.iter().filter_map(|key| element.get(key));
        let Some(entry) = stated.next() else { return Ok(Face::Nothing) };
        if let Some(second) = stated.next() {
            return Err(second.fault(format!("an element with `{}` cannot have it too: put it in a child", entry.key)));
        }
        match entry.key.to_ascii_lowercase().as_str() {
            "text" => self.text(entry, element.get("style"), look),
            "gauge" => self.gauge(entry, look),
            "cooldown" => {
                if matches!(entry.data, Data::Table(_)) {
                    entry.allow(keys::of("cooldown"))?;
                }
                look.start(Property::Fill, Shown::Paint(Color::BLACK.faded(0.7).into()));
                Ok(Face::Cooldown { level: self.level(entry)?, is_reversed: entry.flag("reverse")?.unwrap_or(false) })
            }
            _ => self.particles(entry),
        }
    }

    pub(super) fn text_look(&mut self, style: &Entry) -> Checked<TextLook> {
        let skipped: Vec<&str> = changing_keys("style").chain(keys::of("style")).collect();
        if let Some(font) = style.get("font")
            && !self.plan.fonts.iter().any(|(known, _)| font.as_text() == Some(known))
        {
            self.plan.fonts.push((font.text()?.into(), font.fault("")));
        }
        self.over(&self.stock.text, style, &skipped)
    }

    fn text(&mut self, entry: &Entry, style: Option<&Entry>, look: &mut Look) -> Checked<Face> {
        let mut unstyled = entry.clone();
        unstyled.data = Data::Table(Vec::new());
        let style = style.unwrap_or(&unstyled);
        let text = self.text_look(style)?;
        look.start(Property::TextColor, Shown::Paint(text.color.0.clone()));
        look.start(Property::TextSize, Shown::Number(text.size));
        look.start(Property::TextWeight, Shown::Number(text.weight.into()));
        look.start(Property::TextStroke, Shown::Paint(text.stroke_color.into()));
        look.start(Property::TextGlow, Shown::Paint(text.glow.into()));
        let usual = self.wording(entry)?;
        Ok(Face::Text(Box::new(TextFace {
            has_figures: usual.blanks.iter().any(|blank| matches!(blank.source.kind, Type::Number | Type::Timer)),
            usual,
            in_states: Vec::new(),
            look: text,
            align: style.read("align")?.map_or(Align::Center, |Choice(name): Choice<AlignName>| name.into()),
            wraps: false,
            lines: style.read("lines")?.map(|Count(lines): Count| lines as usize).filter(|&lines| lines > 0),
        })))
    }

    fn gauge(&mut self, entry: &Entry, look: &mut Look) -> Checked<Face> {
        let mut keys = entry.clone();
        if !matches!(entry.data, Data::Table(_)) {
            keys.data = Data::Table(Vec::new());
        }
        if let Some(size) = entry.get("size") {
            return Err(size.fault("a gauge is as large as its element, so put that beside `gauge`"));
        }
        let skipped: Vec<&str> = changing_keys("gauge").chain(keys::of("gauge")).collect();
        let bar: BarLook = self.over(&self.stock.gauge, &keys, &skipped)?;
        for (side, length) in [(Property::Width, bar.size.x), (Property::Height, bar.size.y)] {
            if look.fixed[side as usize] == Shown::Number(FITS) {
                look.start(side, Shown::Number(length));
            }
        }
        look.start(Property::Fill, Shown::Paint(bar.fill.clone()));
        look.start(Property::Trail, Shown::Paint(bar.trail.clone()));
        look.start(Property::GaugeBackground, Shown::Paint(bar.background.clone()));
        look.start(Property::GaugeBorder, Shown::Paint(bar.border_color.into()));

        let mut shield = None;
        if let Some(amount) = entry.get("shield") {
            let brush = entry.get("shield_color").map(|color| self.brush(color, Property::Fill)).transpose()?;
            shield = Some((self.names.amount(amount)?, brush.unwrap_or(Color::hex(0xCFEFFF).into())));
        }
        Ok(Face::Gauge { level: self.level(entry)?, look: Box::new(bar), shield })
    }

    /// A value alone, or a table of a `value` and its `max`.
    fn level(&mut self, entry: &Entry) -> Checked<Level> {
        let written = if matches!(entry.data, Data::Table(_)) { entry.require("value")? } else { entry };
        let value = self.names.amount(written)?;
        let max = match (entry.get("max"), &value) {
            (Some(max), _) => self.names.amount(max)?,
            (None, &Operand::Read(timer)) if timer.kind == Type::Timer => {
                Operand::Read(Source { facet: Facet::Duration, kind: Type::Number, ..timer })
            }
            (None, _) => {
                let name = written.as_text().map(super::names::bare).unwrap_or_default();
                let own = self.names.typed(&format!("{name}.max"), &[Type::Number]);
                own.map_or(Operand::Fixed(Datum::Number(1.0)), Operand::Read)
            }
        };
        let declaration = if let Operand::Read(source) = &value { self.names.declaration(source.origin) } else { None };
        let is_timed = declaration.is_some_and(|declaration| declaration.kind == Type::Timer);
        if let (None, Operand::Fixed(_), Some(declaration)) = (entry.get("max"), &max, declaration)
            && matches!(declaration.default, crate::builtin::declared::values::Value::Plain(Datum::Number(level)) if level > 1.0)
        {
            self.doubt(written, "with no `max` it is full at 1: write { value = …, max = … }");
        }
        Ok(Level { value, max, is_timed })
    }

    fn particles(&mut self, entry: &Entry) -> Checked<Face> {
        let name = if matches!(entry.data, Data::Table(_)) {
            entry.allow(keys::of("particles"))?;
            entry.require("emitter")?
        } else {
            entry
        };
        files::known("emitter", name.text()?, self.stock.names_in("emitters")).map_err(|why| name.remark(why))?;
        let kinds = [Type::Trigger, Type::Number, Type::Text, Type::Flag];
        Ok(Face::Particles {
            emitter: name.text()?.into(),
            on: entry.get("on").map(|value| self.names.source_of(value, &kinds)).transpose()?,
            every: entry.read("every_ms")?.map(|Time(every): Time| Millis(every.0.max(SHORTEST_BETWEEN_BURSTS.0))),
        })
    }
}

/// The values that a face shows.
pub(super) fn sources_of(face: &Face) -> Vec<Source> {
    match face {
        Face::Text(text) => text.usual.blanks.iter().map(|blank| blank.source).collect(),
        Face::Gauge { level, .. } | Face::Cooldown { level, .. } => match level.value {
            Operand::Read(source) => vec![source],
            _ => Vec::new(),
        },
        Face::Nothing | Face::Particles { .. } => Vec::new(),
    }
}
