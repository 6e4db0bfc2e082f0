//! One element, as the theme describes it.

use std::sync::Arc;

use hitstop_core::{Align, Sense, Vec2};
use hitstop_feel::Millis;

use super::{Animation, Condition, Curve, Operand, Property, Reads, Shown, Source, Track, Transition, Wording};
use crate::{
    Name,
    gauge::BarLook,
    theme::{
        Sides,
        brush::{Brush, Run},
        look::TextLook,
    },
};

pub(crate) type Cues = Vec<Arc<Animation>>;

#[derive(Debug)]
pub(crate) struct Root {
    pub(crate) part: usize,
    pub(crate) tier: Tier,
    /// There is one for everyone, and not one for each seat.
    pub(crate) is_shared: bool,
}

/// Where among the HUD's widgets an element is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tier {
    World,
    Under,
    Over,
}

#[derive(Debug)]
pub(crate) struct Part {
    /// Such as `ammo.count`.
    pub(crate) path: Arc<str>,
    pub(crate) children: Vec<usize>,
    pub(crate) placing: Placing,
    pub(crate) arrangement: Option<Arrangement>,
    pub(crate) form: Form,
    pub(crate) face: Face,
    pub(crate) listing: Option<Listing>,
    pub(crate) button: Option<Button>,
    pub(crate) is_modal: bool,
    /// When it appears.
    pub(crate) takes_focus: bool,
    pub(crate) speech: Speech,
    /// For each [`Property`].
    pub(crate) fixed: Vec<Shown>,
    pub(crate) tracks: Vec<Track>,
    pub(crate) transition: Option<Transition>,
    pub(crate) visible: Option<Switch>,
    pub(crate) states: Vec<State>,
    pub(crate) on_enter: Cues,
    pub(crate) on_exit: Cues,
    pub(crate) loops: Cues,
    pub(crate) watches: Vec<Watch>,
    pub(crate) reads: Reads,
}

#[derive(Debug)]
pub(crate) struct Placing {
    /// With none, its parent's layout places it, if there is one.
    pub(crate) anchor: Option<Vec2>,
    pub(crate) pivot: Option<Vec2>,
    pub(crate) inset: Vec2,
    pub(crate) order: i32,
    pub(crate) grow: f32,
    pub(crate) max_width: Option<f32>,
    pub(crate) pin: Option<Pin>,
    pub(crate) is_pointing: bool,
    pub(crate) is_mirrored: bool,
    pub(crate) follows_mirror: bool,
}

#[derive(Debug)]
pub(crate) struct Pin {
    pub(crate) point: Source,
    pub(crate) edge_margin: Option<f32>,
    pub(crate) shrinks: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrangement {
    pub(crate) flow: Flow,
    pub(crate) gap: f32,
    pub(crate) padding: Sides,
    pub(crate) wraps: bool,
    pub(crate) align: Align,
    pub(crate) justify: Align,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flow {
    Row,
    Column,
    Grid { columns: usize },
}

impl Arrangement {
    /// What holds a text in a box that has no layout.
    pub(crate) fn round_text(justify: Align) -> Self {
        Self { flow: Flow::Row, gap: 0.0, padding: Sides::default(), wraps: false, align: Align::Center, justify }
    }
}

/// What no state changes of its box.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) has_panel: bool,
    pub(crate) has_image: bool,
    pub(crate) gradient: Run,
    pub(crate) chamfer: Sides,
    /// In degrees.
    pub(crate) slant: f32,
    pub(crate) blur: f32,
    pub(crate) backdrop_blur: f32,
    pub(crate) clips: bool,
    pub(crate) is_additive: bool,
    pub(crate) is_isolated: bool,
}

/// What it shows over its box and its image.
#[derive(Debug)]
pub(crate) enum Face {
    Nothing,
    Text(Box<TextFace>),
    Gauge { level: Level, look: Box<BarLook>, shield: Option<(Operand, Brush)> },
    Cooldown { level: Level, is_reversed: bool },
    Particles { emitter: String, on: Option<Source>, every: Option<Millis> },
}

#[derive(Debug)]
pub(crate) struct TextFace {
    pub(crate) usual: Wording,
    /// By the states' indices. The last that is on counts.
    pub(crate) in_states: Vec<(usize, Wording)>,
    pub(crate) look: TextLook,
    pub(crate) align: Align,
    pub(crate) lines: Option<usize>,
    pub(crate) wraps: bool,
    /// It shows a number, so its digits are all as wide, and it does not jitter.
    pub(crate) has_figures: bool,
}

impl TextFace {
    pub(crate) fn wording_in(&self, state: Option<usize>) -> &Wording {
        self.in_states.iter().find(|(own, _)| Some(*own) == state).map_or(&self.usual, |(_, wording)| wording)
    }
}

#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) value: Operand,
    pub(crate) max: Operand,
    /// A timer moves it, so it needs no easing.
    pub(crate) is_timed: bool,
}

