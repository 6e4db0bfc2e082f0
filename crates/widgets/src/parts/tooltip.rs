use hitstop_core::{Align, Group, Layout, NodeId, Rect, Result, Scene, Vec2};
use hitstop_feel::{Millis, Moment};

use super::{Tip, TooltipLook, tip::Row};
use crate::{Context, Description, Element, Role, Skin, Widget, base::Base};

/// A box of text beside whatever is hovered or focused. It flips and slides to stay whole, and takes no input.
///
/// ```
/// use hitstop_widgets::{Skin, Widget, hitstop_core::*, hitstop_feel::{Millis, Moment}, parts::{Tip, Tooltip}};
///
/// let mut scene = Scene::new();
/// let overlay = scene.add_layer(Space::FullScreen, 100)?;
/// let mut tooltip = Tooltip::new(&mut scene, overlay, &Skin::default())?;
/// let slot = Rect::new([40.0, 40.0], [32.0, 32.0]);
/// tooltip.show(Moment::ZERO, 7, slot, Millis(300.0), || Tip::new("Potion").line("Heals 40.", None));
/// tooltip.update(&mut scene, Moment::ZERO + Millis(400.0))?;
/// scene.update()?;
/// assert_eq!(scene.texts(), ["Potion", "Heals 40."]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Tooltip {
    base: Base,
    subject: Option<Subject>,
    is_open: bool,
}

#[derive(Debug)]
struct Subject {
    key: u64,
    beside: Rect,
    opens: Moment,
    tip: Tip,
}

impl Tooltip {
    /// A hidden tooltip. Its parent should be a full-screen layer over the others.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, subject: None, is_open: false })
    }

    /// Opens it after a delay, beside a rectangle of the canvas. `key` names the subject: while that stays the same,
    /// calling this again only moves the tooltip, and `tip` is not called.
    pub fn show(&mut self, now: Moment, key: u64, beside: Rect, delay: Millis, tip: impl FnOnce() -> Tip) {
        match self.subject.as_mut().filter(|subject| subject.key == key) {
            Some(subject) => {
                self.base.is_awake |= subject.beside != beside;
                subject.beside = beside;
            }
            None => {
                self.subject = Some(Subject { key, beside, opens: now + delay, tip: tip() });
                self.base.is_stale = true;
            }
        }
    }

    /// Changes what it says about this subject, without closing it.
    pub fn revise(&mut self, key: u64, tip: impl FnOnce() -> Tip) {
        if let Some(subject) = self.subject.as_mut().filter(|subject| subject.key == key) {
            let tip = tip();
            self.base.is_stale |= !subject.tip.says_the_same(&tip);
            subject.tip = tip;
        }
    }

    /// Closes it, or cancels its opening.
    pub fn hide(&mut self) {
        self.base.is_awake |= self.subject.take().is_some();
    }

    /// Shows, revises or hides it, as [`Context::tip`] says.
    pub fn follow(&mut self, now: Moment, tip: Option<Tip>) {
        let Some(tip) = tip else { return self.hide() };
        let key = tip.subject().unwrap_or_default();
        let delay = tip.delay().unwrap_or(self.base.skin.of::<TooltipLook>().delay_ms);
        self.show(now, key, tip.place().unwrap_or_default(), delay, || tip.clone());
        self.revise(key, || tip);
    }

    /// To the right if there is room, or else to the left, below or above. Then it is slid inside the canvas.
    fn corner(&self, beside: Rect, size: Vec2, canvas: Vec2) -> Vec2 {
        let TooltipLook { offset, mirror, .. } = *self.base.skin.of();
        let after = beside.max + offset;
        let before = beside.min - offset - size;
        let last = canvas - offset - size;
        let takes_the_left = self.base.skin.facing(mirror) < 0.0 && before.x >= offset;
        let corner = if after.x <= last.x && !takes_the_left {
            Vec2::new(after.x, beside.min.y)
        } else if before.x >= offset {
            Vec2::new(before.x, beside.min.y)
        } else if after.y <= last.y {
            Vec2::new(beside.min.x, after.y)
        } else {
            Vec2::new(beside.min.x, before.y)
        };
        corner.min(last).max(Vec2::splat(offset))
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let Base { root, skin, .. } = &self.base;
        let look = skin.of::<TooltipLook>();
        scene.remove_children(*root)?;
        let column = Layout::column()
            .gap(look.gap)
            .align(Align::Stretch)
            .padding([look.panel.padding + look.panel.border, look.panel.padding]);
        scene.edit(*root)?.content(look.panel.content(skin))?.layout(column).max_width(look.max_width).snap(true);
        let Some(Subject { tip, .. }) = &self.subject else { return Ok(()) };
        let (title, color) = tip.heading();
        let style = skin.style(&look.title).color(look.title.color.unless(color));
        scene.add(*root, skin.text(title, &style)?.wrap())?.visible(!tip.title().is_empty());
        for row in tip.rows() {
            match row {
                Row::Line { text, color } => {
                    let style = skin.style(&look.text).color(look.text.color.unless(*color));
                    scene.add(*root, skin.text(text, &style)?.wrap())?;
                }
                Row::Nodes(own) => {
                    let parent = scene.add(*root, Group)?.layout(Layout::row().gap(look.gap).align(Align::Center)).id();
                    (own.build)(scene, parent, skin)?;
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let look = self.base.skin.of::<TooltipLook>();
        let open = self.subject.as_ref().filter(|subject| now >= subject.opens && look.visible);
        self.is_open = open.is_some();
        scene.edit(self.base.root)?.visible(self.is_open);
        let Some(subject) = open else { return Ok(self.subject.is_some() && look.visible) };
        scene.settle();
        let size = scene.node(self.base.root)?.size();
        let canvas = scene.canvas_size();
        let shrunk = ((canvas - look.offset * 2.0) / size).min_element().clamp(0.05, look.scale);
        // It starts half there, so that it answers at once and still does not pop.
        let faded_in = now.progress(subject.opens, look.fade_ms);
        let corner = self.corner(subject.beside, size * shrunk, canvas);
        scene.edit(self.base.root)?.scale(shrunk).position(corner).opacity(0.5 + 0.5 * faded_in);
        Ok(faded_in < 1.0)
    }
}

impl Widget for Tooltip {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            // A fault in the game's own nodes is reported once.
            self.base.mark_built(scene);
            self.build(scene)?;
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
        if self.is_open
            && let Some(Subject { tip, .. }) = &self.subject
        {
            let lines: Vec<_> = tip.lines().map(|(line, _)| line).collect();
            out.push(Description::new(self.base.root, Role::Tooltip, tip.title()).with_detail(lines.join("\n")));
        }
    }
}

impl Element for Tooltip {
    fn tick(&mut self, context: &mut Context) -> Result<()> {
        // The canvas may have changed size.
        self.base.wake();
        let now = context.now();
        self.update(context.scene_mut(), now)
    }
}
