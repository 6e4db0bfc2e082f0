use hitstop_core::{Group, Material, NodeId, PointerButton, Rect, Result, Scene, Sense, UiEvent, UiEventKind, Vec2};
use hitstop_feel::{Moment, Seed};

use super::{
    card_view::CardView,
    events::Card,
    hand::{Drag, Entrance, Entry, Hand},
    look::StripLook,
    rail::Rail,
    springs::Springs,
};
use crate::{
    Action, Description, Role, Skin, Widget,
    base::Base,
    limits,
    parts::{Tip, Tooltip},
};

/// Cards that peek from an edge of its parent, and slide out in a wave under the pointer or the focus. The theme says
/// which edge, and by default it is the left.
///
/// Outside a [`Hud`](crate::Hud), give it the scene's events with [`handle`](Self::handle) after each input, then call
/// [`follow_input`](Self::follow_input).
#[derive(Debug)]
pub struct TriggerStrip {
    base: Base,
    hand: Hand,
    is_interactive: bool,
    /// What one of its own units is on the canvas.
    unit: f32,
    /// As its node was last placed. Until that changes, the node is the game's to move.
    placed: Rail,
    holo: Option<Material>,
}

impl TriggerStrip {
    /// An empty strip.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let rail = Rail::of(skin);
        scene.edit(base.root)?.align(rail.anchor).position(rail.position);
        let mut strip = Self { hand: Hand::new(rail), base, is_interactive: true, unit: 1.0, placed: rail, holo: None };
        strip.hand.length = strip.length_in(scene);
        Ok(strip)
    }

    /// Makes it hold these cards, in this order, and shows it. A card that stays keeps its cooldown and its motion, and
    /// the others slide in and out. Of cards with one id, the first is kept.
    pub fn set_cards(&mut self, scene: &mut Scene, now: Moment, cards: impl IntoIterator<Item = Card>) -> Result<()> {
        self.drop_departed(scene, now)?;
        let entrance =
            if self.hand.cards.is_empty() && self.hand.is_shown { Entrance::Appear } else { Entrance::Slide };
        let entries = &mut self.hand.cards;
        let mut kept = 0;
        let mut outcome = Ok(());
        for card in cards {
            match entries.iter().position(|entry| entry.card.id == card.id) {
                Some(index) if index < kept => continue,
                _ if kept == limits::CARDS => break,
                Some(index) => entries[kept..=index].rotate_right(1),
                None => match scene.add(self.base.root, Group) {
                    Ok(node) => entries.insert(kept, Entry::new(card.clone(), node.id(), self.base.skin.of())),
                    Err(fault) => {
                        outcome = Err(fault);
                        continue;
                    }
                },
            }
            let entry = &mut entries[kept];
            if entry.card != card {
                entry.card = card;
                entry.view = None;
                entry.tip = None;
            }
            entry.is_leaving = false;
            kept += 1;
        }
        for entry in &mut entries[kept..] {
            entry.is_leaving = true;
        }
        self.hand.drag = self.hand.drag.filter(|drag| self.hand.index_of(drag.id).is_some());
        self.hand.is_shown = true;
        self.hand.length = self.length_in(scene);
        self.hand.aim(&self.base.skin, now, entrance);
        self.base.wake();
        outcome
    }

    /// Slides the cards in or out.
    pub fn set_visible(&mut self, now: Moment, is_visible: bool) {
        self.hand.is_shown = is_visible;
        if !is_visible {
            self.hand.drag = None;
        }
        self.aim(now);
    }

    /// Cards that are not interactive still wave and show tooltips, but take no clicks, drags or focus.
    pub fn set_interactive(&mut self, is_interactive: bool) {
        self.is_interactive = is_interactive;
        self.base.wake();
    }

    /// Dims a card clockwise through this share of a turn, clamped to 0–1.
    pub fn set_cooldown(&mut self, id: u64, progress: f32) {
        if let Some(index) = self.hand.index_of(id)
            && !progress.is_nan()
        {
            let entry = &mut self.hand.cards[index];
            let progress = progress.clamp(0.0, 1.0);
            self.base.is_awake |= entry.cooldown != progress;
            entry.cooldown = progress;
        }
    }

    /// Flashes, pops and jiggles a card.
    pub fn fire(&mut self, now: Moment, id: u64) {
        if let Some(index) = self.hand.index_of(id) {
            let entry = &mut self.hand.cards[index];
            entry.fired_at = now;
            entry.springs.turn.kick(now, self.base.skin.of::<StripLook>().jiggle.fired * self.base.skin.motion());
            self.base.wake();
        }
    }

    /// Keeps the cards this far from the top and the bottom of its parent, if that is more than the theme's margin.
    pub fn keep_clear(&mut self, now: Moment, distance: f32) {
        if self.hand.kept_clear != distance && distance.is_finite() {
            self.hand.kept_clear = distance;
            self.aim(now);
        }
    }

    /// Removes every card at once.
    pub fn clear(&mut self, scene: &mut Scene) -> Result<()> {
        self.hand.cards.clear();
        self.hand.is_shown = true;
        self.hand.drag = None;
        self.hand.crest = None;
        scene.remove_children(self.base.root)
    }

    /// The ids of its cards, in order.
    pub fn order(&self) -> impl Iterator<Item = u64> {
        self.hand.held().iter().map(|entry| entry.card.id)
    }

    /// A card's node, for example to give it the focus.
    pub fn card_node(&self, id: u64) -> Option<NodeId> {
        self.hand.index_of(id).map(|index| self.hand.cards[index].node)
    }

    /// Acts on an event of one of its cards. A finished drag has already reordered the cards when it is reported.
    pub fn handle(&mut self, now: Moment, event: &UiEvent) -> Option<Action> {
        let hand = &mut self.hand;
        let index = hand.held().iter().position(|entry| entry.node == event.node)?;
        let id = hand.cards[index].card.id;
        self.base.wake();
        let mut action = None;
        match (event.kind, hand.drag.filter(|drag| drag.id == id)) {
            (UiEventKind::Click(PointerButton::Primary), _) => return Some(Action::CardClicked { id }),
            (UiEventKind::Click(PointerButton::Secondary), _) => return Some(Action::CardMenuOpened { id }),
            (UiEventKind::DragStart, _) if hand.drag.is_none() => {
                let first_center = hand.cards[index].springs.at(now).center;
                hand.drag = Some(Drag { id, first_index: index, first_center, by: Vec2::ZERO });
            }
            (UiEventKind::Drag(by), Some(drag)) => {
                let look = self.base.skin.of::<StripLook>();
                let by = hand.rail.to_rail(by) / self.unit;
                hand.drag = Some(Drag { by, ..drag });
                let place = (drag.first_center.y + by.y - hand.row(look, 0)) / hand.pitch(look);
                hand.shift(index, place.round() as usize);
            }
            (UiEventKind::DragEnd, Some(drag)) => {
                hand.drag = None;
                if index != drag.first_index {
                    action = Some(Action::CardMoved { id, from: drag.first_index, to: index });
                }
            }
            (UiEventKind::DragCancel, Some(drag)) => {
                hand.drag = None;
                hand.shift(index, drag.first_index);
            }
            _ => return None,
        }
        self.aim(now);
        action
    }

    /// Moves a card to another place in the order, as a drag does, and reports it if that is a change.
    pub fn move_card(&mut self, now: Moment, id: u64, to: usize) -> Option<Action> {
        let from = self.hand.index_of(id)?;
        let to = self.hand.shift(from, to);
        self.aim(now);
        (from != to).then_some(Action::CardMoved { id, from, to })
    }

    /// Moves the wave to the scene's focus or pointer, and follows the size of its parent.
    pub fn follow_input(&mut self, scene: &Scene, now: Moment) {
        let length = self.length_in(scene);
        self.unit = self.unit_in(scene);
        let wave = if self.is_behind_a_menu(scene) { self.hand.wave } else { self.wave_in(scene) };
        if wave != self.hand.wave || length != self.hand.length {
            self.hand.wave = wave;
            self.hand.length = length;
            if !self.hand.cards.is_empty() {
                self.aim(now);
            }
        }
    }

    /// Asks for the tooltip of the card under the wave, and says whether there is one.
    pub fn show_tooltip(&mut self, scene: &Scene, now: Moment, tooltip: &mut Tooltip) -> bool {
        let Some(tip) = self.tip(scene) else { return false };
        tooltip.follow(now, Some(tip));
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.hand.cards.is_empty()
    }

    /// A card that shows, and its place in the order.
    pub(super) fn card(&self, id: u64) -> Option<(usize, &Card)> {
        let index = self.hand.index_of(id).filter(|_| self.hand.is_shown)?;
        Some((index, &self.hand.cards[index].card))
    }

    pub(super) fn tip(&mut self, scene: &Scene) -> Option<Tip> {
        let index = self.hand.index_of(self.hand.crest?)?;
        if self.hand.drag.is_some() || self.is_behind_a_menu(scene) {
            return None;
        }
        let look = self.base.skin.of::<StripLook>();
        // Beside where the card is at its largest, so that the tooltip holds still while the card moves.
        let raised = Vec2::new(look.resting() + look.wave_slide, self.hand.row(look, index));
        let center = scene.node(self.base.root).ok()?.bounds().min + self.hand.rail.to_screen(raised) * self.unit;
        let place = Rect::centered(look.card * (1.0 + look.wave_scale) * self.unit).moved(center);
        let Entry { card, tip, .. } = &mut self.hand.cards[index];
        let tip = tip.get_or_insert_with(|| Tip::new(&card.name).line(&card.description, None));
        Some(tip.clone().with_subject(Seed(card.id).with(0xCA2D).0).with_place(place).with_delay(look.tooltip_delay_ms))
    }

    fn is_behind_a_menu(&self, scene: &Scene) -> bool {
        scene.modal_of(scene.seat_of(self.base.root).unwrap_or_default()).is_some()
    }

    pub(super) fn rail(&self) -> Rail {
        self.hand.rail
    }

    fn length_in(&self, scene: &Scene) -> f32 {
        self.base.room(scene).dot(self.hand.rail.along.abs()) / self.base.skin.of::<StripLook>().scale
    }

    fn unit_in(&self, scene: &Scene) -> f32 {
        let Ok(root) = scene.node(self.base.root) else { return 1.0 };
        let unit = 1000.0 / (root.to_local(Vec2::Y * 1000.0) - root.to_local(Vec2::ZERO)).length();
        if unit.is_normal() { unit } else { 1.0 }
    }

    fn wave_in(&self, scene: &Scene) -> Option<Vec2> {
        let look = self.base.skin.of::<StripLook>();
        if let Some(index) = self.hand.held().iter().position(|entry| scene.is_focused(entry.node)) {
            return Some(Vec2::new(look.wave_slide, self.hand.row(look, index)));
        }
        let pointer =
            scene.pointer().filter(|&at| self.hand.drag.is_some() || !scene.is_covered(self.base.root, at))?;
        let rail = self.hand.rail;
        let pointer = rail.to_rail(pointer - scene.node(self.base.root).ok()?.bounds().min) / self.unit;
        // Past the screen's own edge there is only the safe area's margin.
        let has_more_behind =
            self.base.skin.is_shared() || (rail.anchor - 0.5).abs().max_element() < 0.5 || rail.position != Vec2::ZERO;
        let is_elsewhere =
            has_more_behind && (pointer.x < -look.hover_zone || pointer.y.abs() > self.hand.length * 0.5);
        let zone = look.hover_zone.max(if look.peek >= 0.0 { look.peek + look.span().x } else { 0.0 });
        (pointer.x < zone && !is_elsewhere && look.visible).then_some(pointer)
    }

    fn aim(&mut self, now: Moment) {
        self.hand.aim(&self.base.skin, now, Entrance::Slide);
        self.base.wake();
    }

    fn drop_departed(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        for departed in self.hand.cards.extract_if(.., |entry| entry.is_leaving && now >= entry.springs.x.end()) {
            scene.remove(departed.node)?;
        }
        Ok(())
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let StripLook { visible, scale, .. } = *self.base.skin.of();
        self.base.present(scene, visible, scale)?;
        let rail = self.hand.rail;
        if std::mem::replace(&mut self.placed, rail) != rail {
            scene.edit(self.base.root)?.align(rail.anchor).position(rail.position);
        }
        for entry in &mut self.hand.cards {
            entry.view = None;
        }
        self.holo = Some(scene.add_material(include_str!("holo.wgsl"))?);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let Some(holo) = self.holo else { return Ok(false) };
        let skin = &self.base.skin;
        let look = skin.of::<StripLook>();
        let rail = self.hand.rail;
        let Hand { cards, is_shown, crest, drag, .. } = &mut self.hand;
        let mut is_moving = false;
        for (index, entry) in cards.iter_mut().enumerate() {
            let view = match &entry.view {
                Some(view) => view,
                None => entry.view.insert(CardView::new(scene, entry.node, skin, &entry.card, holo)?),
            };
            let pose = entry.springs.at(now);
            let flash = 1.0 - now.progress(entry.fired_at, look.flash.ms);
            let tilt = rail.to_screen(pose.tilt + Vec2::X * pose.turn * 4.0);
            let has_focus = scene.is_focused(entry.node);
            view.draw(scene, skin, tilt, entry.cooldown, flash * skin.comfort().flash_factor(), has_focus)?;
            view.reveal(scene, pose.center.x / look.span().x + 0.5)?;

            let is_settled = entry.springs.is_settled(now);
            let is_present = *is_shown && !entry.is_leaving;
            let is_raised = *crest == Some(entry.card.id) || drag.is_some_and(|drag| drag.id == entry.card.id);
            let sense =
                if is_present && self.is_interactive { Sense::CLICK | Sense::DRAG | Sense::FOCUS } else { Sense::NONE };
            scene
                .edit(entry.node)?
                .position(rail.to_screen(pose.center))
                .rotation(pose.turn * rail.handedness())
                .scale(pose.scale * look.pop.scale(entry.fired_at, now, skin.motion()))
                .visible(is_present || !is_settled)
                .z(if is_raised { i32::MAX } else { index as i32 })
                .tab_order(index as i32)
                .sense(sense);
            is_moving |= !is_settled || flash > 0.0 || now.progress(entry.fired_at, look.pop.ms) < 1.0;
        }
        self.drop_departed(scene, now)?;
        Ok(is_moving)
    }
}

impl Widget for TriggerStrip {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.hand.rail = Rail::of(skin);
        for entry in &mut self.hand.cards {
            if entry.card.icon.as_deref().is_some_and(|name| change.art(name)) {
                entry.view = None;
            }
        }
        if change.restyles() || change.old.motion() != skin.motion() {
            for entry in &mut self.hand.cards {
                entry.springs = Springs::resting(skin.of(), entry.springs.target());
            }
            // Springs that were aimed long ago are already there.
            self.aim(Moment::LONG_AGO);
        }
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
        if !self.hand.is_shown {
            return;
        }
        let skin = &self.base.skin;
        for entry in self.hand.held() {
            let percent = skin.strings.number((entry.cooldown * 100.0).ceil().into());
            let detail = if entry.cooldown > 0.0 {
                skin.say("cooldown", &[("percent", &percent)])
            } else {
                skin.say("ready", &[])
            };
            let button = Description::new(entry.node, Role::Button, entry.card.name.as_ref());
            out.push(button.with_detail(detail.plain()).with_enabled(self.is_interactive));
        }
    }
}
