//! The nodes of one card.

use std::f32::consts::TAU;

use hitstop_core::{Align, Color, Content, Fill, Material, NodeId, Result, Scene, Shape, Text, Vec2, anchor};

use super::{events::Card, look::StripLook, rail::Rail};
use crate::{
    Art, Skin,
    base::clipped,
    parts::PartsLook,
    theme::{
        ArtKind,
        brush::{Brush, Run},
    },
};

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
    rail: Rail,
}

/// What is on the face.
#[derive(Clone, Copy, Debug)]
enum Emblem {
    Nothing,
    Icon { icon: NodeId, name: Option<NodeId> },
    Name(NodeId),
}

impl CardView {
    /// Fills `node`, which is the card's shadow and takes its input.
    pub(super) fn new(scene: &mut Scene, node: NodeId, skin: &Skin, card: &Card, holo: Material) -> Result<Self> {
        let look = skin.of::<StripLook>();
        scene.remove_children(node)?;
        scene
            .edit(node)?
            .content(look.outline(Shape::new(Color::CLEAR)).shadow([2.0, 3.0], 5.0, look.shadow))?
            .size(look.card)
            .pivot(anchor::CENTER);
        let art = card.icon.as_deref().map(|name| skin.icon(name, look.icon_color)).transpose()?;
        let face = scene.add(node, face_of(card, skin, holo))?.stretch([1.0; 2]).id();

        let inset = look.border * 2.0;
        let name = Text::new(clipped(&card.name), &skin.style(&look.name).line_height(1.0)).align(Align::Center);
        let width = look.card.x - inset * 2.0;
        let key = card.icon.as_deref().unwrap_or_default().to_ascii_lowercase();
        let themes_own = skin.theme_image(&key).filter(|_| skin.games_art(&key).is_none());
        let emblem = match art {
            Some(Art(ArtKind::Picture(picture))) if themes_own.is_none() || look.icon_fills => {
                let has_material = themes_own.is_some_and(|image| image.has_material);
                scene
                    .edit(face)?
                    .content(if has_material { picture } else { picture.material(holo) })?
                    .clip(look.radius);
                Emblem::Nothing
            }
            Some(art) => {
                let size = art.size() * (look.card.x * look.icon_size / art.size().max_element());
                let icon = scene.add(node, art)?.size(size).pivot(anchor::CENTER).id();
                let name = look.show_name.then(|| scene.add(node, name.ellipsis(1))).transpose()?;
                let name = name.map(|name| name.width(width).align(anchor::BOTTOM).position([0.0, -inset * 1.5]).id());
                Emblem::Icon { icon, name }
            }
            None => Emblem::Name(scene.add(node, name.ellipsis(2))?.width(width).pivot(anchor::CENTER).id()),
        };
        let mut cover = |content: Content| scene.add(node, content).map(|cover| cover.stretch([1.0; 2]).id());
        let plate = |color| look.outline(Shape::new(color)).into();
        let [pie, flash] = [cover(plate(look.cooldown))?, cover(plate(look.flash.color))?];
        if let Some(overlay) = look.overlay.picture(skin) {
            cover(overlay.clone().into())?;
        }
        let rim = cover(plate(Color::CLEAR))?;

        let rail = Rail::of(skin);
        let size = rail.to_screen(Vec2::new(METER_WIDTH, look.span().y - inset * 2.0)).abs();
        let groove = scene.add(node, Shape::circle(Color::BLACK.faded(0.8)))?.size(size);
        let meter = groove.align(0.5 + rail.inward * 0.5).position(rail.inward * -look.border).id();
        let growth = if rail.is_upright() { Vec2::NEG_Y } else { rail.along };
        let meter_fill =
            scene.add(meter, Shape::new(look.meter))?.align(0.5 - growth * 0.5).position(growth).size(size - 2.0).id();
        Ok(Self { face, emblem, pie, flash, rim, meter, meter_fill, rail })
    }

    /// Keeps the emblem in the part of the card that is on screen. A name alone lies along it, as on a book's spine.
    pub(super) fn reveal(&self, scene: &mut Scene, shown: f32) -> Result<()> {
        let out = (shown * 2.0 - 1.0).clamp(0.0, 1.0);
        let center = 0.5 + self.rail.inward * 0.23 * (1.0 - out);
        match self.emblem {
            Emblem::Nothing => {}
            Emblem::Icon { icon, name } => {
                let raised = if name.is_some() { 0.1 * out } else { 0.0 };
                scene.edit(icon)?.anchor(center - Vec2::Y * raised).scale(0.58 + 0.42 * out);
                if let Some(name) = name {
                    scene.edit(name)?.opacity(out * 3.0 - 2.0);
                }
            }
            Emblem::Name(name) => {
                let quarters = if self.rail.is_upright() { (out * 4.0 - 4.0).max(-1.0) } else { 0.0 };
                scene.edit(name)?.anchor(center).rotation(quarters * TAU / 4.0);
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
            .content(look.outline(Shape::new(look.cooldown)).sector(0.0, cooldown * TAU))?;
        scene.edit(self.meter)?.visible(cooldown > 0.0 && look.meter.alpha() > 0);
        scene.edit(self.meter_fill)?.scale_xy(if self.rail.is_upright() { [1.0, cooldown] } else { [cooldown, 1.0] });
        scene.edit(self.flash)?.visible(flash > 0.0).opacity(flash);
        let (width, color) = if has_focus {
            (look.border + 1.0, skin.of::<PartsLook>().focus)
        } else {
            (if look.overlay.is_none() { look.border } else { 0.0 }, look.border_color)
        };
        scene.edit(self.rim)?.content(look.outline(Shape::new(Color::CLEAR)).border(width, color))?;
        Ok(())
    }
}

fn face_of(card: &Card, skin: &Skin, holo: Material) -> Content {
    let look = skin.of::<StripLook>();
    if let Some(picture) = look.face.picture(skin).cloned() {
        return match card.color {
            Some(own) => picture.tint(own).into(),
            None => picture.into(),
        };
    }
    let fill = match (card.color, &look.face) {
        (Some(color), _) | (None, &Brush::Color(color)) => Fill::vertical(color, color.mix(Color::BLACK, 0.45)),
        (None, gradient) => gradient.fill(Run::Down),
    };
    look.outline(Shape::new(fill)).material(holo).into()
}
