//! Brings the plates' pools up to date.

use hitstop_core::{Pose, Result, Scene, Vec3};

use super::{EnemyBars, Times};
use crate::builtin::{
    Pools,
    enemies::{
        look::EnemiesLook,
        overhead::{Mount, OverheadArt},
    },
};

impl EnemyBars {
    /// Whether a change of camera, or a player's move, has left its pools as they should not be.
    pub(in super::super) fn lags_the_camera(&self, scene: &Scene) -> bool {
        self.is_sorted != self.should_sort(scene) || self.falloff != self.players.falloff(scene, self.base.skin.of())
    }

    pub(in super::super) fn show(&mut self, scene: &mut Scene, now: Times) -> Result<()> {
        self.build_if_stale(scene)?;
        self.follow_distance(scene)?;
        self.drawn_at = now;
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    /// Has its pools shrink and fade with distance. The scene then follows the camera by itself.
    fn follow_distance(&mut self, scene: &mut Scene) -> Result<()> {
        let falloff = self.players.falloff(scene, self.base.skin.of());
        self.falloff = falloff;
        for pool in [self.stems, self.bars, self.overheads.tiles, self.overheads.timers] {
            scene.edit(pool)?.falloff(falloff);
        }
        Ok(())
    }

    /// Decluttered plates do not overlap, so their order does not matter.
    fn should_sort(&self, scene: &Scene) -> bool {
        !self.is_decluttering() && scene.depth(Vec3::ZERO).is_some()
    }

    pub(super) fn build_if_stale(&mut self, scene: &mut Scene) -> Result<()> {
        let should_sort = self.should_sort(scene);
        if std::mem::replace(&mut self.is_sorted, should_sort) != should_sort {
            scene.edit(self.bars)?.sort_by_depth(should_sort);
            self.base.is_stale = true;
            self.base.wake();
        }
        if !self.base.needs_building(scene) {
            return Ok(());
        }
        self.base.present(scene, self.base.skin.of::<EnemiesLook>().visible, 1.0)?;
        self.art = Some(OverheadArt::new(scene, &self.base.skin)?);
        for foe in &mut self.foes {
            foe.unsettle();
            foe.plate.forget_shaping();
        }
        for pool in [self.stems, self.bars, self.overheads.tiles, self.overheads.timers] {
            scene.pool(pool)?.clear();
        }
        self.base.mark_built(scene);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Times) -> Result<bool> {
        debug_assert_eq!(self.foes.len(), self.index_of.len());
        let Some(art) = &mut self.art else { return Ok(false) };
        let skin = &self.base.skin;
        let overheads = if self.is_sorted { Pools { tiles: self.bars, timers: self.bars } } else { self.overheads };
        // Each is in one of the three, and the others refuse it.
        for slot in self.retired_extras.drain(..) {
            for pool in [self.stems, overheads.tiles, overheads.timers] {
                slot.hide(&mut scene.pool(pool)?);
            }
        }

        // An enemy that meets a limit tries again in the next frame, and does not stop the others.
        let mut outcome = Ok(());
        let mut try_again = |fault| {
            outcome = Err(fault);
            true
        };
        let mut is_any_awake = false;
        let mut has_extras = false;
        let pool = &mut scene.pool(self.bars)?;
        for slot in self.retired_bars.drain(..) {
            slot.hide(pool);
        }
        let across = [skin.facing(skin.of::<EnemiesLook>().mirror), 1.0];
        for foe in self.foes.iter_mut().filter(|foe| foe.is_awake) {
            let pose = |offset, opacity| Pose::at_world(foe.world, offset).opacity(opacity).scale_xy(across);
            let is_moving = match foe.steady {
                Some((offset, opacity)) if foe.slot.shift(pool, pose(offset, opacity)) => false,
                _ if foe.is_unseen => {
                    foe.is_awake = false;
                    continue;
                }
                _ => foe.draw_bar(pool, skin, &art.icons, now.game).unwrap_or_else(&mut try_again),
            };
            foe.is_bar_moving = is_moving;
            foe.is_awake = is_moving || foe.has_extras;
            is_any_awake |= is_moving;
            has_extras |= foe.has_extras;
        }

        if has_extras {
            let look = skin.of::<EnemiesLook>();
            for foe in self.foes.iter_mut().filter(|foe| foe.is_awake && foe.has_extras) {
                let stance = foe.plate.stance(skin, now.game);
                let mut draw_extras = || {
                    foe.draw_stem(&mut scene.pool(self.stems)?, skin, stance, now.game)?;
                    let plate = &mut *foe.plate;
                    let mount = Mount { world: foe.world, rank: plate.rank_look(look), stance };
                    plate.shape_name(scene, skin)?;
                    if !plate.has_overhead() {
                        return Ok(false);
                    }
                    plate.overhead_mut().draw(scene, overheads, skin, art, mount, now.world)
                };
                let drawn = draw_extras();
                let is_folded = stance.opacity == 0.0 && stance.details == 0.0 && !foe.is_bar_moving;
                foe.is_unseen = is_folded && drawn.is_ok() && now.world >= foe.plate.overhead().warned.end;
                let are_extras_moving = drawn.unwrap_or_else(&mut try_again) && !foe.is_unseen;
                foe.is_awake = foe.is_bar_moving || are_extras_moving;
                is_any_awake |= foe.is_awake;
            }
        }
        outcome.map(|()| is_any_awake)
    }
}
