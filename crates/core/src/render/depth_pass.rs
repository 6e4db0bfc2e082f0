//! For a host that has its depth in one pass, and draws the HUD in a later one.

use super::{Renderer, TargetDesc, record::Destination};

impl Renderer {
    /// Has the layers that [test depth](crate::Scene::set_depth_test) drawn by [`render_depth_pass`](Self::render_depth_pass),
    /// to this target, from the next [`prepare`](Self::prepare). [`render`](Self::render) then leaves them out.
    ///
    /// So telegraphs can be in a multisampled pass with the world, and the rest after tone mapping. The target must take
    /// linear light or sRGB as the usual one does. `None` goes back to one pass.
    pub fn set_depth_pass(&mut self, target: impl Into<Option<TargetDesc>>) {
        if self.pipelines.set_depth_pass(target.into()) {
            self.draws.clear();
            self.synced = None;
        }
    }

    /// Whether the prepared frame has anything for that pass. If not, the host need not begin it.
    pub fn has_depth_pass(&self) -> bool {
        self.draws.iter().any(|draw| self.is_in_depth_pass(draw))
    }

    /// Records the layers that test depth, as [`render`](Self::render) does the rest.
    pub fn render_depth_pass(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.record_for_host(pass, 0..usize::MAX, Destination::DepthPass);
    }

    pub(super) fn is_in_depth_pass(&self, draw: &super::Draw) -> bool {
        self.pipelines.depth_pass.is_some() && draw.family.depth_test.is_some()
    }
}
