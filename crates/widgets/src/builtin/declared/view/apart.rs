//! Stacks a list's items in the world, so that none covers another.

use hitstop_core::{Rect, Result, Vec2};

use super::{InstanceId, Stage, View, instance::Presence};

/// Items rise clear of the pieces of the screen HUD that start below this share of its height. Over the rest there is no room.
const LOW_ON_THE_SCREEN: f32 = 0.55;

impl View {
    /// The first in the list's order stays where it is, and each later one rises until it is clear.
    pub(super) fn keep_apart(&mut self, id: InstanceId, stage: &mut Stage) -> Result<()> {
        let Some(listing) = &stage.plan.parts[self.instances[id].part].listing else { return Ok(()) };
        let (Some(gap), part) = (listing.apart, &stage.plan.parts[listing.item]) else { return Ok(()) };
        let Some(pin) = &part.placing.pin else { return Ok(()) };
        let mut taken = std::mem::take(&mut self.taken);
        stage.context.screen_footprint(&mut taken);
        let scene = stage.context.scene();
        let canvas = scene.canvas_size();
        let skin = stage.context.skin();
        let falloff = stage.players.falloff(scene, skin.of());
        // The lowest come first, so that one pass finds a place.
        taken.retain(|rect| rect.min.y > canvas.y * LOW_ON_THE_SCREEN);
        taken.sort_unstable_by(|one, other| other.max.y.total_cmp(&one.max.y));
        for nth in 0..self.instances[id].rows.len() {
            let root = self.rows[self.instances[id].rows[nth]].root;
            let instance = &mut self.instances[root];
            let point = match pin.edge_margin {
                Some(margin) => scene.edge(instance.point, margin).map(|edge| edge.at),
                None => scene.project(instance.point),
            };
            let Some(point) = point.filter(|_| instance.presence != Presence::Hidden) else { continue };
            let scale = if pin.shrinks { falloff.scale(scene, instance.point) } else { 1.0 };
            let (position, own_scale) = instance.own_pose(part);
            let size = scene.node(instance.nodes.own)?.size() * own_scale.abs();
            let pivot = part.placing.pivot.or(part.placing.anchor).unwrap_or(Vec2::splat(0.5));
            let home = Rect::new(point + (position - pivot * size) * scale, size * scale).grown(gap * 0.5);

            let is_in_sight = (0.0..=canvas.x).contains(&point.x);
            let inwards = if is_in_sight { (-home.min.x).max(0.0) + (canvas.x - home.max.x).min(0.0) } else { 0.0 };
            let mut rect = home.moved(Vec2::X * inwards);
            for other in &taken {
                if other.overlaps(rect.grown(-0.01)) {
                    rect = rect.moved(Vec2::Y * (other.min.y - rect.max.y));
                }
            }
            taken.insert(taken.partition_point(|other: &Rect| other.max.y >= rect.max.y), rect);
            let lift = (rect.min - home.min) / scale;
            // A new one starts in its place.
            let was_placed = std::mem::replace(&mut instance.slide.is_placed, true);
            if lift.distance_squared(instance.slide.target) > 0.01 {
                instance.slide.head_for(listing.slide.filter(|_| was_placed && skin.motion() > 0.0), stage.now, lift);
                instance.stale.pose = true;
                self.redraw(root);
            }
        }
        self.taken = taken;
        Ok(())
    }
}
