//! The pause screen: every setting and the controls, over the blurred world.

use hitstop_core::{Align, Direction, Group, Layout, NodeId, Result, Sense, Shape, UiEventKind, Vec2, anchor};
use hitstop_widgets::{
    Action, Handle, Palette, Settings,
    parts::{Button, Label, Panel, Slider, Toggle},
};

use crate::{furniture, prompts::Prompt, stage::Stage};

/// All that a player chooses, and that is saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choices {
    pub(crate) settings: Settings,
    /// From 0 to 1.
    pub(crate) volume: f32,
}

impl Default for Choices {
    fn default() -> Self {
        Self { settings: Settings::default(), volume: 0.8 }
    }
}

const UI_SCALES: [f32; 3] = [1.0, 1.25, 1.5];
const PALETTES: [(Palette, &str); 4] = [
    (Palette::Standard, "standard"),
    (Palette::Deuteranopia, "deuteranopia"),
    (Palette::Protanopia, "protanopia"),
    (Palette::HighContrast, "high_contrast"),
];

type Field<T> = fn(&mut Choices) -> &mut T;

const STRENGTHS: [(&str, Field<f32>); 5] = [
    ("shake", |choices| &mut choices.settings.comfort.shake),
    ("flashes", |choices| &mut choices.settings.comfort.flash),
    ("hit_stop", |choices| &mut choices.settings.comfort.hit_stop),
    ("rumble", |choices| &mut choices.settings.comfort.rumble),
    ("volume", |choices| &mut choices.volume),
];
const SWITCHES: [(&str, Field<bool>); 2] = [
    ("reduced_motion", |choices| &mut choices.settings.comfort.reduced_motion),
    ("flash_limit", |choices| &mut choices.settings.comfort.flash_limit),
];

pub(crate) struct SettingsMenu {
    pub(crate) root: NodeId,
    /// The title and the two panels.
    sheet: NodeId,
    panels: NodeId,
    title: NodeId,
    heading: Handle<Label>,
    controls: NodeId,
    sliders: Vec<Handle<Slider>>,
    toggles: Vec<Handle<Toggle>>,
    scale: Handle<Button>,
    palette: Handle<Button>,
    back: Handle<Button>,
    /// At the right of each slider, and then of the two buttons.
    values: Vec<Handle<Label>>,
    revision: Option<u32>,
}

impl SettingsMenu {
    pub(crate) fn open(stage: &mut Stage, layer: NodeId, mut choices: Choices) -> Result<Self> {
        let scene = stage.scene();
        let root = scene.add(layer, Group)?.stretch([1.0; 2]).sense(Sense::BLOCK).id();
        let sheet =
            scene.add(root, Group)?.layout(Layout::column().gap(14.0).align(Align::Center)).align(anchor::CENTER).id();
        let title = scene.add(sheet, Group)?.layout(Layout::column()).id();
        let panels = scene.add(sheet, Group)?.id();
        let column = stage.hud.add(panels, Panel::solid)?.node();
        let controls = stage.hud.add(panels, Panel::solid)?.node();

        let heading = stage.add_heading(column, "")?;
        // It keeps the menu from narrowing as its figures change, and lets a theme's larger words widen it.
        stage.scene().add(column, Group)?.size([440.0, 0.0]);
        let mut sliders = Vec::new();
        for _ in STRENGTHS {
            sliders.push(
                stage.hud.add(column, |scene, parent, skin| Slider::new(scene, parent, skin, "", 0.0..=1.0, 0.05))?,
            );
        }
        let mut toggles = Vec::new();
        for (_, field) in SWITCHES {
            let is_on = *field(&mut choices);
            toggles.push(stage.hud.add(column, |scene, parent, skin| Toggle::new(scene, parent, skin, "", is_on))?);
        }
        let mut add_row = || {
            stage.hud.add(column, |scene, parent, skin| Ok(Button::new(scene, parent, skin, "")?.aligned(Align::Start)))
        };
        let (scale, palette) = (add_row()?, add_row()?);
        let mut values = Vec::new();
        for row in sliders.iter().map(|slider| slider.node()).chain([scale.node(), palette.node()]) {
            let width = (values.len() < sliders.len()).then_some(46.0);
            let cell = stage.scene().add(row, Group)?.layout(Layout::row().justify(Align::End)).width(width).id();
            values.push(stage.add_label(cell, "")?);
        }
        let back = stage.add_button(sheet, "")?;
        stage.scene().edit(back.node())?.width(260.0);
        stage.scene().set_modal(root)?;
        stage.scene().set_focus(Some(sliders[0].node()))?;
        Ok(Self {
            root,
            sheet,
            panels,
            title,
            heading,
            controls,
            sliders,
            toggles,
            scale,
            palette,
            back,
            values,
            revision: None,
        })
    }

    pub(crate) fn close(self, stage: &mut Stage) -> Result<()> {
        stage.scene().remove(self.root)
    }

    pub(crate) fn is_closed_by(&self, action: &Action) -> bool {
        match action {
            Action::Pressed { node, .. } => *node == self.back.node(),
            Action::Ui(event) => event.kind == UiEventKind::Dismiss && event.node == self.root,
            _ => false,
        }
    }