#[derive(Debug)]
pub(crate) struct Listing {
    pub(crate) list: Source,
    /// The part that each item gets.
    pub(crate) item: usize,
    pub(crate) filter: Option<Condition>,
    pub(crate) sort: Vec<Sort>,
    pub(crate) most: usize,
    pub(crate) is_reversed: bool,
    pub(crate) slide: Option<Curve>,
    /// The gap that is kept between items in the world.
    pub(crate) apart: Option<f32>,
}

#[derive(Debug)]
pub(crate) enum Sort {
    Newest,
    Rising(Source),
    Falling(Source),
}

/// What the pointer or the focus can reach.
#[derive(Debug)]
pub(crate) struct Button {
    pub(crate) sense: Sense,
    pub(crate) is_focusable: bool,
    pub(crate) action: Option<Name>,
    pub(crate) cancel_action: Option<Name>,
    pub(crate) enabled: Option<Condition>,
    /// Its title, and then any lines.
    pub(crate) tooltip: Vec<Wording>,
    pub(crate) on_click: Cues,
}

/// What a screen reader is told.
#[derive(Debug)]
pub(crate) enum Speech {
    WhatItShows,
    Nothing,
    Words(Wording),
}

#[derive(Debug)]
pub(crate) struct Switch {
    pub(crate) when: Condition,
    /// How long it stays on after the condition has ended.
    pub(crate) hold: Millis,
    pub(crate) has_trigger: bool,
}

#[derive(Debug)]
pub(crate) struct State {
    pub(crate) name: Arc<str>,
    pub(crate) switch: Switch,
    pub(crate) transition: Option<Transition>,
    pub(crate) on_enter: Cues,
    pub(crate) on_exit: Cues,
    pub(crate) loops: Cues,
    /// It follows the pointer or the focus, so the player sets its pace.
    pub(crate) is_the_players: bool,
}

/// Animations that a value starts.
#[derive(Debug)]
pub(crate) struct Watch {
    pub(crate) source: Source,
    pub(crate) cue: Cue,
    pub(crate) animations: Cues,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Change,
    Rise,
    Fall,
    Trigger,
}

impl Part {
    pub(crate) fn does_nothing(&self) -> bool {
        let shows = self.form.has_panel || self.form.has_image || !matches!(self.face, Face::Nothing);
        let holds = !self.children.is_empty() || self.listing.is_some();
        let plays = [&self.on_enter, &self.on_exit, &self.loops].iter().any(|cues| !cues.is_empty());
        let reacts = self.button.is_some() || !self.watches.is_empty() || !self.states.is_empty();
        !(shows || holds || plays || reacts || matches!(self.speech, Speech::Words(_)))
    }

    pub(crate) fn changes(&self, property: Property) -> bool {
        self.tracks.iter().any(|track| track.property == property)
    }
}
