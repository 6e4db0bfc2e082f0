//! The pointer and the focus, and tooltips.

use hitstop_core::{NodeId, PointerButton, UiEvent, UiEventKind};

use super::{InstanceId, Stage, View, playing::Role, spelling::say};
use crate::{Action, Skin, builtin::declared::plan::Part, parts::Tip};

impl View {
    /// Gives what the game should hear of it.
    pub(in crate::builtin::declared) fn handle(&mut self, event: &UiEvent) -> Option<Action> {
        let id = *self.buttons.get(&event.node)?;
        let instance = self.instances.get_mut(id).filter(|instance| instance.is_live)?;
        let button = instance.button.as_mut()?;
        let mut action = None;
        match event.kind {
            UiEventKind::Enter => button.flags.is_hovered = true,
            UiEventKind::Leave => button.flags.is_hovered = false,
            UiEventKind::Press(PointerButton::Primary) => button.flags.is_pressed = button.flags.is_enabled,
            UiEventKind::Release(PointerButton::Primary) => button.flags.is_pressed = false,
            UiEventKind::Focus => button.focusers.push(event.seat),
            UiEventKind::Blur => button.focusers.retain(|&seat| seat != event.seat),
            UiEventKind::Click(which @ (PointerButton::Primary | PointerButton::Secondary))
                if button.flags.is_enabled =>
            {
                button.was_clicked = true;
                let name = self.plan.parts[instance.part].button.as_ref()?.action.clone()?;
                action = Some((name, which == PointerButton::Secondary));
            }
            UiEventKind::Dismiss => {
                action = Some((self.plan.parts[instance.part].button.as_ref()?.cancel_action.clone()?, false))
            }
            _ => return None,
        }
        button.flags.is_focused = !button.focusers.is_empty();
        let row = instance.site.row;
        self.disturb(id);
        self.tell_button_readers(id);
        let row = row.map(|row| &self.rows[row]);
        action.map(|(name, is_secondary)| Action::Named {
            name,
            key: row.and_then(|row| row.key.clone()),
            index: row.map(|row| row.index),
            outer_key: row.and_then(|row| self.rows[row.outer?].key.clone()),
            is_secondary,
        })
    }

    pub(in crate::builtin::declared) fn tooltip(&self, node: NodeId, skin: &Skin) -> Option<Tip> {
        let instance = self.instances.get(*self.buttons.get(&node)?).filter(|instance| instance.is_live)?;
        let wordings = &self.plan.parts[instance.part].button.as_ref()?.tooltip;
        let lines =
            wordings.iter().zip(&instance.button.as_ref()?.tooltip).map(|(wording, values)| say(wording, values, skin));
        let mut lines = lines.filter(|line| !line.plain().is_empty());
        let title = Tip::rich(lines.next()?);
        Some(lines.fold(title, |tip, line| tip.rich_line(line, None)))
    }

    pub(super) fn follow_button(&mut self, id: InstanceId, part: &Part, stage: &mut Stage) {
        let Some(plan) = &part.button else { return };
        let reader = self.reader(self.instances[id].site, stage);
        let Some(button) = &mut self.instances[id].button else { return };
        for (wording, values) in plan.tooltip.iter().zip(&mut button.tooltip) {
            reader.spell(wording, values, &mut self.scratch);
        }
        let is_enabled = plan.enabled.as_ref().is_none_or(|condition| reader.meets(condition));
        let was_clicked = std::mem::take(&mut button.was_clicked);
        if std::mem::replace(&mut button.flags.is_enabled, is_enabled) != is_enabled {
            self.tell_button_readers(id);
        }
        if was_clicked {
            self.play(id, &plan.on_click, Role::Accent, stage);
        }
    }

    fn tell_button_readers(&mut self, id: InstanceId) {
        for nth in 0.. {
            let Some(&reader) = self.instances[id].button.as_ref().and_then(|button| button.readers.get(nth)) else {
                break;
            };
            self.disturb(reader);
        }
    }
}
