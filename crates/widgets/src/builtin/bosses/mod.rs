pub(super) mod events;
mod look;
mod view;

pub use events::Boss;
use hitstop_core::{NodeId, Result, Scene, Vec2};
use hitstop_feel::Moment;

use self::{look::BossLook, view::View};
use super::{BuiltIn, TargetFacts};
use crate::{
    Context, Description, Element, Event, Hud, HudLayer, HudWidget, Role, Setup, Skin, Widget,
    base::Base,
    event::Kind,
    gauge::{Gauge, fraction},
    limits,
    theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<BossLook>("boss")],
    add,
    ..BuiltIn::NOTHING
};

fn add(hud: &mut Hud) -> Result<()> {
    let bosses = hud.add(HudLayer::Screen, BossBars::new)?;
    // Under the seats, so that no player's cards are covered.
    hud.scene_mut().edit(bosses.node())?.z(-1);
    Ok(())
}

/// The wide bars of one or more bosses, with frames, phases, names and titles.
#[derive(Debug)]
pub struct BossBars {
    base: Base,
    bosses: Vec<Entry>,
    /// The width that the bars were fitted to.
    fitted_to: f32,
}

#[derive(Debug)]
struct Entry {
    boss: Boss,
    gauge: Gauge,
    view: Option<View>,
}

impl BossBars {
    /// No boss yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, bosses: Vec::new(), fitted_to: 0.0 })
    }

    /// Creates or updates a boss. Without an id it is known by its name, and replaces any other that has no id.
    pub fn set(&mut self, now: Moment, boss: Boss) {
        let Some(level) = fraction(boss.current, boss.max) else { return };
        let Some(index) = self.index_of(&boss) else { return self.introduce(boss, level) };
        let Entry { boss: old, gauge, .. } = &mut self.bosses[index];
        let look = self.base.skin.of::<BossLook>();
        gauge.set(now, level, &look.motion(self.base.skin.of()), &look.bar);
        self.base.is_stale |= boss.name != old.name
            || boss.title.is_some() && boss.title != old.title
            || boss.phases.is_some() && boss.phases != old.phases;
        *old = Boss {
            id: old.id.or(boss.id),
            title: boss.title.or(old.title.take()),
            phases: boss.phases.or(old.phases.take()),
            posture: boss.posture.filter(|posture| !posture.is_nan()).or(old.posture),
            ..boss
        };
        self.base.wake();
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

    /// Fits the bars again if their room has changed width. Outside a [`Hud`], call it before each update.
    pub fn follow_canvas(&mut self, scene: &Scene) {
        self.base.is_stale |= !self.bosses.is_empty() && self.fitted_to != self.width_in(scene);
    }

    pub(crate) fn facts(&self, id: u64) -> Option<TargetFacts> {
        let Boss { name, current, max, posture, .. } =
            &self.bosses.iter().find(|entry| entry.boss.id == Some(id))?.boss;
        Some(TargetFacts { id, name: name.clone(), health: *current, max: *max, posture: posture.unwrap_or(0.0) })
    }

    fn width_in(&self, scene: &Scene) -> f32 {
        let room = self.base.room(scene).x;
        // On a narrow canvas it is better to overlap the seats than to vanish.
        (room - self.base.skin.side_width() * 2.0).max(room / 3.0) / self.base.skin.of::<BossLook>().scale
    }

    fn index_of(&self, boss: &Boss) -> Option<usize> {
        let has_its_id = |entry: &Entry| boss.id.is_some() && entry.boss.id == boss.id;
        let is_namesake =
            |entry: &Entry| entry.boss.name == boss.name && (entry.boss.id.is_none() || boss.id.is_none());
        self.bosses.iter().position(has_its_id).or(self.bosses.iter().position(is_namesake))
    }

    fn introduce(&mut self, boss: Boss, level: f32) {
        if boss.id.is_none() {
            self.remove(None);
        }
        if self.bosses.len() < limits::BOSSES {
            self.bosses.push(Entry { boss, gauge: Gauge::resting(level), view: None });
            self.base.is_stale = true;
        }
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let BossLook { visible, scale, .. } = *self.base.skin.of();
        self.base.present(scene, visible, scale)?;
        let look = self.base.skin.of::<BossLook>();
        scene.remove_children(self.base.root)?;
        scene.settle();
        self.fitted_to = self.width_in(scene);
        let count = self.bosses.len() as f32;
        let room = look.shared_width.max(look.bar.size.x).min(self.fitted_to - look.between * 2.0);
        let width = ((room + look.between) / count - look.between).min(look.bar.size.x).max(16.0);
        let size = Vec2::new(width, look.bar.size.y);
        let pitch = width + look.between;
        let spot = self.base.skin.spot(look.anchor, look.position, &look.shared);
        scene
            .edit(self.base.root)?
            .size([pitch * count - look.between, size.y])
            .align(spot.anchor)
            .position(spot.position);
        for (index, entry) in self.bosses.iter_mut().enumerate() {
            entry.view =
                Some(View::new(scene, self.base.root, &self.base.skin, &entry.boss, size, pitch * index as f32)?);
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let skin = &self.base.skin;
        let mut is_moving = false;
        for Entry { boss, gauge, view } in &mut self.bosses {
            let Some(view) = view else { continue };
            let look = skin.of::<BossLook>();
            let levels = gauge.at(now, &look.motion(skin.of()), &look.bar);
            is_moving |= view.draw(scene, skin, boss, levels, now)?;
            is_moving |= gauge.is_moving(now, levels);
        }
        Ok(is_moving)
    }
}

impl Widget for BossBars {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.base.is_stale |= change.art("boss_frame");
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        for Entry { boss, view, .. } in &self.bosses {
            if let Some(view) = view {
                let meter = Description::new(view.node, Role::Meter, boss.name.as_str());
                out.push(
                    meter
                        .with_detail(boss.title.as_deref().unwrap_or_default())
                        .with_value(boss.current, 0.0..=boss.max.max(0.0)),
                );
            }
        }
    }
}

impl Element for BossBars {
    fn setup() -> Setup {
        Setup::new().events(&["boss", "enemy_gone", "remove"])
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::Boss(boss) => self.set(context.now(), boss.clone()),
            Kind::EnemyGone(gone) => self.remove(Some(gone.id)),
            Kind::Remove(remove) if remove.widget == HudWidget::Bosses => {
                // Their marks, statuses and telegraphs go with them.
                for id in self.bosses.iter().filter_map(|entry| entry.boss.id) {
                    context.send(Event::enemy_gone(id));
                }
                self.clear();
            }
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = context.now();
        self.follow_canvas(context.scene());
        self.update(context.scene_mut(), now)
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
