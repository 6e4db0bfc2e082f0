//! The element that runs all of a theme's declared ones.

use std::sync::Arc;

use hitstop_core::{Error, NodeId, Result, Scene, Seat};

use super::{
    mount::Mount,
    plan::{Plan, Tier},
    values::{Facts, Store, Times},
    view::{Stage, View},
};
use crate::{
    Clock, Context, Description, Element, Event, Setup, Skin, Widget, base::Base, crowd::Players, event::Kind,
};

/// Of the deadlines in one frame, only so many get a step of their own. A stalled frame must not replay every loop.
const MOST_STEPS_TO_CATCH_UP: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Arrange,
    Tick,
}

#[derive(Debug)]
pub(crate) struct Runner {
    base: Base,
    plan: Arc<Plan>,
    store: Store,
    facts: Facts,
    players: Players,
    view: View,
    mounts: Vec<Mount>,
    /// A seat may have joined or left.
    are_mounts_in_doubt: bool,
    /// Of the last step.
    stepped_at: Times,
    is_paused: bool,
}

impl Runner {
    pub(super) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let mut runner = Self {
            base: Base::new(scene, parent, skin)?,
            plan: Arc::default(),
            store: Store::default(),
            facts: Facts::default(),
            players: Players::default(),
            view: View::default(),
            mounts: Vec::new(),
            are_mounts_in_doubt: true,
            stepped_at: Times::default(),
            is_paused: false,
        };
        runner.set_skin(skin);
        Ok(runner)
    }

    /// About what the game has sent that nothing can show.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let mut doubts = self.store.doubts();
        doubts.extend(self.view.doubts(&self.base.skin));
        doubts
    }

    pub(super) fn view(&self) -> &View {
        &self.view
    }

    pub(super) fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    fn has_nothing_to_show(&self) -> bool {
        self.plan.roots.is_empty() && self.view.is_empty()
    }

    /// Takes a step at each deadline that has passed, so that what starts there starts on time at any frame rate.
    fn catch_up(&mut self, context: &mut Context) -> Result<()> {
        let now = Times::of(context);
        if now == self.store.stamp.times {
            return Ok(());
        }
        for _ in 0..MOST_STEPS_TO_CATCH_UP {
            let mut deadlines = self.store.deadlines;
            if let Some(due) = self.view.next_deadline() {
                deadlines.add(Clock::Ui, due);
            }
            let Some(times) = deadlines.first_between(self.stepped_at, now) else { break };
            self.store.stamp.times = times;
            self.step(context)?;
        }
        self.store.stamp.times = now;
        Ok(())
    }

    /// Brings the values and the elements up to the present.
    fn follow(&mut self, hook: Hook, context: &mut Context) -> Result<()> {
        if self.has_nothing_to_show() {
            self.store.stamp.times = Times::of(context);
            self.store.end_step();
            return Ok(());
        }
        self.catch_up(context)?;
        if std::mem::take(&mut self.are_mounts_in_doubt) && !context.elements::<Mount>().eq(&self.mounts) {
            self.mounts = context.elements::<Mount>().copied().collect();
            self.base.is_stale = true;
        }
        // A tick can come from inside the hook of a widget that measures the HUD, which is then not to be found.
        if hook == Hook::Arrange {
            let seats = self.mounts.iter().filter(|mount| mount.tier == Tier::Over).filter_map(|mount| mount.seat);
            for seat in seats.clone() {
                self.facts.gather(seat, seats.clone().count(), context, &mut self.store);
            }
        }
        self.step(context)
    }

    fn step(&mut self, context: &mut Context) -> Result<()> {
        self.store.pass(self.stepped_at);
        self.stepped_at = self.store.stamp.times;
        let must_build = self.base.needs_building(context.scene()) && !self.are_mounts_in_doubt;
        if must_build {
            self.base.mark_built(context.scene());
        } else if self.base.is_stale {
            // The view is of another plan. It is built again before anything is drawn.
            return Ok(());
        }
        let Self { plan, store, facts, players, view, mounts, .. } = self;
        let stage = &mut Stage { context, plan, store, facts, players, now: store.stamp.times.ui() };
        let built = if must_build { view.build(plan.clone(), mounts, stage) } else { Ok(()) };
        let outcome = built.and_then(|()| view.step(stage));
        self.store.end_step();
        outcome
    }
}

impl Widget for Runner {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.base.is_stale |= change.any_words() || change.any_art() || change.old.settings() != skin.settings();
        self.are_mounts_in_doubt = true;
        if !Arc::ptr_eq(&self.plan, skin.plan()) {
            self.plan = skin.plan().clone();
            self.store.redeclare(&self.plan.values);
            self.base.is_stale = true;
        }
        self.facts.redeclare(&self.plan.values);
    }

    fn is_at_rest(&self) -> bool {
        let is_waiting = self.base.is_stale || self.store.deadlines.are_nearing(self.is_paused);
        self.has_nothing_to_show() || !is_waiting && self.view.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        self.view.describe(&self.base.skin, out);
    }
}

impl Element for Runner {
    fn setup() -> Setup {
        Setup::new().events(&["value", "hit", "hurt", "player", "leave", "pause"]).arranging()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let caught_up = self.catch_up(context);
        self.players.follow(event);
        match &event.kind {
            Kind::Value(value) => self.store.apply(event.seat(), &value.name, &value.change).map_err(Error::widget)?,
            Kind::Pause(pause) => self.is_paused = pause.paused,
            Kind::Leave(_) => {
                self.store.clear_seat(event.seat());
                self.facts.forget(event.seat());
                self.view.forget(|seat| seat == Some(event.seat()));
                self.base.is_stale = true;
                self.are_mounts_in_doubt = true;
            }
            _ => self.facts.follow(event, context, &mut self.store),
        }
        caught_up
    }

    fn arrange(&mut self, context: &mut Context) -> Result<()> {
        self.follow(Hook::Arrange, context)
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        if self.has_nothing_to_show() {
            return Ok(());
        }
        // Input, and what other ticks have sent, come after the arranging.
        let is_behind = !self.store.changed().is_empty() || self.view.has_undecided() || self.base.is_stale;
        if is_behind || self.stepped_at != Times::of(context) || self.base.needs_building(context.scene()) {
            self.follow(Hook::Tick, context)?;
        }
        let Self { plan, store, facts, players, view, .. } = self;
        view.draw(&mut Stage { now: context.now(), context, plan, store, facts, players })
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.store.clear();
        for seat in Seat::all() {
            self.facts.forget(seat);
        }
        self.players = Players::default();
        self.view.forget(|_| true);
        self.is_paused = false;
        self.base.is_stale = true;
        self.are_mounts_in_doubt = true;
        Ok(())
    }
}
