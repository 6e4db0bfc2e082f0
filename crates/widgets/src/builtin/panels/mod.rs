mod bonuses;
pub(super) mod events;
mod look;
mod panel;

pub use events::{Bonus, BonusKind, Streak};
use hitstop_core::{Align, Layout, NodeId, Pool, Pose, Rect, Result, Scene, Sense, UiEvent, Vec2, anchor};
use hitstop_feel::{Millis, Moment};

use self::{look::PanelsLook, panel::CountPanel};
use super::BuiltIn;
use crate::{
    Action, Clock, Context, Description, Element, Event, HudLayer, HudWidget, Role, Setup, Skin, Widget,
    base::{Base, Slot, seconds},
    event::Kind,
    gauge::{Bar, Levels},
    parts::{Tip, Tooltip},
    theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<PanelsLook>("panels")],
    words: include_str!("words.toml"),
    add: |hud| hud.add_to_each_seat(HudLayer::Screen, ComboPanels::new),
    ..BuiltIn::NOTHING
};

/// The streak panel and the heavy panel, with the tooltip that they share. Each shows once it has a value.
///
/// In a parent that has a layout, it takes its place in the column. Otherwise the theme places it.
#[derive(Debug)]
pub struct ComboPanels {
    base: Base,
    streak: CountPanel,
    heavy: CountPanel,
    max: u32,
    charges: Option<u32>,
    timer_ends: Moment,
    timer_length: Millis,
    timer_slot: Slot,
    bonuses: Vec<Bonus>,
    /// Made from the bonuses when it is first wanted.
    tip: Option<Tip>,
    are_texts_stale: bool,
}

impl ComboPanels {
    /// Both panels, locked.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self {
            base: Base::new(scene, parent, skin)?,
            streak: CountPanel::LOCKED,
            heavy: CountPanel::LOCKED,
            max: 0,
            charges: None,
            timer_ends: Moment::LONG_AGO,
            timer_length: Millis(0.0),
            timer_slot: Slot::default(),
            bonuses: Vec::new(),
            tip: None,
            are_texts_stale: true,
        })
    }

    /// Sets the streak. Rising to a new colour gives a sound to play.
    pub fn set_streak(&mut self, now: Moment, streak: Streak) -> Option<Action> {
        self.are_texts_stale |=
            self.streak.count != Some(streak.count) || self.max != streak.max || self.charges != streak.charges;
        self.max = streak.max;
        self.charges = streak.charges;
        self.base.wake();
        let look = self.base.skin.of::<PanelsLook>();
        if self.streak.set(now, streak.count, &look.streak) { Action::sound(&look.sound) } else { None }
    }

    /// Sets the heavy stacks, and a timer in seconds that runs down by itself. Rising to a new colour gives a sound.
    pub fn set_heavy(&mut self, now: Moment, stacks: u32, remaining: f32, duration: f32) -> Option<Action> {
        if !remaining.is_nan() {
            self.timer_ends = now + seconds(remaining);
            self.timer_length = seconds(duration.max(remaining));
        }
        self.are_texts_stale |= self.heavy.count != Some(stacks);
        self.base.wake();
        let look = self.base.skin.of::<PanelsLook>();
        if self.heavy.set(now, stacks, &look.heavy) { Action::sound(&look.sound) } else { None }
    }

    /// Sets what the tooltip lists.
    pub fn set_bonuses(&mut self, bonuses: impl IntoIterator<Item = Bonus>) {
        let bonuses = Vec::from_iter(bonuses);
        if self.bonuses != bonuses {
            self.bonuses = bonuses;
            self.tip = None;
        }
    }

    /// Hides the streak panel until its next value.
    pub fn clear_streak(&mut self) {
        self.streak.lock();
        self.base.wake();
    }

    /// Hides the heavy panel until its next value.
    pub fn clear_heavy(&mut self) {
        self.heavy.lock();
        self.base.wake();
    }

    /// Highlights the panel that has the pointer or the focus and asks for its tooltip, and says whether one has. The
    /// gap between the panels counts as the nearer of them. A [`Hud`](crate::Hud) does this itself.
    pub fn show_tooltip(&mut self, scene: &Scene, now: Moment, tooltip: &mut Tooltip) -> bool {
        self.highlight(scene);
        let Some(tip) = self.tip(scene) else { return false };
        tooltip.follow(now, Some(tip));
        true
    }

    /// The panel that has the focus, or else the one nearest to a pointer that is over them.
    fn chosen(&self, scene: &Scene) -> Option<NodeId> {
        let shown = [self.streak.shown(), self.heavy.shown()].into_iter().flatten();
        if let Some(focused) = shown.clone().find(|&panel| scene.is_focused(panel)) {
            return Some(focused);
        }
        let hovered = scene.hovered()?;
        if hovered != self.base.root && shown.clone().all(|panel| panel != hovered) {
            return None;
        }
        let pointer = scene.pointer()?;
        let distance = |panel| {
            scene.node(panel).map_or(f32::INFINITY, |panel| (panel.bounds().at(anchor::CENTER).y - pointer.y).abs())
        };
        shown.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    fn highlight(&mut self, scene: &Scene) {
        let chosen = self.chosen(scene);
        for panel in [&mut self.streak, &mut self.heavy] {
            let is_chosen = chosen.is_some() && panel.shown() == chosen;
            self.base.is_awake |= panel.is_highlighted != is_chosen;
            panel.is_highlighted = is_chosen;
        }
    }

    fn tip(&mut self, scene: &Scene) -> Option<Tip> {
        let bounds = scene.node(self.chosen(scene)?).ok()?.bounds();
        let tip = self.tip.get_or_insert_with(|| bonuses::tip(&self.base.skin, &self.bonuses));
        Some(tip.clone().with_place(bounds))
    }

    /// `word` names its template.
    fn label(&self, panel: &CountPanel, word: &'static str) -> Option<crate::RichText> {
        let skin = &self.base.skin;
        let count = skin.strings.number(panel.count?.into());
        let max = skin.strings.number(self.max.into());
        Some(skin.say(word, &[("count", &count), ("stacks", &count), ("max", &max)]))
    }

    fn write_texts(&self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin;
        let look = skin.of::<PanelsLook>();
        self.streak.write(scene, skin, &look.streak, self.label(&self.streak, "streak"))?;
        self.heavy.write(scene, skin, &look.heavy, self.label(&self.heavy, "heavy"))?;
        if let Some(nodes) = self.streak.nodes {
            let charges = skin.say("charges", &[("charges", &skin.strings.number(self.charges.unwrap_or(0).into()))]);
            scene
                .edit(nodes.extra)?
                .visible(self.charges.is_some())
                .content(skin.text(&charges, &skin.style(&look.charges))?)?;
        }
        Ok(())
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.base.present(scene, true, self.base.skin.of::<PanelsLook>().scale)?;
        let root = self.base.root;
        let skin = &self.base.skin;
        let look = skin.of::<PanelsLook>();
        scene.remove_children(root)?;
        let parent = scene.node(root)?.parent();
        let is_in_column =
            parent.is_some_and(|parent| scene.node(parent).is_ok_and(|parent| parent.layout().is_some()));
        let spot = skin.spot(look.anchor, look.position, &look.shared);
        // The column senses the pointer too, so that the tooltip survives the gap between the panels.
        let column =
            scene.edit(root)?.layout(Layout::column().gap(look.between).align(Align::Stretch)).sense(Sense::HOVER);
        column.snap(true).align(spot.anchor).position(if is_in_column { Vec2::ZERO } else { spot.position });
        self.streak.build(scene, root, skin, &look.streak)?;
        let heavy = self.heavy.build(scene, root, skin, &look.heavy)?;
        scene
            .edit(heavy.extra)?
            .content(Pool)?
            .size(look.timer.size)
            .pivot(anchor::CENTER)
            .scale_xy([skin.facing(look.mirror), 1.0]);
        self.timer_slot = Slot::default();
        self.are_texts_stale = true;
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        if std::mem::take(&mut self.are_texts_stale) {
            self.write_texts(scene)?;
        }
        let has_a_count = self.streak.count.is_some() || self.heavy.count.is_some();
        scene.edit(self.base.root)?.visible(has_a_count && self.base.skin.of::<PanelsLook>().visible);
        let mut is_moving = self.streak.draw(scene, &self.base.skin, now)?;
        is_moving |= self.heavy.draw(scene, &self.base.skin, now)?;
        is_moving |= self.draw_timer(scene, now)?;
        Ok(is_moving)
    }

    /// Says whether it is running.
    fn draw_timer(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let Some(nodes) = self.heavy.nodes else { return Ok(false) };
        let is_running = self.heavy.count.is_some() && now < self.timer_ends;
        let left = if is_running { (self.timer_ends.since(now).0 / self.timer_length.0).min(1.0) } else { 0.0 };
        // It fades to nothing, and is not hidden, so that the panel keeps its width.
        scene.edit(nodes.extra)?.opacity(f32::from(is_running));
        let look = &self.base.skin.of::<PanelsLook>().timer;
        let bar = Bar::new(&self.base.skin, look, Rect::new(Vec2::ZERO, look.size), self.timer_length.seconds());
        let levels = Levels { value: left, trail: left };
        self.timer_slot
            .show(&mut scene.pool(nodes.extra)?, Pose::at(Vec2::ZERO), is_running, |paint| bar.paint(paint, levels))?;
        Ok(is_running)
    }
}

