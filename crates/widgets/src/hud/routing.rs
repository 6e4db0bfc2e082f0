//! Hands each event to the elements that asked for its kind.

use hitstop_core::{Error, Input, Seat};

use super::{Hud, seen_hits::HitId};
use crate::{
    Action, Event, Hit, HudValue, Impact, Name,
    event::{Kind, Topic},
    limits,
    theme::{Set, look::ImpactLook},
};

impl Hud {
    /// Tells the HUD what has happened, at its present time. An unknown id or name is ignored, and an unknown kind of
    /// damage is shown as the theme's default.
    #[inline]
    pub fn send(&mut self, event: impl Into<Event>) {
        self.begin_work();
        let event = event.into();
        if let Kind::EnemyMoved(_) = event.kind {
            // A game sends these for every enemy in every frame, and the HUD itself does nothing with them.
            self.tell_listeners(Topic::EnemyMoved, &event);
        } else {
            self.deliver(&event);
        }
        if self.has_unfinished_work() {
            self.finish_work();
        }
    }

    /// Tells the HUD what has happened to one of several players. A seat joins with its first event.
    ///
    /// ```
    /// use hitstop_widgets::{Hit, Hud, Seat, Theme};
    ///
    /// let mut hud = Hud::new(Theme::default());
    /// let second = Seat::new(1)?;
    /// hud.send_to(second, Hit::new([640.0, 360.0], 37.0));
    /// assert_eq!([hud.combo(), hud.combo_of(second)], [0, 1]);
    /// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
    /// ```
    pub fn send_to(&mut self, seat: Seat, event: impl Into<Event>) {
        self.send(event.into().for_seat(seat));
    }

    /// Sets one of the theme's `[values]`, for the first seat or for everyone. The elements that read it follow.
    ///
    /// Sending what it already is costs little and changes nothing. A value that the theme lacks is kept for one that has
    /// it. One of the wrong type is ignored, and [`take_error`](Self::take_error) says so. For another seat,
    /// [send](Self::send_to) an [`Event::value`].
    ///
    /// ```
    /// use hitstop_widgets::{Hud, Theme};
    ///
    /// let mut hud = Hud::new(Theme::default().with("values.ammo = 30\nelements.count.text = '{ammo} left'")?);
    /// hud.set_value("ammo", 12);
    /// hud.update(std::time::Duration::ZERO);
    /// hud.scene_mut().update().unwrap();
    /// assert_eq!(hud.scene().texts(), ["12 left"]);
    /// # Ok::<(), hitstop_widgets::FileError>(())
    /// ```
    #[inline]
    pub fn set_value(&mut self, name: impl Into<Name>, value: impl Into<HudValue>) {
        self.send(Event::value(name, value));
    }

    #[inline]
    pub(super) fn has_unfinished_work(&self) -> bool {
        !self.backstage.sent.is_empty() || !self.backstage.refreshing.is_empty()
    }

    /// Does what hooks have asked for: follows input again, and delivers their events.
    pub(super) fn finish_work(&mut self) {
        for _ in 0..limits::CHAINED_EVENTS {
            if !self.backstage.refreshing.is_empty() {
                self.refresh();
            } else if let Some(event) = self.backstage.sent.pop_front() {
                self.deliver(&event);
            } else {
                return;
            }
        }
        if self.has_unfinished_work() {
            // Elements are answering each other without end.
            self.backstage.sent.clear();
            self.backstage.refreshing.clear();
            self.backstage.fault =
                Some(Error::limit("events that elements send in answer to one", limits::CHAINED_EVENTS));
        }
    }

    fn deliver(&mut self, event: &Event) {
        let seat = event.seat();
        if let Kind::Hit(hit) = &event.kind
            && !self.admit(hit, seat)
        {
            return;
        }
        if !self.seats.is_taken(seat) && event.takes_its_seat(self.seats.has_left[seat.index()]) {
            self.join(seat);
        }
        self.obey(event);
        self.tell_listeners(event.kind.topic(), event);
    }

