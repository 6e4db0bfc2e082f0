//! Records a prepared frame into a pass.

use std::{ops::Range, sync::atomic::Ordering};

use super::{Renderer, copy::Effect};
use crate::{NodeId, scene::LayerStart};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    /// The host's pass.
    Usual,
    DepthPass,
    /// The picture of an isolated group.
    Group(usize),
}

impl Renderer {
    /// Records the prepared frame.
    ///
    /// It leaves the pass's pipeline, bind groups 0 to 2 and vertex buffer 0 changed, and also its viewport if the
    /// [`Viewport`](crate::Viewport) has an origin. It writes no depth or stencil, and tests depth only
    /// [when told to](crate::Scene::set_depth_test).
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.record_for_host(pass, 0..usize::MAX, Destination::Usual);
    }

    /// Records only the chosen layers, so that the host can draw its own things between them. If each layer is drawn
    /// once, the calls together keep to the budget, or to one for each layer if that is more.
    pub fn render_layers(&self, pass: &mut wgpu::RenderPass<'_>, mut is_chosen: impl FnMut(NodeId) -> bool) {
        let mut start = None;
        for &LayerStart { layer, first_slot, .. } in &self.layers {
            match (is_chosen(layer), start) {
                (true, None) => start = Some(first_slot),
                (false, Some(from)) => {
                    self.record_for_host(pass, from..first_slot, Destination::Usual);
                    start = None;
                }
                _ => {}
            }
        }
        if let Some(start) = start {
            self.record_for_host(pass, start..usize::MAX, Destination::Usual);
        }
    }

    pub(super) fn record_for_host(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        within: Range<usize>,
        destination: Destination,
    ) {
        let Some(viewport) = self.viewport else { return };
        if let Some(origin) = viewport.origin {
            let origin = origin.as_vec2();
            let size = viewport.size.as_vec2();
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        }
        self.draw_calls.fetch_add(self.record(pass, within, destination), Ordering::Relaxed);
    }

    /// Draws some slots. Returns how many calls that took.
    pub(super) fn record(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        within: Range<usize>,
        destination: Destination,
    ) -> usize {
        let group = if let Destination::Group(index) = destination { Some(index) } else { None };
        let within = within.start..within.end.min(self.resources.slots());
        let work = &self.offscreen;
        let copier = work.copier.as_ref().filter(|_| work.is_encoded());
        let host_target = self.pipelines.target;
        let mut calls = 0;
        let mut is_bound = false;
        let mut last_composited = None;
        for draw in &self.draws {
            let slots = draw.slots.start.max(within.start)..draw.slots.end.min(within.end);
            if slots.is_empty() || self.is_in_depth_pass(draw) != (destination == Destination::DepthPass) {
                continue;
            }
            if let Some(copier) = copier
                && let Some(inner) = work.groups.directly_in(group, slots.start)
            {
                // One call stands for all the runs of a group.
                if last_composited.replace(inner) != Some(inner) {
                    let target = if group.is_some() { host_target.for_groups() } else { host_target };
                    copier.draw(pass, &work.groups.pictures[inner].composite, Effect::Fade, target);
                    is_bound = false;
                    calls += 1;
                }
                continue;
            }
            let shader = self.pipelines.usable(draw.shader);
            let family = if group.is_some() { draw.family.in_group(host_target) } else { draw.family };
            if let Some(text) = draw.text {
                self.reading.render(text, pass);
                is_bound = false;
            } else if let Some(pipeline) = self.pipelines.get(shader, family) {
                pass.set_pipeline(pipeline);
                if !is_bound {
                    is_bound = true;
                    self.resources.set_on(pass, group.and_then(|index| work.groups.pictures[index].bindings.as_ref()));
                }
                let reads_backdrop = family.is_extra && shader.reads_backdrop();
                if shader.reads_host_textures() || reads_backdrop {
                    pass.set_bind_group(1, self.host_textures.group(), &[]);
                }
                if reads_backdrop {
                    pass.set_bind_group(2, work.backdrop.group(work.is_encoded()), &[]);
                }
                pass.draw(0..4, slots.start as u32..slots.end as u32);
            }
            calls += 1;
        }
        calls
    }
}
