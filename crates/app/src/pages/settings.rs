//! Every accessibility option.

use hitstop_core::{Result, UiEventKind, anchor};
use hitstop_widgets::{
    Action, Handle, HudLayer, Palette, Settings,
    parts::{Button, Panel, Slider, Toggle},
};

use crate::stage::Stage;

const PALETTES: [(Palette, &str); 4] = [
    (Palette::Standard, "standard"),
    (Palette::Deuteranopia, "deuteranopia"),
    (Palette::Protanopia, "protanopia"),
    (Palette::HighContrast, "high contrast"),
];

type Field<T> = fn(&mut Settings) -> &mut T;

const STRENGTHS: [(&str, Field<f32>); 4] = [
    ("Screen shake", |settings| &mut settings.comfort.shake),
    ("Flashes", |settings| &mut settings.comfort.flash),
    ("Hit-stop", |settings| &mut settings.comfort.hit_stop),
    ("Rumble", |settings| &mut settings.comfort.rumble),
];
const SWITCHES: [(&str, Field<bool>); 2] = [
    ("Reduced motion", |settings| &mut settings.comfort.reduced_motion),
    ("At most three flashes a second", |settings| &mut settings.comfort.flash_limit),
];

pub(crate) struct SettingsMenu {
    panel: Handle<Panel>,
    sliders: Vec<Handle<Slider>>,
    toggles: Vec<Handle<Toggle>>,
    scale: Handle<Button>,
    palette: Handle<Button>,
    back: Handle<Button>,
}

impl SettingsMenu {
    pub(crate) fn open(stage: &mut Stage, mut settings: Settings) -> Result<Self> {
        let panel = stage.hud.add(stage.hud.layer(HudLayer::Overlay), Panel::solid)?;
        let column = stage.scene().edit(panel.node())?.align(anchor::CENTER).id();
        // It keeps the menu from narrowing as its figures change, and lets a theme's larger words widen it.
        stage.scene().add(column, hitstop_core::Group)?.size([380.0, 0.0]);
        stage.add_heading(column, "SETTINGS")?;
        let mut sliders = Vec::new();
        for _ in STRENGTHS {
            sliders.push(
                stage.hud.add(column, |scene, parent, skin| Slider::new(scene, parent, skin, "", 0.0..=1.0, 0.05))?,
            );
        }
        let mut toggles = Vec::new();
        for (label, field) in SWITCHES {
            let is_on = *field(&mut settings);
            toggles.push(stage.hud.add(column, |scene, parent, skin| Toggle::new(scene, parent, skin, label, is_on))?);
        }
        let menu = Self {
            panel,
            sliders,
            toggles,
            scale: stage.add_button(column, "")?,
            palette: stage.add_button(column, "")?,
            back: stage.add_button(column, "Back")?,
        };
        menu.show(stage, settings)?;
        stage.scene().set_modal(column)?;
        stage.scene().set_focus(Some(menu.sliders[0].node()))?;
        Ok(menu)
    }

    pub(crate) fn close(self, stage: &mut Stage) -> Result<()> {
        stage.hud.remove(self.panel)
    }

    pub(crate) fn is_closed_by(&self, action: &Action) -> bool {
        match action {
            Action::Pressed { node, .. } => *node == self.back.node(),
            Action::Ui(event) => event.kind == UiEventKind::Dismiss && event.node == self.panel.node(),
            _ => false,
        }
    }

    /// The settings as an action leaves them.
    pub(crate) fn changed(&self, mut settings: Settings, action: &Action) -> Settings {
        match *action {
            Action::Slid { node, value, .. } => {
                if let Some(index) = self.sliders.iter().position(|slider| slider.node() == node) {
                    let (_, field) = STRENGTHS[index];
                    *field(&mut settings) = value;
                }
            }
            Action::Toggled { node, is_on, .. } => {
                if let Some(index) = self.toggles.iter().position(|toggle| toggle.node() == node) {
                    let (_, field) = SWITCHES[index];
                    *field(&mut settings) = is_on;
                }
            }
            Action::Pressed { node, .. } if node == self.scale.node() => {
                settings.ui_scale = [1.25, 1.5].into_iter().find(|larger| *larger > settings.ui_scale).unwrap_or(1.0);
            }
            Action::Pressed { node, .. } if node == self.palette.node() => {
                settings.palette = PALETTES[(palette_index(&settings) + 1) % PALETTES.len()].0;
            }
            _ => {}
        }
        settings
    }

    pub(crate) fn show(&self, stage: &mut Stage, mut settings: Settings) -> Result<()> {
        for (&slider, (label, field)) in self.sliders.iter().zip(STRENGTHS) {
            let slider = stage.hud.get_mut(slider)?;
            slider.set(*field(&mut settings));
            slider.set_label(&format!("{label}: {:.0}%", slider.value() * 100.0));
        }
        stage.hud.get_mut(self.scale)?.set_label(&format!("UI scale: {:.0}%", settings.ui_scale * 100.0));
        stage.hud.get_mut(self.palette)?.set_label(&format!("Colours: {}", PALETTES[palette_index(&settings)].1));
        Ok(())
    }
}

fn palette_index(settings: &Settings) -> usize {
    PALETTES.iter().position(|(palette, _)| *palette == settings.palette).unwrap_or(0)
}
