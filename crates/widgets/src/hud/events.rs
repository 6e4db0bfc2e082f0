//! Turns each event into changes to widgets and into feel.

use hitstop_core::{Camera, Error, Rect, Result, Vec2, Vec3};
use hitstop_feel::Moment;

use super::{
    Action, Hud,
    effects::{Dash, EnemyState},
};
use crate::{
    Burst, Event, Hit, HudWidget, Hurt, Impact, Resource, ResourceBar, Widget, WorldPos,
    combat::telegraph_extent,
    event::{Kind, Weight},
    limits,
    widget::seconds,
};

/// The area of all of a burst's particles, from which it counts towards the flash limit. Sparks are far below it.
const BRIGHT_BURST: f32 = 2500.0;

impl Hud {
    /// Tells the HUD what has happened, at its present time. An unknown id or name is ignored, and an unknown kind of
    /// damage is shown as the theme's default.
    #[inline]
    pub fn send(&mut self, event: impl Into<Event>) {
        self.begin_work();
        match event.into().0 {
            // A game sends these for every enemy in every frame.
            Kind::EnemyMoved { id, pos } if self.widgets.enemies.move_known(id, pos) => {}
            kind => {
                let outcome = self.apply(kind);
                self.note(outcome);
            }
        }
    }

    fn apply(&mut self, kind: Kind) -> Result<()> {
        let (now, ui_now, widgets) = (self.game_now, self.ui_now, &mut self.widgets);
        match kind {
            Kind::Health(resource) => self.set_bar("health", &resource)?,
            Kind::Energy(resource) => self.set_bar("energy", &resource)?,
            Kind::Bar(resource) => self.set_bar(&resource.name, &resource)?,
            Kind::Hurt(hurt) => self.hurt(hurt)?,
            Kind::Cost { amount, bar } => {
                if let Some(bar) = self.bar(&bar) {
                    bar.preview_cost(ui_now, amount);
                }
            }
            Kind::Hit(hit) => self.hit(&hit),
            Kind::Text { pos, text, kind } => widgets.numbers.text(now, pos, text, &kind),
            Kind::Combo(combo) => widgets.combo.set(now, combo),
            Kind::Enemy(enemy) => widgets.enemies.set(now, enemy),
            Kind::EnemyMoved { id, pos } if widgets.bosses.contains(id) => widgets.enemies.move_to(id, pos),
            Kind::EnemyMoved { .. } => {}
            Kind::EnemyGone { id } => self.forget(id),
            Kind::Boss(boss) => widgets.bosses.set(ui_now, boss),
            Kind::Player { pos } => {
                self.effects.player.position =
                    Some(pos.0).filter(|pos| pos.is_finite()).or(self.effects.player.position)
            }
            Kind::Windup { duration, .. }
            | Kind::Stun { duration, .. }
            | Kind::Dash { duration, .. }
            | Kind::Invulnerable { duration }
                if duration.is_nan() => {}
            Kind::Windup { id, duration } => {
                widgets.enemies.windup(now, id, duration);
                self.effects.enemies.entry(id).or_insert(EnemyState::CALM).wound_up_at = now;
            }
            Kind::Stun { id: Some(id), duration } => self.stun(id, duration),
            Kind::Stun { id: None, duration } => {
                let until = &mut self.effects.player.stunned_until;
                *until = (now + seconds(duration)).max(*until);
                self.play("stunned", None);
            }
            Kind::Stagger { id } => self.stagger(id),
            Kind::Telegraph(telegraph) => {
                let (extent, canvas) = (telegraph_extent(&self.scene, &telegraph), self.scene.canvas_size());
                let may_fill = |length| extent.is_none_or(|extent| self.effects.may_light(extent, canvas, length));
                widgets.telegraphs.add_if_lit(now, telegraph, may_fill);
            }
            Kind::Dash { from, to, duration } => self.dash(from.0, to.0, duration),
            Kind::Invulnerable { duration } => self.effects.player.invulnerable = (now, now + seconds(duration)),
            Kind::Block { from } => self.block(from),
            Kind::Impact(Impact { name, target }) => self.play(&name, target),
            Kind::Burst(Burst { name, pos, direction }) => self.burst(&name, pos, direction),
            Kind::Status(status) if status.target.is_some() => widgets.enemies.set_status(now, status),
            Kind::Status(status) => {
                widgets.statuses.set(now, status);
                self.rehover()?;
            }
            Kind::Triggers { cards } => {
                widgets.strip.set_cards(&mut self.scene, ui_now, cards).map(|()| self.follow_input())?
            }
            Kind::Cooldown { id, progress } => widgets.strip.set_cooldown(id, progress),
            Kind::TriggerFired { id } => widgets.strip.fire(ui_now, id),
            Kind::Strip { visible, interactive } => {
                if let Some(interactive) = interactive {
                    widgets.strip.set_interactive(interactive);
                }
                if let Some(visible) = visible {
                    widgets.strip.set_visible(ui_now, visible);
                }
                self.follow_input();
            }
            Kind::Streak(streak) => {
                let sound = widgets.panels.set_streak(now, streak);
                self.report(sound);
                self.rehover()?;
            }
            Kind::Heavy { stacks, remaining, duration } => {
                let sound = widgets.panels.set_heavy(now, stacks, remaining, duration);
                self.report(sound);
                self.rehover()?;
            }
            Kind::Bonuses { list } => widgets.panels.set_bonuses(list),
            Kind::Pointer { pos } => self.point(pos),
            Kind::Input { input } => self.gesture(input),
            Kind::Camera { center, zoom } if !center.extend(zoom).is_finite() => {}
            Kind::Camera { center, zoom } => {
                self.own_camera = Some(Camera::flat(center, zoom));
                self.scene.set_camera(self.own_camera);
            }
            Kind::Pause { paused } => self.is_paused = paused,
            Kind::Visible { visible } => self.set_visible(visible)?,
            Kind::Remove { widget } => self.remove(widget)?,
            Kind::RemoveBar { name } => {
                if let Some(bar) = self.bar(&name) {
                    bar.clear();
                }
                self.drop_unused_bars()?;
            }
            Kind::Settings(settings) if settings != self.skin.settings() => {
                self.set_skin(self.skin.with_settings(settings))
            }
            Kind::Settings(_) => {}
            Kind::Reset {} => self.reset()?,
        }
        Ok(())
    }

