//! Adding, reaching and removing elements.

use std::any::{Any, TypeId, type_name};

use hitstop_core::{Error, NodeId, Result, Scene, Seat};

use super::{Hud, Place, layers::PlaceKind};
use crate::{
    Context, Element, Handle, Skin,
    element::{self, Entry, Key},
    event::Topic,
    limits,
};

impl Hud {
    /// Adds an element. `make` is given the scene, its parent and the skin, and must add the element's node under that
    /// parent. The skin already has the sections that the element's [`Setup`](crate::Setup) asks for.
    ///
    /// It is an error if the theme or string table has a fault in those sections, which names the file and line.
    ///
    /// ```
    /// use hitstop_widgets::{Hud, HudLayer, Theme, parts::{Button, Panel}};
    ///
    /// let mut hud = Hud::new(Theme::default());
    /// let panel = hud.add(HudLayer::Overlay, Panel::solid)?;
    /// let quit = hud.add(panel.node(), |scene, parent, skin| Button::new(scene, parent, skin, "Quit"))?;
    /// hud.get_mut(quit)?.set_enabled(false);
    /// hud.remove(panel)?;
    /// assert!(hud.get(quit).is_err());
    /// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
    /// ```
    pub fn add<T: Element>(
        &mut self,
        place: impl Into<Place>,
        make: impl FnOnce(&mut Scene, NodeId, &Skin) -> Result<T>,
    ) -> Result<Handle<T>> {
        self.begin_work();
        let place = place.into();
        let setup = T::setup();
        let topics = Topic::named(&setup.events)?;
        self.make_room()?;
        self.extend_skin(TypeId::of::<T>(), &setup)?;

        let parent = self.layers.parent(place);
        let seat = match place.0 {
            PlaceKind::Layer { seat, .. } => seat,
            PlaceKind::Node(node) => self.scene().seat_of(node),
        };
        if let Some(seat) = seat {
            self.join(seat);
        }
        let is_protected = self.protects(place);
        let element = self.make_element(parent, seat, is_protected, make)?;
        let entry: Entry<dyn Element> = Entry {
            key: Key::next(),
            element_type: TypeId::of::<T>(),
            type_name: type_name::<T>(),
            node: element.node(),
            element: Some(Box::new(element)),
            seat,
            clock: setup.clock,
            topics,
            is_watching: setup.is_watching,
            is_arranging: setup.is_arranging,
            is_on_screen_layer: self.scene().lineage(parent).any(|ancestor| ancestor == self.scene().root()),
            has_tooltips_anywhere: setup.has_tooltips_anywhere,
            is_protected,
            hides_with_hud: self.layers.hides_with_hud(self.scene(), parent),
            is_touched: true,
            is_self_contained: false,
            was_awake: true,
        };
        let handle = entry.handle();
        self.elements.push(entry);
        self.has_unbuilt = true;
        Ok(handle)
    }

    /// The first element of a type that is this seat's or everyone's. Use it to reach a built-in widget.
    ///
    /// ```
    /// use hitstop_widgets::{EnemyBars, Hud, Seat, Theme};
    ///
    /// let hud = Hud::new(Theme::default());
    /// let plates = hud.find::<EnemyBars>(Seat::FIRST).expect("it is built in");
    /// assert_eq!(hud.get(plates)?.position(7), None);
    /// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
    /// ```
    pub fn find<T: Element>(&self, seat: Seat) -> Option<Handle<T>> {
        self.first_entry::<T>(seat).map(Entry::handle)
    }

    /// An element, to read. A stale handle is [`Error::Stale`].
    pub fn get<T: Element>(&self, handle: Handle<T>) -> Result<&T> {
        let element = self.elements.entries[self.index_of(handle)?].element.as_deref().ok_or(Error::Stale)?;
        (element as &dyn Any).downcast_ref().ok_or(Error::Stale)
    }

    /// An element, to change. It gets a tick in the next update.
    pub fn get_mut<T: Element>(&mut self, handle: Handle<T>) -> Result<&mut T> {
        let index = self.touch(handle)?;
        let element = self.elements.entries[index].element.as_deref_mut().ok_or(Error::Stale)?;
        (element as &mut dyn Any).downcast_mut().ok_or(Error::Stale)
    }

    /// Changes an element with its [`Context`], for a method that needs its clock or the scene.
    ///
    /// ```
    /// use hitstop_widgets::{ComboCounter, Hud, Seat, Theme};
    ///
    /// let mut hud = Hud::new(Theme::default());
    /// let combo = hud.find::<ComboCounter>(Seat::FIRST).expect("it is built in");
    /// hud.with(combo, |combo, context| combo.hit(context.now()))?;
    /// assert_eq!(hud.combo(), 1);
    /// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
    /// ```
    pub fn with<T: Element, R>(
        &mut self,
        handle: Handle<T>,
        change: impl FnOnce(&mut T, &mut Context) -> R,
    ) -> Result<R> {
        let index = self.touch(handle)?;
        let hook = |element: &mut dyn Element, context: &mut Context| {
            Some(change((element as &mut dyn Any).downcast_mut()?, context))
        };
        let outcome = element::run(&mut self.backstage, &mut self.elements, &self.skins, index, Seat::FIRST, hook);
        self.finish_work();
        outcome.flatten().ok_or(Error::Stale)
    }

