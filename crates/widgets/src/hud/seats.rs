//! Players joining and leaving.

use std::{any::TypeId, fmt, panic::AssertUnwindSafe, sync::Arc};

use hitstop_core::{NodeId, Result, Scene, Seat, limits::SEATS};

use super::{Hud, HudLayer};
use crate::{Element, Skin};

type AddToSeat = Arc<dyn Fn(&mut Hud, Seat) -> Result<()> + Send + Sync>;

/// Makes an element for a seat that joins.
#[derive(Clone)]
struct Recipe {
    element_type: TypeId,
    add: AddToSeat,
}

pub(super) struct Seats {
    /// The first is always taken.
    is_taken: [bool; SEATS],
    pub(super) has_left: [bool; SEATS],
    // A recipe cannot change itself, so a panic cannot leave one half changed.
    recipes: AssertUnwindSafe<Vec<Recipe>>,
}

impl Default for Seats {
    fn default() -> Self {
        Self {
            is_taken: std::array::from_fn(|index| index == 0),
            has_left: [false; SEATS],
            recipes: AssertUnwindSafe(Vec::new()),
        }
    }
}

impl Seats {
    #[inline]
    pub(super) fn is_taken(&self, seat: Seat) -> bool {
        self.is_taken[seat.index()]
    }

    /// How many parts the screen has. A seat keeps its part when a lower one leaves.
    pub(super) fn parts(&self) -> usize {
        self.is_taken.iter().rposition(|&is_taken| is_taken).map_or(1, |highest| highest + 1)
    }

    pub(super) fn forget_recipes(&mut self, element_type: TypeId) {
        self.recipes.retain(|recipe| recipe.element_type != element_type);
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Seats").field("is_taken", &self.is_taken).finish_non_exhaustive()
    }
}

impl Hud {
    /// Gives every seat an element of its own, now and when one joins. [`find`](Self::find) reaches them.
    pub fn add_to_each_seat<T: Element>(
        &mut self,
        layer: HudLayer,
        make: impl Fn(&mut Scene, NodeId, &Skin) -> Result<T> + Send + Sync + 'static,
    ) -> Result<()> {
        let add: AddToSeat = Arc::new(move |hud, seat| hud.add((layer, seat), &make).map(drop));
        self.add_recipe(TypeId::of::<T>(), add)
    }

    /// The seats that are taken. The first always is. Another joins with its first event or element, and stays until
    /// [`Event::leave`](crate::Event::leave). After that it needs a [`Resource`](crate::Resource) or an element to join again.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        Seat::all().filter(|&seat| self.seats.is_taken(seat))
    }

    fn add_recipe(&mut self, element_type: TypeId, add: AddToSeat) -> Result<()> {
        for seat in Seat::all() {
            if self.seats.is_taken(seat) {
                add(self, seat)?;
            }
        }
        self.seats.recipes.push(Recipe { element_type, add });
        Ok(())
    }

    pub(super) fn join(&mut self, seat: Seat) {
        if self.seats.is_taken(seat) {
            return;
        }
        self.seats.is_taken[seat.index()] = true;
        self.apply_skin();
        for recipe in self.seats.recipes.clone() {
            let added = (recipe.add)(self, seat);
            self.backstage.note(added);
        }
    }

    /// The first seat's elements are only reset, since a game that names no seat counts on them.
    pub(super) fn leave(&mut self, seat: Seat) {
        self.backstage.impacts.stop_rumble(seat);
        if seat == Seat::FIRST {
            self.reset_elements(|owner| owner == Some(seat));
        } else if self.seats.is_taken(seat) {
            self.seats.is_taken[seat.index()] = false;
            self.seats.has_left[seat.index()] = true;
            self.remove_where(|entry| entry.seat == Some(seat));
            let dropped = self.backstage.scene.set_focus_of(seat, None);
            self.backstage.note(dropped);
            self.apply_skin();
        }
    }
}
