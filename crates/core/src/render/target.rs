use wgpu::TextureFormat;

use crate::Color;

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

/// Begins a pass that clears one colour attachment, for a host that has no pass of its own.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    background: Color,
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = background.channels().map(|channel| f64::from(channel) / 255.0);
    let to_linear = |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    let [r, g, b] =
        [r, g, b].map(|value| a * if holds_linear_light(view.texture().format()) { to_linear(value) } else { value });
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("hitstop"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
