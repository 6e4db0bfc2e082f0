use hitstop_core::{
    Align, Group, Insets, Layout, NodeId, PointerButton, Result, Scene, Sense, UiEvent, UiEventKind, Vec2, anchor,
};
use hitstop_feel::{Millis, Moment, Tween};

use super::{
    PartsLook,
    swipe::{Fling, Swipe},
};
use crate::{
    Context, Description, Element, Role, Setup, Skin, Widget,
    base::{Base, faced},
    theme::look::Motion,
};

/// A column that scrolls by wheel, by dragging it or its bar, and to keep the focus in view.
///
/// A finger can start on an item, and can fling it; a touch stops the fling and clicks nothing. At its end, the wheel
/// and a new swipe go to the list round it.
#[derive(Debug)]
pub struct ScrollList {
    base: Base,
    content: NodeId,
    thumb: NodeId,
    wanted: f32,
    offset: Tween,
    /// The offset when the drag of its bar began.
    grabbed: Option<f32>,
    swipe: Swipe,
    fling: Option<Fling>,
    /// Over the items while they coast or a finger drags them, so that a touch then clicks nothing.
    shield: NodeId,
    /// The offset that was last drawn.
    shown: f32,
    was_coasting: bool,
    /// Its own height and that of its items, when it last drew.
    measured: [f32; 2],
}

