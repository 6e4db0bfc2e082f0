//! The nodes of one boss's bar.

use hitstop_core::{Figure, Group, NodeId, Painter, Path, Pool, Pose, Rect, Result, Scene, Stroke, Text, Vec2, anchor};
use hitstop_feel::Moment;

use super::{
    events::{Boss, Phases},
    look::BossLook,
};
use crate::{
    Art, Skin,
    base::{Slot, clipped, faced, stand_beside},
    builtin::EnemiesLook,
    gauge::{Bar, Levels},
    theme::brush::Run,
};

const MOST_PHASES: usize = 64;
/// The width that the name of an orb, or of an upright bar, may take.
const LEAST_NAME_ROOM: f32 = 400.0;

#[derive(Debug)]
pub(super) struct View {
    pub(super) node: NodeId,
    pool: NodeId,
    size: Vec2,
    bar: Slot,
    posture: Slot,
    painted_levels: Levels,
    painted_posture: Option<f32>,
    painted_max: f64,
}

impl View {
    pub(super) fn new(
        scene: &mut Scene,
        parent: NodeId,
        skin: &Skin,
        boss: &Boss,
        size: Vec2,
        left: f32,
    ) -> Result<Self> {
        let look = skin.of::<BossLook>();
        let node = scene.add(parent, Group)?.size(size).position([left, 0.0]).snap(true).id();
        let framed = size + look.frame_margin * 2.0;
        let facing = skin.facing(look.mirror);
        let across = Vec2::new(facing, 1.0);
        let frame = match look.frame.picture(skin).cloned().map(Art::from).or_else(|| skin.image("boss_frame")) {
            Some(art) => art,
            None => drawn_frame(look, framed)?.into(),
        };
        scene.add(node, frame)?.size(framed).align(anchor::CENTER).scale_xy(across);
        let pool = scene.add(node, Pool)?.size(size).align(anchor::CENTER).scale_xy(across).id();
        look.emblem.add(scene, node, skin, facing)?;

        // The name is over the title, and each shrinks to the frame's width.
        let mut lines = [(boss.title.as_deref().unwrap_or_default(), &look.title), (&boss.name, &look.name)];
        let room = framed.x.max(LEAST_NAME_ROOM * size.x / look.bar.size.x.max(1.0));
        let is_under = look.name_anchor.y > 0.5;
        let mut reach = look.frame_margin.y.min(look.gap * 0.5);
        if is_under {
            lines.reverse();
            reach = look.frame_margin.y + skin.of::<EnemiesLook>().posture.height;
        }
        let point = faced(Vec2::new(look.name_anchor.x, is_under.into()), facing);
        for (words, style) in lines.into_iter().filter(|(words, _)| !words.is_empty()) {
            let text = Text::new(clipped(words), &skin.style(style).trimmed());
            let natural = scene.measure(&text, None)?;
            let shrunk = (room / natural.x).min(1.0);
            stand_beside(scene.add(node, text)?.scale(shrunk), point, reach + look.gap, look.name_position * across);
            reach += look.gap + natural.y * shrunk;
        }
        Ok(Self {
            node,
            pool,
            size,
            bar: Slot::default(),
            posture: Slot::default(),
            painted_levels: Levels::default(),
            painted_posture: None,
            painted_max: 0.0,
        })
    }

    /// Says whether the posture bar is shaking.
    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        skin: &Skin,
        boss: &Boss,
        levels: Levels,
        now: Moment,
    ) -> Result<bool> {
        let look = skin.of::<BossLook>();
        let has_changed =
            self.painted_levels != levels || self.painted_posture != boss.posture || self.painted_max != boss.max;
        self.painted_max = boss.max;
        self.painted_levels = levels;
        self.painted_posture = boss.posture;
        let pool = &mut scene.pool(self.pool)?;
        self.bar.show(pool, Pose::at(Vec2::ZERO), has_changed, |paint| {
            let bar = Bar::new(skin, &look.bar, Rect::new(Vec2::ZERO, self.size), boss.max as f32);
            bar.paint_empty(paint, look.bar.border_color);
            bar.paint_trail(paint, levels, look.trail_height);
            bar.paint_fill(paint, levels.value, &look.bar.fill);
            paint_dividers(paint, bar, look, boss.phases.as_ref());
            bar.paint_overlay(paint);
        })?;

        let Some(posture) = boss.posture else { return Ok(false) };
        let enemies = skin.of::<EnemiesLook>();
        let shake = enemies.posture.shake(posture, now, skin.comfort().shake_factor());
        let place =
            Vec2::new(self.size.x * 0.5, self.size.y + look.frame_margin.y + enemies.gap) + shake.unwrap_or_default();
        self.posture.show(pool, Pose::at(place), has_changed, |paint| {
            enemies.posture.paint(paint, skin, self.size.x, posture)
        })?;
        Ok(shake.is_some())
    }
}

fn paint_dividers(paint: &mut Painter, bar: Bar, look: &BossLook, phases: Option<&Phases>) {
    let (count, listed) = match phases {
        Some(Phases::Thresholds(listed)) => (0, listed.as_slice()),
        Some(Phases::Count(count)) => (*count as usize, [].as_slice()),
        None => (look.phase_count as usize, [].as_slice()),
    };
    let count = count.min(MOST_PHASES);
    let even = (1..count).map(|index| index as f32 / count as f32);
    for share in even.chain(listed.iter().copied().take(MOST_PHASES)).filter(|share| *share > 0.0 && *share < 1.0) {
        bar.paint_line(paint, share, look.divider_width, look.divider);
    }
}

/// A plate with pointed ends, and a stud in each.
fn drawn_frame(look: &BossLook, size: Vec2) -> Result<Figure> {
    let tip = look.frame_margin.x * 0.8;
    let middle = size.y * 0.5;
    let plate = Path::polygon([
        [0.0, middle],
        [tip, 1.0],
        [size.x - tip, 1.0],
        [size.x, middle],
        [size.x - tip, size.y - 1.0],
        [tip, size.y - 1.0],
    ])?;
    let mut frame = Figure::new(size).fill(&plate, look.frame.fill(Run::Down))?.stroke(
        &plate,
        Stroke::new(1.5),
        look.frame_trim,
    )?;
    for center in [tip * 0.8, size.x - tip * 0.8].map(|x| Vec2::new(x, middle)) {
        let stud =
            Path::polygon([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| center + corner * tip * 0.3))?;
        frame = frame.fill(&stud, look.frame_trim)?;
    }
    Ok(frame)
}
