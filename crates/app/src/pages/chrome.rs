//! What is on screen over every page: the tabs, a line of prompts, and any message.

use hitstop_core::{
    Align, Color, Fill, Group, Insets, Layout, NodeId, Result, Sense, Shape, Text, TextStyle, Vec2, anchor,
};
use hitstop_widgets::{Action, Handle, parts::Label};

use crate::{
    furniture,
    page::{Command, PageKind},
    prompts::{Device, Prompt},
    stage::Stage,
};

const TABS: [(&str, Command); 4] = [
    ("arena", Command::Open(PageKind::Arena)),
    ("gallery", Command::Open(PageKind::Gallery)),
    ("stress", Command::Open(PageKind::Stress)),
    ("settings", Command::ToggleSettings),
];
const HEADER_HEIGHT: f32 = 48.0;
/// On a narrower canvas the header shrinks.
const HEADER_WIDTH: f32 = 850.0;
/// On a narrower one it drops the name and the frame rate.
const ROOMY_WIDTH: f32 = 1050.0;
const SLIDE_SECONDS: f32 = 0.18;

/// What the line at the bottom says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hint {
    Nothing,
    TakeOver,
    Controls,
    Theme,
    FeelOff,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Status {
    /// The tab to mark. With none, the tabs leave.
    pub(crate) tab: Option<Command>,
    pub(crate) hint: Hint,
}

pub(crate) struct Chrome {
    layer: NodeId,
    header: NodeId,
    footer: NodeId,
    /// For a finger, which has no key to pause with.
    corner: NodeId,
    buttons: Vec<(NodeId, Command)>,
    rate: Option<Handle<Label>>,
    name: Option<NodeId>,
    /// What the nodes were made for, with the stage's revision.
    header_made: Option<(Command, u32)>,
    footer_made: Option<(Status, u32)>,
    /// From 0 to 1, how far the header has come down.
    lowered: f32,
    banner: NodeId,
    message_node: NodeId,
    message: Option<String>,
}

impl Chrome {
    pub(crate) fn new(stage: &mut Stage, layer: NodeId) -> Result<Self> {
        let scene = stage.scene();
        let row = Layout::row().align(Align::Center);
        let header =
            scene.add(layer, Group)?.layout(row.clone().gap(6.0).padding([20.0, 0.0])).sense(Sense::BLOCK).z(1).id();
        let footer =
            scene.add(layer, Group)?.layout(row.clone().gap(14.0).padding([60.0, 4.0])).align(anchor::BOTTOM).id();
        let corner = scene.add(layer, Group)?.layout(row).align(anchor::BOTTOM_RIGHT).position([-20.0, -44.0]).id();
        let plate = Shape::new(Color::hex(0x400A0A).faded(0.95))
            .border(2.0, Color::hex(0xFF4444))
            .chamfer([10.0, 0.0, 10.0, 0.0]);
        let banner = scene.add(layer, plate)?.layout(Layout::column().padding(12.0)).max_width(760.0).z(2);
        let banner = banner.align(anchor::TOP).position([0.0, 130.0]).id();
        let message_node = scene.add(banner, Text::new("", &TextStyle::reading("Rajdhani", 18.0)).ellipsis(8))?.id();
        Ok(Self {
            layer,
            header,
            footer,
            corner,
            buttons: Vec::new(),
            rate: None,
            name: None,
            header_made: None,
            footer_made: None,
            lowered: 0.0,
            banner,
            message_node,
            message: None,
        })
    }

    pub(crate) fn announce(&mut self, message: Option<String>) {
        self.message = message;
    }

    pub(crate) fn command_for(&self, action: &Action) -> Option<Command> {
        let Action::Pressed { node, .. } = action else { return None };
        self.buttons.iter().find(|(button, _)| button == node).map(|&(_, command)| command)
    }

    /// Puts the tabs inside a modal menu, where they can still be reached, or else takes them back.
    pub(crate) fn lend_tabs(&self, stage: &mut Stage, menu: Option<NodeId>) -> Result<()> {
        stage.scene().set_parent(self.header, menu.unwrap_or(self.layer))
    }

    /// How much of the top of a canvas the tabs cover.
    pub(crate) fn covers(&self, canvas: Vec2) -> f32 {
        HEADER_HEIGHT * header_scale(canvas) * self.lowered
    }

