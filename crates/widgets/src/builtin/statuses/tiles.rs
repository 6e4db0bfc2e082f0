//! A row of statuses, as the player's and each enemy's are drawn.

use std::f32::consts::{PI, TAU};

use hitstop_core::{NodeId, Painter, PoolMut, Pose, Rect, Result, Scene, Shape, Vec2};
use hitstop_feel::{Millis, Moment};

use super::{events::Status, look::StatusesLook, tiling::Tiling};
use crate::{
    Art, Skin,
    base::{Slot, seconds},
    limits,
    readout::Figures,
    theme::brush::Brush,
    wording::Format,
};

/// A pie is painted again when its edge has moved by about a quarter of a pixel, and not in every frame.
const PIE_STEPS_TO_A_PIXEL: f32 = 4.0;

/// What one size of row is painted with.
#[derive(Debug)]
pub(crate) struct StatusArt {
    /// One for each kind in the theme.
    icons: Vec<Art>,
    stacks: Figures,
    more: Figures,
    timer: Option<Figures>,
    spelling: String,
}

impl StatusArt {
    pub(crate) fn new(scene: &mut Scene, skin: &Skin, size: f32, has_timer: bool) -> Result<Self> {
        let look = skin.of::<StatusesLook>();
        let icons = look.kinds.values().map(|kind| skin.icon(&kind.icon, kind.color)).collect::<Result<_>>()?;
        let stacks = skin.style(&look.stacks).size(look.stacks.size * (size / look.size).max(0.62));
        let more = Figures::new(scene, skin, &stacks, skin.word("more"), &["count"])?;
        let stacks = Figures::new(scene, skin, &stacks, "{stacks}", &["stacks"])?;
        let mut timer = None;
        if has_timer {
            timer = Some(Figures::new(scene, skin, &skin.style(&look.timer), skin.word("seconds"), &["seconds"])?);
        }
        Ok(Self { icons, stacks, more, timer, spelling: String::with_capacity(32) })
    }
}

/// The statuses of the player or of one enemy.
#[derive(Debug, Default)]
pub(crate) struct Statuses {
    /// By priority, and then by age.
    active: Vec<Active>,
    /// When the first of `active` ends, if any does. Until then a crowd can be counted without reading each one.
    first_end: Option<Moment>,
    more_slot: Slot,
    /// The count that `more_slot` shows.
    painted_hidden: usize,
}

#[derive(Debug)]
struct Active {
    status: Status,
    priority: i32,
    /// When it was first applied, and when it was last.
    began: Moment,
    since: Moment,
    lasts: Option<Millis>,
    /// How much of its time had gone when its pie was painted. `None` if that is out of date.
    painted: Option<f32>,
    /// Of its corners, as its tile was painted.
    radius: f32,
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

/// Where statuses are drawn. Timers are repainted often, so a crowd's are kept together, away from the icons.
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
    fn end(&self) -> Option<Moment> {
        if self.status.stacks == Some(0) { Some(Moment::LONG_AGO) } else { Some(self.since + self.lasts?) }
    }

    fn is_over(&self, now: Moment) -> bool {
        self.end().is_some_and(|end| now >= end)
    }

    /// Moves its tile, which is painted only once.
    fn draw_tile(&mut self, pool: &mut PoolMut, pose: Pose, side: f32, skin: &Skin, art: &StatusArt) -> Result<()> {
        self.slots.tile.show(pool, pose, false, |paint: &mut Painter| {
            let look = skin.of::<StatusesLook>();
            let kind_index = look.kinds.index_of(&self.status.name).unwrap_or(0);
            let kind = look.kinds.at(kind_index);
            let background = if kind.harmful { look.harmful_background.or(&look.background) } else { &look.background };
            // An image that helpful ones have too is not round.
            let is_round =
                kind.harmful && !(look.harmful_background.is_clear() && matches!(background, Brush::Image(_)));
            let shrunk = side / look.size;
            self.radius = if is_round { side } else { look.radius * shrunk };
            let tile = Rect::new(Vec2::ZERO, [side; 2]);
            background
                .paint(paint, skin, tile, |shape| shape.radius(self.radius).border(look.border * shrunk, kind.color));
            art.icons[kind_index].paint(paint, tile.grown(side * (look.icon_size - 1.0) * 0.5));
        })
    }

