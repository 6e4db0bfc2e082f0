use wgpu::TextureFormat;

/// What the host's pass draws to: one colour attachment, and perhaps depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetDesc {
    pub(crate) format: TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth: Option<TextureFormat>,
}

impl TargetDesc {
    /// A colour attachment of this format. sRGB and float formats are given linear light, and others sRGB values.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }

    /// The attachment's sample count.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples: samples.max(1), ..self }
    }

    /// The format of the pass's depth or depth-stencil attachment.
    #[must_use]
    pub fn depth(self, format: impl Into<Option<TextureFormat>>) -> Self {
        Self { depth: format.into(), ..self }
    }

    pub(super) fn multisample(self) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.samples, ..Default::default() }
    }

    pub(super) fn depth_stencil(self) -> Option<wgpu::DepthStencilState> {
        self.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: format.has_depth_aspect().then_some(false),
            depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }
}

/// Whether a shader reads and writes this format as linear light.
pub(super) fn holds_linear_light(format: TextureFormat) -> bool {
    format.is_srgb()
        || matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat)
}
