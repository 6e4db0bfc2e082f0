//! When the plates are placed, and what numbers need to know of their places.

use hitstop_core::{Camera, Rect, Result, Scene, Vec2};
use hitstop_feel::Moment;

use super::{EnemyBars, Times};
use crate::{
    Context,
    builtin::enemies::{berth::Detail, stacking::Setting},
    element::step_of,
};

/// An enemy that moves further than this over the canvas at once has jumped.
const JUMP: f32 = 32.0;

/// How far the plates' places are up to date.
#[derive(Debug, Default)]
pub(super) struct Stacked {
    pub(super) looked_at: Times,
    pub(super) view: Option<(Option<Camera>, Vec2)>,
    /// Something has appeared or grown, which cannot wait for the next step.
    pub(super) is_urgent: bool,
    /// Something has moved since then.
    pub(super) is_outdated: bool,
    pub(super) is_unfinished: bool,
    /// An enemy has moved since they were last looked at for jumps.
    pub(super) has_moved: bool,
    /// Counts the times that something could not wait.
    pub(super) upsets: u64,
}

/// A plate that numbers keep clear of.
pub(crate) struct PlateInWay {
    pub(crate) id: u64,
    /// Where it is and where it is going.
    pub(crate) rect: Rect,
    pub(crate) per_step: Vec2,
    pub(crate) is_target: bool,
}

impl EnemyBars {
    /// It changes whenever a plate has appeared, grown or jumped.
    pub(crate) fn upsets(&self) -> u64 {
        self.stacked.upsets
    }

    /// Only those on the screen are looked at.
    pub(crate) fn in_way<'a>(&'a self, scene: &'a Scene, now: Moment) -> impl Iterator<Item = PlateInWay> + 'a {
        self.stacker.shown.iter().filter_map(move |&id| {
            let foe = &self.foes[*self.index_of.get(&id)?];
            let berth = foe.plate.berth.get().filter(|berth| berth.detail != Detail::Nothing)?;
            let home = berth.extent.moved(scene.project(foe.world)?);
            let rect =
                home.moved(berth.shift.at(now) * berth.scale).union(home.moved(berth.shift.target() * berth.scale));
            Some(PlateInWay { id, rect, per_step: berth.course.per_step, is_target: foe.plate.style.is_target })
        })
    }

    /// Notes what the screen layer covers, if there are plates to keep clear of it.
    pub(in super::super) fn look_at_screen_hud(&mut self, context: &mut Context) {
        if self.is_decluttering() && !self.foes.is_empty() {
            self.stacked.is_outdated |= self.screen_hud.refresh(context);
        }
    }

    /// Places the plates, if that is due.
    pub(in super::super) fn stack(&mut self, scene: &mut Scene, now: Times) -> Result<()> {
        let before = std::mem::replace(&mut self.stacked.looked_at, now);
        let is_step = step_of(before.game) != step_of(now.game);
        if !self.is_decluttering() {
            return Ok(());
        }
        let view = Some((scene.camera(), scene.canvas_size()));
        self.stacked.is_outdated |= self.stacked.view != view && !self.foes.is_empty();
        if std::mem::take(&mut self.stacked.has_moved) {
            self.notice_jumps(scene);
        }
        // In a pause there are no steps and no glides, but the camera may still move.
        let is_reframed = before.game == now.game && before.ui != now.ui && self.stacked.view != view;
        let is_due = self.stacked.is_urgent
            || is_reframed
            || is_step && (self.stacked.is_outdated || self.stacked.is_unfinished);
        if !is_due {
            return Ok(());
        }
        self.build_if_stale(scene)?;
        self.stacked.upsets += u64::from(std::mem::take(&mut self.stacked.is_urgent));
        self.stacked.view = view;
        if std::mem::take(&mut self.stacked.is_outdated) {
            self.stacker.disturbed_at = now.game;
        }
        let setting = Setting {
            skin: &self.base.skin,
            players: self.players,
            falloff: self.players.falloff(scene, self.base.skin.of()),
            screen_hud: self.screen_hud.rects(),
            game_now: now.game,
            world_now: now.world,
        };
        let arranged = self.stacker.arrange(scene, &mut self.foes, setting);
        if is_reframed {
            for foe in &mut self.foes {
                if let Some(berth) = foe.plate.berth.get_mut() {
                    berth.arrive(self.base.skin.of());
                    foe.unsettle();
                    self.base.is_awake = true;
                }
            }
        }
        self.stacked.is_unfinished = arranged.as_ref().is_ok_and(|outcome| outcome.is_unfinished);
        self.base.is_awake |= arranged.as_ref().is_ok_and(|outcome| outcome.has_changed);
        arranged.map(drop)
    }

    /// A plate that jumps with its enemy finds its new place at once, since it has nowhere to glide from.
    fn notice_jumps(&mut self, scene: &Scene) {
        for foe in self.foes.iter_mut().filter(|foe| foe.world != foe.was_at) {
            let ends = scene.project(std::mem::replace(&mut foe.was_at, foe.world)).zip(scene.project(foe.world));
            if ends.is_some_and(|(from, to)| from.distance_squared(to) > JUMP * JUMP) {
                foe.plate.berth.take();
                foe.unsettle();
                self.stacked.is_urgent = true;
            }
        }
    }
}
