//! The nodes of one card.

use std::f32::consts::TAU;

use hitstop_core::{Align, Color, Fill, Material, NodeId, Result, Scene, Shape, Text, Vec2, anchor};

use super::{events::Card, look::StripLook};
use crate::{Skin, base::clipped, parts::PartsLook, theme::ArtKind};

const METER_WIDTH: f32 = 6.0;

#[derive(Debug)]
pub(super) struct CardView {
    face: NodeId,
    pie: NodeId,
    flash: NodeId,
    rim: NodeId,
    meter: NodeId,
    meter_fill: NodeId,
    emblem: Emblem,
}

/// What is on the face.
#[derive(Clone, Copy, Debug)]
enum Emblem {
    Picture,
    Icon { icon: NodeId, name: NodeId },
    Name(NodeId),
}

impl CardView {
    /// Fills `node`, which is the card's shadow and takes its input.
    pub(super) fn new(scene: &mut Scene, node: NodeId, skin: &Skin, card: &Card, holo: Material) -> Result<Self> {
        let look = skin.of::<StripLook>();
        scene.remove_children(node)?;
        scene
            .edit(node)?
            .content(Shape::new(Color::CLEAR).radius(look.radius).shadow([2.0, 3.0], 5.0, look.shadow))?
            .size(look.card)
            .pivot(anchor::CENTER);
        let art = card.icon.as_deref().map(|name| skin.icon(name, look.icon_color)).transpose()?;
        let color = card.color.unwrap_or(look.face);
        let plain = Shape::new(Fill::vertical(color, color.mix(Color::BLACK, 0.45))).radius(look.radius);
        let face = scene.add(node, plain.material(holo))?.stretch([1.0; 2]).id();

        let inset = look.border * 2.0;
        let name = Text::new(clipped(&card.name), &skin.style(&look.name).line_height(1.0)).align(Align::Center);
        let width = look.card.x - inset * 2.0;
        let emblem = match art.map(|art| art.0) {
            Some(ArtKind::Picture(picture)) => {
                scene.edit(face)?.content(picture.material(holo))?.clip(look.radius);
                Emblem::Picture
            }
            Some(ArtKind::Figure(figure)) => {
                let size = figure.size() * (look.card.x * 0.6 / figure.size().max_element());
                let icon = scene.add(node, figure)?.size(size).pivot(anchor::CENTER).id();
                let name = scene.add(node, name.ellipsis(1))?.width(width).align(anchor::BOTTOM);
                Emblem::Icon { icon, name: name.position([0.0, -inset * 1.5]).id() }
            }
            None => Emblem::Name(scene.add(node, name.ellipsis(2))?.width(width).pivot(anchor::CENTER).id()),
        };
        let mut cover =
            |color| scene.add(node, Shape::new(color).radius(look.radius)).map(|cover| cover.stretch([1.0; 2]).id());
        let [pie, flash, rim] = [cover(look.cooldown)?, cover(look.flash.color)?, cover(Color::CLEAR)?];
        let side = if skin.mirror().x > 0.0 { anchor::RIGHT } else { anchor::LEFT };
        let groove =
            scene.add(node, Shape::circle(Color::BLACK.faded(0.8)))?.size([METER_WIDTH, look.card.y - inset * 2.0]);
        let meter = groove.align(side).position([-look.border * skin.mirror().x, 0.0]).id();
        let meter_fill = scene.add(meter, Shape::new(look.meter))?.align(anchor::BOTTOM).position([0.0, -1.0]).id();
        scene.edit(meter_fill)?.size([METER_WIDTH - 2.0, look.card.y - inset * 2.0 - 2.0]);
        Ok(Self { face, emblem, pie, flash, rim, meter, meter_fill })
    }

    /// Keeps the emblem in the part of the card that is on screen. A name alone lies along it, as on a book's spine.
    /// `side` is −1 for a card that peeks from the right.
    pub(super) fn reveal(&self, scene: &mut Scene, shown: f32, side: f32) -> Result<()> {
        let out = (shown * 2.0 - 1.0).clamp(0.0, 1.0);
        let from_left = 0.73 - 0.23 * out;
        let across = if side > 0.0 { from_left } else { 1.0 - from_left };
        match self.emblem {
            Emblem::Picture => {}
            Emblem::Icon { icon, name } => {
                scene.edit(icon)?.anchor([across, 0.5 - 0.1 * out]).scale(0.58 + 0.42 * out);
                scene.edit(name)?.opacity(out * 3.0 - 2.0);
            }
            Emblem::Name(name) => {
                scene.edit(name)?.anchor([across, 0.5]).rotation((out * 4.0 - 4.0).max(-1.0) * TAU / 4.0);
            }
        }
        Ok(())
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        skin: &Skin,
        tilt: Vec2,
        cooldown: f32,
        flash: f32,
        has_focus: bool,
    ) -> Result<()> {
        let look = skin.of::<StripLook>();
        scene.edit(self.face)?.parameters([tilt.x, tilt.y, look.skew, look.sheen, 0.0, 0.0, 0.0, 0.0]);
        scene
            .edit(self.pie)?
            .visible(cooldown > 0.0)
            .content(Shape::new(look.cooldown).radius(look.radius).sector(0.0, cooldown * TAU))?;
        scene.edit(self.meter)?.visible(cooldown > 0.0 && look.meter.alpha() > 0);
        scene.edit(self.meter_fill)?.scale_xy([1.0, cooldown]);
        scene.edit(self.flash)?.visible(flash > 0.0).opacity(flash);
        let (width, color) = if has_focus {
            (look.border + 1.0, skin.of::<PartsLook>().focus)
        } else {
            (look.border, look.border_color)
        };
        scene.edit(self.rim)?.content(Shape::new(Color::CLEAR).radius(look.radius).border(width, color))?;
        Ok(())
    }
}
