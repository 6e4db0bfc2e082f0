use hitstop_core::{Rect, Scene, Vec2};
use hitstop_feel::Seed;

use super::{tiles::Statuses, tiling::Tiling};
use crate::{Skin, builtin::StripLook, parts::Tip};

/// The tooltip of the tile that was last pointed at. It is kept so that a still pointer allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct StatusTip(Option<Tip>);

impl StatusTip {
    /// The pointer, unless it is over a node that senses it or a menu has it.
    pub(crate) fn free_pointer(scene: &Scene) -> Option<Vec2> {
        scene.pointer().filter(|&at| scene.hit_test(at).is_none() && scene.modal().is_none())
    }

    /// The tooltip of the tile at a point. `block` is where all the tiles are on the canvas.
    pub(crate) fn at(
        &mut self,
        skin: &Skin,
        statuses: &Statuses,
        (tiling, block): (Tiling, Rect),
        point: Vec2,
    ) -> Option<Tip> {
        let scale = block.size() / tiling.size();
        let on_canvas = |tile: Rect| Rect { min: tile.min * scale, max: tile.max * scale }.moved(block.min);
        let index = (0..tiling.tiles).find(|&index| on_canvas(tiling.tile(index)).contains(point))?;
        let is_count = index == tiling.shown;
        let told = statuses.all().skip(index).take(if is_count { tiling.hidden } else { 1 });
        let first = told.clone().next()?;

        let mut subject = Seed(first.target.map_or(0, |id| !id));
        for byte in told.clone().flat_map(|status| status.name.bytes().chain(status.description.bytes())) {
            subject = subject.with(byte.into());
        }
        self.0.take_if(|kept| kept.subject() != Some(subject.0));
        let tip = self.0.get_or_insert_with(|| {
            if !is_count {
                return Tip::rich(skin.label(&first.name)).line(&first.description, None).with_subject(subject.0);
            }
            let mut tip = Tip::rich(skin.say("more", &[("count", &skin.strings.number(tiling.hidden as f64))]));
            for status in told {
                tip = tip.rich_line(skin.label(&status.name), None);
            }
            tip.with_subject(subject.0)
        });
        Some(tip.clone().with_place(on_canvas(tiling.tile(index))).with_delay(skin.of::<StripLook>().tooltip_delay_ms))
    }
}
