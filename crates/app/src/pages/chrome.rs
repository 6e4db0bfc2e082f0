//! What is on screen on every page: the tabs, the controls, and any message.

use hitstop_core::{Align, Color, Group, Layout, NodeId, Result, Scene, Shape, Text, TextStyle, anchor};
use hitstop_widgets::Action;

use crate::{
    controls::HELP,
    page::{Command, PageKind},
    stage::Stage,
};

const TABS: [(&str, Command); 4] = [
    ("1 Arena", Command::Open(PageKind::Arena)),
    ("2 Gallery", Command::Open(PageKind::Gallery)),
    ("3 Stress", Command::Open(PageKind::Stress)),
    ("4 Settings", Command::ToggleSettings),
];

pub(crate) struct Chrome {
    /// Each button's node.
    tabs: Vec<(NodeId, Command)>,
    /// The tabs, and the status under them.
    column: NodeId,
    help: NodeId,
    status_node: NodeId,
    status: String,
    banner: NodeId,
    message_node: NodeId,
    message: Option<String>,
    page: PageKind,
}

impl Chrome {
    pub(crate) fn new(stage: &mut Stage, layer: NodeId, has_tabs: bool) -> Result<Self> {
        let column = stage.scene().add(layer, Group)?.layout(Layout::column().gap(4.0).align(Align::Center)).id();
        let row = stage.scene().add(column, Group)?.layout(Layout::row().gap(4.0)).visible(has_tabs).id();
        let mut tabs = Vec::new();
        for (label, command) in TABS {
            tabs.push((stage.add_button(row, label)?.node(), command));
        }
        let scene = stage.scene();
        let small = TextStyle::reading("Rajdhani", 14.0).color(Color::hex(0x9AA3B8));
        let status_node = scene.add(column, Text::new("", &small))?.id();
        let help = scene.add(layer, Text::new(HELP, &small))?.align(anchor::BOTTOM).position([0.0, -4.0]).id();

        let plate = Shape::new(Color::hex(0x400A0A).faded(0.95)).border(2.0, Color::hex(0xFF4444)).radius(4.0);
        let banner = scene
            .add(layer, plate)?
            .layout(Layout::column().padding(12.0))
            .max_width(760.0)
            .align(anchor::TOP)
            .position([0.0, 130.0])
            .id();
        let message_node = scene.add(banner, Text::new("", &TextStyle::reading("Rajdhani", 18.0)).ellipsis(8))?.id();
        Ok(Self {
            tabs,
            column,
            help,
            status_node,
            status: String::new(),
            banner,
            message_node,
            message: None,
            page: PageKind::Arena,
        })
    }

    pub(crate) fn announce(&mut self, message: Option<String>) {
        self.message = message;
    }

    pub(crate) fn set_status(
        &mut self,
        page: PageKind,
        is_playing_itself: bool,
        is_feel_on: bool,
        frames_a_second: f32,
    ) {
        let rate = format!("{frames_a_second:.0} fps");
        let notes = [
            (is_playing_itself, "Playing itself: click to take over"),
            (!is_feel_on, "FEEL OFF"),
            (frames_a_second > 0.0, &rate),
        ];
        self.status =
            notes.iter().filter(|(applies, _)| *applies).map(|(_, note)| *note).collect::<Vec<_>>().join("     ");
        self.page = page;
    }

    pub(crate) fn command_for(&self, action: &Action) -> Option<Command> {
        let Action::Pressed { node, .. } = action else { return None };
        self.tabs.iter().find(|(tab, _)| tab == node).map(|&(_, command)| command)
    }

    /// These keep their size on screen when the player enlarges the HUD.
    pub(crate) fn fit(&mut self, scene: &mut Scene) -> Result<()> {
        let shrunk = (scene.canvas_size().x / 1280.0).min(1.0);
        scene
            .edit(self.column)?
            .anchor([0.6 + 0.4 * (1.0 - shrunk), 0.0])
            .pivot(anchor::TOP)
            .position([0.0, 12.0 * shrunk])
            .scale(shrunk);
        scene.edit(self.help)?.scale(shrunk).visible(self.page == PageKind::Arena);
        scene.edit(self.status_node)?.text(&self.status)?;
        scene.edit(self.banner)?.visible(self.message.is_some());
        scene.edit(self.message_node)?.text(self.message.as_deref().unwrap_or_default())?;
        Ok(())
    }
}
