//! One element on the screen. A part has one for each seat, and for each item of the lists that it is in.

use hitstop_core::{NodeId, Seat, TextStyle, Vec2, Vec3};
use hitstop_feel::Moment;

use super::{
    InstanceId, RowId,
    flashing::{Cover, Swings},
    glide::{Drift, Glide},
    playing::Playing,
};
use crate::{
    Particles,
    base::Slot,
    builtin::declared::{
        plan::{Part, Property, Shown},
        values::Datum,
    },
    gauge::{BarLook, Gauge},
};

#[derive(Debug)]
pub(super) struct Instance {
    pub(super) part: usize,
    pub(super) site: Site,
    pub(super) parent: Option<InstanceId>,
    pub(super) children: Vec<InstanceId>,
    /// Of its list, in the order that they show, with those that are leaving.
    pub(super) rows: Vec<RowId>,
    pub(super) nodes: Nodes,
    /// −1 on each axis that its place is mirrored on.
    pub(super) mirror: Vec2,
    /// −1 if its inside is flipped.
    pub(super) facing: f32,

    pub(super) presence: Presence,
    /// It shows, and so does all that it is in. Otherwise it reads nothing, and so keeps what it last showed.
    pub(super) is_live: bool,
    pub(super) visible: Switching,
    pub(super) states: Vec<Switching>,
    pub(super) tracks: Vec<Tracking>,
    /// For each of its part's watches.
    pub(super) seen: Vec<Option<Datum>>,
    pub(super) playing: Vec<Playing>,
    pub(super) slide: Drift,
    pub(super) point: Vec3,
    pub(super) content: Content,
    pub(super) button: Option<Box<Pressing>>,
    /// The values in its `spoken`.
    pub(super) spoken: String,
    /// The share of its opacity that the player's flash setting leaves.
    pub(super) dimming: f32,
    pub(super) before_shrinking: Option<(Moment, Cover)>,
    pub(super) of_each_row: Option<Cover>,
    /// It was there before a reload, so it does not enter again.
    pub(super) is_remembered: bool,

    pub(super) is_undecided: bool,
    pub(super) is_undrawn: bool,
    pub(super) stale: Stale,
}

/// What an instance's names refer to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    /// `None` if it is everyone's.
    pub(super) seat: Option<Seat>,
    pub(super) row: Option<RowId>,
    pub(super) button: Option<InstanceId>,
}

/// The first thing that it shows is on `own` if that will do, and the rest are on nodes inside that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nodes {
    pub(super) own: NodeId,
    pub(super) panel: Option<NodeId>,
    pub(super) image: Option<NodeId>,
    pub(super) face: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    Hidden,
    Shown,
    Leaving { until: Moment },
}

/// How a condition stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Switching {
    pub(super) is_met: bool,
    pub(super) held_until: Moment,
    pub(super) is_on: bool,
}

impl Switching {
    pub(super) const OFF: Self = Self { is_met: false, held_until: Moment::LONG_AGO, is_on: false };
}

/// How a property that changes stands.
#[derive(Debug)]
pub(super) struct Tracking {
    pub(super) shown: Shown,
    pub(super) target: Shown,
    /// A number's own way there, or else how far a colour has come from `from`.
    pub(super) glide: Option<Glide>,
    pub(super) from: Shown,
    /// The one that the target is from.
    pub(super) state: Option<usize>,
    /// Of a colour or an image, as the values last spelled it, and what that was found to be.
    pub(super) named: Option<(String, Option<Shown>)>,
    pub(super) swings: Swings,
}

#[derive(Debug)]
pub(super) enum Content {
    Nothing,
    Text(Box<Lettering>),
    Level(Box<Filling>),
    Particles(Box<Sparkling>),
}

#[derive(Debug, Default)]
pub(super) struct Lettering {
    /// The one whose wording it shows.
    pub(super) state: Option<usize>,
    pub(super) values: String,
    pub(super) style: Option<TextStyle>,
    pub(super) swings: Swings,
    /// The flash limit has kept its last change from being drawn.
    pub(super) is_held: bool,
}

/// A gauge's or a cooldown's.
#[derive(Debug)]
pub(super) struct Filling {
    pub(super) gauge: Gauge,
    pub(super) value: f64,
    pub(super) max: f64,
    pub(super) shield: f32,
    pub(super) look: Option<BarLook>,
    pub(super) slot: Slot,
    pub(super) swings: Swings,
}

#[derive(Debug)]
pub(super) struct Sparkling {
    pub(super) particles: Particles,
    pub(super) seen: Option<Datum>,
    pub(super) next_burst: Moment,
}

#[derive(Debug, Default)]
pub(super) struct Pressing {
    pub(super) flags: ButtonFlags,
    /// The seats that have the focus on it.
    pub(super) focusers: Vec<Seat>,
    pub(super) was_clicked: bool,
    pub(super) readers: Vec<InstanceId>,
    /// The values in each line of its tooltip.
    pub(super) tooltip: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ButtonFlags {
    pub(super) is_hovered: bool,
    pub(super) is_pressed: bool,
    pub(super) is_focused: bool,
    pub(super) is_enabled: bool,
}

/// What has to be drawn again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stale {
    pub(super) pose: bool,
    pub(super) size: bool,
    pub(super) panel: bool,
    pub(super) image: bool,
    pub(super) face: bool,
    /// The face's colours or letters.
    pub(super) style: bool,
    /// Of its items in the world.
    pub(super) spacing: bool,
}

impl Stale {
    pub(super) const ALL: Self =
        Self { pose: true, size: true, panel: true, image: true, face: true, style: true, spacing: false };

    pub(super) fn mark(&mut self, property: Property) {
        use Property as P;
        match property {
            P::X | P::Y | P::ScaleX | P::ScaleY | P::Rotation | P::Opacity | P::Tint | P::ImageTint => self.pose = true,
            P::Width | P::Height | P::WidthShare | P::HeightShare => self.size = true,
            P::Background | P::Border | P::BorderColor | P::Glow | P::GlowBlur => self.panel = true,
            // A cooldown has its box's corners.
            P::Radius => {
                self.panel = true;
                self.face = true;
            }
            P::Image => self.image = true,
            P::TextColor | P::TextSize | P::TextWeight | P::TextStroke | P::TextGlow => self.style = true,
            P::Fill | P::Trail | P::GaugeBackground | P::GaugeBorder => self.style = true,
        }
    }
}

impl Instance {
    #[inline]
    pub(super) fn get<'a>(&'a self, part: &'a Part, property: Property) -> &'a Shown {
        match part.tracks.iter().position(|track| track.property == property) {
            Some(index) => &self.tracks[index].shown,
            None => &part.fixed[property as usize],
        }
    }

    /// Of some things by the states' indices, the last whose state is on.
    pub(super) fn last_on<'a, T>(&self, in_states: &'a [(usize, T)]) -> Option<&'a (usize, T)> {
        in_states.iter().rfind(|(state, _)| self.states[*state].is_on)
    }
}
