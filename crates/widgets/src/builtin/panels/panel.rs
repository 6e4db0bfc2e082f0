//! One panel: an icon, a count, and room for something more.

use hitstop_core::{Align, Color, Group, Layout, NodeId, Result, Scene, Sense, anchor};
use hitstop_feel::Moment;

use super::look::{CounterLook, PanelsLook};
use crate::{Skin, parts::PartsLook};

#[derive(Debug)]
pub(super) struct CountPanel {
    /// `None` while it is locked.
    pub(super) count: Option<u32>,
    raised_at: Moment,
    pub(super) is_highlighted: bool,
    pub(super) nodes: Option<Nodes>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Nodes {
    pub(super) panel: NodeId,
    icon: NodeId,
    label: NodeId,
    /// For the charges, or the timer bar.
    pub(super) extra: NodeId,
}

impl CountPanel {
    pub(super) const LOCKED: Self =
        Self { count: None, raised_at: Moment::LONG_AGO, is_highlighted: false, nodes: None };

    /// Says whether it has risen to a new colour.
    pub(super) fn set(&mut self, now: Moment, count: u32, own: &CounterLook) -> bool {
        let before = self.count.replace(count).unwrap_or(count);
        if count > before {
            self.raised_at = now;
        }
        own.step(count) > own.step(before)
    }

    pub(super) fn lock(&mut self) {
        self.count = None;
        self.raised_at = Moment::LONG_AGO;
    }

    /// Its node, if it shows.
    pub(super) fn shown(&self) -> Option<NodeId> {
        self.count.and(self.nodes).map(|nodes| nodes.panel)
    }

    pub(super) fn build(&mut self, scene: &mut Scene, parent: NodeId, skin: &Skin, own: &CounterLook) -> Result<Nodes> {
        let look = skin.of::<PanelsLook>();
        let row = Layout::row().gap(look.gap).padding(skin.of::<PartsLook>().panel.padding).align(Align::Center);
        let panel = scene.add(parent, Group)?.layout(row.clone()).sense(Sense::HOVER | Sense::FOCUS).id();
        let icon =
            scene.add(panel, skin.icon(&own.icon, Color::WHITE)?)?.size([look.icon_size; 2]).pivot(anchor::CENTER).id();
        let label = scene.add(panel, Group)?.pivot(anchor::CENTER).id();
        let extra = scene.add(panel, Group)?.id();
        if skin.facing(look.mirror) < 0.0 {
            scene.edit(icon)?.z(1);
            scene.edit(extra)?.z(-1);
            scene.edit(panel)?.layout(row.justify(Align::End));
        }
        Ok(*self.nodes.insert(Nodes { panel, icon, label, extra }))
    }

    pub(super) fn write(
        &self,
        scene: &mut Scene,
        skin: &Skin,
        own: &CounterLook,
        label: Option<crate::RichText>,
    ) -> Result<()> {
        let (Some(count), Some(nodes), Some(label)) = (self.count, self.nodes, label) else { return Ok(()) };
        let look = skin.of::<PanelsLook>();
        let color = look.colors[own.step(count)];
        scene.edit(nodes.label)?.content(skin.text(&label, &skin.style(&look.text).color(color))?)?;
        // A picture, or the game's art, keeps its own colours.
        scene.edit(nodes.icon)?.tint(if skin.image(&own.icon).is_some() { Color::WHITE } else { color });
        Ok(())
    }

    /// Says whether it is pulsing.
    pub(super) fn draw(&self, scene: &mut Scene, skin: &Skin, now: Moment) -> Result<bool> {
        let Some(nodes) = self.nodes else { return Ok(false) };
        let look = skin.of::<PanelsLook>();
        let usual = &skin.of::<PartsLook>().panel;
        let border_color = if self.is_highlighted { look.highlight } else { usual.border_color };
        let frame = usual.background.content(skin, |shape| usual.form(shape).border(usual.border, border_color));
        scene.edit(nodes.panel)?.visible(self.count.is_some()).content(frame)?;
        let pulse = look.pulse.scale(self.raised_at, now, skin.motion());
        scene.edit(nodes.label)?.scale(pulse);
        scene.edit(nodes.icon)?.scale(pulse * pulse);
        Ok(now.progress(self.raised_at, look.pulse.ms) < 1.0)
    }
}
