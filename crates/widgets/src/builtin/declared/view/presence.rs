//! Whether an instance shows: appearing, leaving, and standing still while it is hidden.

use hitstop_core::{Result, Sense};
use hitstop_feel::Moment;

use super::{
    InstanceId, Stage, View,
    flashing::RETRY,
    focus::Claim,
    instance::{Presence, Switching},
    playing::Role,
    reading::Reader,
};
use crate::builtin::declared::plan::Switch;

/// Why an instance reads its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Manner {
    /// Some have changed, which transitions and animations then show.
    Following,
    /// It is appearing, already at those values.
    Entering,
    /// It has been built again.
    Restoring,
}

impl Switching {
    /// Follows the condition. If a hold starts, it gives when that ends.
    pub(super) fn follow(&mut self, switch: &Switch, reader: Reader, manner: Manner) -> Option<Moment> {
        let now = reader.stage.now;
        let is_met = reader.lasting().meets(&switch.when);
        // What ended while it was hidden is not held.
        let has_ended = self.is_met && manner == Manner::Following || switch.has_trigger && reader.meets(&switch.when);
        let starts_holding = has_ended && !is_met;
        if starts_holding {
            self.held_until = now + switch.hold;
        }
        self.is_met = is_met;
        self.is_on = is_met || now < self.held_until;
        (now < self.held_until && (starts_holding || manner == Manner::Restoring)).then_some(self.held_until)
    }
}

impl View {
    pub(super) fn decide(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        self.keep_beat(id, stage);
        let instance = &self.instances[id];
        if instance.site.row.is_some_and(|row| self.rows[row].root == id && self.rows[row].is_leaving) {
            return Ok(());
        }
        if matches!(instance.presence, Presence::Leaving { until } if until <= stage.now) {
            self.hide(id, stage)?;
        }
        if self.instances[id].parent.is_some_and(|parent| !self.instances[parent].is_live) {
            return Ok(());
        }
        match (self.is_wanted(id, Manner::Following, stage), self.instances[id].presence) {
            (true, Presence::Shown) => self.follow(id, Manner::Following, stage),
            (true, _) => self.appear(id, stage),
            (false, Presence::Shown) => {
                if let Some(until) = self.leave(id, stage)? {
                    self.disturb_at(until, id);
                }
                Ok(())
            }
            (false, _) => Ok(()),
        }
    }

    /// Shows or hides it as its condition says, with no animation, now that its parent is live.
    pub(super) fn resume(&mut self, id: InstanceId, manner: Manner, stage: &mut Stage) -> Result<()> {
        if self.is_wanted(id, manner, stage) { self.show(id, manner, stage) } else { self.hide(id, stage) }
    }

    /// For a new item, whose list has asked the flash limit already.
    pub(super) fn enter_row(&mut self, root: InstanceId, stage: &mut Stage) -> Result<()> {
        self.resume(root, Manner::Entering, stage)?;
        self.greet(root, stage);
        Ok(())
    }

    /// Starts its exit, and gives when that ends. With none it is hidden at once.
    pub(super) fn leave(&mut self, id: InstanceId, stage: &mut Stage) -> Result<Option<Moment>> {
        let mut until = stage.now;
        self.bid_farewell(id, &mut until, stage)?;
        if until == stage.now {
            self.hide(id, stage)?;
            return Ok(None);
        }
        self.instances[id].presence = Presence::Leaving { until };
        Ok(Some(until))
    }

    /// Starts what it, and all that shows inside it, plays on appearing.
    pub(super) fn greet(&mut self, id: InstanceId, stage: &mut Stage) {
        let instance = &mut self.instances[id];
        if !instance.is_live {
            return;
        }
        let part = &stage.plan.parts[instance.part];
        let is_new = !std::mem::take(&mut instance.is_remembered);
        if part.is_modal || part.takes_focus && is_new {
            self.claims.push(Claim::Within(id));
        }
        if is_new {
            self.play(id, &part.on_enter, Role::Entrance, stage);
        }
        self.play(id, &part.loops, Role::Loop(None), stage);
        for (index, state) in part.states.iter().enumerate() {
            if self.instances[id].states[index].is_on {
                if is_new {
                    self.play(id, &state.on_enter, Role::Accent, stage);
                }
                self.play(id, &state.loops, Role::Loop(Some(index)), stage);
            }
        }
        self.instances[id].playing.retain(|playing| playing.role != Role::Remembered);
        self.greet_with_particles(id, is_new, stage);
        for nth in 0..self.count_inside(id) {
            self.greet(self.inside(id, nth), stage);
        }
    }

