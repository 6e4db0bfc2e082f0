//! Game feel, and the effects that the game applies to its own sprites.

use hitstop_core::{Color, Rect, ScreenEffects, Vec2, Vec3};
use hitstop_feel::{Feel, Flash, Millis, Moment, Shake};
use rustc_hash::FxHashMap;

use super::Ghost;
use crate::{
    Skin,
    theme::look::{ImpactLook, Spell, Wash},
};

const LONG_AGO: Moment = Moment::LONG_AGO;

#[derive(Debug)]
pub(super) struct Effects {
    pub(super) feel: Feel,
    /// On the UI clock. The strongest that is running wins.
    rumbles: [(Moment, f32, Millis); 4],
    aberration: (Moment, f32, Millis),
    /// On the game clock, like the rest below.
    pub(super) enemies: FxHashMap<u64, EnemyState>,
    pub(super) player: PlayerState,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct EnemyState {
    pub(super) wound_up_at: Moment,
    pub(super) stunned_until: Moment,
}

impl EnemyState {
    pub(super) const CALM: Self = Self { wound_up_at: LONG_AGO, stunned_until: LONG_AGO };
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerState {
    pub(super) position: Option<Vec3>,
    pub(super) stunned_until: Moment,
    pub(super) blocked_at: Moment,
    pub(super) invulnerable: (Moment, Moment),
    pub(super) dash: Option<Dash>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Dash {
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    pub(super) began: Moment,
    pub(super) length: Millis,
    /// Its speed across the canvas, in canvases a second.
    pub(super) speed: Vec2,
}

impl Default for Effects {
    fn default() -> Self {
        let over = (LONG_AGO, 0.0, Millis(0.0));
        let player = PlayerState {
            position: None,
            stunned_until: LONG_AGO,
            blocked_at: LONG_AGO,
            invulnerable: (LONG_AGO, LONG_AGO),
            dash: None,
        };
        Self { feel: Feel::default(), rumbles: [over; 4], aberration: over, enemies: FxHashMap::default(), player }
    }
}

fn flash_of(wash: &Wash) -> Flash {
    let [red, green, blue, alpha] = wash.color.channels();
    Flash::new([red, green, blue], wash.alpha * f32::from(alpha) / 255.0, wash.ms).ease(wash.ease)
}

/// A strength that fades evenly.
fn strength((began, peak, length): (Moment, f32, Millis), now: Moment) -> f32 {
    peak * (1.0 - now.progress(began, length))
}

impl Effects {
    /// The flash limit still remembers the flashes that were seen.
    pub(super) fn clear(&mut self) {
        self.feel.clear();
        self.enemies.clear();
        let Self { rumbles, aberration, player, .. } = Self::default();
        (self.rumbles, self.aberration, self.player) = (rumbles, aberration, player);
    }

    pub(super) fn play(&mut self, now: Moment, impact: &ImpactLook, target: Option<u64>) {
        let feel = &mut self.feel;
        feel.flash(if impact.urgent { flash_of(&impact.flash).urgent() } else { flash_of(&impact.flash) });
        if impact.vignette.alpha > 0.0 {
            feel.vignette(flash_of(&impact.vignette));
        }
        if impact.shake.fraction > 0.0 {
            let shake = Shake::new(impact.shake.fraction, impact.shake.ms);
            feel.shake(if impact.shake.horizontal { shake.horizontal() } else { shake });
        }
        match (impact.target_only, target) {
            (true, Some(target)) => feel.stop_target(target, impact.stop_ms),
            (false, _) if impact.stop_ms.0 > 0.0 => feel.hit_stop(impact.stop_ms),
            _ => {}
        }
        if impact.zoom.scale != 1.0 {
            feel.zoom_punch(impact.zoom.scale, impact.zoom.ms, impact.zoom.ease);
        }
        if impact.slow.fraction < 1.0 {
            feel.slow_motion(impact.slow.fraction, impact.slow.ms);
        }
        let begin = |spell: &Spell, running: &mut (Moment, f32, Millis)| {
            if spell.fraction > strength(*running, now) {
                *running = (now, spell.fraction, spell.ms);
            }
        };
        begin(&impact.aberration, &mut self.aberration);
        self.rumbles.sort_unstable_by(|a, b| strength(*a, now).total_cmp(&strength(*b, now)));
        begin(&impact.rumble, &mut self.rumbles[0]);
    }

    /// Whether the flash limit lets a rectangle of the canvas be lit for this long.
    pub(super) fn may_light(&mut self, extent: Rect, canvas: Vec2, length: Millis) -> bool {
        let (min, max) = (extent.min / canvas, extent.max / canvas);
        self.feel.may_light([min.x, min.y, max.x, max.y], length)
    }

    /// A motor holds its strength to the end.
    pub(super) fn rumble(&self, now: Moment) -> f32 {
        self.rumbles.iter().filter(|rumble| strength(**rumble, now) > 0.0).fold(0.0, |most, rumble| most.max(rumble.1))
    }

    pub(super) fn screen(&self, skin: &Skin, ui_now: Moment, game_now: Moment) -> ScreenEffects {
        let look = &skin.look.sprites;
        let dash = self.player.dash.filter(|dash| game_now < dash.began + dash.length);
        let blur = dash
            .map_or(Vec2::ZERO, |dash| dash.speed * look.ghosts.every_ms.seconds() * look.dash_blur * skin.motion());
        ScreenEffects::NONE
            .with_aberration(strength(self.aberration, ui_now) * skin.comfort().shake_factor())
            .with_motion_blur(blur)
    }

    pub(super) fn enemy_tint(&self, skin: &Skin, id: u64, now: Moment) -> Color {
        let (look, state) = (&skin.look.sprites, self.enemies.get(&id).unwrap_or(&EnemyState::CALM));
        if now < state.stunned_until {
            return look.stunned;
        }
        let is_winding_up = now.progress(state.wound_up_at, Millis(look.windup.ms.0 * look.windup.count as f32)) < 1.0;
        let pulse = if is_winding_up { now.pulse(state.wound_up_at, look.windup.ms) } else { 0.0 };
        shown(look.windup.color, pulse * skin.comfort().flash_factor())
    }

    pub(super) fn player_tint(&self, skin: &Skin, now: Moment) -> Color {
        let (look, player, flash) = (&skin.look.sprites, &self.player, skin.comfort().flash_factor());
        let blocked = 1.0 - now.progress(player.blocked_at, look.block.ms);
        // Without flashes or motion the tint holds steady, since it tells the player something.
        let is_blinked_off = now.phase(player.invulnerable.0, Millis(look.invulnerable.ms.0 * 2.0)) >= 0.5;
        match () {
            () if blocked * flash > 0.0 => shown(look.block.color, blocked * flash),
            () if now < player.stunned_until => look.stunned,
            () if now < player.invulnerable.1 => {
                shown(look.invulnerable.color, 1.0 - f32::from(is_blinked_off) * flash * skin.motion())
            }
            () => Color::CLEAR,
        }
    }

    pub(super) fn ghosts<'a>(&self, skin: &'a Skin, now: Moment) -> impl Iterator<Item = Ghost> + use<'a> {
        let (look, dash) = (&skin.look.sprites.ghosts, self.player.dash.filter(|_| skin.motion() > 0.0));
        look.opacity.iter().enumerate().filter_map(move |(index, opacity)| {
            let dash = dash?;
            let left_at = dash.began + Millis(look.every_ms.0 * index as f32);
            let faded = now.progress(left_at, look.fade_ms);
            let position = dash.from.lerp(dash.to, left_at.progress(dash.began, dash.length));
            (now >= left_at && faded < 1.0)
                .then(|| Ghost { position, color: look.color.faded(opacity * (1.0 - faded)) })
        })
    }

    /// Forgets the enemies that have calmed down.
    pub(super) fn tidy(&mut self, skin: &Skin, now: Moment) {
        let windup = &skin.look.sprites.windup;
        self.enemies.retain(|_, state| {
            now < state.stunned_until.max(state.wound_up_at + Millis(windup.ms.0 * windup.count as f32))
        });
    }

    pub(super) fn is_feel_at_rest(&self, now: Moment) -> bool {
        self.feel.is_at_rest() && self.rumble(now) + strength(self.aberration, now) == 0.0
    }

    pub(super) fn are_sprites_at_rest(&self, skin: &Skin, now: Moment) -> bool {
        let is_dashing = self.player.dash.is_some_and(|dash| now < dash.began + dash.length);
        let is_player_calm = now >= self.player.invulnerable.1 && self.player_tint(skin, now) == Color::CLEAR;
        self.enemies.is_empty() && is_player_calm && !is_dashing && self.ghosts(skin, now).next().is_none()
    }
}

fn shown(color: Color, amount: f32) -> Color {
    Some(color.faded(amount)).filter(|faded| faded.alpha() > 0).unwrap_or(Color::CLEAR)
}
