//! Writes what instances have decided into their nodes. It reads no values.

use std::f32::consts::TAU;

use hitstop_core::{Color, Figure, FillRule, Group, Pose, Rect, Result, Scene, Shape, Vec2};

use super::{
    InstanceId, Stage, View,
    instance::{Content, Filling, Instance, Presence, Stale},
    playing::times,
    spelling::say,
};
use crate::{
    Art, Skin, Widget,
    builtin::declared::plan::{FITS, Face, Offsets, Part, Property, TextFace},
    gauge::Bar,
    theme::{
        Set,
        brush::{Brush, Colors},
        look::{Icon, TextLook},
    },
};

impl View {
    /// Draws the frame. One that fails does not stop the others.
    pub(in crate::builtin::declared) fn draw(&mut self, stage: &mut Stage) -> Result<()> {
        self.has_camera_moved &= std::mem::take(&mut self.is_camera_new);
        let mut outcome = Ok(());
        let mut spaced = smallvec::SmallVec::<[InstanceId; 4]>::new();
        let mut undrawn = std::mem::take(&mut self.undrawn);
        undrawn.retain(|&id| {
            let Some(instance) = self.instances.get_mut(id) else { return false };
            spaced.extend(std::mem::take(&mut instance.stale.spacing).then_some(id));
            instance.is_undrawn = instance.draw(stage).unwrap_or_else(|fault| {
                outcome = Err(fault);
                false
            });
            instance.is_undrawn
        });
        self.undrawn = undrawn;

        // These two need the sizes that drawing has given.
        for id in spaced {
            self.keep_apart(id, stage)?;
            for nth in 0..self.instances[id].rows.len() {
                let root = self.rows[self.instances[id].rows[nth]].root;
                let root = &mut self.instances[root];
                if root.stale.pose {
                    root.draw(stage)?;
                }
            }
        }
        self.refit_gauges(stage)?;
        outcome
    }

    /// Draws what has changed of an instance and those inside it now, so that they can be measured.
    pub(super) fn draw_all_of(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        let instance = &mut self.instances[id];
        if instance.presence == Presence::Hidden {
            return Ok(());
        }
        if instance.is_undrawn {
            instance.draw(stage)?;
        }
        for nth in 0..self.count_inside(id) {
            self.draw_all_of(self.inside(id, nth), stage)?;
        }
        Ok(())
    }

    fn refit_gauges(&mut self, stage: &mut Stage) -> Result<()> {
        if self.gauges.is_empty() {
            return Ok(());
        }
        stage.context.scene_mut().settle();
        for &id in &self.gauges {
            let instance = &mut self.instances[id];
            let size = stage.context.scene().node(instance.nodes.face)?.size();
            if let Content::Level(filling) = &mut instance.content
                && let Some(look) =
                    filling.look.as_mut().filter(|look| look.size != size && instance.presence != Presence::Hidden)
            {
                look.size = size;
                instance.stale.face = true;
                instance.draw(stage)?;
            }
        }
        Ok(())
    }
}

impl Instance {
    /// Its position and scale, before animations.
    pub(super) fn own_pose(&self, part: &Part) -> (Vec2, Vec2) {
        let pair = |pair: [Property; 2]| Vec2::from(pair.map(|property| self.get(part, property).number()));
        (pair([Property::X, Property::Y]), pair([Property::ScaleX, Property::ScaleY]))
    }

    /// Says whether it is still moving.
    fn draw(&mut self, stage: &mut Stage) -> Result<bool> {
        let part = &stage.plan.parts[self.part];
        for (tracking, track) in self.tracks.iter_mut().zip(&part.tracks) {
            if tracking.catch_up(stage) {
                self.stale.mark(track.property);
            }
        }
        let comfort = stage.context.skin().comfort();
        self.playing.retain(|playing| !playing.is_over(stage.now));
        let is_posing =
            self.slide.is_moving(stage.now) || self.playing.iter().any(|playing| playing.is_moving(stage.now, comfort));
        let next = Stale { pose: is_posing, spacing: self.stale.spacing, ..Stale::default() };
        let stale = std::mem::replace(&mut self.stale, next);
        if stale.pose {
            self.draw_pose(part, stage)?;
        }
        if stale.panel {
            self.draw_panel(part, stage)?;
        }
        if stale.size || stale.image {
            self.draw_image_and_size(part, stale.image, stage)?;
        }
        let skin = stage.context.skin();
        let scene = stage.context.scene_mut();
        let is_stale = stale.face || stale.style;
        self.stale.face = match &part.face {
            Face::Text(text) if is_stale => self.draw_text(part, text, stale.style, skin, scene).map(|()| false)?,
            Face::Gauge { .. } if is_stale => self.draw_gauge(part, stale.style, stage)?,
            &Face::Cooldown { is_reversed, .. } if is_stale => {
                self.draw_cooldown(part, is_reversed, scene).map(|()| false)?
            }
            _ => false,
        };
        let mut is_sparkling = false;
        if let Content::Particles(sparkling) = &mut self.content {
            sparkling.particles.update(stage.context.scene_mut(), stage.now)?;
            is_sparkling = !sparkling.particles.is_at_rest();
        }
        Ok(is_posing || is_sparkling || self.stale.face || self.tracks.iter().any(|tracking| tracking.glide.is_some()))
    }

