use std::sync::{Arc, OnceLock};

use hitstop_core::{
    Color, Error, Gpu, Result, TargetDesc, Viewport,
    wgpu::{self, CurrentSurfaceTexture, TextureFormat},
};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

/// A window with a device and a surface that follows its size.
#[derive(Debug)]
pub struct WindowSurface {
    window: Arc<Window>,
    instance: wgpu::Instance,
    gpu: Gpu,
    config: wgpu::SurfaceConfiguration,
    /// `None` after it is lost or suspended, until the next frame makes another.
    surface: Option<wgpu::Surface<'static>>,
    is_configured: bool,
    /// Each frame holds a copy, which shows when one has not been given back.
    ticket: Arc<()>,
    /// Why the device was lost, once it is.
    loss: Arc<OnceLock<String>>,
}

/// The window's next picture, with an encoder to draw it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame {
    /// What to draw to.
    pub view: wgpu::TextureView,
    /// What to record into. [`WindowSurface::present`] submits it.
    pub encoder: wgpu::CommandEncoder,
    /// Its size and the window's scale factor.
    pub viewport: Viewport,
    texture: wgpu::SurfaceTexture,
    _ticket: Arc<()>,
}

impl Frame {
    /// Begins a pass that clears the picture to a colour.
    pub fn begin_pass(&mut self, background: Color) -> wgpu::RenderPass<'_> {
        hitstop_core::begin_pass(&mut self.encoder, &self.view, background)
    }
}

/// What to do when a surface gives no picture.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Recovery {
    Skip,
    Configure,
    Recreate,
    Fail,
}

fn recovery(outcome: &CurrentSurfaceTexture) -> Recovery {
    match outcome {
        CurrentSurfaceTexture::Success(_) | CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
            Recovery::Skip
        }
        CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated => Recovery::Configure,
        CurrentSurfaceTexture::Lost => Recovery::Recreate,
        CurrentSurfaceTexture::Validation => Recovery::Fail,
    }
}

impl WindowSurface {
    /// Opens a device for a window. It prefers a plain 8-bit format, which blends as design tools do.
    pub async fn new(display: OwnedDisplayHandle, window: Arc<Window>) -> Result<Self> {
        let wanted = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::util::new_instance_with_webgpu_detection(wanted).await;
        let surface = instance.create_surface(window.clone()).map_err(Error::gpu)?;
        let gpu = Gpu::open(&instance, Some(&surface)).await?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| Error::gpu("the adapter cannot draw to this window"))?;
        let mut formats = surface.get_capabilities(&gpu.adapter).formats.into_iter();
        config.format = formats
            .find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm))
            .unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let loss = Arc::new(OnceLock::new());
        let heard = loss.clone();
        gpu.device.set_device_lost_callback(move |reason, words| _ = heard.set(format!("{reason:?}. {words}")));
        Ok(Self {
            window,
            instance,
            gpu,
            config,
            surface: Some(surface),
            is_configured: false,
            ticket: Arc::new(()),
            loss,
        })
    }

    /// Whether the device has been lost, as when its driver restarts. To go on, drop this, and make another for the same
    /// window with a new renderer. Scenes and HUDs need nothing.
    ///
    /// It listens through the device's lost callback, so it stays false for a host that sets its own.
    pub fn is_lost(&self) -> bool {
        // The callback runs only when the device is polled.
        _ = self.gpu.device.poll(wgpu::PollType::Poll);
        self.loss.get().is_some()
    }

    /// The window.
    pub fn window(&self) -> &Arc<Window> {
        &self.window
    }

    /// The device and its queue.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The format of its frames.
    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// What a [`Renderer`](hitstop_core::Renderer) needs to draw to its frames.
    pub fn target(&self) -> TargetDesc {
        TargetDesc::new(self.config.format)
    }

    /// Lets go of the surface, as winit's `suspended` requires. The next frame makes another.
    pub fn suspend(&mut self) {
        self.surface = None;
    }

    /// The next picture. `None` means that there is none to draw now, as when the window is minimised: wait a
    /// little and try again.
    ///
    /// It is an error to ask while the last frame is still held, or once the device [is lost](Self::is_lost).
    pub fn acquire(&mut self) -> Result<Option<Frame>> {
        if Arc::strong_count(&self.ticket) > 1 {
            return Err(Error::gpu("the last frame is still held; present it or drop it first"));
        }
        self.check_device()?;
        let (size, largest) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        let (width, height) = (size.width.min(largest), size.height.min(largest));
        if width == 0 || height == 0 {
            return Ok(None);
        }
        let is_current =
            self.is_configured && self.surface.is_some() && (self.config.width, self.config.height) == (width, height);
        let surface = match &self.surface {
            Some(surface) => surface,
            None => self.surface.insert(self.instance.create_surface(self.window.clone()).map_err(Error::gpu)?),
        };
        if !is_current {
            (self.config.width, self.config.height) = (width, height);
            surface.configure(&self.gpu.device, &self.config);
        }

        let outcome = surface.get_current_texture();
        let recovery = recovery(&outcome);
        self.is_configured = recovery == Recovery::Skip;
        match (outcome, recovery) {
            (CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture), _) => {
                let viewport = Viewport::new(width, height).scale_factor(self.window.scale_factor() as f32);
                let (view, encoder) = (
                    texture.texture.create_view(&Default::default()),
                    self.gpu.device.create_command_encoder(&Default::default()),
                );
                return Ok(Some(Frame { view, encoder, viewport, texture, _ticket: self.ticket.clone() }));
            }
            (_, Recovery::Fail) => {
                // A device that was destroyed is lost only when its last work is done.
                _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
                self.check_device()?;
                return Err(Error::gpu("the window's surface failed validation"));
            }
            (_, Recovery::Recreate) => self.surface = None,
            _ => {}
        }
        Ok(None)
    }

    /// Submits a frame and shows it.
    pub fn present(&self, frame: Frame) {
        self.gpu.queue.submit([frame.encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(frame.texture);
    }

    fn check_device(&self) -> Result<()> {
        self.loss.get().map_or(Ok(()), |cause| Err(Error::gpu(format!("the device was lost: {}", cause.trim_end()))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As wgpu's documentation of each outcome advises.
    #[test]
    fn every_failure_to_acquire_has_its_recovery() {
        use CurrentSurfaceTexture::*;
        let found = [Timeout, Occluded, Outdated, Lost, Validation].map(|outcome| recovery(&outcome));
        assert_eq!(found, [Recovery::Skip, Recovery::Skip, Recovery::Configure, Recovery::Recreate, Recovery::Fail]);
    }
}
