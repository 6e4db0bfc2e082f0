//! The list of a HUD's elements.

use std::{
    any::TypeId,
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    sync::atomic::{AtomicU64, Ordering},
};

use hitstop_core::{NodeId, Scene, Seat};
use rustc_hash::FxHashMap;

use super::Clock;
use crate::event::Topic;

/// Names an element of type `T` in a [`Hud`](crate::Hud). It is stale once the element is removed, and in any other HUD.
pub struct Handle<T> {
    pub(crate) key: Key,
    node: NodeId,
    element: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The element's node: a parent for other elements, and what an [`Action`](crate::Action) names it by.
    pub fn node(self) -> NodeId {
        self.node
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Handle<{}>({})", std::any::type_name::<T>(), self.key.0)
    }
}

/// No two elements of a process have the same, and later ones have larger ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    pub(crate) fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub(crate) struct Entry<E: ?Sized> {
    /// `None` while one of its hooks runs, so that the hook can reach the others.
    pub(crate) element: Option<Box<E>>,
    pub(crate) key: Key,
    pub(crate) element_type: TypeId,
    pub(crate) type_name: &'static str,
    pub(crate) node: NodeId,
    /// `None` if it is everyone's.
    pub(crate) seat: Option<Seat>,
    pub(crate) clock: Clock,
    pub(crate) topics: Vec<Topic>,
    pub(crate) is_watching: bool,
    pub(crate) is_arranging: bool,
    pub(crate) is_on_screen_layer: bool,
    pub(crate) has_tooltips_anywhere: bool,
    /// The game cannot remove its nodes through the scene.
    pub(crate) is_protected: bool,
    pub(crate) hides_with_hud: bool,
    /// Something may have changed it, so it gets a tick even if it says that it is at rest.
    pub(crate) is_touched: bool,
    /// It is known to hold nothing that is shared, so only a hook can wake it, and never to remove its own node.
    pub(crate) is_self_contained: bool,
    /// As it said after its last tick.
    pub(crate) was_awake: bool,
}

impl<E: ?Sized> Entry<E> {
    pub(crate) fn handle<T>(&self) -> Handle<T> {
        Handle { key: self.key, node: self.node, element: PhantomData }
    }

    /// Whether it is everyone's or this seat's. With `None`, any is.
    #[inline]
    pub(crate) fn serves(&self, seat: Option<Seat>) -> bool {
        self.seat.is_none() || seat.is_none() || self.seat == seat
    }
}

/// Entries in the order that they were added, which is also the order of their keys. The other fields index them.
pub(crate) struct Registry<E: ?Sized> {
    pub(crate) entries: Vec<Entry<E>>,
    /// For each topic, the entries that asked for it.
    listeners: [Vec<usize>; Topic::COUNT],
    pub(crate) watchers: Vec<usize>,
    pub(crate) arrangers: Vec<usize>,
    by_node: FxHashMap<NodeId, usize>,
}

impl<E: ?Sized> Registry<E> {
    pub(crate) fn new() -> Self {
        Self {
            entries: Vec::new(),
            listeners: std::array::from_fn(|_| Vec::new()),
            watchers: Vec::new(),
            arrangers: Vec::new(),
            by_node: FxHashMap::default(),
        }
    }

    pub(crate) fn push(&mut self, entry: Entry<E>) {
        debug_assert!(self.entries.last().is_none_or(|last| last.key < entry.key));
        self.entries.push(entry);
        self.index(self.entries.len() - 1);
    }

    /// Drops the elements whose nodes have gone. No hook may be running, since indices change.
    pub(crate) fn drop_vanished(&mut self, scene: &Scene) {
        let before = self.entries.len();
        self.entries.retain(|entry| scene.node(entry.node).is_ok());
        if self.entries.len() == before {
            return;
        }
        for listeners in &mut self.listeners {
            listeners.clear();
        }
        self.watchers.clear();
        self.arrangers.clear();
        self.by_node.clear();
        for index in 0..self.entries.len() {
            debug_assert!(self.entries[index].element.is_some());
            self.index(index);
        }
    }

    pub(crate) fn index_of(&self, key: Key) -> Option<usize> {
        self.entries.binary_search_by_key(&key, |entry| entry.key).ok()
    }

    #[inline]
    pub(crate) fn listeners(&self, topic: Topic) -> &[usize] {
        &self.listeners[topic as usize]
    }

    /// The elements that a node is in, from the innermost.
    pub(crate) fn owners(&self, scene: &Scene, node: NodeId) -> impl Iterator<Item = usize> {
        scene.lineage(node).filter_map(|ancestor| self.by_node.get(&ancestor).copied())
    }

    pub(crate) fn has_node(&self, node: NodeId) -> bool {
        self.by_node.contains_key(&node)
    }

    fn index(&mut self, index: usize) {
        let entry = &self.entries[index];
        for &topic in &entry.topics {
            self.listeners[topic as usize].push(index);
        }
        if entry.is_watching {
            self.watchers.push(index);
        }
        if entry.is_arranging {
            self.arrangers.push(index);
        }
        self.by_node.insert(entry.node, index);
    }
}

impl<E: ?Sized> fmt::Debug for Registry<E> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.entries.iter().map(|entry| (entry.type_name, entry.seat))).finish()
    }
}
