pub(super) mod events;

pub use events::{Hit, Hurt};
pub(crate) use events::{Importance, Weight};
use hitstop_core::{Group, NodeId, Result, Scene, Vec3};

use super::{BossBars, BuiltIn, Burst, EnemyBars, NumbersLook, Particles};
use crate::{
    Clock, Context, Element, Event, HudLayer, Impact, Name, Setup, Skin, Widget, WorldPos, base::bearing, event::Kind,
};

pub(super) const BUILT_IN: BuiltIn =
    BuiltIn { add: |hud| hud.add_to_each_seat(HudLayer::Overhead, CombatRules::new), ..BuiltIn::NOTHING };

/// Decides which [`Impact`] and [`Burst`] one player's hits, hurts, blocks, stuns and staggers play. It draws nothing.
///
/// A game with other rules [switches it off](crate::Hud::remove_all), and [sends](Context::send) those from an element
/// of its own.
#[derive(Debug)]
pub struct CombatRules {
    node: NodeId,
    player: Option<Vec3>,
}

impl CombatRules {
    /// The rules that a HUD starts with.
    pub fn new(scene: &mut Scene, parent: NodeId, _skin: &Skin) -> Result<Self> {
        Ok(Self { node: scene.add(parent, Group)?.id(), player: None })
    }

    fn hit(&self, hit: &Hit, context: &mut Context) {
        let NumbersLook { kinds, kill_burst, .. } = context.skin().of();
        let kind = kinds.get(&hit.kind);
        // A kind that does not count for the combo is no blow, so a critical heal shakes nothing.
        let is_critical_blow = hit.critical && kind.combo;
        let impact: Name = if hit.kill {
            "kill".into()
        } else if is_critical_blow {
            "critical".into()
        } else if &*kind.impact != "by_weight" {
            kind.impact.clone()
        } else if hit.weight == Weight::Heavy {
            "heavy".into()
        } else {
            "light".into()
        };
        context.send(Impact { name: impact, target: hit.target });

        let burst = if is_critical_blow { &kinds.get("critical").burst } else { &kind.burst };
        // Sparks would give away an enemy behind a wall.
        let is_hidden = |id| context.elements::<EnemyBars>().any(|enemies| enemies.is_hidden(id));
        if hit.target.is_some_and(is_hidden) {
            return;
        }
        for burst in [Some(burst), hit.kill.then_some(kill_burst)].into_iter().flatten().filter(|name| !name.is_empty())
        {
            let towards_player = self.player.and_then(|player| context.scene().bearing(hit.pos.0, player));
            context.send(Burst { name: burst.clone(), pos: hit.pos, direction: towards_player });
        }
    }

    fn block(&self, from: Option<WorldPos>, context: &mut Context) {
        let now = context.now_on(Clock::Game);
        let direction = from.and_then(|from| bearing(context.scene(), self.player, from.0));
        let middle = context.scene().canvas_size() * 0.5;
        if let Some(particles) = context.element_mut::<Particles>() {
            match self.player {
                Some(player) => particles.burst(now, "block", player, direction),
                None => particles.burst_here(now, "block", middle, direction),
            }
        }
        context.send(Impact::new("block"));
    }
}

fn stagger(id: u64, context: &mut Context) {
    let is_boss = context.elements::<BossBars>().any(|bosses| bosses.contains(id));
    // Where a game draws its own plates, nothing here knows who exists.
    let is_known = context.elements::<EnemyBars>().all(|enemies| enemies.position(id).is_some());
    if is_boss || is_known {
        // It ends the wind-up and the telegraphs.
        context.send(Event::stun(id, 0.0));
        context.send(Impact::new(if is_boss { "boss_stagger" } else { "stagger" }).target(id));
    }
}

impl Widget for CombatRules {
    fn node(&self) -> NodeId {
        self.node
    }
}

impl Element for CombatRules {
    fn setup() -> Setup {
        Setup::new().events(&["player", "hit", "hurt", "stun", "stagger", "block"])
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::Player(player) => self.player = player.pos.finite().or(self.player),
            Kind::Hit(hit) if hit.feel && context.skin().of::<NumbersLook>().importance(hit.importance).feel => {
                self.hit(hit, context)
            }
            Kind::Hurt(_) => context.send(Impact::new("hurt")),
            Kind::Stun(stun) if stun.id.is_none() && !stun.duration.is_nan() => context.send(Impact::new("stunned")),
            Kind::Stagger(broken) => stagger(broken.id, context),
            Kind::Block(block) => self.block(block.from, context),
            _ => {}
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.player = None;
        Ok(())
    }
}
