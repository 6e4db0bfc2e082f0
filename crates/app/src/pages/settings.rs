//! Every accessibility option.

use hitstop_core::{NodeId, Result, Scene, UiEvent, UiEventKind, anchor};
use hitstop_feel::Moment;
use hitstop_widgets::{
    Palette, Settings, Skin, Widget,
    parts::{Button, Label, Panel, Slider, Toggle},
};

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
    panel: Panel,
    heading: Label,
    sliders: Vec<Slider>,
    toggles: Vec<Toggle>,
    scale: Button,
    palette: Button,
    close: Button,
}

impl SettingsMenu {
    pub(crate) fn open(
        scene: &mut Scene,
        parent: NodeId,
        skin: &Skin,
        mut settings: Settings,
        now: Moment,
    ) -> Result<Self> {
        let panel = Panel::solid(scene, parent, skin)?;
        let node = scene.edit(panel.node())?.align(anchor::CENTER).width(400.0).id();
        let heading = Label::heading(scene, node, skin, "SETTINGS")?;
        let sliders =
            STRENGTHS.iter().map(|_| Slider::new(scene, node, skin, "", 0.0..=1.0, 0.05)).collect::<Result<_>>()?;
        let toggles = SWITCHES
            .iter()
            .map(|(label, field)| Toggle::new(scene, node, skin, label, *field(&mut settings)))
            .collect::<Result<_>>()?;
        let mut button = |label| Button::new(scene, node, skin, label);
        let mut menu =
            Self { panel, heading, sliders, toggles, scale: button("")?, palette: button("")?, close: button("Back")? };
        menu.show(settings);
        menu.widgets().into_iter().try_for_each(|widget| widget.update(scene, now))?;
        scene.set_modal(node)?;
        scene.set_focus(Some(menu.sliders[0].node()))?;
        Ok(menu)
    }

    pub(crate) fn node(&self) -> NodeId {
        self.panel.node()
    }

    /// Changes the settings as the event asks, and says whether the menu should close.
    pub(crate) fn handle(&mut self, scene: &Scene, event: &UiEvent, settings: &mut Settings) -> bool {
        for (slider, (_, field)) in self.sliders.iter_mut().zip(STRENGTHS) {
            if let Some(strength) = slider.handle(scene, event) {
                *field(settings) = strength;
            }
        }
        for (toggle, (_, field)) in self.toggles.iter_mut().zip(SWITCHES) {
            if let Some(is_on) = toggle.handle(event) {
                *field(settings) = is_on;
            }
        }
        if self.scale.handle(event) {
            settings.ui_scale = [1.25, 1.5].into_iter().find(|larger| *larger > settings.ui_scale).unwrap_or(1.0);
        }
        if self.palette.handle(event) {
            settings.palette = PALETTES[(palette_index(settings) + 1) % PALETTES.len()].0;
        }
        self.show(*settings);
        self.close.handle(event) || event.kind == UiEventKind::Dismiss && event.node == self.node()
    }

    pub(crate) fn widgets(&mut self) -> Vec<&mut dyn Widget> {
        let fixed: [&mut dyn Widget; 5] =
            [&mut self.panel, &mut self.heading, &mut self.scale, &mut self.palette, &mut self.close];
        let sliders = self.sliders.iter_mut().map(|slider| slider as &mut dyn Widget);
        sliders.chain(self.toggles.iter_mut().map(|toggle| toggle as &mut dyn Widget)).chain(fixed).collect()
    }

    fn show(&mut self, mut settings: Settings) {
        for (slider, (label, field)) in self.sliders.iter_mut().zip(STRENGTHS) {
            slider.set(*field(&mut settings));
            slider.set_label(&format!("{label}: {:.0}%", slider.value() * 100.0));
        }
        self.scale.set_label(&format!("UI scale: {:.0}%", settings.ui_scale * 100.0));
        self.palette.set_label(&format!("Colours: {}", PALETTES[palette_index(&settings)].1));
    }
}

fn palette_index(settings: &Settings) -> usize {
    PALETTES.iter().position(|(palette, _)| *palette == settings.palette).unwrap_or(0)
}