    pub(crate) fn arrange(&mut self, stage: &mut Stage, status: Status, frames_a_second: f32, dt: f32) -> Result<()> {
        let revision = stage.revision();
        if let Some(tab) = status.tab.filter(|&tab| self.header_made != Some((tab, revision))) {
            self.fill_header(stage, tab)?;
            self.header_made = Some((tab, revision));
        }
        if self.footer_made.replace((status, revision)) != Some((status, revision)) {
            self.fill_footer(stage, status)?;
        }
        if let Some(label) = self.rate.filter(|_| frames_a_second > 0.0) {
            let rate = stage.counted("fps", frames_a_second);
            stage.hud.get_mut(label)?.set(&rate);
        }
        let step = if stage.hud.skin().settings().comfort.reduced_motion { 1.0 } else { dt / SLIDE_SECONDS };
        self.lowered = (self.lowered + if status.tab.is_some() { step } else { -step }).clamp(0.0, 1.0);

        let scene = stage.scene();
        let canvas = scene.canvas_size();
        for extra in self.name.into_iter().chain(self.rate.map(Handle::node)) {
            scene.edit(extra)?.visible(canvas.x >= ROOMY_WIDTH);
        }
        let scale = header_scale(canvas);
        let header = scene.edit(self.header)?.visible(self.lowered > 0.0).size([canvas.x / scale, HEADER_HEIGHT]);
        header.scale(scale).position([0.0, self.covers(canvas) - HEADER_HEIGHT * scale]);
        furniture::scale_to_fit(scene, self.footer, canvas, 1.0)?;
        scene.edit(self.banner)?.visible(self.message.is_some());
        scene.edit(self.message_node)?.text(self.message.as_deref().unwrap_or_default())?;
        Ok(())
    }

    fn fill_header(&mut self, stage: &mut Stage, current: Command) -> Result<()> {
        let (ground, trim) = (furniture::ground(stage), stage.hud.skin().focus_color());
        stage.scene().remove_children(self.header)?;
        stage.scene().edit(self.header)?.content(Shape::new(ground))?;
        self.buttons.retain(|(button, _)| stage.hud.scene().node(*button).is_ok());
        furniture::add_trim(stage, self.header, 1.0)?;
        let name =
            stage.scene().add(self.header, Group)?.layout(Layout::row().padding(Insets::new(0.0, 0.0, 24.0, 0.0))).id();
        stage.add_heading(name, "HITSTOP")?;
        self.name = Some(name);
        for (index, (word, command)) in TABS.into_iter().enumerate() {
            let tab = stage.add_button(self.header, &stage.word(word))?.node();
            if stage.device(0) == Device::Keyboard {
                let cap = furniture::add_cap(stage, tab, &(index + 1).to_string(), Device::Keyboard)?;
                stage.scene().edit(cap)?.z(-1).size([22.0; 2]);
            }
            self.buttons.push((tab, command));
            if command == current {
                let glow = Fill::vertical(trim.faded(0.0), trim.faded(0.4));
                stage
                    .scene()
                    .add(tab, Shape::new(glow).chamfer([8.0, 0.0, 8.0, 0.0]))?
                    .floating(true)
                    .stretch([1.0; 2])
                    .z(-1);
                let underline =
                    stage.scene().add(tab, Shape::new(trim))?.floating(true).stretch([1.0, 0.0]).height(3.0);
                underline.align(anchor::BOTTOM).position([0.0, 6.0]);
            } else {
                stage.scene().edit(tab)?.opacity(0.7);
            }
        }
        stage.scene().add(self.header, Group)?.grow(1.0);
        let rate = stage.add_label(self.header, "")?;
        stage.scene().edit(rate.node())?.opacity(0.6);
        self.rate = Some(rate);
        stage.scene().add(self.header, Group)?.size([10.0, 0.0]);
        furniture::add_caps(stage, self.header, Prompt::Theme, stage.device(0))?;
        let theme = stage.add_button(self.header, &stage.theme_label())?.node();
        self.buttons.push((theme, Command::NextTheme));
        Ok(())
    }

    fn fill_footer(&mut self, stage: &mut Stage, status: Status) -> Result<()> {
        let ground = Shape::new(furniture::faded_at_ends(furniture::ground(stage).faded(0.86), 0.08));
        let scene = stage.scene();
        scene.remove_children(self.footer)?;
        scene.remove_children(self.corner)?;
        scene.edit(self.footer)?.content(ground)?.visible(status.hint != Hint::Nothing);
        self.buttons.retain(|(button, _)| scene.node(*button).is_ok());
        if stage.device(0) == Device::Touch && status.tab.is_none() {
            let pause = stage.add_button(self.corner, &stage.word("pause"))?.node();
            self.buttons.push((pause, Command::ToggleSettings));
        }
        match status.hint {
            Hint::Nothing => {}
            Hint::TakeOver => _ = stage.add_label(self.footer, &stage.word("take_over"))?,
            Hint::Controls => {
                for prompt in Prompt::FOR_A_FIGHT.into_iter().chain([Prompt::Theme, Prompt::Pause]) {
                    furniture::add_prompt(stage, self.footer, prompt, &stage.word(prompt.word()))?;
                }
            }
            Hint::Theme => furniture::add_prompt(stage, self.footer, Prompt::Theme, &stage.theme_label())?,
            Hint::FeelOff => furniture::add_prompt(stage, self.footer, Prompt::Feel, &stage.word("feel_off"))?,
        }
        Ok(())
    }
}

fn header_scale(canvas: Vec2) -> f32 {
    (canvas.x / HEADER_WIDTH).min(1.0)
}
