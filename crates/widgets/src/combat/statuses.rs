use std::f32::consts::TAU;

use hitstop_core::{NodeId, Painter, Pool, Pose, Rect, Result, Scene, Shape, Vec2};
use hitstop_feel::{Millis, Moment};

use crate::{
    Art, Description, Role, Skin, Status, limits,
    readout::Figures,
    theme::{Format, SkinChange, look::StatusesLook},
    widget::{Base, Draw, Slot, seconds, widget},
};

/// The player's buffs and debuffs: a row of icons with stacks and timers. Harmful ones are round.
#[derive(Debug)]
pub struct StatusRow {
    base: Base,
    statuses: Statuses,
    art: Option<StatusArt>,
}

impl StatusRow {
    /// An empty row.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?;
        Ok(Self { base, statuses: Statuses::default(), art: None })
    }

    /// Adds, replaces or removes a status. Its target is not looked at.
    pub fn set(&mut self, now: Moment, status: Status) {
        self.statuses.set(now, status);
        self.base.wake();
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.statuses.clear();
        self.base.wake();
    }

    /// The status at a point of the canvas, and its icon's rectangle.
    pub(crate) fn at(&self, scene: &Scene, point: Vec2) -> Option<(&Status, Rect)> {
        let look = &self.base.skin.look.statuses;
        self.statuses.at(look, look.size, scene.node(self.base.root).ok()?.bounds().min, point)
    }
}

impl Draw for StatusRow {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.art = Some(StatusArt::new(scene, &self.base.skin, self.base.skin.look.statuses.size, true)?);
        scene.pool(self.base.root).map(|mut pool| pool.clear())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (skin, Some(art)) = (&self.base.skin, &mut self.art) else { return Ok(false) };
        let look = &skin.look.statuses;
        let is_timed =
            self.statuses.draw(scene, Pools::one(self.base.root), skin, art, now, |_, corner| Pose::at(corner))?;
        scene
            .edit(self.base.root)?
            .size([self.statuses.width(look, look.size), look.size])
            .align(look.anchor)
            .position(look.position);
        Ok(is_timed)
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        change.status_icons() || change.number_format() || change.words(|words| [&words.seconds])
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let names: Vec<_> =
            self.statuses.active.iter().map(|active| self.base.skin.strings.label(&active.status.name)).collect();
        out.extend((!names.is_empty()).then(|| Description::new(self.base.root, Role::Label, names.join(", "))));
    }
}

widget!(StatusRow);

/// What one size of row is painted with.
#[derive(Debug)]
pub(super) struct StatusArt {
    size: f32,
    /// One for each kind in the theme.
    icons: Vec<Art>,
    stacks: Figures,
    timer: Option<Figures>,
    spelling: String,
}

impl StatusArt {
    pub(super) fn new(scene: &mut Scene, skin: &Skin, size: f32, has_timer: bool) -> Result<Self> {
        let look = &skin.look.statuses;
        let icons = look.kinds.values().map(|kind| skin.icon(&kind.icon, kind.color)).collect::<Result<_>>()?;
        let stacks = skin.style(&look.stacks).size(look.stacks.size * (size / look.size).max(0.7));
        let stacks = Figures::new(scene, skin, &stacks, "{stacks}", &["stacks"])?;
        let timer =
            has_timer.then(|| Figures::new(scene, skin, &skin.style(&look.timer), &skin.words().seconds, &["seconds"]));
        Ok(Self { size, icons, stacks, timer: timer.transpose()?, spelling: String::with_capacity(32) })
    }
}

/// The statuses of the player or of one enemy.
#[derive(Debug, Default)]
pub(super) struct Statuses {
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
pub(super) struct Pools {
    pub(super) tiles: NodeId,
    pub(super) timers: NodeId,
}

impl Pools {
    fn one(pool: NodeId) -> Self {
        Self { tiles: pool, timers: pool }
    }
}

impl Active {
    fn is_over(&self, now: Moment) -> bool {
        self.status.stacks == Some(0) || self.lasts.is_some_and(|lasts| now >= self.since + lasts)
    }
}

impl Statuses {
    pub(super) fn set(&mut self, now: Moment, status: Status) {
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
        if let (Some(oldest), true) = (live.next(), live.count() + 1 >= limits::STATUSES) {
            oldest.status.stacks = Some(0);
        }
        self.active.push(Active { status, since: now, lasts, has_changed: true, slots: Default::default() });
    }

    pub(super) fn clear(&mut self) {
        self.active.iter_mut().for_each(|active| active.status.stacks = Some(0));
    }

    pub(super) fn any_live(&self, now: Moment) -> bool {
        self.active.iter().any(|active| !active.is_over(now))
    }

    /// With none, but with its memory.
    pub(super) fn emptied(mut self) -> Self {
        self.active.clear();
        self
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.active.iter().flat_map(|active| [active.slots.tile, active.slots.pie, active.slots.seconds])
    }

    pub(super) fn width(&self, look: &StatusesLook, size: f32) -> f32 {
        (self.active.len() as f32 * pitch(look, size) - (pitch(look, size) - size)).max(0.0)
    }

    pub(super) fn at(&self, look: &StatusesLook, size: f32, corner: Vec2, point: Vec2) -> Option<(&Status, Rect)> {
        let tile = |index: usize| Rect::new(corner + Vec2::X * pitch(look, size) * index as f32, [size; 2]);
        self.active
            .iter()
            .enumerate()
            .map(|(index, active)| (&active.status, tile(index)))
            .find(|(_, tile)| tile.contains(point))
    }

    /// `place` is given the row's width and a tile's corner in the row. Returns whether any timer runs.
    pub(super) fn draw(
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
        let look = &skin.look.statuses;
        let (tile, width) = (Rect::new(Vec2::ZERO, [art.size; 2]), self.width(look, art.size));
        for (index, active) in self.active.iter_mut().enumerate() {
            let kind_index = look.kinds.index_of(&active.status.name).unwrap_or(0);
            let (kind, shrunk) = (look.kinds.at(kind_index), art.size / look.size);
            let radius = if kind.harmful { art.size } else { look.radius * shrunk };
            let pose = place(width, Vec2::X * pitch(look, art.size) * index as f32);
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

fn pitch(look: &StatusesLook, size: f32) -> f32 {
    size + look.gap * size / look.size.max(1.0)
}
