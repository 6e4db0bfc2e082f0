use std::ops::Range;

use hitstop_core::{Color, Group, NodeId, Result, Scene, Vec2, Vec3};
use hitstop_feel::{Millis, Moment};

use super::look::{SpritesLook, shown};
use crate::{Clock, Context, Element, Event, Setup, Skin, Widget, WorldPos, base::seconds, event::Kind};

/// What a game applies to one player's sprite: tints, and the ghosts and blur of a dash. It draws nothing.
///
/// [`Hud::player_tint`](crate::Hud::player_tint) and [`Hud::ghosts`](crate::Hud::ghosts) read it. In a HUD a block's
/// flash follows the game clock, and the rest the [world's](Clock::World). Alone, give it one clock for both.
#[derive(Debug)]
pub struct PlayerEffects {
    node: NodeId,
    skin: Skin,
    state: PlayerState,
    is_awake: bool,
}

/// A fading copy of the player that a dash leaves behind, for the game to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ghost {
    /// Where it stands in the world.
    pub position: Vec3,
    /// Its tint. The alpha is its opacity.
    pub color: Color,
}

#[derive(Debug)]
struct PlayerState {
    stunned_until: Moment,
    blocked_at: Moment,
    invulnerable: Range<Moment>,
    dash: Option<Dash>,
}

const CALM: PlayerState = PlayerState {
    stunned_until: Moment::LONG_AGO,
    blocked_at: Moment::LONG_AGO,
    invulnerable: Moment::LONG_AGO..Moment::LONG_AGO,
    dash: None,
};

#[derive(Clone, Copy, Debug)]
struct Dash {
    from: Vec3,
    to: Vec3,
    began: Moment,
    length: Millis,
    /// Its speed across the canvas, in canvases a second.
    speed: Vec2,
}

impl PlayerEffects {
    /// The player is calm.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { node: scene.add(parent, Group)?.id(), skin: skin.clone(), state: CALM, is_awake: false })
    }

    /// Tints the player for some seconds.
    pub fn stun(&mut self, now: Moment, duration: f32) {
        self.state.stunned_until = self.state.stunned_until.max(now + seconds(duration));
        self.is_awake = true;
    }

    /// Flashes the player.
    pub fn block(&mut self, game_now: Moment) {
        self.state.blocked_at = game_now;
        self.is_awake = true;
    }

    /// Blinks the player for some seconds.
    pub fn set_invulnerable(&mut self, now: Moment, duration: f32) {
        self.state.invulnerable = now..now + seconds(duration);
        self.is_awake = true;
    }

    /// Starts a dash of some seconds, through which the player is invulnerable.
    pub fn dash(
        &mut self,
        scene: &Scene,
        now: Moment,
        from: impl Into<WorldPos>,
        to: impl Into<WorldPos>,
        duration: f32,
    ) {
        let length = seconds(duration);
        self.state.invulnerable = now..(now + length).max(self.state.invulnerable.end);
        self.state.dash = None;
        self.is_awake = true;
        if let (Some(from), Some(to)) = (from.into().finite(), to.into().finite()) {
            let across = scene.project(from).zip(scene.project(to)).map_or(Vec2::ZERO, |(from, to)| to - from);
            let speed = across / scene.canvas_size() / length.seconds().max(1e-3);
            self.state.dash = Some(Dash { from, to, began: now, length, speed });
        }
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.state = CALM;
        self.is_awake = false;
    }

    /// The colour to mix into the player's sprite, by its alpha: a block, hitstun or invulnerability.
    pub fn tint(&self, game_now: Moment, world_now: Moment) -> Color {
        let look = self.skin.of::<SpritesLook>();
        let flash = self.skin.comfort().flash_factor();
        let blocked = (1.0 - game_now.progress(self.state.blocked_at, look.block.ms)) * flash;
        if blocked > 0.0 {
            shown(look.block.color, blocked)
        } else if world_now < self.state.stunned_until {
            look.stunned
        } else if world_now < self.state.invulnerable.end {
            // Without flashes or motion the tint holds steady, since it tells the player something.
            let is_off = world_now.phase(self.state.invulnerable.start, Millis(look.invulnerable.ms.0 * 2.0)) >= 0.5;
            shown(look.invulnerable.color, 1.0 - f32::from(is_off) * flash * self.skin.motion())
        } else {
            Color::CLEAR
        }
    }

    /// The copies of the player that a dash has left.
    pub fn ghosts(&self, now: Moment) -> impl Iterator<Item = Ghost> {
        let look = &self.skin.of::<SpritesLook>().ghosts;
        let dash = self.state.dash.filter(|_| self.skin.motion() > 0.0);
        look.opacity.iter().enumerate().filter_map(move |(index, opacity)| {
            let dash = dash?;
            let left_at = dash.began + Millis(look.every_ms.0 * index as f32);
            let faded = now.progress(left_at, look.fade_ms);
            if now < left_at || faded >= 1.0 {
                return None;
            }
            let position = dash.from.lerp(dash.to, left_at.progress(dash.began, dash.length));
            Some(Ghost { position, color: look.color.faded(opacity * (1.0 - faded)) })
        })
    }

    fn dash_at(&self, now: Moment) -> Option<Dash> {
        self.state.dash.filter(|dash| now < dash.began + dash.length)
    }

    fn is_calm(&self, game_now: Moment, world_now: Moment) -> bool {
        world_now >= self.state.invulnerable.end
            && self.tint(game_now, world_now) == Color::CLEAR
            && self.dash_at(world_now).is_none()
            && self.ghosts(world_now).next().is_none()
    }
}

impl Widget for PlayerEffects {
    fn node(&self) -> NodeId {
        self.node
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.skin = skin.clone();
    }

    fn update(&mut self, _: &mut Scene, now: Moment) -> Result<()> {
        self.is_awake = !self.is_calm(now, now);
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        !self.is_awake
    }
}

impl Element for PlayerEffects {
    fn setup() -> Setup {
        Setup::new().events(&["stun", "block", "invulnerable", "dash"]).clock(Clock::World)
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let now = context.now();
        match &event.kind {
            Kind::Stun(stun) if stun.id.is_none() && !stun.duration.is_nan() => self.stun(now, stun.duration),
            Kind::Block(_) => self.block(context.now_on(Clock::Game)),
            Kind::Invulnerable(spell) if !spell.duration.is_nan() => self.set_invulnerable(now, spell.duration),
            Kind::Dash(dash) if !dash.duration.is_nan() => {
                self.dash(context.scene(), now, dash.from, dash.to, dash.duration)
            }
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = context.now();
        self.is_awake = !self.is_calm(context.now_on(Clock::Game), now);
        // One player's dash must not smear the picture that others are playing in.
        if let Some(dash) = self.dash_at(now)
            && !self.skin.is_shared()
        {
            let look = self.skin.of::<SpritesLook>();
            context.motion_blur(dash.speed * look.ghosts.every_ms.seconds() * look.dash_blur);
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
