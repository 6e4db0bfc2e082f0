use hitstop_core::{Color, Group, NodeId, Result, Scene};
use hitstop_feel::Moment;
use rustc_hash::FxHashMap;

use super::look::{SpritesLook, shown};
use crate::{Clock, Context, Element, Event, Setup, Skin, Widget, base::seconds, event::Kind};

/// The tints that a game mixes into its enemies' sprites: the wind-up flash and hitstun. It draws nothing.
///
/// [`Hud::enemy_tint`](crate::Hud::enemy_tint) reads it. In a HUD it follows the [world's clock](Clock::World).
#[derive(Debug)]
pub struct EnemyEffects {
    node: NodeId,
    skin: Skin,
    /// Only those that are not calm.
    enemies: FxHashMap<u64, EnemyState>,
}

#[derive(Clone, Copy, Debug)]
struct EnemyState {
    wound_up_at: Moment,
    stunned_until: Moment,
}

const CALM: EnemyState = EnemyState { wound_up_at: Moment::LONG_AGO, stunned_until: Moment::LONG_AGO };

impl EnemyEffects {
    /// Every enemy is calm.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { node: scene.add(parent, Group)?.id(), skin: skin.clone(), enemies: FxHashMap::default() })
    }

    /// Starts an enemy's wind-up flash.
    pub fn windup(&mut self, now: Moment, id: u64) {
        self.enemies.entry(id).or_insert(CALM).wound_up_at = now;
    }

    /// Tints an enemy for some seconds, and ends its wind-up.
    pub fn stun(&mut self, now: Moment, id: u64, duration: f32) {
        let state = self.enemies.entry(id).or_insert(CALM);
        state.wound_up_at = Moment::LONG_AGO;
        state.stunned_until = state.stunned_until.max(now + seconds(duration));
    }

    /// Forgets an enemy.
    pub fn remove(&mut self, id: u64) {
        self.enemies.remove(&id);
    }

    /// Forgets them all.
    pub fn clear(&mut self) {
        self.enemies.clear();
    }

    /// The colour to mix into an enemy's sprite, by its alpha.
    pub fn tint(&self, id: u64, now: Moment) -> Color {
        let Some(state) = self.enemies.get(&id) else { return Color::CLEAR };
        let look = self.skin.of::<SpritesLook>();
        if now < state.stunned_until {
            look.stunned
        } else if now.progress(state.wound_up_at, look.windup.length()) < 1.0 {
            shown(look.windup.color, now.pulse(state.wound_up_at, look.windup.ms) * self.skin.comfort().flash_factor())
        } else {
            Color::CLEAR
        }
    }
}

impl Widget for EnemyEffects {
    fn node(&self) -> NodeId {
        self.node
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.skin = skin.clone();
    }

    fn update(&mut self, _: &mut Scene, now: Moment) -> Result<()> {
        let windup = self.skin.of::<SpritesLook>().windup.length();
        self.enemies.retain(|_, state| now < state.stunned_until.max(state.wound_up_at + windup));
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.enemies.is_empty()
    }
}

impl Element for EnemyEffects {
    fn setup() -> Setup {
        Setup::new().events(&["windup", "stun", "enemy_gone"]).clock(Clock::World)
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::Windup(windup) if !windup.duration.is_nan() => self.windup(context.now(), windup.id),
            Kind::Stun(stun) if !stun.duration.is_nan() => {
                if let Some(id) = stun.id {
                    self.stun(context.now(), id, stun.duration);
                }
            }
            Kind::EnemyGone(gone) => self.remove(gone.id),
            _ => {}
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
