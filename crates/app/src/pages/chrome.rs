//! What is on screen on every page: the tabs, the controls, and any message.

use hitstop_core::{Align, Color, Group, Layout, NodeId, Result, Scene, Shape, Text, TextStyle, UiEvent, anchor};
use hitstop_widgets::{Skin, Widget, parts::Button};

use super::PageKind;
use crate::{controls::HELP, showcase::Command};

pub(crate) struct Chrome {
    tabs: Vec<(Button, Command)>,
    row: NodeId,
    help: NodeId,
    status: (NodeId, String),
    banner: NodeId,
    message: (NodeId, Option<String>),
    page: PageKind,
}

impl Chrome {
    pub(crate) fn new(scene: &mut Scene, layer: NodeId, skin: &Skin, has_tabs: bool) -> Result<Self> {
        let column = scene.add(layer, Group)?.layout(Layout::column().gap(4.0).align(Align::Center)).id();
        let row = scene.add(column, Group)?.layout(Layout::row().gap(4.0)).visible(has_tabs).id();
        let tabs = [
            ("1 Arena", Command::Open(PageKind::Arena)),
            ("2 Gallery", Command::Open(PageKind::Gallery)),
            ("3 Stress", Command::Open(PageKind::Stress)),
            ("4 Settings", Command::ToggleSettings),
        ];
        let tabs = tabs
            .into_iter()
            .map(|(label, command)| Ok((Button::new(scene, row, skin, label)?, command)))
            .collect::<Result<_>>()?;
        let small = TextStyle::reading("Rajdhani", 14.0).color(Color::hex(0x9AA3B8));
        let status = (scene.add(column, Text::new("", &small))?.id(), String::new());
        let help = scene.add(layer, Text::new(HELP, &small))?.align(anchor::BOTTOM).position([0.0, -4.0]).id();

        let plate = Shape::new(Color::hex(0x400A0A).faded(0.95)).border(2.0, Color::hex(0xFF4444)).radius(4.0);
        let banner = scene
            .add(layer, plate)?
            .layout(Layout::column().padding(12.0))
            .max_width(760.0)
            .align(anchor::TOP)
            .position([0.0, 130.0])
            .id();
        let message = (scene.add(banner, Text::new("", &TextStyle::reading("Rajdhani", 18.0)).ellipsis(8))?.id(), None);
        Ok(Self { tabs, row: column, help, status, banner, message, page: PageKind::Arena })
    }

    pub(crate) fn announce(&mut self, message: Option<String>) {
        self.message.1 = message;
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
        self.status.1 =
            notes.iter().filter(|(applies, _)| *applies).map(|(_, note)| *note).collect::<Vec<_>>().join("     ");
        self.page = page;
    }

    pub(crate) fn handle(&mut self, event: &UiEvent) -> Option<Command> {
        self.tabs.iter_mut().find_map(|(button, command)| button.handle(event).then_some(*command))
    }

    /// These keep their size on screen when the player enlarges the HUD.
    pub(crate) fn fit(&mut self, scene: &mut Scene) -> Result<()> {
        let shrunk = (scene.canvas_size().x / 1280.0).min(1.0);
        scene
            .edit(self.row)?
            .anchor([0.6 + 0.4 * (1.0 - shrunk), 0.0])
            .pivot(anchor::TOP)
            .position([0.0, 12.0 * shrunk])
            .scale(shrunk);
        scene.edit(self.help)?.scale(shrunk).visible(self.page == PageKind::Arena);
        scene.edit(self.status.0)?.text(&self.status.1)?;
        scene.edit(self.banner)?.visible(self.message.1.is_some());
        scene.edit(self.message.0)?.text(self.message.1.as_deref().unwrap_or_default()).map(drop)
    }

    pub(crate) fn widgets(&mut self) -> Vec<&mut dyn Widget> {
        self.tabs.iter_mut().map(|(button, _)| button as &mut dyn Widget).collect()
    }
}
