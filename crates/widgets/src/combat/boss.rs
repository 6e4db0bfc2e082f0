use hitstop_core::{
    Figure, Group, NodeId, Painter, Path, Pool, Pose, Rect, Result, Scene, Shape, Stroke, Text, Vec2, anchor,
};
use hitstop_feel::Moment;

use super::bar::{Bar, Gauge, Levels, fraction, paint_posture, posture_shake};
use crate::{
    Boss, Description, Role, Skin,
    event::Phases,
    limits,
    theme::{SkinChange, look::BossLook},
    widget::{Base, Draw, Slot, clipped, widget},
};

const MOST_PHASES: usize = 64;

/// The wide bars of one or more bosses, with frames, phases, names and titles.
#[derive(Debug)]
pub struct BossBars {
    base: Base,
    bosses: Vec<Entry>,
    /// The canvas width that the bars were fitted to.
    fitted_to: f32,
}

#[derive(Debug)]
struct Entry {
    boss: Boss,
    gauge: Gauge,
    view: Option<View>,
}

#[derive(Debug)]
struct View {
    pool: NodeId,
    size: Vec2,
    slots: [Slot; 2],
    painted: (Levels, Option<f32>),
}

impl BossBars {
    /// No boss yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, bosses: Vec::new(), fitted_to: 0.0 })
    }

    /// Creates or updates a boss. Without an id it is known by its name, and replaces any other that has no id.
    pub fn set(&mut self, now: Moment, boss: Boss) {
        let Some(level) = fraction(boss.current, boss.max) else { return };
        let is_namesake = |old: &Boss| old.name == boss.name && (old.id.is_none() || boss.id.is_none());
        let by_id = self.bosses.iter().position(|entry| boss.id.is_some() && entry.boss.id == boss.id);
        let Some(index) = by_id.or(self.bosses.iter().position(|entry| is_namesake(&entry.boss))) else {
            if boss.id.is_none() {
                self.remove(None);
            }
            if self.bosses.len() < limits::BOSSES {
                self.bosses.push(Entry { boss, gauge: Gauge::resting(level), view: None });
                self.base.is_stale = true;
            }
            return;
        };
        let (look, Entry { boss: old, gauge, .. }) = (&self.base.skin.look, &mut self.bosses[index]);
        gauge.set(now, level, &look.motion, &look.boss.bar);
        self.base.is_stale |= boss.name != old.name
            || boss.title.is_some() && boss.title != old.title
            || boss.phases.is_some() && boss.phases != old.phases;
        let posture = boss.posture.filter(|posture| !posture.is_nan()).or(old.posture);
        *old = Boss {
            id: old.id.or(boss.id),
            title: boss.title.or(old.title.take()),
            phases: boss.phases.or(old.phases.take()),
            posture,
            ..boss
        };
        self.base.is_awake = true;
    }

    /// Whether a boss has this id.
    pub fn contains(&self, id: u64) -> bool {
        self.bosses.iter().any(|entry| entry.boss.id == Some(id))
    }

    /// Removes the boss with this id, or with `None` the one that has none.
    pub fn remove(&mut self, id: Option<u64>) {
        let before = self.bosses.len();
        self.bosses.retain(|entry| entry.boss.id != id);
        self.base.is_stale |= self.bosses.len() < before;
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.bosses.clear();
        self.base.is_stale = true;
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = u64> {
        self.bosses.iter().filter_map(|entry| entry.boss.id)
    }

    /// Fits the bars again if the canvas has changed width. Call it before each update.
    pub fn follow_canvas(&mut self, scene: &Scene) {
        self.base.is_stale |= !self.bosses.is_empty() && self.fitted_to != scene.canvas_size().x;
    }
}

impl Draw for BossBars {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let (skin, look, count) = (&self.base.skin, &self.base.skin.look.boss, self.bosses.len() as f32);
        scene.remove_children(self.base.root)?;
        self.fitted_to = scene.canvas_size().x;
        let room = look.shared_width.max(look.bar.size.x).min(self.fitted_to - look.between * 2.0);
        let size =
            Vec2::new(((room + look.between) / count - look.between).min(look.bar.size.x).max(16.0), look.bar.size.y);
        let pitch = size.x + look.between;
        scene
            .edit(self.base.root)?
            .size([pitch * count - look.between, size.y])
            .align(look.anchor)
            .position(look.position);

