use hitstop_core::{Color, Layout, NodeId, Rect, Result, Scene, Text, Vec2};
use hitstop_feel::{Millis, Moment};

use crate::{
    Description, Role, Skin,
    widget::{Base, Draw, clipped, widget},
};

const MOST_LINES: usize = 24;

/// What a [`Tooltip`] says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tip {
    title: String,
    lines: Vec<(String, Option<Color>)>,
}

impl Tip {
    /// A title alone.
    pub fn new(title: &str) -> Self {
        Self { title: clipped(title).into(), lines: Vec::new() }
    }

    /// Adds a line, in the theme's colour or its own. Empty lines, and any past 24, are left out.
    #[must_use]
    pub fn line(mut self, text: &str, color: impl Into<Option<Color>>) -> Self {
        if !text.is_empty() && self.lines.len() < MOST_LINES {
            self.lines.push((clipped(text).into(), color.into()));
        }
        self
    }
}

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
            Some(subject) => self.base.is_awake |= std::mem::replace(&mut subject.beside, beside) != beside,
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
            self.base.is_stale |= subject.tip != tip;
            subject.tip = tip;
        }
    }

    /// Closes it, or cancels its opening.
    pub fn hide(&mut self) {
        self.base.is_awake |= self.subject.take().is_some();
    }

    pub(crate) fn follow_canvas(&mut self) {
        self.base.wake();
    }

    /// To the right if there is room, or else to the left, below or above. Then it is slid inside the canvas.
    fn corner(&self, beside: Rect, size: Vec2, canvas: Vec2) -> Vec2 {
        let offset = self.base.skin.look.tooltip.offset;
        let (after, before, last) = (beside.max + offset, beside.min - offset - size, canvas - offset - size);
        let corner = match () {
            () if after.x <= last.x => Vec2::new(after.x, beside.min.y),
            () if before.x >= offset => Vec2::new(before.x, beside.min.y),
            () if after.y <= last.y => Vec2::new(beside.min.x, after.y),
            () => Vec2::new(beside.min.x, before.y),
        };
        corner.min(last).max(Vec2::splat(offset))
    }
}

impl Draw for Tooltip {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let (skin, look) = (&self.base.skin, &self.base.skin.look.tooltip);
        scene.remove_children(self.base.root)?;
        let column =
            Layout::column().gap(look.gap).padding([look.panel.padding + look.panel.border, look.panel.padding]);
        scene.edit(self.base.root)?.content(look.panel.shape())?.layout(column).max_width(look.max_width).snap(true);
        let Some(Subject { tip, .. }) = &self.subject else { return Ok(()) };
        scene
            .add(self.base.root, Text::new(&tip.title, &skin.style(&look.title)).wrap())?
            .visible(!tip.title.is_empty());
        for (line, color) in &tip.lines {
            scene.add(
                self.base.root,
                Text::new(line, &skin.style(&look.text).color(color.unwrap_or(look.text.color))).wrap(),
            )?;
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let open = self.subject.as_ref().filter(|subject| now >= subject.opens);
        self.is_open = open.is_some();
        scene.edit(self.base.root)?.visible(self.is_open);
        let Some(subject) = open else { return Ok(self.subject.is_some()) };
        scene.settle();
        let (look, size, canvas) =
            (&self.base.skin.look.tooltip, scene.node(self.base.root)?.size(), scene.canvas_size());
        let shrunk = ((canvas - look.offset * 2.0) / size).min_element().clamp(0.05, 1.0);
        // It starts half there, so that it answers at once and still does not pop.
        let faded_in = now.progress(subject.opens, look.fade_ms);
        scene
            .edit(self.base.root)?
            .scale(shrunk)
            .position(self.corner(subject.beside, size * shrunk, canvas))
            .opacity(0.5 + 0.5 * faded_in);
        Ok(faded_in < 1.0)
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        if let Some(Subject { tip, .. }) = self.subject.as_ref().filter(|_| self.is_open) {
            let detail = tip.lines.iter().map(|(line, _)| line.as_str()).collect::<Vec<_>>().join("\n");
            out.push(Description { detail, ..Description::new(self.base.root, Role::Tooltip, &tip.title) });
        }
    }
}

widget!(Tooltip);