    /// The time that has gone, the stacks, and the seconds that are left.
    fn draw_figures(
        &mut self,
        pool: &mut PoolMut,
        (pose, tile, pie_steps): (Pose, Rect, f32),
        skin: &Skin,
        art: &mut StatusArt,
        now: Moment,
    ) -> Result<()> {
        let look = skin.of::<StatusesLook>();
        let spent = self.lasts.map_or(0.0, |lasts| (now.progress(self.since, lasts) * pie_steps).round() / pie_steps);
        let has_changed = self.painted.replace(spent) != Some(spent);
        self.slots.pie.show(pool, pose, has_changed, |paint: &mut Painter| {
            if self.lasts.is_some() {
                paint.shape(&Shape::new(look.spent).radius(self.radius).sector(0.0, spent * TAU), tile);
            }
            if let Some(stacks) = self.status.stacks.filter(|stacks| *stacks > 1) {
                art.stacks.spell(&mut art.spelling, &skin.strings, &[Format::Whole(stacks.into())]);
                // On a small tile it hangs further out, so that the icon still shows.
                let size = art.stacks.size(&art.spelling);
                let inward = (size * 0.4).min(tile.size() * Vec2::new(1.0, 0.15));
                art.stacks.paint(paint, &art.spelling, tile.max - inward);
            }
        })?;
        let (Some(timer), Some(lasts)) = (&art.timer, self.lasts) else {
            self.slots.seconds.hide(pool);
            return Ok(());
        };
        let left = f64::from((self.since + lasts).since(now).seconds()).ceil();
        timer.spell(&mut art.spelling, &skin.strings, &[Format::Whole(left)]);
        let center = Vec2::new(tile.max.x * 0.5, tile.max.y + look.gap + timer.size(&art.spelling).y * 0.5);
        self.slots.seconds.show(pool, pose, true, |paint| timer.paint(paint, &art.spelling, center))
    }
}

impl Slots {
    fn hide(&mut self, scene: &mut Scene, pools: Pools) -> Result<()> {
        if self.tile.if_shown().is_some() {
            self.tile.hide(&mut scene.pool(pools.tiles)?);
            let timers = &mut scene.pool(pools.timers)?;
            self.pie.hide(timers);
            self.seconds.hide(timers);
            *self = Self::default();
        }
        Ok(())
    }
}

impl Statuses {
    pub(crate) fn set(&mut self, now: Moment, status: Status, look: &StatusesLook) {
        self.place(now, status, look);
        self.note_first_end();
    }

    fn note_first_end(&mut self) {
        self.first_end = self.active.iter().filter_map(Active::end).min();
    }

    fn has_any_ended(&self, now: Moment) -> bool {
        self.first_end.is_some_and(|end| now >= end)
    }

    fn place(&mut self, now: Moment, status: Status, look: &StatusesLook) {
        if status.duration.is_some_and(f32::is_nan) {
            return;
        }
        let priority = status.priority.unwrap_or(look.kinds.get(&status.name).priority);
        let lasts = status.duration.map(seconds);
        let slots = Slots::default();
        let mut new = Active { status, priority, began: now, since: now, lasts, painted: None, radius: 0.0, slots };
        let is_same = |old: &Active| !old.is_over(now) && old.status.name.eq_ignore_ascii_case(&new.status.name);
        if let Some(index) = self.active.iter().position(is_same) {
            new.began = self.active[index].began;
            new.slots = self.active[index].slots;
            new.radius = self.active[index].radius;
            if self.active[index].priority == priority {
                self.active[index] = new;
                return;
            }
            self.active.remove(index);
        } else if new.status.stacks == Some(0) {
            return;
        }
        // What has ended is kept only to be taken off the screen.
        self.active.retain(|active| !active.is_over(now) || active.slots.tile.if_shown().is_some());
        if self.living(now).count() == limits::STATUSES {
            let live = self.active.iter_mut().filter(|active| !active.is_over(now));
            if let Some(least) = live.min_by_key(|active| (active.priority, active.began)) {
                least.status.stacks = Some(0);
            }
        }
        let place = self.active.partition_point(|active| active.priority >= priority);
        self.active.insert(place, new);
    }

