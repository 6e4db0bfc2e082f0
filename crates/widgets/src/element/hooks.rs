//! The hooks of an element, and the context that they are given.

use std::{
    any::{Any, TypeId},
    fmt,
};

use hitstop_core::{Color, NodeId, Rect, Result, Scene, Seat, UiEvent, Vec2};
use hitstop_feel::{Millis, Moment};

use super::{Backstage, Clock, Setup, Skins, footprint, registry::Registry};
use crate::{Action, Event, Skin, Widget, parts::Tip};

pub(crate) type Elements = Registry<dyn Element>;

/// A [`Widget`] that can be [added](crate::Hud::add) to a [`Hud`](crate::Hud). Every hook is optional.
///
/// The HUD then gives it skins, updates it while it is awake, hides it, resets it and describes it. The built-in
/// widgets and the menu [`parts`](crate::parts) are elements too. An error from a hook goes to
/// [`Hud::take_error`](crate::Hud::take_error), and the other elements go on.
///
/// The `radar` example uses every hook but [`arrange`](Self::arrange), which is for labels in a crowd.
pub trait Element: Widget + Any + Send + Sync {
    /// What it asks for: a section of the theme, words, kinds of event and a clock.
    fn setup() -> Setup
    where
        Self: Sized,
    {
        Setup::new()
    }

    /// Makes the scene show it. By default this is [`Widget::update`], on its own clock.
    ///
    /// It is called in each update while the element is not [at rest](Widget::is_at_rest). One at rest still gets a
    /// tick after it is added, reset or borrowed to be changed, after an event or input of its own, and after a change
    /// of skin, fonts or canvas.
    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = context.now();
        self.update(context.scene_mut(), now)
    }

    /// Takes an event of a kind that it [asked for](Setup::events). [`Event::view`] reads it. A seat's element is not
    /// told of other players.
    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        _ = (event, context);
        Ok(())
    }

    /// Takes something that happened to its node, or to one under it, and says whether it has used it. Every element
    /// round the node is told, from the innermost. What none uses goes to the game as [`Action::Ui`].
    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        _ = (event, context);
        Ok(false)
    }

    /// Looks at what changes without telling it: the pointer, the camera or other elements. If it
    /// [asked](Setup::watching), this is called before the ticks of every update and after every input, even at rest.
    /// So it should be quick, and leave drawing to its next tick, which [`Context::wake`] asks for.
    fn watch(&mut self, context: &mut Context) -> Result<()> {
        _ = context;
        Ok(())
    }

    /// Makes choices that must not depend on the frame rate, such as where a label goes. If it
    /// [asked](Setup::arranging), this is called when all the events of one moment have come, at every 50 ms of the
    /// game clock, and before the ticks of every update. A camera from an event is unshaken then.
    fn arrange(&mut self, context: &mut Context) -> Result<()> {
        _ = context;
        Ok(())
    }

    /// The tooltip for its node, or one under it, that is hovered or has the focus. It is asked again whenever
    /// something may have changed, and a [`Tip`] that is kept can be cloned without allocating.
    fn tooltip(&mut self, node: NodeId, context: &Context) -> Option<Tip> {
        _ = (node, context);
        None
    }

    /// Forgets the fight, on [`Event::reset`].
    fn reset(&mut self, context: &mut Context) -> Result<()> {
        _ = context;
        Ok(())
    }
}

/// What an [`Element`]'s hooks can reach: the scene, the skin, the clocks, the game and the other elements.
pub struct Context<'a> {
    backstage: &'a mut Backstage,
    elements: &'a mut Elements,
    skins: &'a Skins,
    /// Of the running element.
    index: usize,
    /// The player whose event or input is being handled.
    cause: Seat,
}

/// Runs one hook of one element. Gives `None` if its node has gone, or if it is already running.
#[inline]
pub(crate) fn run<R>(
    backstage: &mut Backstage,
    elements: &mut Elements,
    skins: &Skins,
    index: usize,
    cause: Seat,
    hook: impl FnOnce(&mut dyn Element, &mut Context) -> R,
) -> Option<R> {
    let entry = &mut elements.entries[index];
    if !entry.is_self_contained && backstage.scene.node(entry.node).is_err() {
        return None;
    }
    let mut element = entry.element.take()?;
    // The nodes that it adds are then as safe from the game as it is.
    backstage.scene.set_protecting(entry.is_protected);
    let outcome = hook(element.as_mut(), &mut Context { backstage, elements, skins, index, cause });
    elements.entries[index].element = Some(element);
    Some(outcome)
}