    fn draw_pose(&self, part: &Part, stage: &mut Stage) -> Result<()> {
        let skin = stage.context.skin();
        let mut offsets = Offsets::NONE;
        for playing in &self.playing {
            playing.add_to(&mut offsets, stage.now, skin.comfort());
        }
        let get = |property| self.get(part, property);
        let (position, scale) = self.own_pose(part);
        // What points somewhere must not be turned the other way.
        let turn = if part.placing.is_pointing { 1.0 } else { self.mirror.x };
        let falloff = part
            .placing
            .pin
            .as_ref()
            .filter(|pin| pin.shrinks)
            .map(|_| stage.players.falloff(stage.context.scene(), skin.of()));
        let scene = stage.context.scene_mut();
        let node = scene
            .edit(self.nodes.own)?
            .position((position + offsets.position) * self.mirror + self.slide.at(stage.now))
            .scale_xy(scale * offsets.scale)
            .rotation((get(Property::Rotation).number() + offsets.rotation).to_radians() * turn)
            .opacity(get(Property::Opacity).number() * offsets.opacity * self.dimming)
            .tint(times(get(Property::Tint).brush().color(), offsets.tint));
        if let Some(pin) = &part.placing.pin {
            match pin.edge_margin {
                Some(margin) => node.at_edge(self.point, margin),
                None => node.at_world(self.point),
            }
            .falloff(falloff);
        }
        if let Some(image) = self.nodes.image.filter(|&image| image != self.nodes.own) {
            scene.edit(image)?.tint(get(Property::ImageTint).brush().color());
        }
        Ok(())
    }

    fn draw_panel(&self, part: &Part, stage: &mut Stage) -> Result<()> {
        let number = |property| self.get(part, property).number();
        let brush = |property| self.get(part, property).brush();
        let skin = stage.context.skin();
        let scene = stage.context.scene_mut();
        scene.edit(self.nodes.own)?.clip(part.form.clips.then(|| number(Property::Radius)));
        let Some(panel) = self.nodes.panel else { return Ok(()) };
        if let Some(picture) = brush(Property::Background).picture(skin) {
            return scene.edit(panel)?.content(picture.clone()).map(drop);
        }
        let mut shape = self.formed(part, Shape::new(brush(Property::Background).fill(part.form.gradient)));
        shape = shape.blur(part.form.blur).backdrop_blur(part.form.backdrop_blur);
        if number(Property::Border) > 0.0 {
            shape = shape.border(number(Property::Border), brush(Property::BorderColor).color());
        }
        if !brush(Property::Glow).is_clear() {
            shape = shape.glow(number(Property::GlowBlur), brush(Property::Glow).color());
        }
        scene.edit(panel)?.content(shape).map(drop)
    }

    fn formed(&self, part: &Part, shape: Shape) -> Shape {
        let shape = shape.slant(part.form.slant.to_radians());
        if part.form.chamfer.0 == [0.0; 4] {
            shape.radius(self.get(part, Property::Radius).number())
        } else {
            shape.chamfer(part.form.chamfer.0)
        }
    }

    /// An image gives the sides that nothing else does, and keeps its proportions.
    fn draw_image_and_size(&self, part: &Part, is_new_image: bool, stage: &mut Stage) -> Result<()> {
        let pair = |pair: [Property; 2]| pair.map(|property| self.get(part, property).number());
        let shares = Vec2::from(pair([Property::WidthShare, Property::HeightShare]));
        let mut sides = pair([Property::Width, Property::Height]).map(|side| (side != FITS).then_some(side.max(0.0)));
        let art = match self.get(part, Property::Image).brush() {
            Brush::Image(name) => name.name().map(|name| art_named(name, stage)).transpose()?.flatten(),
            _ => None,
        };
        if let Some(natural) = art.as_ref().map(Art::size)
            && part.arrangement.is_none()
            && !matches!(part.face, Face::Text(_))
        {
            sides = match sides {
                [Some(width), None] if shares.x == 0.0 => [width, width * natural.y / natural.x],
                [None, Some(height)] if shares.y == 0.0 => [height * natural.x / natural.y, height],
                [width, height] => [width.unwrap_or(natural.x), height.unwrap_or(natural.y)],
            }
            .map(Some);
        }
        let [width, height] = [0, 1].map(|axis| {
            sides[axis].map(|side| if shares[axis] > 0.0 { side - 2.0 * part.placing.inset[axis] } else { side })
        });
        let scene = stage.context.scene_mut();
        scene.edit(self.nodes.own)?.width(width).height(height).stretch(shares);
        match (self.nodes.image.filter(|_| is_new_image), art) {
            (Some(node), Some(art)) => scene.edit(node)?.content(art).map(drop),
            (Some(node), None) => scene.edit(node)?.content(Group).map(drop),
            (None, _) => Ok(()),
        }
    }