        for (index, entry) in self.bosses.iter_mut().enumerate() {
            let node =
                scene.add(self.base.root, Group)?.size(size).position([pitch * index as f32, 0.0]).snap(true).id();
            let framed = size + look.frame_margin * 2.0;
            let frame =
                skin.own_art("boss_frame").cloned().map_or_else(|| drawn_frame(look, framed).map(Into::into), Ok)?;
            scene.add(node, frame)?.size(framed).align(anchor::CENTER);
            let pool = scene.add(node, Pool)?.id();

            let mut top = -look.frame_margin.y.min(look.gap * 0.5);
            for (words, text) in
                [(entry.boss.title.as_deref(), &look.title), (Some(entry.boss.name.as_ref()), &look.name)]
            {
                if let Some(words) = words.filter(|words| !words.is_empty()) {
                    let text = Text::new(clipped(words), &skin.style(text).trimmed());
                    let natural = scene.measure(&text, None)?;
                    let shrunk = (framed.x / natural.x).min(1.0);
                    scene
                        .add(node, text)?
                        .anchor(anchor::TOP)
                        .pivot(anchor::BOTTOM)
                        .position([0.0, top - look.gap])
                        .scale(shrunk);
                    top -= look.gap + natural.y * shrunk;
                }
            }
            entry.view = Some(View { pool, size, slots: Default::default(), painted: Default::default() });
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (skin, look, mut is_moving) = (&self.base.skin, &self.base.skin.look, false);
        for Entry { boss, gauge, view } in &mut self.bosses {
            let Some(View { pool, size, slots, painted }) = view else { continue };
            let (levels, pool) = (gauge.at(now, &look.motion, &look.boss.bar), &mut scene.pool(*pool)?);
            let has_changed = std::mem::replace(painted, (levels, boss.posture)) != (levels, boss.posture);
            slots[0].show(pool, Pose::at(Vec2::ZERO), has_changed, |paint| {
                let bar = Bar { look: &look.boss.bar, rect: Rect::new(Vec2::ZERO, *size) };
                bar.paint(paint, levels);
                paint_dividers(paint, bar, &look.boss, boss.phases.as_ref());
            })?;
            is_moving |= gauge.is_moving(now, levels);
            if let Some(posture) = boss.posture {
                let shake = posture_shake(&look.enemies.posture, posture, now, skin.comfort().shake_factor());
                let place = Vec2::new(size.x * 0.5, size.y + look.boss.frame_margin.y + look.enemies.gap)
                    + shake.unwrap_or_default();
                slots[1].show(pool, Pose::at(place), has_changed, |paint| {
                    paint_posture(paint, &look.enemies.posture, size.x, posture)
                })?;
                is_moving |= shake.is_some();
            }
        }
        Ok(is_moving)
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        change.art("boss_frame")
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        out.extend(self.bosses.iter().filter_map(|Entry { boss, view, .. }| {
            let detail = boss.title.as_deref().unwrap_or_default().into();
            Some(Description {
                detail,
                ..Description::new(view.as_ref()?.pool, Role::Meter, boss.name.as_ref())
                    .with_value(boss.current, 0.0..=boss.max.max(0.0))
            })
        }));
    }
}

widget!(BossBars);

fn paint_dividers(paint: &mut Painter, bar: Bar, look: &BossLook, phases: Option<&Phases>) {
    let (count, listed) = match phases {
        Some(Phases::Thresholds(listed)) => (0, listed.as_slice()),
        Some(Phases::Count(count)) => (*count as usize, [].as_slice()),
        None => (look.phase_count as usize, [].as_slice()),
    };
    let count = count.min(MOST_PHASES);
    let even = (1..count).map(|index| index as f32 / count as f32);
    for share in even.chain(listed.iter().copied().take(MOST_PHASES)).filter(|share| *share > 0.0 && *share < 1.0) {
        let line = bar.part(share, share);
        paint.shape(
            &Shape::new(look.divider),
            Rect::new(line.min - Vec2::X * look.divider_width * 0.5, [look.divider_width, line.size().y]),
        );
    }
}

/// A plate with pointed ends, and a stud in each.
fn drawn_frame(look: &BossLook, size: Vec2) -> Result<Figure> {
    let (tip, middle) = (look.frame_margin.x * 0.8, size.y * 0.5);
    let plate = Path::polygon([
        [0.0, middle],
        [tip, 1.0],
        [size.x - tip, 1.0],
        [size.x, middle],
        [size.x - tip, size.y - 1.0],
        [tip, size.y - 1.0],
    ])?;
    let mut frame = Figure::new(size).fill(&plate, look.frame)?.stroke(&plate, Stroke::new(1.5), look.frame_trim)?;
    for center in [tip * 0.8, size.x - tip * 0.8].map(|x| Vec2::new(x, middle)) {
        let stud =
            Path::polygon([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| center + corner * tip * 0.3))?;
        frame = frame.fill(&stud, look.frame_trim)?;
    }
    Ok(frame)
}