impl<'a> Context<'a> {
    /// The HUD's scene, to read.
    #[inline]
    pub fn scene(&self) -> &Scene {
        &self.backstage.scene
    }

    /// The HUD's scene, to change.
    #[inline]
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.backstage.scene
    }

    /// The element's skin. It can be kept while the context is used.
    #[inline]
    pub fn skin(&self) -> &'a Skin {
        self.skins.of(self.own_seat())
    }

    /// The time on the element's own [clock](Setup::clock).
    #[inline]
    pub fn now(&self) -> Moment {
        self.now_on(self.elements.entries[self.index].clock)
    }

    /// The time on any of the clocks.
    #[inline]
    pub fn now_on(&self, clock: Clock) -> Moment {
        self.backstage.clocks.now(clock)
    }

    /// The element's seat. For one that is everyone's, it is the seat that the event or input is from, and otherwise
    /// the first.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.own_seat().unwrap_or(self.cause)
    }

    /// Whether the HUD is [shown](Event::visible).
    pub fn is_visible(&self) -> bool {
        self.backstage.is_visible
    }

    /// Hands the game an action, from this [seat](Self::seat).
    pub fn report(&mut self, action: impl Into<Option<Action>>) {
        if let Some(action) = action.into() {
            self.backstage.report(self.seat(), action);
        }
    }

    /// Hands the game an action from any one player.
    pub(crate) fn report_from(&mut self, seat: Seat, action: Action) {
        self.backstage.report(seat, action);
    }

    /// Sends the HUD an event, as a game does, once this hook has returned. An [`Impact`](crate::Impact) gives game
    /// feel, and a [`Burst`](crate::Burst) particles. One that is about a player and names no other seat is about
    /// this [seat](Self::seat).
    #[inline]
    pub fn send(&mut self, event: impl Into<Event>) {
        let event = event.into();
        let event = if event.seat() == Seat::FIRST { event.for_seat(self.seat()) } else { event };
        self.backstage.sent.push_back(event);
    }

    /// Sends an event about any one player.
    pub fn send_to(&mut self, seat: Seat, event: impl Into<Event>) {
        self.backstage.sent.push_back(event.into().for_seat(seat));
    }

    /// The other elements of a type, in the order that they were added. A seat's element sees that seat's, and those
    /// that are everyone's.
    pub fn elements<T: Element>(&self) -> impl Iterator<Item = &T> {
        let seat = self.own_seat();
        let entries = self.elements.entries.iter();
        let alike = entries.filter(move |entry| entry.element_type == TypeId::of::<T>() && entry.serves(seat));
        alike.filter_map(|entry| (entry.element.as_deref()? as &dyn Any).downcast_ref())
    }

    /// The first of those [`elements`](Self::elements), to change.
    pub fn element_mut<T: Element>(&mut self) -> Option<&mut T> {
        let seat = self.own_seat();
        let entry =
            self.elements.entries.iter_mut().find(|entry| {
                entry.element_type == TypeId::of::<T>() && entry.serves(seat) && entry.element.is_some()
            })?;
        entry.is_touched = true;
        (entry.element.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Has the element ticked even though it is at rest. Call it from [`watch`](Element::watch) on seeing a change.
    pub fn wake(&mut self) {
        self.elements.entries[self.index].is_touched = true;
    }

    /// After an event that changes what is under the pointer or where others stand: has hover, focus and every
    /// [`watch`](Element::watch) catch up now, so that the picture does not depend on when the next frame comes.
    pub fn refresh(&mut self) {
        let key = self.elements.entries[self.index].key;
        if !self.backstage.refreshing.contains(&key) {
            self.backstage.refreshing.push(key);
        }
    }

    /// Asks the flash limit whether something bright may cover this part of the canvas for this long, and counts it if
    /// so. If not, show it faintly or in outline.
    pub fn may_light(&mut self, extent: Rect, length: Millis) -> bool {
        let canvas = self.scene().canvas_size();
        let [min, max] = [extent.min / canvas, extent.max / canvas];
        self.backstage.impacts.feel.may_light([min.x, min.y, max.x, max.y], length)
    }

    /// The colour that impacts now put over the whole screen. Its alpha is its strength.
    pub fn flash(&self) -> Color {
        self.backstage.impacts.flash
    }

    /// The colour that impacts now put round the screen's edges. Its alpha is its strength.
    pub fn vignette(&self) -> Color {
        self.backstage.impacts.vignette
    }

    /// In a tick: smears this frame's picture by a share of its size, in [`HudFrame::screen`](crate::HudFrame::screen).
    /// The longest smear wins.
    pub fn motion_blur(&mut self, smear: Vec2) {
        if smear.length_squared() > self.backstage.motion_blur.length_squared() {
            self.backstage.motion_blur = smear;
        }
    }

    /// Replaces `rects` with the parts of the canvas that the screen layer covers at this moment, for labels to keep
    /// clear of. To know them, it ticks that layer's elements.
    pub fn screen_footprint(&mut self, rects: &mut Vec<Rect>) {
        for index in 0..self.elements.entries.len() {
            let entry = &self.elements.entries[index];
            let is_awake = || entry.element.as_ref().is_some_and(|element| !element.is_at_rest());
            if entry.is_on_screen_layer && (entry.is_touched || is_awake()) {
                let ticked = run(self.backstage, self.elements, self.skins, index, Seat::FIRST, |element, context| {
                    element.tick(context)
                });
                self.backstage.note(ticked.unwrap_or(Ok(())));
            }
        }
        let scene = &mut self.backstage.scene;
        scene.set_protecting(self.elements.entries[self.index].is_protected);
        scene.settle();
        rects.clear();
        footprint::gather(scene, scene.root(), rects);
    }

    /// The tooltip that a seat's pointer or focus calls for, for an element that draws tooltips. Its place and its
    /// subject are filled in.
    pub fn tip(&mut self, seat: Seat) -> Option<Tip> {
        if !self.backstage.is_pointed_at() {
            return None;
        }
        if !self.backstage.are_tips_current {
            self.backstage.tips[seat.index()] = self.find_tip(seat);
            self.backstage.scene.set_protecting(self.elements.entries[self.index].is_protected);
        }
        self.backstage.tips[seat.index()].clone()
    }

    #[inline]
    fn own_seat(&self) -> Option<Seat> {
        self.elements.entries[self.index].seat
    }

    /// What is hovered comes first, then what has the focus, then whatever else is under the pointer.
    fn find_tip(&mut self, seat: Seat) -> Option<Tip> {
        let scene = self.scene();
        let hovered = scene.hovered().filter(|&node| scene.seat_of(node).unwrap_or(Seat::FIRST) == seat);
        for node in [hovered, scene.focus_of(seat)].into_iter().flatten() {
            for depth in 0.. {
                let Some(owner) = self.elements.owners(self.scene(), node).nth(depth) else { break };
                if let Some(tip) = self.ask_for_tip(owner, node, seat) {
                    return Some(tip);
                }
            }
        }
        for index in (0..self.elements.entries.len()).rev() {
            let entry = &self.elements.entries[index];
            if entry.has_tooltips_anywhere
                && entry.seat.unwrap_or(Seat::FIRST) == seat
                && let Some(tip) = self.ask_for_tip(index, entry.node, seat)
            {
                return Some(tip);
            }
        }
        None
    }

    fn ask_for_tip(&mut self, index: usize, node: NodeId, seat: Seat) -> Option<Tip> {
        let entry = &self.elements.entries[index];
        if entry.hides_with_hud && !self.backstage.is_visible {
            return None;
        }
        let asker = entry.key.0;
        let tip = run(self.backstage, self.elements, self.skins, index, seat, |element, context| {
            element.tooltip(node, context)
        })??;
        Some(tip.completed(asker, node, self.scene().node(node).ok()?.bounds()))
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Context").field("seat", &self.seat()).field("now", &self.now()).finish_non_exhaustive()
    }
}
