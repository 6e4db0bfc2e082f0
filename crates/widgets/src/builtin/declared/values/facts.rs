//! The `hud.` values: what the built-in widgets know already.

use std::sync::Arc;

use hitstop_core::{Color, Seat, Vec3, limits::SEATS};
use hitstop_feel::Millis;

use super::{Datum, Declaration, Declarations, Store, Type, Value};
use crate::{
    BossBars, Clock, ComboCounter, Context, Element, EnemyBars, Event, HudValue, ListItem, Name, ResourceBars,
    StatusRow,
    builtin::{NumbersLook, declared::events::Sent},
    event::Kind,
};

pub(crate) const DEVICE: &str = "hud.device";
pub(crate) const PLAYER_POS: &str = "hud.player.pos";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    Bar(Name, Measure),
    Combo,
    ComboTime,
    Statuses,
    HasTarget,
    TargetId,
    TargetName,
    Target(Measure),
    TargetPosture,
    TargetPos,
    Players,
    PlayerNumber,
    PlayerPos,
    Hit,
    Critical,
    Kill,
    Hurt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Level,
    Max,
    Share,
    Shield,
}

const NAMED: [(&str, Type, Option<Fact>); 19] = [
    ("hud.combo", Type::Number, Some(Fact::Combo)),
    ("hud.combo.time", Type::Timer, Some(Fact::ComboTime)),
    ("hud.statuses", Type::List, Some(Fact::Statuses)),
    ("hud.target", Type::Flag, Some(Fact::HasTarget)),
    ("hud.target.id", Type::Number, Some(Fact::TargetId)),
    ("hud.target.name", Type::Text, Some(Fact::TargetName)),
    ("hud.target.health", Type::Number, Some(Fact::Target(Measure::Level))),
    ("hud.target.max", Type::Number, Some(Fact::Target(Measure::Max))),
    ("hud.target.share", Type::Number, Some(Fact::Target(Measure::Share))),
    ("hud.target.posture", Type::Number, Some(Fact::TargetPosture)),
    ("hud.target.pos", Type::Point, Some(Fact::TargetPos)),
    ("hud.players", Type::Number, Some(Fact::Players)),
    ("hud.player.number", Type::Number, Some(Fact::PlayerNumber)),
    (PLAYER_POS, Type::Point, Some(Fact::PlayerPos)),
    ("hud.player.hit", Type::Trigger, Some(Fact::Hit)),
    ("hud.player.critical", Type::Trigger, Some(Fact::Critical)),
    ("hud.player.kill", Type::Trigger, Some(Fact::Kill)),
    ("hud.player.hurt", Type::Trigger, Some(Fact::Hurt)),
    (DEVICE, Type::Text, None),
];

const STATUS_FIELDS: [(&str, Type); 7] = [
    ("label", Type::Text),
    ("description", Type::Text),
    ("icon", Type::Text),
    ("color", Type::Text),
    ("harmful", Type::Flag),
    ("stacks", Type::Number),
    ("time", Type::Timer),
];

impl Fact {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        let bars = ["hud.bars.health", "hud.bars.health.max", "hud.bars.health.share", "hud.bars.health.shield"];
        NAMED.into_iter().map(|(name, ..)| name).chain(bars)
    }

    /// The declaration of one of the HUD's own values.
    pub(crate) fn declare(name: &str) -> Option<Declaration> {
        let (kind, fact) = match name.strip_prefix("hud.bars.") {
            Some(rest) => {
                let (bar, measure) = match rest.split_once('.') {
                    None => (rest, Measure::Level),
                    Some((bar, "max")) => (bar, Measure::Max),
                    Some((bar, "share")) => (bar, Measure::Share),
                    Some((bar, "shield")) => (bar, Measure::Shield),
                    Some(_) => return None,
                };
                (Type::Number, Some(Self::Bar(Name::new(bar), measure)))
            }
            None => NAMED.into_iter().find(|(known, ..)| *known == name).map(|(_, kind, fact)| (kind, fact))?,
        };
        let mut declaration = Declaration::new(Name::new(name), kind);
        match fact {
            None => declaration.default = Value::Plain(Datum::Text("keyboard".into())),
            Some(Self::ComboTime) => declaration.clock = Clock::Game,
            Some(Self::Statuses) => {
                let fields = Declarations::of(STATUS_FIELDS.map(|(name, kind)| Declaration::new(name, kind)));
                declaration.expire_with = fields.index_of("time");
                declaration.fields = Arc::new(fields);
            }
            Some(_) => {}
        }
        Some(Declaration { fact, ..declaration })
    }
}

/// What is known of an enemy or a boss.
#[derive(Debug, Default)]
pub(crate) struct TargetFacts {
    pub(crate) id: u64,
    pub(crate) name: Name,
    pub(crate) health: f64,
    pub(crate) max: f64,
    pub(crate) posture: f32,
}

#[derive(Debug)]
pub(crate) struct StatusFacts {
    pub(crate) name: Name,
    pub(crate) label: String,
    pub(crate) description: Name,
    pub(crate) icon: String,
    pub(crate) color: Color,
    pub(crate) is_harmful: bool,
    pub(crate) stacks: u32,
    /// Both are zero for one that does not end.
    pub(crate) left: Millis,
    pub(crate) duration: Millis,
}

/// Keeps the `hud.` values that the theme reads up to date.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// With their indices among the values.
    wanted: Vec<(usize, Fact)>,
    players: [Option<Vec3>; SEATS],
    /// Of each seat's statuses, when they were last copied.
    revisions: [Option<u64>; SEATS],
}

