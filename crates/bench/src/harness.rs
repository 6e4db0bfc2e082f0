//! The device, the target and the clock that every renderer is measured with.

use std::time::{Duration, Instant};

use anyhow::Result;
use hitstop_core::Screenshot;
use serde::Serialize;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Frames that fill the fight. Only the last few are drawn, since a slow renderer takes a second over each.
const FILLING_FRAMES: u64 = 130;
const WARM_FRAMES: u64 = 20;
const LONGEST_WARMING: Duration = Duration::from_secs(2);
/// Renderers take turns, so that a machine whose speed drifts slows them all alike.
const ROUNDS: usize = 8;
/// A turn lasts this many frames, or this long if that is sooner.
const TURN_FRAMES: usize = 50;
const LONGEST_TURN: Duration = Duration::from_secs(1);
const FEWEST_TURN_FRAMES: usize = 2;

pub trait Contender {
    /// Records a whole frame, clearing the target first.
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()>;

    /// Lets a frame pass unseen. Only a renderer that keeps state needs it.
    fn skip(&mut self, _bench: &Bench, _frame: u64) -> Result<()> {
        Ok(())
    }

    /// Counts what a frame that was timed has drawn, outside the time.
    fn after_frame(&mut self) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Timing {
    pub cpu_us: f64,
    pub frame_us: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu_us: Option<f64>,
}

impl Timing {
    fn median(all: &[Self]) -> Self {
        let median = |of: fn(&Self) -> Option<f64>| percentile(all.iter().filter_map(of), 0.5);
        Self {
            cpu_us: median(|timing| Some(timing.cpu_us)),
            frame_us: median(|timing| Some(timing.frame_us)),
            gpu_us: Some(median(|timing| timing.gpu_us)).filter(|time| !time.is_nan()),
        }
    }
}

pub struct Bench {
    adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub view: wgpu::TextureView,
    stamps: Option<(wgpu::QuerySet, wgpu::Buffer, wgpu::Buffer)>,
}

pub fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

/// The value that this share of the samples do not exceed.
pub fn percentile(samples: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples.get((samples.len().saturating_sub(1) as f64 * share).round() as usize).copied().unwrap_or(f64::NAN)
}

impl Bench {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::on(wgpu::InstanceDescriptor::new_without_display_handle_from_env(), width, height)
    }

    /// On wgpu's backend that has no driver. wgpu still parses and validates shaders, and stages every upload.
    pub fn without_driver(width: u32, height: u32) -> Result<Self> {
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
        (wanted.backends, wanted.backend_options.noop.enable) = (wgpu::Backends::NOOP, true);
        Self::on(wanted, width, height)
    }

    fn on(wanted: wgpu::InstanceDescriptor, width: u32, height: u32) -> Result<Self> {
        let instance = wgpu::Instance::new(wanted);
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let stamping = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let wanted = wgpu::DeviceDescriptor {
            required_features: adapter.features() & stamping,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;

        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let stamps = device.features().contains(stamping).then(|| {
            use wgpu::BufferUsages as Usages;
            let buffer = |usage| {
                device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size: 16,
                    usage,
                    mapped_at_creation: false,
                })
            };
            let set = device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            });
            (set, buffer(Usages::QUERY_RESOLVE | Usages::COPY_SRC), buffer(Usages::MAP_READ | Usages::COPY_DST))
        });
        Ok(Self { adapter, device, queue, view: texture.create_view(&Default::default()), stamps })
    }

    pub fn adapter_name(&self) -> String {
        let info = self.adapter.get_info();
        let caveat = if info.device_type == wgpu::DeviceType::Cpu { ", a software rasteriser" } else { "" };
        format!("{} ({:?}{caveat})", info.name, info.backend)
    }

    pub fn viewport(&self) -> hitstop_core::Viewport {
        hitstop_core::Viewport::new(self.view.texture().width(), self.view.texture().height())
    }

    pub fn pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        hitstop_core::begin_pass(encoder, &self.view, hitstop_core::Color::hex(0x283038))
    }

    fn picture(&self) -> Result<Screenshot> {
        Ok(Screenshot::read(&self.device, &self.queue, self.view.texture())?)
    }

    /// Each contender's medians over several turns, and its last picture.
    pub fn measure(&self, contenders: &mut [&mut dyn Contender]) -> Result<Vec<(Timing, Screenshot)>> {
        let mut next_frames: Vec<u64> = contenders.iter_mut().map(|one| self.warm(*one)).collect::<Result<_>>()?;
        let (mut samples, mut results) = (vec![Vec::new(); contenders.len()], Vec::new());
        for round in 1..=ROUNDS {
            for ((contender, frame), samples) in contenders.iter_mut().zip(&mut next_frames).zip(&mut samples) {
                samples.extend(self.take_turn(*contender, frame)?);
                if round == ROUNDS {
                    results.push((Timing::median(samples), self.picture()?));
                }
            }
        }
        Ok(results)
    }

    fn take_turn(&self, contender: &mut dyn Contender, frame: &mut u64) -> Result<Vec<Timing>> {
        let mut time = |is_stamped| {
            let timing = self.time(contender, std::mem::replace(frame, *frame + 1), is_stamped)?;
            contender.after_frame().map(|()| timing)
        };
        // The first frame only brings its data back into the caches, and so can bear the cost of the timestamps.
        let gpu_us = time(true)?.gpu_us;
        let (began, mut timings) = (Instant::now(), Vec::new());
        while timings.len() < FEWEST_TURN_FRAMES || timings.len() < TURN_FRAMES && began.elapsed() < LONGEST_TURN {
            timings.push(time(false)?);
        }
        timings[0].gpu_us = gpu_us;
        Ok(timings)
    }

    /// Fills the fight and warms the caches, and returns the next frame's number.
    pub fn warm(&self, contender: &mut dyn Contender) -> Result<u64> {
        (0..FILLING_FRAMES).try_for_each(|frame| contender.skip(self, frame))?;
        let (began, mut frame) = (Instant::now(), FILLING_FRAMES);
        while frame < FILLING_FRAMES + 3 || frame < FILLING_FRAMES + WARM_FRAMES && began.elapsed() < LONGEST_WARMING {
            self.time(contender, frame, false)?;
            frame += 1;
        }
        Ok(frame)
    }

    /// The CPU time runs to `encoder.finish()`, and the frame time on until the device is idle.
    pub fn time(&self, contender: &mut dyn Contender, frame: u64, is_stamped: bool) -> Result<Timing> {
        let (began, stamps) = (Instant::now(), self.stamps.as_ref().filter(|_| is_stamped));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        stamps.inspect(|(set, ..)| encoder.write_timestamp(set, 0));
        contender.frame(self, frame, &mut encoder)?;
        if let Some((set, resolved, readable)) = stamps {
            encoder.write_timestamp(set, 1);
            encoder.resolve_query_set(set, 0..2, resolved, 0);
            encoder.copy_buffer_to_buffer(resolved, 0, readable, 0, 16);
            encoder.map_buffer_on_submit(readable, wgpu::MapMode::Read, .., drop);
        }
        let commands = encoder.finish();
        let cpu_us = micros(began.elapsed());
        self.queue.submit([commands]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let mut timing = Timing { cpu_us, frame_us: micros(began.elapsed()), gpu_us: None };
        if let Some((.., readable)) = stamps {
            let ticks: Vec<u64> =
                readable.get_mapped_range(..)?.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).collect();
            readable.unmap();
            timing.gpu_us =
                Some(ticks[1].saturating_sub(ticks[0]) as f64 * f64::from(self.queue.get_timestamp_period()) / 1000.0);
        }
        Ok(timing)
    }
}
