use hitstop_core::{Align, Group, Layout, NodeId, Pool, Pose, Rect, Result, Scene, Sense, Text, Vec2, anchor};
use hitstop_feel::{Millis, Moment};

use crate::{
    Action, Bonus, BonusKind, Description, Role, Skin, Streak,
    combat::bar::{Bar, Levels},
    parts::{Tip, Tooltip},
    theme::{
        SkinChange, fill,
        look::{BoxLook, CounterLook},
    },
    widget::{Base, Draw, Slot, seconds, widget},
};

const TOOLTIP_KEY: u64 = 0xB0_2005;
const STREAK: usize = 0;
const HEAVY: usize = 1;

/// The streak panel and the heavy panel, with the tooltip that they share. Each shows once it has a value.
///
/// In a parent that has a layout, it takes its place in the column. Otherwise the theme places it.
#[derive(Debug)]
pub struct ComboPanels {
    base: Base,
    counters: [Option<Counter>; 2],
    max: u32,
    charges: Option<u32>,
    timer: (Moment, Millis),
    bonuses: Vec<Bonus>,
    bonuses_revised: bool,
    hovered: Option<usize>,
    texts_are_stale: bool,
    views: Option<[View; 2]>,
    timer_slot: Slot,
}

#[derive(Clone, Copy, Debug)]
struct Counter {
    count: u32,
    raised_at: Moment,
}

#[derive(Clone, Copy, Debug)]
struct View {
    panel: NodeId,
    icon: NodeId,
    label: NodeId,
    /// The charges, or the timer bar.
    extra: NodeId,
}

fn step(look: &CounterLook, count: u32) -> usize {
    look.steps.iter().filter(|&&from| count >= from).count()
}