impl Facts {
    pub(crate) fn redeclare(&mut self, declarations: &Declarations) {
        let facts = declarations.iter().enumerate();
        self.wanted = facts.filter_map(|(index, declaration)| Some((index, declaration.fact.clone()?))).collect();
        self.revisions = Default::default();
    }

    pub(crate) fn player(&self, seat: Seat) -> Option<Vec3> {
        self.players[seat.index()]
    }

    pub(crate) fn forget(&mut self, seat: Seat) {
        self.players[seat.index()] = None;
        self.revisions[seat.index()] = None;
    }

    pub(crate) fn follow(&mut self, event: &Event, context: &Context, store: &mut Store) {
        let seat = event.seat();
        if let Kind::Player(player) = &event.kind {
            self.players[seat.index()] = player.pos.finite().or(self.player(seat));
            return;
        }
        for (index, fact) in &self.wanted {
            let is_a_blow = |hit| context.skin().of::<NumbersLook>().counts_for_combo(hit);
            let has_fired = match (fact, &event.kind) {
                (Fact::Hit, Kind::Hit(hit)) => is_a_blow(hit),
                (Fact::Critical, Kind::Hit(hit)) => hit.critical && is_a_blow(hit),
                (Fact::Kill, Kind::Hit(hit)) => hit.kill && hit.importance != crate::builtin::Importance::Other,
                (Fact::Hurt, Kind::Hurt(_)) => true,
                _ => false,
            };
            if has_fired {
                store.set(seat, *index, &Sent::Nothing);
            }
        }
    }

    /// Copies what the widgets know of a seat.
    pub(crate) fn gather(&mut self, seat: Seat, players: usize, context: &Context, store: &mut Store) {
        let mut bars = None;
        let mut target = None;
        for (index, fact) in &self.wanted {
            let value: Option<HudValue> = match fact {
                Fact::Bar(name, measure) => {
                    let bars = *bars.get_or_insert_with(|| of_seat::<ResourceBars>(context, seat));
                    let [level, max, shield] = bars.and_then(|bars| bars.amounts(name)).unwrap_or_default();
                    Some(measure.of(level, max, shield).into())
                }
                Fact::Combo => {
                    let combo = of_seat::<ComboCounter>(context, seat);
                    Some(combo.map_or(0, |combo| combo.count(context.now_on(Clock::Game))).into())
                }
                Fact::ComboTime => of_seat::<ComboCounter>(context, seat).map(|combo| {
                    let (left, duration) = combo.time(context.now_on(Clock::Game));
                    HudValue::timer(left.seconds(), duration.seconds())
                }),
                Fact::Statuses => statuses(context, seat, &mut self.revisions[seat.index()]),
                Fact::Players => Some(players.into()),
                Fact::PlayerNumber => Some((seat.index() + 1).into()),
                Fact::PlayerPos => self.players[seat.index()].map(HudValue::from),
                Fact::Hit | Fact::Critical | Fact::Kill | Fact::Hurt => None,
                about_target => match (about_target, &*target.get_or_insert_with(|| target_of(context, seat))) {
                    (Fact::HasTarget, target) => Some(target.is_some().into()),
                    (Fact::TargetId, Some((facts, _))) => Some(facts.id.into()),
                    (Fact::TargetName, Some((facts, _))) => Some((&facts.name).into()),
                    (Fact::Target(measure), Some((facts, _))) => Some(measure.of(facts.health, facts.max, 0.0).into()),
                    (Fact::TargetPosture, Some((facts, _))) => Some(facts.posture.into()),
                    (Fact::TargetPos, Some((_, pos))) => pos.map(HudValue::from),
                    // With no target, the last one's stay for a frame that is fading.
                    _ => None,
                },
            };
            if let Some(value) = value {
                store.set(seat, *index, &value.0);
            }
        }
    }
}

impl Measure {
    fn of(self, level: f64, max: f64, shield: f64) -> f64 {
        let level = level.min(max).max(0.0);
        match self {
            Self::Level => level,
            Self::Max => max,
            Self::Share if max > 0.0 => level / max,
            Self::Share => 0.0,
            Self::Shield => shield,
        }
    }
}

fn of_seat<'a, T: Element>(context: &'a Context, seat: Seat) -> Option<&'a T> {
    context.elements::<T>().find(|element| context.scene().seat_of(element.node()).unwrap_or_default() == seat)
}

fn target_of(context: &Context, seat: Seat) -> Option<(TargetFacts, Option<Vec3>)> {
    let enemies = context.elements::<EnemyBars>().next()?;
    let id = enemies.target(seat)?;
    let facts = context.elements::<BossBars>().find_map(|bosses| bosses.facts(id)).or_else(|| enemies.facts(id))?;
    Some((facts, enemies.position(id)))
}

/// `None` if they are as they were at `revision`.
fn statuses(context: &Context, seat: Seat, revision: &mut Option<u64>) -> Option<HudValue> {
    let row = of_seat::<StatusRow>(context, seat)?;
    if revision.replace(row.revision()) == Some(row.revision()) {
        return None;
    }
    let item = |status: StatusFacts| {
        ListItem::keyed(status.name)
            .with("label", status.label)
            .with("description", status.description)
            .with("icon", status.icon)
            .with("color", status.color)
            .with("harmful", status.is_harmful)
            .with("stacks", status.stacks)
            .with("time", HudValue::timer(status.left.seconds(), status.duration.seconds()))
    };
    Some(row.facts(context.now_on(Clock::World)).map(item).collect::<Vec<_>>().into())
}
