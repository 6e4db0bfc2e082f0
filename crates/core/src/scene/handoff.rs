//! All that a renderer gets from a scene.

use super::{FadingGroup, LayerStart, Scene, nodes::Nodes};
use crate::{
    content::HostSlots,
    projector::{DepthOrder, Lens},
    store::{atlas::Atlas, delta::Delta, materials::Materials, summary::Summary},
    text::Fonts,
    viewport::Screen,
};

/// Names one state of something in one scene. A renderer keeps one for each copy that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) scene: u64,
    pub(crate) revision: u64,
}

/// What a scene may soon need pipelines for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Outlook {
    pub(crate) is_3d: bool,
    pub(crate) depth_test: Option<DepthOrder>,
    pub(crate) has_isolated: bool,
}

/// One frame of a scene, lent to a renderer. It copies nothing, so it costs a scene at rest nothing.
///
/// What has been freed is in it too. Slots of the stream are in the [`delta`](Self::delta). A material, font or host
/// texture is freed by being absent, which holds for every renderer, however many frames it has missed. Rows and atlas
/// entries need no word, since no instance refers to a freed one.
pub(crate) struct Handoff<'a> {
    /// Of the stream, the table and the plan. A renderer that holds another must drain the delta.
    pub(crate) version: Version,
    pub(crate) delta: Delta<'a>,
    /// One for each draw call.
    pub(crate) runs: &'a [Summary],
    pub(crate) layer_starts: &'a [LayerStart],
    pub(crate) fading: &'a [FadingGroup],
    pub(crate) outlook: Outlook,
    pub(crate) screen: &'a Screen,
    /// `None` while nothing that is shown reads it.
    pub(crate) time: Option<f32>,
    pub(crate) atlas: &'a Atlas,
    pub(crate) materials: &'a Materials,
    pub(crate) host_textures: &'a HostSlots,
    /// For glyphon, which draws the bitmaps that the nodes list.
    pub(crate) nodes: &'a Nodes,
    pub(crate) fonts: &'a mut Fonts,
    awaits_device: &'a mut bool,
}

impl Handoff<'_> {
    /// Its revision is the serial of the newest entry.
    pub(crate) fn atlas_version(&self) -> Version {
        Version { revision: self.atlas.newest, ..self.version }
    }

    pub(crate) fn materials_version(&self) -> Version {
        Version { revision: self.materials.revision, ..self.version }
    }

    pub(crate) fn fonts_version(&self) -> Version {
        Version { revision: self.fonts.revision, ..self.version }
    }

    /// Ends the handoff. If the frame `awaits_device` for a material, the scene asks to be drawn again.
    pub(crate) fn finish(self, awaits_device: bool) {
        debug_assert!(self.delta.is_empty(), "the scene counts its changes as delivered");
        *self.awaits_device = awaits_device;
    }
}

impl Scene {
    /// Lends the result of the last [`update`](Self::update) to a renderer that has the version `held`.
    ///
    /// The scene lists only what has changed since its last handoff. A renderer that missed that one gets everything.
    pub(crate) fn hand_over(&mut self, held: Option<Version>) -> Handoff<'_> {
        debug_assert!(!self.plan.is_stale && !self.store.stream.is_stale(), "an update comes first");
        let version = Version { scene: self.id, revision: self.progress.revision };
        let previous = Version { scene: self.id, revision: self.progress.handed_over };
        self.progress.handed_over = self.progress.revision;

        let time = if self.shows_time() { Some(self.time) } else { None };
        let outlook = Outlook {
            is_3d: self.view.projector.lens != Lens::Flat,
            depth_test: self
                .view
                .projector
                .depth_order
                .and_then(|_| self.layers().find_map(|layer| self.depth_test(layer))),
            has_isolated: !self.plan.isolated.is_empty(),
        };
        let runs = &self.plan.planner.runs;
        let mut delta = Delta::new(&mut self.store.stream, &mut self.store.table, runs);
        if held != Some(previous) {
            delta.include_all_instances();
            delta.include_all_rows();
        }
        Handoff {
            version,
            delta,
            runs,
            layer_starts: &self.plan.layer_starts,
            fading: &self.plan.fading,
            outlook,
            screen: &self.view.screen,
            time,
            atlas: &self.store.atlas,
            materials: &self.assets.materials,
            host_textures: &self.assets.host_textures,
            nodes: &self.nodes,
            fonts: &mut self.assets.fonts,
            awaits_device: &mut self.progress.awaits_device,
        }
    }
}