impl ComboPanels {
    /// Both panels, locked.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self {
            base: Base::new(scene, parent, skin)?,
            counters: [None; 2],
            max: 0,
            charges: None,
            timer: (Moment::LONG_AGO, Millis(0.0)),
            bonuses: Vec::new(),
            bonuses_revised: false,
            hovered: None,
            texts_are_stale: true,
            views: None,
            timer_slot: Slot::default(),
        })
    }

    /// Sets the streak. Rising to a new colour gives a sound to play.
    pub fn set_streak(&mut self, now: Moment, streak: Streak) -> Option<Action> {
        let Streak { count, max, charges } = streak;
        self.texts_are_stale |= (self.max, self.charges) != (max, charges);
        (self.max, self.charges) = (max, charges);
        self.count(now, STREAK, count)
    }

    /// Sets the heavy stacks, and a timer in seconds that runs down by itself. Rising to a new colour gives a sound.
    pub fn set_heavy(&mut self, now: Moment, stacks: u32, remaining: f32, duration: f32) -> Option<Action> {
        if !remaining.is_nan() {
            self.timer = (now + seconds(remaining), seconds(duration.max(remaining)));
        }
        self.count(now, HEAVY, stacks)
    }

    /// Sets what the tooltip lists.
    pub fn set_bonuses(&mut self, bonuses: impl IntoIterator<Item = Bonus>) {
        let bonuses = Vec::from_iter(bonuses);
        self.bonuses_revised |= self.bonuses != bonuses;
        self.bonuses = bonuses;
    }

    /// Hides the streak panel until its next value.
    pub fn clear_streak(&mut self) {
        self.counters[STREAK] = None;
        self.base.wake();
    }

    /// Hides the heavy panel until its next value.
    pub fn clear_heavy(&mut self) {
        self.counters[HEAVY] = None;
        self.base.wake();
    }

    /// Highlights the panel that has the pointer or the focus and asks for its tooltip, and says whether one has. The
    /// gap between the panels counts as the nearer of them.
    pub fn show_tooltip(&mut self, scene: &Scene, now: Moment, tooltip: &mut Tooltip) -> bool {
        let shown = || self.views.iter().flatten().enumerate().filter(|(index, _)| self.counters[*index].is_some());
        let bounds = |view: &View| scene.node(view.panel).map(|panel| panel.bounds()).unwrap_or_default();
        let pointed = scene.pointer().filter(|_| {
            scene.hovered().is_some_and(|node| node == self.base.root || shown().any(|(_, view)| view.panel == node))
        });
        let distance = |view: &View, at: Vec2| (bounds(view).at(anchor::CENTER).y - at.y).abs();
        let nearest = pointed.and_then(|at| shown().min_by(|a, b| distance(a.1, at).total_cmp(&distance(b.1, at))));
        let chosen = shown()
            .find(|(_, view)| scene.focus() == Some(view.panel))
            .or(nearest)
            .map(|(index, view)| (index, bounds(view)));

        let hovered = chosen.map(|(index, _)| index);
        self.base.is_awake |= std::mem::replace(&mut self.hovered, hovered) != hovered;
        let Some((_, beside)) = chosen else { return false };
        if std::mem::take(&mut self.bonuses_revised) {
            tooltip.revise(TOOLTIP_KEY, || self.tip());
        }
        tooltip.show(now, TOOLTIP_KEY, beside, Millis(0.0), || self.tip());
        true
    }

    pub(crate) fn owns(&self, node: NodeId) -> bool {
        node == self.base.root || self.views.iter().flatten().any(|view| view.panel == node)
    }

    fn count(&mut self, now: Moment, index: usize, count: u32) -> Option<Action> {
        let look = &self.base.skin.look.panels;
        let before = self.counters[index].unwrap_or(Counter { count, raised_at: Moment::LONG_AGO });
        self.texts_are_stale |= self.counters[index].is_none() || count != before.count;
        self.counters[index] =
            Some(Counter { count, raised_at: if count > before.count { now } else { before.raised_at } });
        self.base.is_awake = true;
        let own = [&look.streak, &look.heavy][index];
        Action::sound(&look.sound).filter(|_| step(own, count) > step(own, before.count))
    }

    fn tip(&self) -> Tip {
        let (skin, words) = (&self.base.skin, self.base.skin.words());
        let colors = &skin.look.panels.bonus_colors;
        let changes = self.bonuses.iter().map(|bonus| (bonus, ((bonus.multiplier - 1.0) * 100.0).round()));
        let mut changes = changes.filter(|(_, percent)| percent.abs() > 0.0).peekable();
        if changes.peek().is_none() {
            return Tip::new(&words.bonuses).line(&words.no_bonuses, skin.look.panels.colors[0]);
        }
        changes.fold(Tip::new(&words.bonuses), |tip, (bonus, percent)| {
            let (sign, usual) = if percent < 0.0 { ('-', BonusKind::Reduction) } else { ('+', BonusKind::Bonus) };
            let color = match bonus.kind.unwrap_or(usual) {
                BonusKind::Reduction => colors.reduction,
                BonusKind::Bonus => colors.bonus,
                BonusKind::Mass => colors.mass,
            };
            tip.line(
                &fill(
                    &words.bonus,
                    &[("label", &bonus.label), ("change", &format!("{sign}{}", skin.strings.number(percent.abs())))],
                ),
                color,
            )
        })
    }

    fn label(&self, index: usize) -> Option<String> {
        let (strings, words) = (&self.base.skin.strings, self.base.skin.words());
        let [count, max] = [self.counters[index]?.count, self.max].map(|number| strings.number(number.into()));
        Some(fill([&words.streak, &words.heavy][index], &[("count", &count), ("stacks", &count), ("max", &max)]))
    }

    fn write_texts(&self, scene: &mut Scene, views: [View; 2]) -> Result<()> {
        let (skin, look) = (&self.base.skin, &self.base.skin.look.panels);
        for (index, (view, own)) in views.into_iter().zip([&look.streak, &look.heavy]).enumerate() {
            if let (Some(counter), Some(label)) = (self.counters[index], self.label(index)) {
                let color = look.colors[step(own, counter.count).min(2)];
                scene.edit(view.label)?.content(Text::new(label, &skin.style(&look.text).color(color)))?;
                scene.edit(view.icon)?.tint(if skin.own_art(&own.icon).is_some() {
                    hitstop_core::Color::WHITE
                } else {
                    color
                });
            }
        }
        let charges =
            fill(&skin.words().charges, &[("charges", &skin.strings.number(self.charges.unwrap_or(0).into()))]);
        scene
            .edit(views[STREAK].extra)?
            .visible(self.charges.is_some())
            .content(Text::new(charges, &skin.style(&look.charges)))
            .map(drop)
    }
}

