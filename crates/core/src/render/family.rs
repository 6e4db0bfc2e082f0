//! The pipelines that a flat scene in the host's pass never needs.

use rustc_hash::FxHashMap;

use super::{TargetDesc, compile::Compiled};
use crate::{projector::DepthOrder, scene::Outlook, store::shader::Shader};

/// One way of compiling every shader. The default is the usual one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Family {
    /// With perspective, depth, masks and the backdrop.
    pub(super) is_extra: bool,
    pub(super) depth_test: Option<DepthOrder>,
    /// For the picture of an isolated group, where that differs from the host's target.
    pub(super) is_offscreen: bool,
}

impl Family {
    pub(super) fn in_group(self, target: TargetDesc) -> Self {
        Self { is_offscreen: target.for_groups() != target, ..self }
    }

    /// Those that are worth compiling before they are needed.
    pub(super) fn likely(outlook: Outlook, target: TargetDesc, depth_target: TargetDesc) -> impl Iterator<Item = Self> {
        let extra = Self { is_extra: true, ..Self::default() };
        let depth_test = outlook.depth_test.filter(|_| depth_target.has_depth());
        let all = [
            depth_test.map(|_| Self { depth_test, ..extra }),
            outlook.is_3d.then_some(extra),
            outlook.has_isolated.then(|| Self::default().in_group(target)),
        ];
        all.into_iter().flatten().filter(|&family| family != Self::default())
    }
}

#[derive(Default)]
pub(super) struct Families {
    pub(super) compiled: FxHashMap<(Shader, Family), Compiled>,
    /// All that this outlook calls for have been compiled.
    pub(super) ready_for: Outlook,
}

impl Families {
    pub(super) fn forget_materials(&mut self) {
        self.compiled.retain(|(shader, _), _| matches!(shader, Shader::Plain(_) | Shader::StandIn));
        self.ready_for = Outlook::default();
    }
}
