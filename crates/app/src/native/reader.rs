//! A screen reader's view of the showcase, through AccessKit.

use std::time::{Duration, Instant};

use accesskit_winit::{Adapter, WindowEvent as Request};
use hitstop_widgets::{Hud, access_action, access_tree};
use winit::{event::WindowEvent, window::Window};

use crate::showcase::Showcase;

/// Speech is slower than this.
const TELL_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Reader {
    adapter: Adapter,
    told: Option<Instant>,
}

impl Reader {
    pub(crate) fn new(adapter: Adapter) -> Self {
        Self { adapter, told: None }
    }

    /// Give it every event of the window.
    pub(crate) fn follow(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// It does nothing while no reader is running.
    pub(crate) fn tell(&mut self, hud: &Hud) {
        if self.told.is_some_and(|told| told.elapsed() < TELL_EVERY) {
            return;
        }
        self.told = Some(Instant::now());
        self.adapter.update_if_active(|| {
            let mut tree = access_tree(hud.scene(), &hud.describe());
            if let Some((_, window)) = tree.nodes.first_mut() {
                window.set_label("hitstop");
            }
            tree
        });
    }

    pub(crate) fn answer(&mut self, request: Request, showcase: &mut Showcase) {
        if let Request::ActionRequested(request) = request {
            let scene = showcase.stage.scene();
            let seat = scene.seat_of(hitstop_core::NodeId::from_bits(request.target_node.0)).unwrap_or_default();
            if let Some(input) = access_action(scene, &request) {
                showcase.input(seat.index(), input);
            }
        }
        self.told = None;
        self.tell(&showcase.stage.hud);
    }
}