    /// Removes an element, with its nodes and every element under it.
    pub fn remove<T: Element>(&mut self, handle: Handle<T>) -> Result<()> {
        self.index_of(handle)?;
        self.remove_where(|entry| entry.key == handle.key);
        Ok(())
    }

    /// Removes every element of a type, and gives none to seats that join later. This switches a built-in widget off.
    ///
    /// ```
    /// use hitstop_widgets::{ComboCounter, Hit, Hud, Theme};
    ///
    /// let mut hud = Hud::new(Theme::default());
    /// hud.remove_all::<ComboCounter>();
    /// hud.send(Hit::new([640.0, 360.0], 9.0));
    /// assert_eq!(hud.combo(), 0);
    /// ```
    pub fn remove_all<T: Element>(&mut self) {
        self.seats.forget_recipes(TypeId::of::<T>());
        self.remove_where(|entry| entry.element_type == TypeId::of::<T>());
    }

    pub(super) fn remove_where(&mut self, is_unwanted: impl Fn(&Entry<dyn Element>) -> bool) {
        self.begin_work();
        let scene = &mut self.backstage.scene;
        scene.set_protecting(true);
        for entry in &self.elements.entries {
            if is_unwanted(entry) {
                // It may have gone already, with its parent.
                _ = scene.remove(entry.node);
            }
        }
        self.elements.drop_vanished(scene);
    }

    /// The elements whose nodes are still there.
    pub(super) fn living(&self) -> impl Iterator<Item = (&Entry<dyn Element>, &dyn Element)> {
        let present = self
            .elements
            .entries
            .iter()
            .filter(|entry| entry.is_self_contained || self.scene().node(entry.node).is_ok());
        present.filter_map(|entry| Some((entry, entry.element.as_deref()?)))
    }

    pub(super) fn first<T: Element>(&self, seat: Seat) -> Option<&T> {
        (self.first_entry::<T>(seat)?.element.as_deref()? as &dyn Any).downcast_ref()
    }

    fn first_entry<T: Element>(&self, seat: Seat) -> Option<&Entry<dyn Element>> {
        self.elements.entries.iter().find(|entry| {
            entry.element_type == TypeId::of::<T>() && entry.serves(Some(seat)) && self.scene().node(entry.node).is_ok()
        })
    }

    fn index_of<T>(&self, handle: Handle<T>) -> Result<usize> {
        self.scene().node(handle.node())?;
        self.elements.index_of(handle.key).ok_or(Error::Stale)
    }

    fn touch<T>(&mut self, handle: Handle<T>) -> Result<usize> {
        let index = self.index_of(handle)?;
        self.begin_work();
        self.elements.entries[index].is_touched = true;
        Ok(index)
    }

    fn make_room(&mut self) -> Result<()> {
        if self.elements.entries.len() >= limits::ELEMENTS {
            self.elements.drop_vanished(&self.backstage.scene);
        }
        if self.elements.entries.len() < limits::ELEMENTS {
            Ok(())
        } else {
            Err(Error::limit("elements", limits::ELEMENTS))
        }
    }

    /// An element is as safe from the game as its parent is.
    fn protects(&self, place: Place) -> bool {
        let PlaceKind::Node(node) = place.0 else { return true };
        let is_safe_element =
            |index: usize| self.elements.entries[index].node == node && self.elements.entries[index].is_protected;
        self.layers.roots.contains(&node)
            || self.elements.owners(self.scene(), node).next().is_some_and(is_safe_element)
    }

    /// If `make` fails, the nodes that it has added go too.
    fn make_element<T: Element>(
        &mut self,
        parent: NodeId,
        seat: Option<Seat>,
        is_protected: bool,
        make: impl FnOnce(&mut Scene, NodeId, &Skin) -> Result<T>,
    ) -> Result<T> {
        let scene = &mut self.backstage.scene;
        let mut older: Vec<NodeId> = scene.node(parent)?.children().collect();
        scene.set_protecting(is_protected);
        let made = make(scene, parent, self.skins.of(seat)).and_then(|element| {
            let node = element.node();
            if self.elements.has_node(node) || !scene.lineage(node).skip(1).any(|ancestor| ancestor == parent) {
                return Err(Error::widget(format!(
                    "`{}` must add a node of its own under its parent",
                    type_name::<T>()
                )));
            }
            scene.edit(node)?.seat(seat);
            Ok(element)
        });
        if made.is_err() {
            older.sort_unstable();
            let children: Vec<NodeId> = scene.node(parent)?.children().collect();
            for child in children {
                if older.binary_search(&child).is_err() {
                    scene.remove(child)?;
                }
            }
        }
        made
    }
}
