use std::f32::consts::FRAC_PI_2;

use hitstop_core::{NodeId, Painter, Pool, Pose, Rect, Result, Scene, Shape, Vec2, anchor};
use hitstop_feel::Moment;

use crate::{
    Skin,
    theme::look::{ArcsLook, Placement},
    widget::{Base, Draw, Slot, widget},
};

/// Arcs round the centre of its parent that point at whatever hurt the player.
#[derive(Debug)]
pub struct DamageArcs {
    base: Base,
    arcs: [(Option<Arc>, Slot); 12],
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
        let pulse = if self.last_hit > self.born { now.pulse(self.born, look.pulse_ms) * flash } else { 0.0 };
        (faded < 1.0).then(|| {
            now.progress(self.born, look.fade_in_ms) * (1.0 - faded) * (1.0 - (1.0 - look.pulse_opacity) * pulse)
        })
    }
}

impl DamageArcs {
    /// No arcs yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?.anchor(anchor::CENTER);
        Ok(Self { base, arcs: Default::default() })
    }

    /// Points an arc along a direction on the canvas. More damage from about there keeps that arc up, and pulses it.
    pub fn hit(&mut self, now: Moment, direction: impl Into<Vec2>) {
        let Some(direction) = direction.into().try_normalize() else { return };
        let look = &self.base.skin.look.arcs;
        let live = self.arcs.each_ref().map(|(arc, _)| arc.filter(|arc| arc.opacity(look, now, 0.0).is_some()));
        let near = live.iter().position(|arc| {
            arc.is_some_and(|arc| arc.direction.angle_to(direction).abs() <= look.degrees.to_radians() * 0.25)
        });
        let index = near.or((0..live.len()).min_by_key(|&index| live[index].map(|arc| arc.last_hit))).unwrap_or(0);
        let born = near.and_then(|index| live[index]).map_or(now, |arc| arc.born);
        self.arcs[index].0 = Some(Arc { direction, born, last_hit: now });
        self.base.wake();
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.arcs.iter_mut().for_each(|(arc, _)| *arc = None);
        self.base.wake();
    }
}

impl Draw for DamageArcs {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        scene.pool(self.base.root).map(|mut pool| pool.clear())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (look, flash) = (&self.base.skin.look.arcs, self.base.skin.comfort().flash_factor());
        let room = (scene.canvas_size() * 0.5 - look.edge_inset).max(Vec2::ONE);
        let pool = &mut scene.pool(self.base.root)?;
        for (place, slot) in &mut self.arcs {
            let Some((arc, opacity)) = place.and_then(|arc| Some((arc, arc.opacity(look, now, flash)?))) else {
                *place = None;
                slot.hide(pool);
                continue;
            };
            let shift = match look.placement {
                Placement::Ring => 0.0,
                Placement::Edge => (room / arc.direction.abs()).min_element() - look.radius,
            };
            let pose = Pose::at(arc.direction * shift).rotation(arc.direction.to_angle() + FRAC_PI_2).opacity(opacity);
            slot.show(pool, pose, false, |paint: &mut Painter| {
                let sweep = look.degrees.to_radians();
                let band = Shape::circle(look.color).ring(look.thickness).sector(sweep * -0.5, sweep);
                paint.shape(&band, Rect::centered([look.radius * 2.0 + look.thickness; 2]));
            })?;
        }
        Ok(self.arcs.iter().any(|(arc, _)| arc.is_some()))
    }
}

widget!(DamageArcs);
