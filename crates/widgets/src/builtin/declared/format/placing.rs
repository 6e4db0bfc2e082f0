//! Reads where an element stands, how it arranges its children, and the form of its box.

use hitstop_core::{Align, Vec2};

use super::{
    Reader,
    looks::Look,
    tree::{Checked, Entry},
};
use crate::{
    builtin::declared::{
        plan::{Arrangement, Flow, Form, Pin, Placing, Property, Shown},
        values::Type,
    },
    theme::{
        Sides,
        brush::Run,
        units::{Choice, Count, Length, Offset, Share, Slant},
    },
};

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum AlignName {
    #[serde(alias = "left", alias = "top")]
    Start,
    Center,
    #[serde(alias = "right", alias = "bottom")]
    End,
    Stretch,
}

impl From<AlignName> for Align {
    fn from(name: AlignName) -> Self {
        match name {
            AlignName::Start => Self::Start,
            AlignName::Center => Self::Center,
            AlignName::End => Self::End,
            AlignName::Stretch => Self::Stretch,
        }
    }
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LayoutName {
    Row,
    Column,
    Grid,
}

impl Reader<'_> {
    pub(super) fn placing(&mut self, element: &Entry, look: &mut Look) -> Checked<Placing> {
        let inset = element.read("inset")?.map(|Offset(Sides([across, down, ..]))| Vec2::new(across, down));
        if let Some(four) = element.get("inset").filter(|inset| inset.each().len() > 2) {
            return Err(four.fault("expected a number, or [across, down]"));
        }
        if inset.is_some() {
            for (length, share) in [(Property::Width, Property::WidthShare), (Property::Height, Property::HeightShare)]
            {
                look.start(length, Shown::Number(0.0));
                look.start(share, Shown::Number(1.0));
            }
        }
        let edge_margin = element.read("edge_margin")?.map(|Length(margin)| margin);
        let mut pin = None;
        if let Some(at) = element.get("at") {
            let shrinks = element.flag("shrink")?.unwrap_or(false);
            self.names.reads.camera |= shrinks;
            self.names.edge_margin = edge_margin.unwrap_or(0.0);
            pin = Some(Pin { point: self.names.source_of(at, &[Type::Point])?, edge_margin, shrinks });
        }
        let anchor = element.read("anchor")?.map(|Share(anchor): Share<Vec2>| anchor);
        Ok(Placing {
            anchor: anchor.or(inset.map(|_| Vec2::splat(0.5))),
            pivot: element.read("pivot")?.map(|Offset(pivot): Offset<Vec2>| pivot),
            inset: inset.unwrap_or_default(),
            order: order_of(element)?,
            grow: element.read("grow")?.map_or(0.0, |Length(share)| share),
            max_width: element.read("max_width")?.map(|Length(width)| width),
            pin,
            is_pointing: element.flag("pointing")?.unwrap_or(false),
            is_mirrored: element.flag("mirror")?.unwrap_or(false),
            follows_mirror: element.flag("follow_mirror")?.unwrap_or(true),
        })
    }
}

pub(super) fn order_of(table: &Entry) -> Checked<i32> {
    Ok(table.read("order")?.map_or(0, |Offset(order): Offset<i32>| order))
}

/// `usual` is for an element that states no `layout`.
pub(super) fn arrangement(element: &Entry, usual: Option<LayoutName>) -> Checked<Option<Arrangement>> {
    let Some(layout) = element.read("layout")?.map(|Choice(layout)| layout).or(usual) else { return Ok(None) };
    let flow = match layout {
        LayoutName::Row => Flow::Row,
        LayoutName::Column => Flow::Column,
        LayoutName::Grid => Flow::Grid { columns: element.require("columns")?.value::<Count>()?.0 as usize },
    };
    let side = |key, usual| Ok(element.read(key)?.map_or(usual, |Choice(name): Choice<AlignName>| name.into()));
    Ok(Some(Arrangement {
        flow,
        gap: element.read("gap")?.map_or(0.0, |Length(gap)| gap),
        padding: element.read("padding")?.map_or(Sides::default(), |Length(padding)| padding),
        wraps: element.flag("wrap")?.unwrap_or(false),
        align: side("align", if layout == LayoutName::Row { Align::Center } else { Align::Start })?,
        justify: side("justify", Align::Start)?,
    }))
}

pub(super) fn form(element: &Entry, look: &Look) -> Checked<Form> {
    let backdrop_blur = element.read("backdrop_blur")?.map_or(0.0, |Length(blur)| blur);
    Ok(Form {
        has_panel: look.states(&[Property::Background, Property::Border, Property::Glow]) || backdrop_blur > 0.0,
        has_image: look.states(&[Property::Image]),
        gradient: element.read("gradient")?.map_or(Run::Down, |Choice(run)| run),
        chamfer: element.read("chamfer")?.map_or(Sides::default(), |Length(cuts)| cuts),
        slant: element.read("slant")?.map_or(0.0, |Slant(degrees)| degrees),
        blur: element.read("blur")?.map_or(0.0, |Length(blur)| blur),
        backdrop_blur,
        clips: element.flag("clip")?.unwrap_or(false),
        is_additive: element.flag("additive")?.unwrap_or(false),
        is_isolated: element.flag("isolate")?.unwrap_or(false),
    })
}
