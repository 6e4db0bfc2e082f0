//! Makes instances with their nodes, and takes them away.

use std::sync::Arc;

use hitstop_core::{
    Align, Error, Group, Insets, Layout, NodeId, NodeMut, Pool, Result, Scene, Sense, Vec2, anchor, limits::SEATS,
};
use hitstop_feel::Moment;

use super::{
    InstanceId, Stage, View,
    flashing::Swings,
    glide::Drift,
    instance::{Content, Filling, Instance, Nodes, Presence, Pressing, Site, Sparkling, Stale, Switching, Tracking},
    presence::Manner,
};
use crate::{
    Particles, Widget,
    base::{Slot, faced},
    builtin::declared::{
        mount::Mount,
        plan::{Arrangement, FITS, Face, Flow, Part, Plan, Property, Shown, Tier},
    },
    gauge::Gauge,
    limits,
};

/// Among an element's nodes, its own picture comes first, then what it lays out, and then what floats over that.
const UNDER_CHILDREN: i32 = -1_000_000;
const OVER_LAYOUT: i32 = 1_000_000;

/// Where a new instance goes.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    pub(super) site: Site,
    pub(super) parent: Option<InstanceId>,
    pub(super) node: NodeId,
    pub(super) mirror: Vec2,
}

impl View {
    /// Makes it all again, and carries over what was running.
    pub(in crate::builtin::declared) fn build(
        &mut self,
        plan: Arc<Plan>,
        mounts: &[Mount],
        stage: &mut Stage,
    ) -> Result<()> {
        let memories = self.remember(stage.context.scene());
        for &root in &self.roots {
            // A seat's have gone with it.
            _ = stage.context.scene_mut().remove(self.instances[root].nodes.own);
        }
        let readers = vec![Vec::new(); plan.values.len() * SEATS];
        *self = Self { plan, readers, memories, glare: self.glare, ..Self::default() };

        let mut outcome = Ok(());
        for root in &stage.plan.roots {
            let owners =
                mounts.iter().filter(|mount| mount.tier == Tier::Over && mount.seat.is_none() == root.is_shared);
            for seat in owners.map(|owner| owner.seat) {
                let is_it =
                    |mount: &&Mount| mount.tier == root.tier && (mount.seat == seat || root.tier == Tier::World);
                let Some(mount) = mounts.iter().find(is_it) else { continue };
                let site = Site { seat, row: None, button: None };
                let mirror = if root.tier == Tier::World { Vec2::ONE } else { mount.mirror };
                let made = self.create(root.part, Berth { site, parent: None, node: mount.node, mirror }, stage);
                outcome = outcome.and(made.and_then(|id| {
                    self.roots.push(id);
                    let order = stage.plan.parts[root.part].placing.order;
                    stage.context.scene_mut().edit(self.instances[id].nodes.own)?.seat(seat).z(order);
                    self.resume(id, Manner::Restoring, stage)?;
                    self.greet(id, stage);
                    Ok(())
                }));
            }
        }
        outcome.and(self.restore_focus(stage.context.scene_mut()))
    }

    /// An instance with all that is inside it, hidden. If that fails, nothing is left of it.
    pub(super) fn create(&mut self, index: usize, berth: Berth, stage: &mut Stage) -> Result<InstanceId> {
        if self.instances.len() == limits::SHOWN_ELEMENTS {
            return Err(Error::limit("declared elements, with those of each seat and item", limits::SHOWN_ELEMENTS));
        }
        let part = &stage.plan.parts[index];
        let inherited = if part.placing.follows_mirror { berth.mirror.x } else { 1.0 };
        let facing = if part.placing.is_mirrored { -inherited } else { inherited };
        let is_laid_out =
            berth.parent.is_some_and(|parent| stage.plan.parts[self.instances[parent].part].arrangement.is_some());
        let scene = stage.context.scene_mut();
        let own = place(scene.add(berth.node, Group)?, part, berth.mirror, is_laid_out).id();
        let (nodes, content) =
            furnish(own, part, facing, stage).inspect_err(|_| _ = stage.context.scene_mut().remove(own))?;

        let id = self.instances.insert(Instance::new(index, part, berth, facing, nodes, content));
        self.enrol(id, part, stage);
        self.recall(id, part);
        let inside = self.berth_in(id);
        for (nth, &child) in (1..).zip(&part.children) {
            let child = self.create(child, inside, stage).inspect_err(|_| self.destroy(id, stage))?;
            self.instances[id].children.push(child);
            self.put_in_order(child, nth, stage)?;
        }
        Ok(id)
    }

    pub(super) fn berth_in(&self, id: InstanceId) -> Berth {
        let instance = &self.instances[id];
        Berth {
            site: instance.site,
            parent: Some(id),
            node: instance.nodes.own,
            mirror: Vec2::new(instance.facing, 1.0),
        }
    }