    fn bar(&mut self, name: &str) -> Option<&mut ResourceBar> {
        self.widgets.bars.iter_mut().find(|bar| bar.name().eq_ignore_ascii_case(name))
    }

    fn set_bar(&mut self, name: &str, resource: &Resource) -> Result<()> {
        if self.bar(name).is_none() {
            if self.widgets.bars.len() == limits::BARS {
                return Err(Error::limit("bars", limits::BARS));
            }
            self.widgets.bars.push(ResourceBar::new(&mut self.scene, self.stage, &self.skin, name)?);
        }
        let now = self.ui_now;
        let Some(bar) = self.bar(name) else { return Ok(()) };
        let was_shown = bar.is_shown();
        bar.set(now, resource);
        if !was_shown {
            self.stack_bars();
        }
        Ok(())
    }

    /// The direction on the canvas from the player, or else from the middle, to a world point.
    fn bearing(&self, to: Vec3) -> Option<Vec2> {
        match self.effects.player.position {
            Some(player) => self.scene.bearing(player, to),
            None => (self.scene.project(to)? - self.scene.canvas_size() * 0.5).try_normalize(),
        }
    }

    fn play(&mut self, name: &str, target: Option<u64>) {
        if let Some(impact) = self.skin.look.impacts.find(name) {
            self.effects.play(self.ui_now, impact, target);
            self.report(Action::sound(&impact.sound));
        }
    }

    fn hurt(&mut self, Hurt { current, max, from }: Hurt) -> Result<()> {
        if let Some(direction) = from.and_then(|from| self.bearing(from.0)) {
            self.widgets.arcs.hit(self.ui_now, direction);
        }
        self.play("hurt", None);
        self.set_bar("health", &Resource::health(current, max))
    }

    fn hit(&mut self, hit: &Hit) {
        if hit.damage.is_nan() {
            return;
        }
        let (now, look) = (self.game_now, self.skin.look.clone());
        let kind = look.numbers.kinds.get(&hit.kind);
        self.widgets.numbers.hit(now, hit);
        if hit.combo && kind.combo {
            self.widgets.combo.hit(now);
        }
        if !hit.feel {
            return;
        }
        // A kind that does not count for the combo is no blow, so a critical heal shakes nothing.
        let impact = match (kind.impact.as_str(), hit.weight) {
            _ if hit.kill => "kill",
            _ if hit.critical && kind.combo => "critical",
            ("by_weight", Weight::Heavy) => "heavy",
            ("by_weight", Weight::Light) => "light",
            (own, _) => own,
        };
        self.play(impact, hit.target);
        let burst = &if hit.critical && kind.combo { look.numbers.kinds.get("critical") } else { kind }.burst;
        if !burst.is_empty() {
            let towards_player = self.effects.player.position.and_then(|player| self.scene.bearing(hit.pos.0, player));
            self.burst(burst, hit.pos, towards_player);
        }
    }