impl Draw for ComboPanels {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let (skin, look, root) = (&self.base.skin, &self.base.skin.look.panels, self.base.root);
        scene.remove_children(root)?;
        // The column senses the pointer too, so that the tooltip survives the gap between the panels.
        scene
            .edit(root)?
            .layout(Layout::column().gap(look.between).align(Align::Stretch))
            .sense(Sense::HOVER)
            .snap(true)
            .align(look.anchor);
        let is_in_column = scene
            .node(root)?
            .parent()
            .is_some_and(|parent| scene.node(parent).is_ok_and(|parent| parent.layout().is_some()));
        scene.edit(root)?.position(if is_in_column { Vec2::ZERO } else { look.position });
        let mut view = |own: &CounterLook| {
            let row = Layout::row().gap(look.gap).padding(skin.look.parts.panel.padding).align(Align::Center);
            let panel = scene.add(root, Group)?.layout(row).sense(Sense::HOVER | Sense::FOCUS).id();
            let icon = scene
                .add(panel, skin.icon(&own.icon, hitstop_core::Color::WHITE)?)?
                .size([look.icon_size; 2])
                .pivot(anchor::CENTER)
                .id();
            let label = scene.add(panel, Group)?.pivot(anchor::CENTER).id();
            Ok(View { panel, icon, label, extra: scene.add(panel, Group)?.id() })
        };
        let views = [view(&look.streak)?, view(&look.heavy)?];
        scene.edit(views[HEAVY].extra)?.content(Pool)?.size(look.timer.size);
        (self.views, self.timer_slot, self.texts_are_stale, self.bonuses_revised) =
            (Some(views), Slot::default(), true, true);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let Some(views) = self.views else { return Ok(false) };
        if std::mem::take(&mut self.texts_are_stale) {
            self.write_texts(scene, views)?;
        }
        let (skin, look) = (&self.base.skin, &self.base.skin.look.panels);
        scene.edit(self.base.root)?.visible(self.counters.iter().any(Option::is_some));
        let mut is_pulsing = false;
        for (index, (view, counter)) in views.into_iter().zip(self.counters).enumerate() {
            let frame = &skin.look.parts.panel;
            let frame = BoxLook {
                border_color: if self.hovered == Some(index) { look.highlight } else { frame.border_color },
                ..*frame
            };
            scene.edit(view.panel)?.visible(counter.is_some()).content(frame.shape())?;
            let raised_at = counter.map_or(Moment::LONG_AGO, |counter| counter.raised_at);
            let pulse = look.pulse.scale(raised_at, now, skin.motion());
            scene.edit(view.label)?.scale(pulse);
            scene.edit(view.icon)?.scale(pulse * pulse);
            is_pulsing |= now.progress(raised_at, look.pulse.ms) < 1.0;
        }

        let (ends, length) = self.timer;
        let left =
            if self.counters[HEAVY].is_some() && now < ends { (ends.since(now).0 / length.0).min(1.0) } else { 0.0 };
        // It fades to nothing, and is not hidden, so that the panel keeps its width.
        scene.edit(views[HEAVY].extra)?.opacity(f32::from(left > 0.0));
        let bar = Bar { look: &look.timer, rect: Rect::new(Vec2::ZERO, look.timer.size) };
        let levels = Levels { value: left, trail: left };
        self.timer_slot.show(&mut scene.pool(views[HEAVY].extra)?, Pose::at(Vec2::ZERO), left > 0.0, |paint| {
            bar.paint(paint, levels)
        })?;
        Ok(is_pulsing || left > 0.0)
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        self.texts_are_stale |=
            change.number_format() || change.words(|words| [&words.streak, &words.heavy, &words.charges]);
        self.bonuses_revised = true;
        let look = &change.new.look.panels;
        change.art(&look.streak.icon) || change.art(&look.heavy.icon)
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let views = self.views.iter().flatten().enumerate();
        out.extend(
            views.filter_map(|(index, view)| Some(Description::new(view.panel, Role::Label, self.label(index)?))),
        );
    }
}

widget!(ComboPanels);