    fn draw_text(
        &mut self,
        part: &Part,
        face: &TextFace,
        is_restyled: bool,
        skin: &Skin,
        scene: &mut Scene,
    ) -> Result<()> {
        let restyled = is_restyled.then(|| {
            let get = |property| self.get(part, property);
            let look = TextLook {
                color: Colors(get(Property::TextColor).brush().clone()),
                size: get(Property::TextSize).number(),
                weight: get(Property::TextWeight).number() as u16,
                stroke_color: get(Property::TextStroke).brush().color(),
                glow: get(Property::TextGlow).brush().color(),
                ..face.look.clone()
            };
            let style = skin.style(&look).trimmed();
            if face.has_figures { style.digit_cells() } else { style }
        });
        let Content::Text(lettering) = &mut self.content else { return Ok(()) };
        lettering.style = restyled.or(lettering.style.take());
        let Some(style) = &lettering.style else { return Ok(()) };
        let text = skin.text(&say(face.wording_in(lettering.state), &lettering.values, skin), style)?.align(face.align);
        let text = match face.lines {
            Some(lines) => text.ellipsis(lines),
            None if face.wraps => text.wrap(),
            None => text,
        };
        scene.edit(self.nodes.face)?.content(text).map(drop)
    }

    /// Says whether its level is still moving.
    fn draw_gauge(&mut self, part: &Part, is_restyled: bool, stage: &mut Stage) -> Result<bool> {
        let paints = [Property::Fill, Property::Trail, Property::GaugeBackground, Property::GaugeBorder];
        let paints = is_restyled.then(|| paints.map(|property| self.get(part, property).brush().clone()));
        let Content::Level(filling) = &mut self.content else { return Ok(false) };
        let Filling { gauge, shield, look: Some(look), slot, .. } = &mut **filling else { return Ok(false) };
        if let Some([fill, trail, background, border]) = paints {
            look.repaint(fill, trail, background, border.color());
        }
        let skin = stage.context.skin();
        let levels = gauge.at(stage.now, skin.of(), look);
        let bar = Bar::new(skin, look, Rect::new(Vec2::ZERO, look.size), gauge.max);
        slot.show(&mut stage.context.scene_mut().pool(self.nodes.face)?, Pose::at(Vec2::ZERO), true, |paint| {
            bar.paint_empty(paint, look.border_color);
            bar.paint_levels(paint, levels, &look.fill);
            if let Face::Gauge { shield: Some((_, brush)), .. } = &part.face
                && *shield > 0.0
            {
                bar.paint_shield(paint, *shield, brush);
            }
            bar.paint_overlay(paint);
        })?;
        Ok(gauge.is_moving(stage.now, levels))
    }

    fn draw_cooldown(&self, part: &Part, is_reversed: bool, scene: &mut Scene) -> Result<()> {
        let Content::Level(filling) = &self.content else { return Ok(()) };
        let left = filling.gauge.target();
        let (start, sweep) = if is_reversed { (0.0, 1.0 - left) } else { (1.0 - left, left) };
        let color = if left > 0.0 { self.get(part, Property::Fill).brush().color() } else { Color::CLEAR };
        scene
            .edit(self.nodes.face)?
            .content(self.formed(part, Shape::new(color)).sector(start * TAU, sweep * TAU))
            .map(drop)
    }
}

/// The game's art, or the theme's image, or else a white icon of the theme's or the kit's.
fn art_named(name: &str, stage: &Stage) -> Result<Option<Art>> {
    let skin = stage.context.skin();
    if let Some(art) = skin.image(name) {
        return Ok(Some(art));
    }
    let path = skin.of::<Set<Icon>>().find(name).map(|icon| &icon.0).or(stage.plan.icons.get(name));
    path.map(|path| Figure::new([24.0; 2]).fill_by(path, FillRule::EvenOdd, Color::WHITE).map(Art::from)).transpose()
}