    #[inline]
    fn tell_listeners(&mut self, topic: Topic, event: &Event) {
        let audience = if topic.is_about_a_player() { Some(event.seat()) } else { None };
        for nth in 0..self.elements.listeners(topic).len() {
            let index = self.elements.listeners(topic)[nth];
            let entry = &mut self.elements.entries[index];
            if entry.serves(audience) {
                entry.is_touched = true;
                self.run_hook(index, event.seat(), |element, context| element.on_event(event, context));
            }
        }
    }

    fn admit(&mut self, hit: &Hit, seat: Seat) -> bool {
        !hit.damage.is_nan()
            && hit.id.is_none_or(|id| {
                self.seen_hits.admit(self.backstage.clocks.game, HitId { seat, target: hit.target, id })
            })
    }

    /// The events that are for the HUD itself.
    fn obey(&mut self, event: &Event) {
        let seat = event.seat();
        match &event.kind {
            Kind::Impact(impact) => self.play(impact, seat),
            Kind::Pointer(pointer) => self.replay_pointer(seat, pointer.pos),
            Kind::Input(input) => self.replay(seat, input.input.into()),
            Kind::Wheel(wheel) => self.replay(seat, Input::Wheel(wheel.by * self.scene().canvas_scale())),
            Kind::Touch(touch) => {
                self.replay(seat, Input::Touch(touch.id, touch.phase.into(), self.scene().to_pixels(touch.pos)))
            }
            Kind::Adjust(adjust) => self.replay(seat, Input::SetValue(adjust.to)),
            Kind::Camera(camera) => {
                if let Some(camera) = camera.for_scene() {
                    self.own_camera = Some(camera);
                    self.backstage.scene.set_camera(self.own_camera);
                }
            }
            Kind::Pause(pause) => self.backstage.clocks.is_paused = pause.paused,
            Kind::WorldStep(step) => self.backstage.clocks.step_world(step.length()),
            Kind::Visible(visible) => self.set_visible(visible.visible),
            Kind::Settings(settings) if *settings != self.skin().settings() => {
                self.set_skin(self.skin().with_settings(*settings));
            }
            Kind::Label(label) => {
                let skin = self.skin().with_label_for(seat, &label.name, label.text.as_deref());
                if !skin.has_labels_of(self.skin()) {
                    self.set_skin(skin);
                }
            }
            Kind::Leave(_) => self.leave(seat),
            Kind::Reset(_) => self.reset(),
            _ => {}
        }
    }

    fn play(&mut self, impact: &Impact, seat: Seat) {
        let Some(look) = self.skins.common.of::<Set<ImpactLook>>().find(&impact.name) else { return };
        self.backstage.impacts.play(self.backstage.clocks.ui, look, seat, impact.target);
        if let Some(sound) = Action::sound(&look.sound) {
            self.backstage.report(seat, sound);
        }
    }

    fn set_visible(&mut self, is_visible: bool) {
        self.backstage.is_visible = is_visible;
        let outcome = self.layers.set_visible(&mut self.backstage.scene, is_visible);
        self.backstage.note(outcome);
        self.backstage.scene.settle();
        self.follow_input();
    }

    fn reset(&mut self) {
        self.backstage.impacts.clear();
        self.backstage.actions.clear();
        self.backstage.clocks.is_paused = false;
        self.seen_hits.clear();
        self.seats.has_left = Default::default();
        self.reset_elements(|_| true);
    }

    /// `is_chosen` is given each element's seat.
    pub(super) fn reset_elements(&mut self, is_chosen: impl Fn(Option<Seat>) -> bool) {
        for index in 0..self.elements.entries.len() {
            let entry = &mut self.elements.entries[index];
            if is_chosen(entry.seat) {
                entry.is_touched = true;
                self.run_hook(index, Seat::FIRST, |element, context| element.reset(context));
            }
        }
        self.follow_input();
    }
}
