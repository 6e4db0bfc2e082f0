use wgpu::TextureFormat;

use crate::{Color, Error, projector::DepthOrder};

/// What the numbers in a texture stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// sRGB values, as a screen or a PNG file has.
    Srgb,
    /// Amounts of light, as an HDR picture has.
    Linear,
}

impl ColorSpace {
    /// What a format holds unless the host says otherwise.
    pub(super) fn usual_in(format: TextureFormat) -> Self {
        match format {
            TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat => Self::Linear,
            _ => Self::Srgb,
        }
    }

    /// Whether a shader reads and writes linear light through a view of this format. An sRGB view converts by itself.
    pub(super) fn is_linear_through(self, view: TextureFormat) -> bool {
        self == Self::Linear || view.is_srgb()
    }
}

/// What the host's pass draws to: one colour attachment, and perhaps depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetDesc {
    pub(crate) format: TextureFormat,
    space: ColorSpace,
    pub(crate) samples: u32,
    pub(crate) depth: Option<TextureFormat>,
}

impl TargetDesc {
    /// A colour attachment whose view has this format. sRGB and float formats are given linear light, and others sRGB values.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, space: ColorSpace::usual_in(format), samples: 1, depth: None }
    }

    /// What the attachment holds, where its format misleads: a float target in sRGB, or a plain one in linear light.
    /// It makes no difference to an sRGB format.
    #[must_use]
    pub fn color_space(self, space: ColorSpace) -> Self {
        Self { space, ..self }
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

    /// Begins a pass that clears one colour attachment of this format and colour space.
    pub fn begin_pass<'a>(
        self,
        encoder: &'a mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        background: Color,
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b, a] = background.channels().map(|channel| f64::from(channel) / 255.0);
        let to_linear = |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        let [r, g, b] = [r, g, b].map(|value| a * if self.takes_linear_light() { to_linear(value) } else { value });
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("hitstop"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        })
    }

    pub(super) fn takes_linear_light(self) -> bool {
        self.space.is_linear_through(self.format)
    }

    pub(super) fn refused(self, cause: &str) -> Error {
        Error::gpu(format!(
            "cannot draw to a target of {:?} with a sample count of {}: {cause}",
            self.format, self.samples
        ))
    }

    pub(super) fn multisample(self) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.samples, ..Default::default() }
    }

    pub(super) fn has_depth(self) -> bool {
        self.depth.is_some_and(|format| format.has_depth_aspect())
    }

    /// What an isolated group is drawn to. It blends as this target does, and always has alpha.
    pub(super) fn for_groups(self) -> Self {
        Self::new(if self.takes_linear_light() { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm })
    }

    pub(super) fn depth_stencil(self, test: Option<DepthOrder>) -> Option<wgpu::DepthStencilState> {
        // What lies on the host's own ground is pulled towards the camera by more than the two can differ in rounding.
        let bias = |sign: i8| wgpu::DepthBiasState {
            constant: 32 * i32::from(sign),
            slope_scale: 0.5 * f32::from(sign),
            clamp: 0.0,
        };
        let (compare, bias) = match test {
            None => (wgpu::CompareFunction::Always, Default::default()),
            Some(DepthOrder::Standard) => (wgpu::CompareFunction::LessEqual, bias(-1)),
            Some(DepthOrder::Reversed) => (wgpu::CompareFunction::GreaterEqual, bias(1)),
        };
        self.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: format.has_depth_aspect().then_some(false),
            depth_compare: format.has_depth_aspect().then_some(compare),
            stencil: Default::default(),
            bias,
        })
    }
}

/// Begins a pass that clears one colour attachment, for a host that has no pass of its own.
///
/// It takes the view to have its texture's format. For any other view, use [`TargetDesc::begin_pass`].
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    background: Color,
) -> wgpu::RenderPass<'a> {
    TargetDesc::new(view.texture().format()).begin_pass(encoder, view, background)
}