    /// Makes it the `nth` of its parent's, from 1. A mirrored row runs the other way.
    pub(super) fn put_in_order(&self, id: InstanceId, nth: i32, stage: &mut Stage) -> Result<()> {
        let instance = &self.instances[id];
        let Some(parent) = instance.parent.map(|parent| &self.instances[parent]) else { return Ok(()) };
        let placing = &stage.plan.parts[instance.part].placing;
        let after_items = if placing.order > 0 && parent.children.contains(&id) { OVER_LAYOUT / 2 } else { 0 };
        let z = match stage.plan.parts[parent.part].arrangement {
            _ if placing.order < 0 && placing.anchor.is_some() => UNDER_CHILDREN / 2 + nth,
            Some(_) if placing.anchor.is_some() => OVER_LAYOUT + nth,
            Some(Arrangement { flow: Flow::Row, .. }) if parent.facing < 0.0 => -nth - after_items,
            _ => nth + after_items,
        };
        stage.context.scene_mut().edit(instance.nodes.own)?.z(z);
        Ok(())
    }

    pub(super) fn destroy(&mut self, id: InstanceId, stage: &mut Stage) {
        _ = stage.context.scene_mut().remove(self.instances[id].nodes.own);
        self.discharge(id, stage);
    }

    /// Has it told of every change that it reads.
    fn enrol(&mut self, id: InstanceId, part: &Part, stage: &Stage) {
        let instance = &mut self.instances[id];
        if part.button.is_some() {
            self.buttons.insert(instance.nodes.own, id);
        }
        if part.button.as_ref().is_some_and(|button| button.sense != Sense::BLOCK) {
            instance.site.button = Some(id);
        }
        let site = instance.site;
        for &index in &part.reads.values {
            self.readers[Self::slot_of(stage.store.address(site.seat.unwrap_or_default(), index))].push(id);
        }
        let outer = site.row.and_then(|row| self.rows[row].outer);
        for (row, fields) in [(site.row, part.reads.item), (outer, part.reads.outer)] {
            if let Some(row) = row.filter(|_| fields != 0) {
                self.rows[row].readers.push((id, fields));
            }
        }
        if let Some(button) =
            site.button.filter(|_| part.reads.button).and_then(|button| self.instances[button].button.as_mut())
        {
            button.readers.push(id);
        }
        if part.reads.camera || part.listing.as_ref().is_some_and(|listing| listing.apart.is_some()) {
            self.camera_readers.push(id);
        }
        if matches!(part.face, Face::Gauge { .. }) {
            self.gauges.push(id);
        }
    }

    /// Undoes [`enrol`](Self::enrol) for it and all inside it, and forgets them.
    fn discharge(&mut self, id: InstanceId, stage: &Stage) {
        let Some(instance) = self.instances.remove(id) else { return };
        for &child in &instance.children {
            self.discharge(child, stage);
        }
        for &row in &instance.rows {
            self.discharge(self.rows[row].root, stage);
            self.rows.remove(row);
        }
        let part = &stage.plan.parts[instance.part];
        let site = instance.site;
        for &index in &part.reads.values {
            self.readers[Self::slot_of(stage.store.address(site.seat.unwrap_or_default(), index))]
                .retain(|&other| other != id);
        }
        if let Some(outer) = site.row.and_then(|row| self.rows[row].outer).filter(|_| part.reads.outer != 0) {
            self.rows[outer].readers.retain(|&(other, _)| other != id);
        }
        if let Some(button) = site.button.and_then(|button| self.instances.get_mut(button)?.button.as_mut()) {
            button.readers.retain(|&other| other != id);
        }
        self.buttons.remove(&instance.nodes.own);
        if part.reads.camera || part.listing.is_some() {
            self.camera_readers.retain(|&other| other != id);
        }
        if matches!(part.face, Face::Gauge { .. }) {
            self.gauges.retain(|&other| other != id);
        }
    }
}

impl Instance {
    fn new(index: usize, part: &Part, berth: Berth, facing: f32, nodes: Nodes, content: Content) -> Self {
        let tracking = |property: Property| {
            let shown = part.fixed[property as usize].clone();
            let (target, from) = (shown.clone(), shown.clone());
            Tracking { shown, target, glide: None, from, state: None, named: None, swings: Swings::default() }
        };
        let pressing = |lines: usize| Box::new(Pressing { tooltip: vec![String::new(); lines], ..Pressing::default() });
        Self {
            part: index,
            site: berth.site,
            parent: berth.parent,
            children: Vec::new(),
            rows: Vec::new(),
            nodes,
            mirror: berth.mirror,
            facing,
            presence: Presence::Hidden,
            is_live: false,
            visible: Switching::OFF,
            states: vec![Switching::OFF; part.states.len()],
            tracks: part.tracks.iter().map(|track| tracking(track.property)).collect(),
            seen: vec![None; part.watches.len()],
            playing: Vec::new(),
            slide: Drift::default(),
            point: Default::default(),
            content,
            button: part.button.as_ref().map(|button| pressing(button.tooltip.len())),
            spoken: String::new(),
            dimming: 1.0,
            before_shrinking: None,
            of_each_row: None,
            is_remembered: false,
            is_undecided: false,
            is_undrawn: false,
            stale: Stale::ALL,
        }
    }
}