    /// One that is bright enough to flash is left out if the flash limit forbids it.
    fn burst(&mut self, name: &str, pos: WorldPos, direction: Option<Vec2>) {
        let Some(look) = self.skin.look.emitters.find(name).filter(|_| self.skin.motion() > 0.0) else { return };
        let ink = look.count as f32 * look.size * look.size;
        if ink >= BRIGHT_BURST
            && let Some(center) = self.scene.project(pos.0)
        {
            let extent = Rect::centered([ink.sqrt(); 2]).moved(center);
            if !self.effects.may_light(extent, self.scene.canvas_size(), look.life_ms) {
                return;
            }
        }
        self.widgets.particles.burst(self.game_now, name, pos, direction);
    }

    fn stun(&mut self, id: u64, duration: f32) {
        let now = self.game_now;
        self.widgets.enemies.stun(now, id, duration);
        self.widgets.telegraphs.cancel(now, id);
        let state = self.effects.enemies.entry(id).or_insert(EnemyState::CALM);
        *state = EnemyState {
            wound_up_at: Moment::LONG_AGO,
            stunned_until: state.stunned_until.max(now + seconds(duration)),
        };
    }

    fn forget(&mut self, id: u64) {
        self.widgets.enemies.remove(id);
        self.widgets.bosses.remove(Some(id));
        self.widgets.telegraphs.cancel(self.game_now, id);
        self.effects.enemies.remove(&id);
    }

    fn stagger(&mut self, id: u64) {
        let (position, is_boss) = (self.widgets.enemies.position(id), self.widgets.bosses.contains(id));
        if position.is_some() || is_boss {
            self.stun(id, 0.0);
            if let Some(pos) = position {
                self.widgets.numbers.stagger(self.game_now, pos.into());
            }
            self.play(if is_boss { "boss_stagger" } else { "stagger" }, Some(id));
        }
    }

    fn dash(&mut self, from: Vec3, to: Vec3, duration: f32) {
        let (began, length) = (self.game_now, seconds(duration));
        let across = self.scene.project(from).zip(self.scene.project(to)).map_or(Vec2::ZERO, |(from, to)| to - from);
        let speed = across / self.scene.canvas_size() / length.seconds().max(1e-3);
        self.effects.player.dash =
            (from.is_finite() && to.is_finite()).then_some(Dash { from, to, began, length, speed });
        self.effects.player.invulnerable = (began, (began + length).max(self.effects.player.invulnerable.1));
    }

    fn block(&mut self, from: Option<WorldPos>) {
        let direction = from.and_then(|from| self.bearing(from.0));
        self.effects.player.blocked_at = self.game_now;
        match self.effects.player.position {
            Some(player) => self.widgets.particles.burst(self.game_now, "block", player, direction),
            None => {
                self.widgets.particles.burst_here(self.game_now, "block", self.scene.canvas_size() * 0.5, direction)
            }
        }
        self.play("block", None);
    }

    fn set_visible(&mut self, is_visible: bool) -> Result<()> {
        self.is_visible = is_visible;
        let widgets = &self.widgets;
        let own = [
            widgets.telegraphs.node(),
            widgets.enemies.node(),
            widgets.particles.node(),
            widgets.numbers.node(),
            widgets.flash.node(),
            self.stage,
        ];
        own.into_iter().try_for_each(|node| self.scene.edit(node).map(|node| _ = node.visible(is_visible)))?;
        self.follow_input();
        Ok(())
    }

    fn remove(&mut self, widget: HudWidget) -> Result<()> {
        match widget {
            HudWidget::Combo => self.widgets.combo.clear(),
            HudWidget::Triggers => self.widgets.strip.clear(&mut self.scene)?,
            HudWidget::Streak => self.widgets.panels.clear_streak(),
            HudWidget::Heavy => self.widgets.panels.clear_heavy(),
            HudWidget::Statuses => self.widgets.statuses.clear(),
            HudWidget::Bosses => {
                for id in self.widgets.bosses.ids().collect::<Vec<_>>() {
                    self.forget(id);
                }
                self.widgets.bosses.clear();
            }
        }
        self.follow_input();
        Ok(())
    }

    /// Health and energy, the first two, are kept ready.
    fn drop_unused_bars(&mut self) -> Result<()> {
        self.widgets.bars.extract_if(2.., |bar| !bar.is_shown()).try_for_each(|bar| self.scene.remove(bar.node()))?;
        self.stack_bars();
        Ok(())
    }

    fn reset(&mut self) -> Result<()> {
        let widgets = &mut self.widgets;
        widgets.telegraphs.clear();
        widgets.enemies.clear();
        widgets.particles.clear();
        widgets.numbers.clear();
        widgets.arcs.clear();
        widgets.panels.set_bonuses([]);
        widgets.bars.iter_mut().for_each(ResourceBar::clear);
        self.drop_unused_bars()?;
        self.effects.clear();
        self.actions.clear();
        self.is_paused = false;
        use HudWidget::*;
        [Combo, Triggers, Streak, Heavy, Statuses, Bosses].into_iter().try_for_each(|widget| self.remove(widget))
    }
}