    /// Its children, and then its rows.
    pub(super) fn count_inside(&self, id: InstanceId) -> usize {
        self.instances[id].children.len() + self.instances[id].rows.len()
    }

    pub(super) fn inside(&self, id: InstanceId, nth: usize) -> InstanceId {
        let instance = &self.instances[id];
        instance
            .children
            .get(nth)
            .copied()
            .unwrap_or_else(|| self.rows[instance.rows[nth - instance.children.len()]].root)
    }

    fn is_wanted(&mut self, id: InstanceId, manner: Manner, stage: &Stage) -> bool {
        let Some(switch) = &stage.plan.parts[self.instances[id].part].visible else { return true };
        let reader = self.reader(self.instances[id].site, stage);
        if let Some(due) = self.instances[id].visible.follow(switch, reader, manner) {
            self.disturb_at(due, id);
        }
        self.instances[id].visible.is_on
    }

    fn appear(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        self.show(id, Manner::Entering, stage)?;
        if !self.may_flash(id, stage)? {
            self.disturb_at(stage.now + RETRY, id);
            return self.hide(id, stage);
        }
        // Something large that a trigger shows is a flash, and so is as strong as the player wants those.
        let has_trigger =
            stage.plan.parts[self.instances[id].part].visible.as_ref().is_some_and(|switch| switch.has_trigger);
        let strength = stage.context.skin().comfort().flash_factor();
        if has_trigger && strength < 1.0 && self.is_large(id, stage)? {
            self.instances[id].dimming = strength;
            self.instances[id].stale.pose = true;
            self.redraw(id);
        }
        self.greet(id, stage);
        Ok(())
    }

    fn show(&mut self, id: InstanceId, manner: Manner, stage: &mut Stage) -> Result<()> {
        let instance = &mut self.instances[id];
        instance.presence = Presence::Shown;
        instance.is_live = true;
        if manner == Manner::Entering {
            instance.playing.clear();
        }
        instance.stale.pose = true;
        let sense = stage.plan.parts[instance.part].button.as_ref().map_or(Sense::NONE, |button| button.sense);
        stage.context.scene_mut().edit(instance.nodes.own)?.visible(true).sense(sense);
        self.redraw(id);
        let mut outcome = self.follow(id, manner, stage);
        for nth in 0..self.instances[id].children.len() {
            outcome = outcome.and(self.resume(self.instances[id].children[nth], manner, stage));
        }
        outcome
    }

    fn hide(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        self.instances[id].presence = Presence::Hidden;
        stage.context.scene_mut().edit(self.instances[id].nodes.own)?.visible(false);
        self.still(id);
        Ok(())
    }

    /// Stops all that moves in it, since nobody sees that.
    fn still(&mut self, id: InstanceId) {
        let instance = &mut self.instances[id];
        instance.is_live = false;
        instance.is_remembered = false;
        instance.playing.clear();
        for nth in 0..self.count_inside(id) {
            self.still(self.inside(id, nth));
        }
    }

    /// Freezes it and all inside it, and starts their exits. `until` becomes the end of the last.
    fn bid_farewell(&mut self, id: InstanceId, until: &mut Moment, stage: &mut Stage) -> Result<()> {
        let instance = &mut self.instances[id];
        if !std::mem::take(&mut instance.is_live) {
            return Ok(());
        }
        if let Some(button) = &mut instance.button {
            if let Some(row) = instance.site.row.map(|row| &self.rows[row]).filter(|row| row.is_leaving) {
                self.claims.extend(button.focusers.iter().map(|&seat| Claim::Beside {
                    list: row.owner,
                    place: row.place,
                    seat,
                }));
            }
            button.flags = Default::default();
            button.focusers.clear();
            stage.context.scene_mut().edit(instance.nodes.own)?.sense(Sense::NONE);
        }
        let exits = &stage.plan.parts[instance.part].on_exit;
        self.play(id, exits, Role::Exit, stage);
        let ends =
            self.instances[id].playing.iter().filter(|playing| playing.role == Role::Exit).map(|playing| playing.end());
        *until = ends.fold(*until, Moment::max);
        for nth in 0..self.count_inside(id) {
            self.bid_farewell(self.inside(id, nth), until, stage)?;
        }
        Ok(())
    }
}