    /// The choices as an action leaves them.
    pub(crate) fn changed(&self, mut choices: Choices, action: &Action) -> Choices {
        match *action {
            Action::Slid { node, value, .. } => {
                if let Some(index) = self.sliders.iter().position(|slider| slider.node() == node) {
                    let (_, field) = STRENGTHS[index];
                    *field(&mut choices) = value;
                }
            }
            Action::Toggled { node, is_on, .. } => {
                if let Some(index) = self.toggles.iter().position(|toggle| toggle.node() == node) {
                    let (_, field) = SWITCHES[index];
                    *field(&mut choices) = is_on;
                }
            }
            Action::Pressed { node, .. } => return self.stepped(choices, node, Direction::Right).unwrap_or(choices),
            _ => {}
        }
        choices
    }

    /// The choices after a step left or right on a row, if it is one of those that go round a list.
    pub(crate) fn stepped(&self, mut choices: Choices, row: NodeId, way: Direction) -> Option<Choices> {
        let step = |index: usize, count: usize| match way {
            Direction::Right => Some((index + 1) % count),
            Direction::Left => Some((index + count - 1) % count),
            _ => None,
        };
        let settings = &mut choices.settings;
        if row == self.scale.node() {
            let index = UI_SCALES.iter().rposition(|scale| *scale <= settings.ui_scale).unwrap_or(UI_SCALES.len() - 1);
            settings.ui_scale = UI_SCALES[step(index, UI_SCALES.len())?];
        } else if row == self.palette.node() {
            settings.palette = PALETTES[step(palette_index(settings), PALETTES.len())?].0;
        } else {
            return None;
        }
        Some(choices)
    }

    /// `top` is what the tabs cover.
    pub(crate) fn arrange(&mut self, stage: &mut Stage, mut choices: Choices, top: f32) -> Result<()> {
        if self.revision.replace(stage.revision()) != Some(stage.revision()) {
            self.fill(stage)?;
        }
        let mut values = Vec::new();
        for (&slider, (_, field)) in self.sliders.iter().zip(STRENGTHS) {
            let share = *field(&mut choices);
            stage.hud.get_mut(slider)?.set(share);
            values.push(stage.counted("percent", share * 100.0));
        }
        let palette = stage.word(PALETTES[palette_index(&choices.settings)].1);
        values.extend(
            [stage.counted("percent", choices.settings.ui_scale * 100.0), palette]
                .map(|value| format!("<  {value}  >")),
        );
        for (&label, value) in self.values.iter().zip(values) {
            stage.hud.get_mut(label)?.set(&value);
        }
        let scene = stage.scene();
        let canvas = scene.canvas_size();
        let (flow, largest) =
            if furniture::is_upright(canvas) { (Layout::column(), 1.5) } else { (Layout::row(), 1.0) };
        scene.edit(self.panels)?.layout(flow.gap(18.0).align(Align::Stretch));
        scene.edit(self.sheet)?.position([0.0, top * 0.5]);
        furniture::scale_to_fit(scene, self.sheet, (canvas - Vec2::Y * top) * 0.94, largest).map(drop)
    }

    fn fill(&self, stage: &mut Stage) -> Result<()> {
        let frost = Shape::new(furniture::ground(stage).faded(0.5)).backdrop_blur(10.0);
        stage.scene().edit(self.root)?.content(frost)?;
        stage.scene().remove_children(self.title)?;
        furniture::add_large_heading(stage, self.title, &stage.word("paused"), 2.0)?;
        let heading = stage.word("settings_heading");
        stage.hud.get_mut(self.heading)?.set(&heading);
        for (&slider, (word, _)) in self.sliders.iter().zip(STRENGTHS) {
            let label = stage.word(word);
            stage.hud.get_mut(slider)?.set_label(&label);
        }
        for (button, word) in [(self.scale, "ui_scale"), (self.palette, "colours"), (self.back, "resume")] {
            let label = stage.word(word);
            stage.hud.get_mut(button)?.set_label(&label);
        }
        for (&toggle, (word, _)) in self.toggles.iter().zip(SWITCHES) {
            let label = stage.word(word);
            stage.hud.get_mut(toggle)?.set_label(&label);
        }

        stage.scene().remove_children(self.controls)?;
        stage.add_heading(self.controls, &stage.word("controls_heading"))?;
        stage.scene().add(self.controls, Group)?.size([300.0, 0.0]);
        let device = stage.device(0);
        for prompt in Prompt::FOR_A_FIGHT.into_iter().chain([Prompt::Theme, Prompt::Feel, Prompt::Inspector]) {
            if stage.caps(prompt, device).is_empty() {
                continue;
            }
            let row =
                stage.scene().add(self.controls, Group)?.layout(Layout::row().gap(12.0).align(Align::Center)).id();
            let label = stage.add_label(row, &stage.word(prompt.word()))?.node();
            stage.scene().edit(label)?.grow(1.0);
            furniture::add_caps(stage, row, prompt, device)?;
        }
        stage.scene().add(self.controls, Group)?.grow(1.0);
        let note = stage.add_label(self.controls, &stage.word("how_to_join"))?.node();
        stage.scene().edit(note)?.max_width(300.0).opacity(0.7);
        Ok(())
    }
}

fn palette_index(settings: &Settings) -> usize {
    PALETTES.iter().position(|(palette, _)| *palette == settings.palette).unwrap_or(0)
}
