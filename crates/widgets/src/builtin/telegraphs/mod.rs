pub(super) mod events;
mod look;
mod mark;
mod pile;

use std::ops::Range;

pub use events::Telegraph;
use hitstop_core::{NodeId, Result, Scene};
use hitstop_feel::{Millis, Moment};

use self::{
    events::TelegraphShape,
    look::TelegraphLook,
    mark::Mark,
    pile::{Patch, Pile},
};
use super::BuiltIn;
use crate::{
    Clock, Context, Element, Event, HudLayer, Setup, Skin, Widget,
    base::{Base, seconds},
    crowd::DeclutterLook,
    event::Kind,
    files, limits,
    theme::{Looks, Section},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<TelegraphLook>("telegraph")],
    add: |hud| hud.add(HudLayer::Ground, Telegraphs::new).map(drop),
    check_event,
    ..BuiltIn::NOTHING
};

fn check_event(event: &Event, looks: &Looks) -> Result<(), String> {
    match &event.kind {
        Kind::Telegraph(mark) if mark.width.is_some() && mark.shape != TelegraphShape::Rectangle => {
            Err("only a rectangle has a `width`. A cone has `degrees`".into())
        }
        Kind::Telegraph(mark) if mark.degrees.is_some() && mark.shape != TelegraphShape::Cone => {
            Err("only a cone has `degrees`".into())
        }
        Kind::Telegraph(Telegraph { look: Some(name), .. }) => {
            files::known("look", name, looks.of::<TelegraphLook>().looks.names())
        }
        _ => Ok(()),
    }
}

/// Circles, cones and lanes on the ground that fill until an attack lands. Those that overlap are each made clearer,
/// unless the theme turns decluttering off.
#[derive(Debug)]
pub struct Telegraphs {
    base: Base,
    marks: Vec<Mark>,
    pile: Pile,
    /// What the pile knows each mark by, if it is in it.
    piled: Vec<Option<Range<usize>>>,
}

impl Telegraphs {
    /// None yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, marks: Vec::new(), pile: Pile::default(), piled: Vec::new() })
    }

    /// Starts one.
    pub fn add(&mut self, now: Moment, telegraph: Telegraph) {
        self.add_or_outline(now, telegraph, |_| true);
    }

    /// Starts one that is drawn in outline unless `may_fill` agrees, which is told how long it will show. That is how
    /// a HUD keeps to the [flash limit](Context::may_light).
    pub fn add_or_outline(&mut self, now: Moment, telegraph: Telegraph, may_fill: impl FnOnce(Millis) -> bool) {
        if !(telegraph.pos.0.is_finite() && telegraph.reach > 0.0 && telegraph.reach.is_finite()) {
            return;
        }
        let look = self.base.skin.of::<TelegraphLook>();
        let fills_in = telegraph.duration.filter(|duration| !duration.is_nan()).map_or(look.default_ms, seconds);
        let is_hollow = !look.visible || !may_fill(Millis(fills_in.0 + look.fade_ms.0));
        let mark = Mark { telegraph, born: now, fills_in, ends: now + fills_in, is_hollow, nodes: None };
        let is_full = self.marks.len() == limits::TELEGRAPHS;
        match self.marks.iter_mut().min_by_key(|old| old.ends) {
            Some(old) if is_full || old.ends + look.fade_ms <= now => *old = Mark { nodes: old.nodes, ..mark },
            _ => self.marks.push(mark),
        }
        self.base.wake();
    }

    /// Fades out an attacker's telegraphs.
    pub fn cancel(&mut self, now: Moment, id: u64) {
        for mark in self.marks.iter_mut().filter(|mark| mark.telegraph.attacker == Some(id)) {
            mark.ends = mark.ends.min(now);
        }
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        for mark in &mut self.marks {
            mark.ends = Moment::LONG_AGO;
        }
        self.base.wake();
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let look = self.base.skin.of::<TelegraphLook>();
        let declutter = self.base.skin.of::<DeclutterLook>();
        let filled = self.marks.iter().filter(|mark| mark.weight(look, now) > 0.0);
        let may_pile_up = declutter.enabled && filled.count() > 1;
        self.piled.clear();
        if may_pile_up {
            self.pile.reset(scene.canvas_size());
            for mark in &self.marks {
                let weight = mark.weight(look, now);
                let patch = if weight > 0.0 { Patch::of(scene, &mark.telegraph) } else { None };
                self.piled.push(patch.map(|patch| self.pile.add(&patch, weight)));
            }
        }
        let mut is_any_shown = false;
        for (index, mark) in self.marks.iter_mut().enumerate() {
            let mut share = 1.0;
            if let Some(Some(added)) = self.piled.get(index) {
                // One that lies alone is as the theme has it, however opaque.
                let depth = self.pile.depth(added.clone()).max(1.0);
                let each = 1.0 - (1.0 - declutter.telegraph_opacity).powf(1.0 / depth);
                share = each + (1.0 - each) * (2.0 - depth).max(0.0);
            }
            is_any_shown |= mark.draw(scene, self.base.root, &self.base.skin, share, now)?;
        }
        Ok(is_any_shown)
    }
}

impl Widget for Telegraphs {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.base.present(scene, self.base.skin.of::<TelegraphLook>().visible, 1.0)?;
            for mark in &mut self.marks {
                mark.forget_sigil();
            }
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
}

impl Element for Telegraphs {
    fn setup() -> Setup {
        Setup::new().events(&["telegraph", "stun", "enemy_gone"]).clock(Clock::World)
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let now = context.now();
        match &event.kind {
            Kind::Telegraph(telegraph) => {
                let extent = mark::extent(context.scene(), telegraph);
                self.add_or_outline(now, telegraph.clone(), |length| {
                    extent.is_none_or(|extent| context.may_light(extent, length))
                });
            }
            Kind::Stun(stun) => {
                if let Some(id) = stun.id
                    && !stun.duration.is_nan()
                {
                    self.cancel(now, id);
                }
            }
            Kind::EnemyGone(gone) => self.cancel(now, gone.id),
            _ => {}
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
