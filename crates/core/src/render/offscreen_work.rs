//! What is drawn before the host's pass: the backdrop's blur, and the groups that fade as one.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::{
    Renderer,
    backdrop::Backdrop,
    copy::{Copier, Effect},
    groups::Groups,
    record::Destination,
};
use crate::{Color, Result, Viewport, error::within};

/// Textures that no frame has needed for this many are freed.
const FRAMES_KEPT: u32 = 120;

#[derive(Default)]
pub(super) struct OffscreenWork {
    pub(super) groups: Groups,
    pub(super) backdrop: Backdrop,
    /// Some run of this frame shows the backdrop.
    pub(super) shows_backdrop: bool,
    /// Made when it is first needed.
    pub(super) copier: Option<Copier>,
    /// The host has recorded it, since the last `prepare`.
    is_encoded: AtomicBool,
    pub(super) passes: AtomicUsize,
    pub(super) draw_calls: AtomicUsize,
    frames_unused: u32,
}

impl OffscreenWork {
    pub(super) fn begin_frame(&mut self) {
        *self.is_encoded.get_mut() = false;
        *self.passes.get_mut() = 0;
        *self.draw_calls.get_mut() = 0;
        self.backdrop.is_due = false;
    }

    pub(super) fn is_encoded(&self) -> bool {
        self.is_encoded.load(Ordering::Relaxed)
    }
}

impl Renderer {
    /// Sets the picture that [`Shape::backdrop_blur`](crate::Shape::backdrop_blur) blurs, from the next
    /// [`prepare`](Self::prepare). It must be a filterable 2D view, encoded as the target is, and be finished before
    /// [`encode`](Self::encode). It may be the very texture that the HUD is then drawn to.
    ///
    /// It is stretched over the viewport, unless that has an origin. Then it must be as large as the target.
    pub fn set_backdrop<'a>(&mut self, picture: impl Into<Option<&'a wgpu::TextureView>>) -> Result<()> {
        self.offscreen.backdrop.set(&self.device, picture.into())
    }

    /// Whether the prepared frame blurs the backdrop anywhere. A host that has to copy its picture for that can skip it otherwise.
    pub fn shows_backdrop(&self) -> bool {
        self.offscreen.shows_backdrop
    }

    /// Records what [isolated groups](crate::NodeMut::isolate) and the [backdrop](Self::set_backdrop) need drawn before
    /// the host's pass. Call it between [`prepare`](Self::prepare) and [`render`](Self::render).
    ///
    /// It records a pass for each group that is fading, and seven small ones while the backdrop shows. In most frames
    /// that is nothing. Without it, a group's nodes fade one by one, and nothing is blurred.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) {
        let work = &self.offscreen;
        let (Some(copier), Some(_)) = (&work.copier, self.viewport) else { return };
        work.is_encoded.store(true, Ordering::Relaxed);
        let blurs = work.backdrop.encode(encoder, copier);
        work.draw_calls.fetch_add(blurs, Ordering::Relaxed);
        work.passes.fetch_add(blurs + work.groups.fading.len(), Ordering::Relaxed);
        // A group comes after the one that it is in, and is drawn before it.
        for (index, (group, picture)) in work.groups.fading.iter().zip(&work.groups.pictures).enumerate().rev() {
            let mut pass = self.pipelines.target.for_groups().begin_pass(encoder, &picture.view, Color::CLEAR);
            let calls = self.record(&mut pass, group.slots.clone(), Destination::Group(index));
            work.draw_calls.fetch_add(calls, Ordering::Relaxed);
        }
    }

    /// Makes the textures and pipelines that [`encode`](Self::encode) needs, and counts them in the statistics.
    #[inline]
    pub(super) fn prepare_offscreen_work(&mut self, queue: &wgpu::Queue, viewport: Viewport) -> Result<()> {
        let work = &mut self.offscreen;
        if work.shows_backdrop || !work.groups.fading.is_empty() {
            work.frames_unused = 0;
            return self.make_offscreen_targets(queue, viewport);
        }
        work.frames_unused = work.frames_unused.saturating_add(1);
        if work.frames_unused == FRAMES_KEPT {
            work.groups = Groups::default();
            work.backdrop.free();
        }
        Ok(())
    }

    fn make_offscreen_targets(&mut self, queue: &wgpu::Queue, viewport: Viewport) -> Result<()> {
        let Self { device, offscreen: work, pipelines, resources, stats, .. } = self;
        let largest = device.limits().max_texture_dimension_2d as usize;
        if let Err(fault) = within(viewport.size.max_element() as usize, largest, "pixels along a side of the viewport")
        {
            work.groups.fading.clear();
            // They are listed again once the viewport fits.
            self.synced = None;
            return Err(fault);
        }
        let copier = work.copier.get_or_insert_with(|| Copier::new(device));
        let target = pipelines.target;
        if !work.groups.fading.is_empty() {
            let is_nested = work.groups.fading.iter().any(|group| group.parent.is_some());
            stats.pipelines_compiled += usize::from(copier.compile(device, Effect::Fade, target));
            stats.pipelines_compiled +=
                usize::from(is_nested && copier.compile(device, Effect::Fade, target.for_groups()));
            stats.upload_bytes += work.groups.prepare(device, queue, viewport.size, (resources, pipelines, copier));
        }
        if work.shows_backdrop {
            stats.pipelines_compiled += usize::from(copier.compile(device, Effect::Blur, Backdrop::target()));
            let picture = (viewport, target.takes_linear_light());
            stats.upload_bytes +=
                work.backdrop.prepare(device, queue, picture, (copier, &pipelines.backdrop_bindings))?;
        }
        Ok(())
    }
}
