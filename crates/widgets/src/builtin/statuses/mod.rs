pub(super) mod events;
mod look;
mod tiles;
mod tiling;
mod tip;

pub use events::Status;
use hitstop_core::{NodeId, Pool, Pose, Result, Scene, Vec2};
use hitstop_feel::Moment;
pub(crate) use look::StatusesLook;
pub(crate) use tiles::{Pools, StatusArt, Statuses};
pub(crate) use tiling::Tiling;
pub(crate) use tip::StatusTip;

use super::{BuiltIn, StatusFacts};
use crate::{
    Clock, Context, Description, Element, Event, HudLayer, HudWidget, Role, Setup, Skin, Widget, base::Base,
    event::Kind, parts::Tip, theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<StatusesLook>("statuses")],
    words: include_str!("words.toml"),
    add: |hud| hud.add_to_each_seat(HudLayer::Screen, StatusRow::new),
    ..BuiltIn::NOTHING
};

/// The player's buffs and debuffs: rows of icons with stacks and timers. Harmful ones are round.
#[derive(Debug)]
pub struct StatusRow {
    base: Base,
    statuses: Statuses,
    art: Option<StatusArt>,
    /// As it was last drawn.
    tiling: Option<Tiling>,
    tip: StatusTip,
    /// Goes up whenever it is told something.
    revision: u64,
}

impl StatusRow {
    /// An empty row.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?;
        Ok(Self {
            base,
            statuses: Statuses::default(),
            art: None,
            tiling: None,
            tip: StatusTip::default(),
            revision: 0,
        })
    }

    /// Adds, replaces or removes a status. Its target is not looked at.
    pub fn set(&mut self, now: Moment, status: Status) {
        self.statuses.set(now, status, self.base.skin.of());
        self.revision += 1;
        self.base.wake();
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.statuses.clear();
        self.revision += 1;
        self.base.wake();
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn facts(&self, now: Moment) -> impl Iterator<Item = StatusFacts> {
        self.statuses.living(now).map(|(status, timer)| {
            let kind = self.base.skin.of::<StatusesLook>().kinds.get(&status.name);
            let (left, duration) = timer.unwrap_or_default();
            StatusFacts {
                name: status.name.to_ascii_lowercase().into(),
                label: self.base.skin.label(&status.name).plain().into(),
                description: status.description.clone(),
                icon: kind.icon.clone(),
                color: kind.color,
                is_harmful: kind.harmful,
                stacks: status.stacks.unwrap_or(1),
                left,
                duration,
            }
        })
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let StatusesLook { visible, scale, .. } = *self.base.skin.of();
        self.base.present(scene, visible, scale)?;
        let skin = &self.base.skin;
        self.art = Some(StatusArt::new(scene, skin, skin.of::<StatusesLook>().size, true)?);
        scene.pool(self.base.root)?.clear();
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let Some(art) = &mut self.art else { return Ok(false) };
        let skin = &self.base.skin;
        let look = skin.of::<StatusesLook>();
        let spot = skin.spot(look.anchor, look.position, &look.shared);
        let tiling = *self.tiling.insert(Tiling::of_player(skin, self.statuses.count(now), spot.anchor));
        self.statuses.draw(scene, (Pools::one(self.base.root), tiling), skin, art, now, Pose::at)?;
        // The last row's timers count as a part of it, so that labels keep off them, where that moves no tile.
        let timers = if spot.anchor.y == 0.0 { tiling.room_for_timers() } else { 0.0 };
        scene.edit(self.base.root)?.size(tiling.size() + Vec2::Y * timers).align(spot.anchor).position(spot.position);
        Ok(self.statuses.has_timers(now))
    }
}

impl Widget for StatusRow {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.base.is_stale |= skin.of::<StatusesLook>().is_changed_by(&change) || change.words(&["seconds"]);
        self.tip = StatusTip::default();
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
        let names: Vec<_> =
            self.statuses.all().map(|status| self.base.skin.label(&status.name).plain().to_owned()).collect();
        if !names.is_empty() {
            out.push(Description::new(self.base.root, Role::Label, names.join(", ")));
        }
    }
}

impl Element for StatusRow {
    fn setup() -> Setup {
        Setup::new().events(&["status", "remove"]).clock(Clock::World).tooltips_anywhere()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::Status(status) if status.target.is_none() => self.set(context.now(), status.clone()),
            Kind::Remove(remove) if remove.widget == HudWidget::Statuses => self.clear(),
            _ => return Ok(()),
        }
        context.refresh();
        Ok(())
    }

    fn tooltip(&mut self, _: NodeId, context: &Context) -> Option<Tip> {
        let pointer =
            StatusTip::free_pointer(context.scene()).filter(|_| self.base.skin.of::<StatusesLook>().visible)?;
        let block = context.scene().node(self.base.root).ok()?.bounds();
        self.tip.at(&self.base.skin, &self.statuses, (self.tiling?, block), pointer)
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
