//! Rendering to an image, for tools and tests. Only this part of the library submits work and waits for it.

use std::{path::Path, sync::mpsc};

use image::{ImageFormat, RgbaImage};
use wgpu::{TextureFormat, TextureUsages};

use super::{Renderer, TargetDesc, begin_pass, trial::Trial, upload};
use crate::{Color, Error, Result, Scene, Viewport, error::within};

/// A device and its queue. Clones share them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// The adapter that the device came from.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The host's own device, for an [`Offscreen`].
    pub fn new(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { adapter, device, queue }
    }

    /// Opens a device with no window. `WGPU_BACKEND` chooses the backend.
    pub fn headless() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        pollster::block_on(Self::open(&instance, None))
    }

    /// Opens a device that can draw to a surface, if one is given. It asks for no more than WebGL2 offers, apart from
    /// the size of textures.
    pub async fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let advice = "Without a GPU, install a software driver such as mesa-vulkan-drivers";
        let adapter =
            instance.request_adapter(&wanted).await.map_err(|cause| Error::gpu(format!("{cause}. {advice}")))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { label: Some("hitstop"), required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await.map_err(Error::gpu)?;
        Ok(Self::new(adapter, device, queue))
    }
}

/// A texture and a [`Renderer`] that draws scenes to it, with no window.
#[derive(Debug)]
pub struct Offscreen {
    gpu: Gpu,
    texture: wgpu::Texture,
    renderer: Renderer,
}

impl Offscreen {
    /// An `Rgba8Unorm` target of this size.
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self> {
        let renderer = Renderer::new(&gpu.device, TargetDesc::new(TextureFormat::Rgba8Unorm));
        Ok(Self { gpu: gpu.clone(), texture: Self::texture(gpu, width, height)?, renderer })
    }

    /// Changes the size, and keeps the renderer.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.texture = Self::texture(&self.gpu, width, height)?;
        Ok(())
    }

    /// The renderer, for its statistics and textures.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// A view of the texture, for a pass of the caller's own, or as another renderer's picture.
    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    /// Uploads a scene's changes without drawing it, as a frame that nobody will see needs.
    pub fn prepare(&mut self, scene: &mut Scene) -> Result<()> {
        let viewport = Viewport::new(self.texture.width(), self.texture.height());
        let outcome = self.renderer.prepare(&self.gpu.device, &self.gpu.queue, scene, viewport);
        self.gpu.queue.submit([]);
        outcome
    }

    /// Draws a scene over a background, and waits for the pixels.
    pub fn draw(&mut self, scene: &mut Scene, background: Color) -> Result<Screenshot> {
        self.prepare(scene)?;
        self.capture(background, |renderer, pass| renderer.render(pass))
    }

    /// Lets `record` fill a pass that starts as the background, and waits for the pixels.
    pub fn capture(
        &self,
        background: Color,
        record: impl FnOnce(&Renderer, &mut wgpu::RenderPass),
    ) -> Result<Screenshot> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.encode(&mut encoder);
        record(&self.renderer, &mut begin_pass(&mut encoder, &self.view(), background));
        self.gpu.queue.submit([encoder.finish()]);
        Screenshot::read(&self.gpu.device, &self.gpu.queue, &self.texture)
    }

    fn texture(gpu: &Gpu, width: u32, height: u32) -> Result<wgpu::Texture> {
        if width == 0 || height == 0 {
            return Err(Error::image(format!("{width}×{height} has no pixels")));
        }
        let largest = gpu.device.limits().max_texture_dimension_2d.min(8192);
        within(width.max(height) as usize, largest as usize, "pixels along a side of the target")?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
        Ok(upload::create_texture(
            &gpu.device,
            "hitstop offscreen",
            TextureFormat::Rgba8Unorm,
            [width, height, 1],
            usage,
        ))
    }
}

/// Pixels read back from the GPU, with straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot(RgbaImage);

impl Screenshot {
    /// Reads an 8-bit RGBA or BGRA texture that has `COPY_SRC`, and waits for it.
    pub fn read(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Result<Self> {
        let is_copyable = texture.usage().contains(TextureUsages::COPY_SRC) && texture.sample_count() == 1;
        let [red, blue] = match texture.format().remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm if is_copyable => [0, 2],
            TextureFormat::Bgra8Unorm if is_copyable => [2, 0],
            _ => {
                return Err(Error::image("only a single-sampled Rgba8 or Bgra8 texture with COPY_SRC can be read"));
            }
        };
        let (width, height) = (texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = stride as usize * height as usize;
        within(size, device.limits().max_buffer_size as usize, "bytes in a screenshot")?;
        let buffer = upload::buffer(device, "hitstop screenshot", wgpu::BufferUsages::MAP_READ, size);
        let mut encoder = device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            extent,
        );
        let (sender, mapped) = mpsc::channel();
        let ((), trial) = Trial::of(device, || {
            queue.submit([encoder.finish()]);
            buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        });
        if let Some(cause) = trial.failure() {
            return Err(Error::gpu(format!("the texture cannot be read: {cause}")));
        }
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(Error::gpu)?;
        mapped.recv().map_err(Error::gpu)?.map_err(Error::gpu)?;
        let bytes = buffer.get_mapped_range(..).map_err(Error::gpu)?;
        Ok(Self(RgbaImage::from_fn(width, height, |x, y| {
            let pixel = &bytes[(y * stride + x * 4) as usize..][..4];
            let alpha = u32::from(pixel[3]);
            let straight = |index: usize| match alpha {
                0 | 255 => pixel[index],
                _ => ((u32::from(pixel[index]) * 255 + alpha / 2) / alpha).min(255) as u8,
            };
            image::Rgba([straight(red), straight(1), straight(blue), pixel[3]])
        })))
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// One pixel, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        self.0
            .get_pixel_checked(x, y)
            .map(|&image::Rgba([red, green, blue, alpha])| Color::rgba(red, green, blue, alpha))
    }

    /// Rows of pixels, four bytes each.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// Writes a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.0
            .save_with_format(path, ImageFormat::Png)
            .map_err(|cause| Error::image(format!("{}: {cause}", path.display())))
    }
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Screenshot({}×{})", self.0.width(), self.0.height())
    }
}
