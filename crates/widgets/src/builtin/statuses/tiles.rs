//! A row of statuses, as the player's and each enemy's are drawn.

use std::f32::consts::TAU;

use hitstop_core::{NodeId, Painter, Pose, Rect, Result, Scene, Shape, Vec2};
use hitstop_feel::{Millis, Moment, Seed};

use super::{events::Status, look::StatusesLook};
use crate::{
    Art, Skin,
    base::{Slot, seconds},
    builtin::StripLook,
    limits,
    parts::Tip,
    readout::Figures,
    theme::Format,
};

/// What one size of row is painted with.
#[derive(Debug)]
pub(crate) struct StatusArt {
    size: f32,
    /// One for each kind in the theme.
    icons: Vec<Art>,
    stacks: Figures,
    timer: Option<Figures>,
    spelling: String,
}

impl StatusArt {
    pub(crate) fn new(scene: &mut Scene, skin: &Skin, size: f32, has_timer: bool) -> Result<Self> {
        let look = skin.of::<StatusesLook>();
        let icons = look.kinds.values().map(|kind| skin.icon(&kind.icon, kind.color)).collect::<Result<_>>()?;
        let stacks = skin.style(&look.stacks).size(look.stacks.size * (size / look.size).max(0.7));
        let stacks = Figures::new(scene, skin, &stacks, "{stacks}", &["stacks"])?;
        let mut timer = None;
        if has_timer {
            timer = Some(Figures::new(scene, skin, &skin.style(&look.timer), skin.word("seconds"), &["seconds"])?);
        }
        Ok(Self { size, icons, stacks, timer, spelling: String::with_capacity(32) })
    }
}

/// The statuses of the player or of one enemy.
#[derive(Debug, Default)]
pub(crate) struct Statuses {
    active: Vec<Active>,
}

#[derive(Debug)]
struct Active {
    status: Status,
    since: Moment,
    lasts: Option<Millis>,
    has_changed: bool,
    slots: Slots,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slots {
    /// With its icon.
    tile: Slot,
    /// With the stacks.
    pie: Slot,
    seconds: Slot,
}

/// Where statuses are drawn. Timers are repainted in every frame, so a crowd's are kept together, away from the icons.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pools {
    pub(crate) tiles: NodeId,
    pub(crate) timers: NodeId,
}

impl Pools {
    pub(super) fn one(pool: NodeId) -> Self {
        Self { tiles: pool, timers: pool }
    }
}

impl Active {
    fn is_over(&self, now: Moment) -> bool {
        self.status.stacks == Some(0) || self.lasts.is_some_and(|lasts| now >= self.since + lasts)
    }
}

impl Statuses {
    pub(crate) fn set(&mut self, now: Moment, status: Status) {
        if status.duration.is_some_and(f32::is_nan) {
            return;
        }
        let mut live = self.active.iter_mut().filter(|active| !active.is_over(now));
        let lasts = status.duration.map(seconds);
        if let Some(active) = live.find(|active| active.status.name.eq_ignore_ascii_case(&status.name)) {
            *active = Active { status, since: now, lasts, has_changed: true, slots: active.slots };
            return;
        }
        if status.stacks == Some(0) {
            return;
        }
        // What has ended is kept only to be taken off the screen.
        self.active.retain(|active| !active.is_over(now) || active.slots.tile.if_shown().is_some());
        let mut live = self.active.iter_mut().filter(|active| !active.is_over(now));
        if let Some(oldest) = live.next()
            && live.count() + 1 >= limits::STATUSES
        {
            oldest.status.stacks = Some(0);
        }
        self.active.push(Active { status, since: now, lasts, has_changed: true, slots: Default::default() });
    }

