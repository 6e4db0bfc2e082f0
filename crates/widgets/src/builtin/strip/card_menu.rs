use hitstop_core::{NodeId, Result, Scene, UiEvent, Vec2};
use hitstop_feel::Moment;

use super::trigger_strip::TriggerStrip;
use crate::{
    Action, Context, Description, Element, Name, Setup, Skin, Widget,
    parts::{Menu, MenuOutcome, TooltipLook},
};

/// The context menu of one seat's cards: the game's own entries, then the moves that are possible. It works only in a
/// [`Hud`](crate::Hud), beside a [`TriggerStrip`].
#[derive(Debug)]
pub struct CardMenu {
    menu: Menu,
    /// The card to open it for, when the HUD next looks.
    wanted: Option<u64>,
    subject: Option<Subject>,
    /// As it was when the menu was placed.
    canvas: Vec2,
}

/// What the open menu was made from. It closes if any of this changes, since its entries would then mislead.
#[derive(Debug)]
struct Subject {
    id: u64,
    index: usize,
    count: usize,
    entries: Vec<Name>,
}

impl Subject {
    fn is_current(&self, context: &Context) -> bool {
        let Some(strip) = context.elements::<TriggerStrip>().next() else { return false };
        let Some((index, card)) = strip.card(self.id) else { return false };
        context.is_visible() && index == self.index && card.menu == self.entries && strip.order().count() == self.count
    }
}

impl CardMenu {
    /// A closed menu. Its parent should be a full-screen layer over the others.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { menu: Menu::new(scene, parent, skin)?, wanted: None, subject: None, canvas: Vec2::ZERO })
    }

    /// Opens it for a card, as a right click does.
    pub fn open(&mut self, id: u64) {
        self.wanted = Some(id);
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.menu.is_open()
    }

    fn open_now(&mut self, id: u64, context: &mut Context) -> Result<()> {
        let Some(strip) = context.elements::<TriggerStrip>().next() else { return Ok(()) };
        let Some((index, card)) = strip.card(id) else { return Ok(()) };
        let subject = Subject { id, index, count: strip.order().count(), entries: card.menu.clone() };
        let mut labels: Vec<crate::RichText> = subject.entries.iter().map(|entry| entry.as_ref().into()).collect();
        let [earlier, later] = match strip.rail().along.x {
            0.0 => ["move_up", "move_down"],
            0.0.. => ["move_left", "move_right"],
            _ => ["move_right", "move_left"],
        };
        if index > 0 {
            labels.push(context.skin().say(earlier, &[]));
        }
        if index + 1 < subject.count {
            labels.push(context.skin().say(later, &[]));
        }
        self.menu.open_rich(context.scene_mut(), Vec2::ZERO, labels)?;
        self.subject = self.menu.is_open().then_some(subject);
        self.place(context)
    }

    /// Beside its card, on the side away from the edge.
    fn place(&mut self, context: &mut Context) -> Result<()> {
        let Some(subject) = &self.subject else { return Ok(()) };
        let card_on_rail = |strip: &TriggerStrip| Some((strip.card_node(subject.id)?, strip.rail()));
        let Some((card, rail)) = context.elements::<TriggerStrip>().find_map(card_on_rail) else {
            return Ok(());
        };
        let skin = context.skin();
        let scene = context.scene_mut();
        scene.settle();
        self.canvas = scene.canvas_size();
        let card = scene.node(card)?.bounds();
        let gap = skin.of::<TooltipLook>().offset;
        let Some(panel) = scene.node(self.menu.node())?.children().next() else { return Ok(()) };
        let size = scene.node(panel)?.size();
        let shift = rail.inward.max(Vec2::ZERO) * (card.size() + gap) + rail.inward.min(Vec2::ZERO) * (size + gap);
        self.menu.move_to(scene, card.min + shift)
    }

    fn close_if_outdated(&mut self, context: &mut Context) -> Result<()> {
        if self.subject.take_if(|subject| !subject.is_current(context)).is_some() {
            self.menu.close(context.scene_mut())?;
        }
        Ok(())
    }
}

impl Widget for CardMenu {
    fn node(&self) -> NodeId {
        self.menu.node()
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.menu.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        self.menu.update(scene, now)
    }

    fn is_at_rest(&self) -> bool {
        self.menu.is_at_rest() && self.wanted.is_none()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        self.menu.describe(out);
    }
}

impl Element for CardMenu {
    fn setup() -> Setup {
        Setup::new().watching()
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = context.now();
        self.update(context.scene_mut(), now)?;
        if self.canvas != context.scene().canvas_size() {
            self.place(context)?;
        }
        Ok(())
    }

    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        self.close_if_outdated(context)?;
        let Some(outcome) = self.menu.handle(context.scene_mut(), event) else { return Ok(true) };
        let (Some(subject), MenuOutcome::Chosen(entry)) = (self.subject.take(), outcome) else { return Ok(true) };
        if entry < subject.entries.len() {
            context.report(Action::CardMenuChosen { id: subject.id, entry });
        } else {
            let is_up = entry == subject.entries.len() && subject.index > 0;
            let to = if is_up { subject.index - 1 } else { subject.index + 1 };
            let now = context.now();
            let moved = context.element_mut::<TriggerStrip>().and_then(|strip| strip.move_card(now, subject.id, to));
            context.report(moved);
        }
        Ok(true)
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        if let Some(id) = self.wanted.take() {
            self.open_now(id, context)?;
        }
        self.close_if_outdated(context)
    }
}