impl ScrollList {
    /// An empty list of this size. Add items to its [`content`](Self::content).
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, size: impl Into<Vec2>) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.size(size).clip(0.0).sense(Sense::WHEEL | Sense::DRAG);
        let content = scene.add(base.root, Group)?.stretch([1.0, 0.0]).id();
        let shield = scene.add(base.root, Group)?.stretch([1.0; 2]).id();
        let thumb = scene.add(base.root, Group)?.align(anchor::TOP_RIGHT).sense(Sense::DRAG).id();
        Ok(Self {
            base,
            content,
            thumb,
            wanted: 0.0,
            offset: Tween::resting(0.0),
            grabbed: None,
            swipe: Swipe::default(),
            fling: None,
            shield,
            shown: 0.0,
            was_coasting: false,
            measured: [f32::NAN; 2],
        })
    }

    /// The parent of its items. After adding or removing some outside a HUD, call [`scroll_to`](Self::scroll_to) to refit the bar.
    pub fn content(&self) -> NodeId {
        self.content
    }

    /// How far down it is scrolled, or is scrolling to.
    pub fn offset(&self) -> f32 {
        self.wanted
    }

    /// Scrolls, as far as the items reach. NaN is ignored.
    pub fn scroll_to(&mut self, offset: f32) {
        if !offset.is_nan() {
            self.wanted = offset;
            self.fling = None;
        }
        self.base.wake();
    }

    /// Scrolls if the event calls for it.
    pub fn handle(&mut self, scene: &Scene, event: &UiEvent) {
        let (Ok(window), Ok(content)) = (scene.node(self.base.root), scene.node(self.content)) else { return };
        let is_own = event.node == self.base.root || event.node == self.thumb;
        let is_item = || scene.lineage(event.node).any(|id| id == self.content);
        let height = window.size().y;
        let reach = (content.size().y - height).max(0.0);
        // The list may be scaled, or on a plane.
        let own_units = |by: Vec2| window.to_local(event.at).y - window.to_local(event.at - by).y;
        let is_on_bar = event.node == self.thumb;
        match event.kind {
            UiEventKind::Wheel(by) if is_own => {
                self.stop_fling();
                self.scroll_to((self.wanted - by.y).clamp(0.0, reach));
            }
            UiEventKind::Press(PointerButton::Primary) if is_own => self.stop_fling(),
            UiEventKind::DragStart if is_on_bar => self.grabbed = Some(self.wanted),
            UiEventKind::DragStart if is_own => self.swipe.grab(event.finger),
            UiEventKind::Drag(by) if is_on_bar => {
                let moved = own_units(by) * content.size().y / height;
                self.scroll_to((self.grabbed.unwrap_or(self.wanted) + moved).clamp(0.0, reach));
            }
            UiEventKind::Drag(by) if is_own && own_units(by).is_finite() => {
                let step = self.swipe.pull(event.finger, own_units(by));
                self.scroll_to((self.wanted - step).clamp(0.0, reach));
            }
            UiEventKind::DragEnd | UiEventKind::DragCancel if is_on_bar => self.grabbed = None,
            UiEventKind::DragEnd | UiEventKind::DragCancel if is_own => {
                self.swipe.let_go(event.finger, event.kind == UiEventKind::DragEnd);
                self.base.wake();
            }
            UiEventKind::Focus if is_item() => {
                let bounds = scene.node(event.node).map(|item| item.bounds()).unwrap_or_default();
                let [top, bottom] = [bounds.min, bounds.max].map(|corner| content.to_local(corner).y);
                self.scroll_to(self.wanted.max(bottom - height).min(top));
            }
            _ => {}
        }
    }

    fn stop_fling(&mut self) {
        if self.fling.is_some() {
            self.scroll_to(self.shown);
        }
    }

    fn build(&self, scene: &mut Scene) -> Result<()> {
        let look = self.base.skin.of::<PartsLook>();
        let column = Layout::column().gap(look.gap).align(Align::Stretch);
        let facing = super::facing(&self.base.skin);
        scene
            .edit(self.content)?
            .layout(column)
            .width(-look.scrollbar - look.gap)
            .align(faced(anchor::TOP_LEFT, facing));
        scene
            .edit(self.thumb)?
            .content(look.knob.pill(&self.base.skin))?
            .opacity(0.5)
            .align(faced(anchor::TOP_RIGHT, facing));
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        scene.settle();
        let skin = &self.base.skin;
        let look = skin.of::<PartsLook>();
        let height = scene.node(self.base.root)?.size().y;
        let length = scene.node(self.content)?.size().y;
        let reach = (length - height).max(0.0);
        if let Some(speed) = self.swipe.take_throw(now) {
            let fling = self.fling.insert(Fling { began: now, from: self.wanted, speed: -speed });
            self.wanted = fling.end();
            self.offset = Tween::resting(self.wanted.clamp(0.0, reach));
        }
        self.wanted = self.wanted.clamp(0.0, reach);
        let coasting = self.fling.and_then(|fling| fling.at(now)).filter(|offset| (0.0..=reach).contains(offset));
        if coasting.is_none() {
            self.fling = None;
        }
        if self.offset.target() != self.wanted {
            let is_held = self.grabbed.is_some() || self.swipe.is_held();
            let glide = if is_held { 0.0 } else { look.change_ms.0 * skin.motion() };
            if self.was_coasting {
                self.offset = Tween::resting(self.shown);
            }
            self.offset.go(now, self.wanted, Millis(glide), skin.of::<Motion>().change_ease);
        }
        let offset = coasting.unwrap_or(self.offset.at(now));
        self.shown = offset;
        self.was_coasting = coasting.is_some();
        let is_shielded = self.was_coasting || self.swipe.is_touched();
        scene.edit(self.shield)?.sense(if is_shielded { Sense::BLOCK } else { Sense::NONE });
        let heading_for = coasting.unwrap_or(self.wanted);
        scene.edit(self.base.root)?.scroll_room(Insets::new(0.0, heading_for, 0.0, reach - heading_for));
        scene.edit(self.content)?.position([0.0, -offset]);
        let thumb = scene.edit(self.thumb)?.visible(length > height).size([look.scrollbar, height * height / length]);
        thumb.position([0.0, offset * height / length]);
        // Items may be built after the list, so it looks again until their height holds still.
        let has_changed = self.measured != [height, length];
        self.measured = [height, length];
        Ok(now < self.offset.end() || self.was_coasting || has_changed)
    }
}

impl Widget for ScrollList {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        out.push(Description::new(self.base.root, Role::List, ""));
    }
}

impl Element for ScrollList {
    fn setup() -> Setup {
        Setup::new().watching()
    }

    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        self.handle(context.scene(), event);
        Ok([self.base.root, self.thumb, self.shield].contains(&event.node))
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        let scene = context.scene();
        self.base.is_awake |=
            self.measured != [scene.node(self.base.root)?.size().y, scene.node(self.content)?.size().y];
        Ok(())
    }
}