impl Widget for ComboPanels {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        let look = skin.of::<PanelsLook>();
        self.base.is_stale |= change.art(&look.streak.icon) || change.art(&look.heavy.icon);
        self.are_texts_stale |= change.number_format() || change.words(&["streak", "heavy", "charges"]);
        self.tip = None;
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
        for (panel, word) in [(&self.streak, "streak"), (&self.heavy, "heavy")] {
            if let (Some(node), Some(label)) = (panel.shown(), self.label(panel, word)) {
                out.push(Description::new(node, Role::Label, label.plain()));
            }
        }
    }
}

impl Element for ComboPanels {
    fn setup() -> Setup {
        Setup::new().events(&["streak", "heavy", "bonuses", "remove"]).clock(Clock::World).watching()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let now = context.now();
        match &event.kind {
            Kind::Streak(streak) => context.report(self.set_streak(now, streak.clone())),
            Kind::Heavy(heavy) => context.report(self.set_heavy(now, heavy.stacks, heavy.remaining, heavy.duration)),
            Kind::Bonuses(bonuses) if bonuses.list != self.bonuses => self.set_bonuses(bonuses.list.iter().cloned()),
            Kind::Remove(remove) if remove.widget == HudWidget::Streak => self.clear_streak(),
            Kind::Remove(remove) if remove.widget == HudWidget::Heavy => self.clear_heavy(),
            _ => return Ok(()),
        }
        context.refresh();
        Ok(())
    }

    fn on_input(&mut self, _: &UiEvent, _: &mut Context) -> Result<bool> {
        Ok(true)
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        self.highlight(context.scene());
        Ok(())
    }

    fn tooltip(&mut self, _: NodeId, context: &Context) -> Option<Tip> {
        self.tip(context.scene())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear_streak();
        self.clear_heavy();
        self.set_bonuses([]);
        Ok(())
    }
}
