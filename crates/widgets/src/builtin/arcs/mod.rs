mod look;

use std::f32::consts::FRAC_PI_2;

use hitstop_core::{NodeId, Painter, Pool, Pose, Rect, Result, Scene, Shape, Vec2, Vec3, anchor};
use hitstop_feel::Moment;

use self::look::{ArcsLook, Placement};
use super::BuiltIn;
use crate::{
    Context, Element, Event, EventView, HudLayer, Setup, Skin, Widget, WorldPos,
    base::{Base, Slot, bearing, faced},
    theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<ArcsLook>("arcs")],
    add: |hud| hud.add_to_each_seat(HudLayer::Screen, under_the_others),
    ..BuiltIn::NOTHING
};

fn under_the_others(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<DamageArcs> {
    let arcs = DamageArcs::new(scene, parent, skin)?;
    scene.edit(arcs.node())?.z(-1);
    Ok(arcs)
}

/// Arcs round the centre of its parent that point at whatever hurt the player. While players share the screen, a ring
/// of them is round its own player.
#[derive(Debug)]
pub struct DamageArcs {
    base: Base,
    places: [ArcPlace; 12],
    player: Option<Vec3>,
    /// The theme's anchor and position, as they were last given to its node. Until they change, it is the game's to move.
    placed: [Vec2; 2],
}

#[derive(Debug, Default)]
struct ArcPlace {
    arc: Option<Arc>,
    slot: Slot,
}

#[derive(Clone, Copy, Debug)]
struct Arc {
    direction: Vec2,
    born: Moment,
    last_hit: Moment,
}

impl Arc {
    /// `None` once it has faded out.
    fn opacity(&self, look: &ArcsLook, now: Moment, flash: f32) -> Option<f32> {
        let faded = now.progress(self.last_hit + look.fade_in_ms + look.hold_ms, look.fade_out_ms);
        if faded >= 1.0 {
            return None;
        }
        let pulse = if self.last_hit > self.born { now.pulse(self.born, look.pulse_ms) * flash } else { 0.0 };
        Some(now.progress(self.born, look.fade_in_ms) * (1.0 - faded) * (1.0 - (1.0 - look.pulse_opacity) * pulse))
    }
}

impl DamageArcs {
    /// No arcs yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?.anchor(anchor::CENTER);
        Ok(Self { base, places: Default::default(), player: None, placed: [anchor::CENTER, Vec2::ZERO] })
    }

    /// Points an arc along a direction on the canvas. More damage from about there keeps that arc up, and pulses it.
    pub fn hit(&mut self, now: Moment, direction: impl Into<Vec2>) {
        let Some(direction) = direction.into().try_normalize() else { return };
        let look = self.base.skin.of::<ArcsLook>();
        let live = self.places.each_ref().map(|place| place.arc.filter(|arc| arc.opacity(look, now, 0.0).is_some()));
        let is_near = |arc: Arc| arc.direction.angle_to(direction).abs() <= look.degrees.to_radians() * 0.25;
        let near = live.iter().position(|arc| arc.is_some_and(is_near));
        let free_or_oldest = (0..live.len()).min_by_key(|&index| live[index].map(|arc| arc.last_hit));
        let born = near.and_then(|index| live[index]).map_or(now, |arc| arc.born);
        self.places[near.or(free_or_oldest).unwrap_or(0)].arc = Some(Arc { direction, born, last_hit: now });
        self.base.wake();
    }

    /// Says where the player is.
    pub fn set_player(&mut self, pos: impl Into<WorldPos>) {
        self.player = pos.into().finite().or(self.player);
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        for place in &mut self.places {
            place.arc = None;
        }
        self.base.wake();
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let ArcsLook { visible, scale, anchor, position, .. } = *self.base.skin.of();
        self.base.present(scene, visible, scale)?;
        let placed = [faced(anchor, self.base.skin.mirror().x), position * Vec2::new(self.base.skin.mirror().x, 1.0)];
        if std::mem::replace(&mut self.placed, placed) != placed {
            scene.edit(self.base.root)?.anchor(placed[0]).position(placed[1]);
        }
        scene.pool(self.base.root)?.clear();
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let look = self.base.skin.of::<ArcsLook>();
        let flash = self.base.skin.comfort().flash_factor();
        let reach = (self.base.room(scene) * 0.5 - look.edge_inset).max(Vec2::ONE) / look.scale;
        let root = scene.edit(self.base.root)?;
        match self.player {
            Some(player) if self.base.skin.is_shared() && look.placement == Placement::Ring => root.at_world(player),
            _ => root.unpin(),
        };

        let pool = &mut scene.pool(self.base.root)?;
        for place in &mut self.places {
            let opacity = place.arc.and_then(|arc| arc.opacity(look, now, flash));
            let (Some(arc), Some(opacity)) = (place.arc, opacity) else {
                place.arc = None;
                place.slot.hide(pool);
                continue;
            };
            let shift = match look.placement {
                Placement::Ring => 0.0,
                Placement::Edge => (reach / arc.direction.abs()).min_element() - look.radius,
            };
            let pose = Pose::at(arc.direction * shift).rotation(arc.direction.to_angle() + FRAC_PI_2).opacity(opacity);
            place.slot.show(pool, pose, false, |paint: &mut Painter| {
                if let Some(picture) = look.image.picture(&self.base.skin) {
                    return paint.picture(picture, Rect::centered(picture.natural_size()).moved([0.0, -look.radius]));
                }
                let sweep = look.degrees.to_radians();
                let band = Shape::circle(look.color).ring(look.thickness).sector(sweep * -0.5, sweep);
                paint.shape(&band, Rect::centered([look.radius * 2.0 + look.thickness; 2]));
            })?;
        }
        Ok(self.places.iter().any(|place| place.arc.is_some()))
    }
}

impl Widget for DamageArcs {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }
}

impl Element for DamageArcs {
    fn setup() -> Setup {
        Setup::new().events(&["player", "hurt"])
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match event.view() {
            EventView::Player { pos } => self.set_player(pos),
            EventView::Hurt { from: Some(from), .. } => {
                if let Some(direction) = bearing(context.scene(), self.player, from) {
                    self.hit(context.now(), direction);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        self.player = None;
        Ok(())
    }
}