/// Sets all that never changes of its own node.
fn place<'a>(node: NodeMut<'a>, part: &Part, mirror: Vec2, is_laid_out: bool) -> NodeMut<'a> {
    let Part { placing, form, .. } = part;
    let floats = !is_laid_out || placing.anchor.is_some() || placing.pin.is_some();
    let usual = if floats && placing.pin.is_none() { anchor::TOP_LEFT } else { anchor::CENTER };
    let mirrored = |point: Vec2| Vec2::new(faced(point, mirror.x).x, 0.5 + (point.y - 0.5) * mirror.y);
    let point = placing.anchor.unwrap_or(usual);
    let node =
        node.visible(false).floating(floats).anchor(mirrored(point)).pivot(mirrored(placing.pivot.unwrap_or(point)));
    let node =
        node.grow(placing.grow).pointing(placing.is_pointing).additive(form.is_additive).isolate(form.is_isolated);
    match placing.max_width {
        Some(width) => node.max_width(width),
        None => node,
    }
}

/// Adds the nodes for what it shows.
fn furnish(own: NodeId, part: &Part, facing: f32, stage: &mut Stage) -> Result<(Nodes, Content)> {
    let skin = stage.context.skin();
    let scene = stage.context.scene_mut();
    let has_a_size = |side: Property| part.fixed[side as usize].number() != FITS || part.changes(side);
    let is_boxed = part.form.has_panel
        || part.form.has_image
        || part.arrangement.is_some()
        || part.placing.grow > 0.0
        || has_a_size(Property::Width)
        || has_a_size(Property::Height);
    let arrangement = match &part.face {
        Face::Text(text) if is_boxed => part.arrangement.or(Some(Arrangement::round_text(text.align))),
        _ => part.arrangement,
    };
    scene.edit(own)?.layout(arrangement.map(|arrangement| layout(arrangement, facing)));

    // A flipped node would flip the text inside it.
    let mut spare = (facing > 0.0).then_some(own);
    let mut layer = |scene: &mut Scene, may_be_own: bool, nth: i32| match spare.take().filter(|_| may_be_own) {
        Some(own) => Ok(own),
        None => scene.add(own, Group).map(|inner| {
            inner
                .floating(true)
                .stretch([1.0; 2])
                .align(anchor::CENTER)
                .scale_xy([facing, 1.0])
                .z(UNDER_CHILDREN + nth)
                .id()
        }),
    };
    let is_tinted = part.changes(Property::ImageTint) || part.fixed[Property::ImageTint as usize] != Shown::WHITE;
    let panel = part.form.has_panel.then(|| layer(scene, true, 0)).transpose()?;
    let image = part.form.has_image.then(|| layer(scene, !is_tinted, 1)).transpose()?;
    let filling = |look| {
        let swings = Swings::default();
        Content::Level(Box::new(Filling {
            gauge: Gauge::resting(0.0),
            value: 0.0,
            max: 1.0,
            shield: 0.0,
            look,
            slot: Slot::default(),
            swings,
        }))
    };
    let (face, content) = match &part.face {
        Face::Nothing => (own, Content::Nothing),
        Face::Text(_) if is_boxed => (scene.add(own, Group)?.id(), Content::Text(Box::default())),
        Face::Text(_) => (own, Content::Text(Box::default())),
        Face::Gauge { look, .. } => {
            let pool = layer(scene, true, 2)?;
            (scene.edit(pool)?.content(Pool)?.id(), filling(Some(look.as_ref().clone())))
        }
        // A sweep goes clockwise in any language.
        Face::Cooldown { .. } => {
            let sweep = layer(scene, true, 2)?;
            (if sweep == own { own } else { scene.edit(sweep)?.scale(1.0).id() }, filling(None))
        }
        Face::Particles { .. } => {
            let particles = Particles::new(scene, own, skin)?;
            let node = scene.edit(particles.node())?.floating(true).anchor(anchor::CENTER).id();
            (node, Content::Particles(Box::new(Sparkling { particles, seen: None, next_burst: Moment::LONG_AGO })))
        }
    };
    Ok((Nodes { own, panel, image, face }, content))
}

fn layout(arrangement: Arrangement, facing: f32) -> Layout {
    let Arrangement { flow, gap, padding, wraps, mut align, mut justify } = arrangement;
    let [mut left, top, mut right, bottom] = padding.0;
    if facing < 0.0 {
        std::mem::swap(&mut left, &mut right);
        let across = if flow == Flow::Row { &mut justify } else { &mut align };
        *across = match *across {
            Align::Start => Align::End,
            Align::End => Align::Start,
            other => other,
        };
    }
    let layout = match flow {
        Flow::Row => Layout::row(),
        Flow::Column => Layout::column(),
        Flow::Grid { columns } => Layout::grid(columns),
    };
    let layout = layout.gap(gap).padding(Insets::new(left, top, right, bottom)).align(align).justify(justify);
    if wraps { layout.wrap() } else { layout }
}
