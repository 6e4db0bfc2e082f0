mod card_menu;
mod card_view;
pub(super) mod events;
mod hand;
mod look;
mod rail;
mod springs;
mod trigger_strip;

pub use card_menu::CardMenu;
pub use events::Card;
use hitstop_core::{NodeId, Result, Scene, UiEvent};
pub(crate) use look::StripLook;
pub use trigger_strip::TriggerStrip;

use super::{BuiltIn, ResourceBars};
use crate::{
    Action, Context, Element, Event, Hud, HudLayer, HudWidget, Setup, Skin, Widget, event::Kind, parts::Tip,
    theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<StripLook>("strip")],
    words: include_str!("words.toml"),
    add,
    ..BuiltIn::NOTHING
};

fn add(hud: &mut Hud) -> Result<()> {
    hud.add_to_each_seat(HudLayer::Screen, over_the_others)?;
    hud.add_to_each_seat(HudLayer::Overlay, CardMenu::new)
}

fn over_the_others(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<TriggerStrip> {
    let strip = TriggerStrip::new(scene, parent, skin)?;
    scene.edit(strip.node())?.z(1);
    Ok(strip)
}

impl TriggerStrip {
    fn look_round(&mut self, context: &Context) {
        self.keep_clear(context.now(), context.elements::<ResourceBars>().next().map_or(0.0, ResourceBars::reach));
        self.follow_input(context.scene(), context.now());
    }
}

impl Element for TriggerStrip {
    fn setup() -> Setup {
        Setup::new()
            .events(&["triggers", "cooldown", "trigger_fired", "strip", "remove"])
            .watching()
            .tooltips_anywhere()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let now = context.now();
        match &event.kind {
            Kind::Cooldown(cooldown) => self.set_cooldown(cooldown.id, cooldown.progress),
            Kind::TriggerFired(fired) => self.fire(now, fired.id),
            Kind::Triggers(triggers) => {
                self.look_round(context);
                context.refresh();
                self.set_cards(context.scene_mut(), now, triggers.cards.iter().cloned())?;
            }
            Kind::Strip(strip) => {
                context.refresh();
                if let Some(is_interactive) = strip.interactive {
                    self.set_interactive(is_interactive);
                }
                if let Some(is_visible) = strip.visible {
                    self.set_visible(now, is_visible);
                }
            }
            Kind::Remove(remove) if remove.widget == HudWidget::Triggers => {
                context.refresh();
                self.clear(context.scene_mut())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        let action = self.handle(context.now(), event);
        if let Some(Action::CardMenuOpened { id }) = action
            && let Some(menu) = context.element_mut::<CardMenu>()
        {
            menu.open(id);
        }
        context.report(action);
        // A node that the game has put on a card is the game's.
        Ok(context.scene().node(event.node).is_ok_and(|node| node.parent() == Some(self.node())))
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        if !self.is_empty() {
            self.look_round(context);
        }
        Ok(())
    }

    fn tooltip(&mut self, _: NodeId, context: &Context) -> Option<Tip> {
        self.tip(context.scene())
    }

    fn reset(&mut self, context: &mut Context) -> Result<()> {
        self.clear(context.scene_mut())
    }
}