    pub(crate) fn clear(&mut self) {
        for active in &mut self.active {
            active.status.stacks = Some(0);
        }
        self.note_first_end();
    }

    /// As they were when last drawn, or have been set since.
    pub(super) fn all(&self) -> impl ExactSizeIterator<Item = &Status> + Clone {
        self.active.iter().map(|active| &active.status)
    }

    /// Those that have not ended. One with a timer has the time that is left of it, and the whole.
    pub(super) fn living(&self, now: Moment) -> impl Iterator<Item = (&Status, Option<(Millis, Millis)>)> {
        let living = self.active.iter().filter(move |active| !active.is_over(now));
        living.map(move |active| (&active.status, active.lasts.map(|lasts| ((active.since + lasts).since(now), lasts))))
    }

    pub(crate) fn count(&self, now: Moment) -> usize {
        if self.has_any_ended(now) { self.living(now).count() } else { self.active.len() }
    }

    pub(crate) fn has_timers(&self, now: Moment) -> bool {
        if self.has_any_ended(now) {
            self.living(now).any(|(_, time)| time.is_some())
        } else {
            self.first_end.is_some()
        }
    }

    /// With none, but with its memory.
    pub(crate) fn emptied(mut self) -> Self {
        self.active.clear();
        Self { active: self.active, ..Self::default() }
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        let own = self.active.iter().flat_map(|active| [active.slots.tile, active.slots.pie, active.slots.seconds]);
        own.chain([self.more_slot])
    }

    /// `place` is given a tile's corner in the tiling.
    pub(crate) fn draw(
        &mut self,
        scene: &mut Scene,
        (pools, tiling): (Pools, Tiling),
        skin: &Skin,
        art: &mut StatusArt,
        now: Moment,
        place: impl Fn(Vec2) -> Pose,
    ) -> Result<()> {
        if self.has_any_ended(now) {
            for mut over in self.active.extract_if(.., |active| active.is_over(now)) {
                over.slots.hide(scene, pools)?;
            }
            self.note_first_end();
        }
        let count = tiling.shown.min(self.active.len());
        let (shown, hidden) = self.active.split_at_mut(count);
        for active in hidden {
            active.slots.hide(scene, pools)?;
        }
        let tile = Rect::new(Vec2::ZERO, [tiling.side; 2]);
        if !shown.is_empty() {
            let pie_steps = (tiling.side * PI * scene.canvas_scale() * PIE_STEPS_TO_A_PIXEL).ceil().max(1.0);
            let tiles = &mut scene.pool(pools.tiles)?;
            for (index, active) in shown.iter_mut().enumerate() {
                active.draw_tile(tiles, place(tiling.tile(index).min), tiling.side, skin, art)?;
            }
            let timers = &mut scene.pool(pools.timers)?;
            for (index, active) in shown.iter_mut().enumerate() {
                active.draw_figures(timers, (place(tiling.tile(index).min), tile, pie_steps), skin, art, now)?;
            }
        }

        let has_changed = std::mem::replace(&mut self.painted_hidden, tiling.hidden) != tiling.hidden;
        if tiling.hidden > 0 {
            let look = skin.of::<StatusesLook>();
            let shrunk = tiling.side / look.size;
            art.more.spell(&mut art.spelling, &skin.strings, &[Format::Whole(tiling.hidden as f64)]);
            self.more_slot.show(
                &mut scene.pool(pools.tiles)?,
                place(tiling.tile(tiling.shown).min),
                has_changed,
                |paint| {
                    look.background.paint(paint, skin, tile, |shape| shape.radius(look.radius * shrunk));
                    art.more.paint(paint, &art.spelling, tile.max * 0.5);
                },
            )?;
        } else if has_changed {
            self.more_slot.hide(&mut scene.pool(pools.tiles)?);
        }
        Ok(())
    }
}