    pub(crate) fn clear(&mut self) {
        for active in &mut self.active {
            active.status.stacks = Some(0);
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.active.iter().map(|active| &*active.status.name)
    }

    pub(crate) fn any_live(&self, now: Moment) -> bool {
        self.active.iter().any(|active| !active.is_over(now))
    }

    /// With none, but with its memory.
    pub(crate) fn emptied(mut self) -> Self {
        self.active.clear();
        self
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.active.iter().flat_map(|active| [active.slots.tile, active.slots.pie, active.slots.seconds])
    }

    pub(crate) fn width(&self, look: &StatusesLook, size: f32) -> f32 {
        (self.active.len() as f32 * look.pitch(size) - (look.pitch(size) - size)).max(0.0)
    }

    /// The status at a point, and its tile, in a row whose tiles are of this size.
    pub(crate) fn at(&self, look: &StatusesLook, size: f32, corner: Vec2, point: Vec2) -> Option<(&Status, Rect)> {
        let tile = |index: usize| Rect::new(corner + Vec2::X * look.pitch(size) * index as f32, [size; 2]);
        self.active
            .iter()
            .enumerate()
            .map(|(index, active)| (&active.status, tile(index)))
            .find(|(_, tile)| tile.contains(point))
    }

    /// `place` is given the row's width and a tile's corner in the row. Returns whether any timer runs.
    pub(crate) fn draw(
        &mut self,
        scene: &mut Scene,
        pools: Pools,
        skin: &Skin,
        art: &mut StatusArt,
        now: Moment,
        place: impl Fn(f32, Vec2) -> Pose,
    ) -> Result<bool> {
        if self.active.is_empty() {
            return Ok(false);
        }
        for over in self.active.extract_if(.., |active| active.is_over(now)) {
            over.slots.tile.hide(&mut scene.pool(pools.tiles)?);
            let timers = &mut scene.pool(pools.timers)?;
            over.slots.pie.hide(timers);
            over.slots.seconds.hide(timers);
        }
        let look = skin.of::<StatusesLook>();
        let tile = Rect::new(Vec2::ZERO, [art.size; 2]);
        let width = self.width(look, art.size);
        let shrunk = art.size / look.size;
        for (index, active) in self.active.iter_mut().enumerate() {
            let kind_index = look.kinds.index_of(&active.status.name).unwrap_or(0);
            let kind = look.kinds.at(kind_index);
            let radius = if kind.harmful { art.size } else { look.radius * shrunk };
            let pose = place(width, Vec2::X * look.pitch(art.size) * index as f32);
            active.slots.tile.show(&mut scene.pool(pools.tiles)?, pose, false, |paint: &mut Painter| {
                paint.shape(&Shape::new(look.background).radius(radius).border(look.border * shrunk, kind.color), tile);
                art.icons[kind_index].paint(paint, tile.grown(art.size * -0.2));
            })?;
            let pool = &mut scene.pool(pools.timers)?;
            let has_changed = std::mem::take(&mut active.has_changed) || active.lasts.is_some();
            active.slots.pie.show(pool, pose, has_changed, |paint: &mut Painter| {
                if let Some(lasts) = active.lasts {
                    paint.shape(
                        &Shape::new(look.spent).radius(radius).sector(0.0, now.progress(active.since, lasts) * TAU),
                        tile,
                    );
                }
                if let Some(stacks) = active.status.stacks.filter(|stacks| *stacks > 1) {
                    art.stacks.spell(&mut art.spelling, &skin.strings, &[Format::Whole(stacks.into())]);
                    art.stacks.paint(paint, &art.spelling, tile.max - art.stacks.size(&art.spelling) * 0.4);
                }
            })?;
            if let (Some(timer), Some(lasts)) = (&art.timer, active.lasts) {
                let left = f64::from((active.since + lasts).since(now).seconds()).ceil();
                timer.spell(&mut art.spelling, &skin.strings, &[Format::Whole(left)]);
                let center = Vec2::new(art.size * 0.5, art.size + look.gap + timer.size(&art.spelling).y * 0.5);
                active.slots.seconds.show(pool, pose, true, |paint| timer.paint(paint, &art.spelling, center))?;
            } else {
                active.slots.seconds.hide(pool);
            }
        }
        Ok(self.active.iter().any(|active| active.lasts.is_some()))
    }
}

/// The tooltip of the status that was last pointed at. It is kept so that a still pointer allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct StatusTip(Option<Tip>);

impl StatusTip {
    /// The pointer, unless it is over a node that senses it or a menu has it.
    pub(crate) fn free_pointer(scene: &Scene) -> Option<Vec2> {
        scene.pointer().filter(|_| scene.hovered().is_none() && scene.modal().is_none())
    }

    pub(crate) fn of(&mut self, skin: &Skin, status: &Status, tile: Rect) -> Tip {
        let mut subject = Seed(status.target.map_or(0, |id| !id));
        for byte in status.name.bytes().chain(status.description.bytes()) {
            subject = subject.with(byte.into());
        }
        self.0.take_if(|kept| kept.subject() != Some(subject.0));
        let tip = self.0.get_or_insert_with(|| {
            Tip::new(&skin.strings.label(&status.name)).line(&status.description, None).about(subject.0)
        });
        tip.clone().beside(tile).delay(skin.of::<StripLook>().tooltip_delay_ms)
    }
}
