mod backdrop;
pub(super) mod events;
mod look;
mod state;
mod trimmings;
mod view;

pub use events::Combo;
use hitstop_core::{Group, NodeId, Rect, Result, Scene, Vec2, anchor};
use hitstop_feel::{Millis, Moment};

use self::{
    look::ComboLook,
    state::State,
    view::{Parents, View},
};
use super::{BuiltIn, NumbersLook, Particles, check_emitter};
use crate::{
    Clock, Context, Description, Element, Event, HudLayer, HudWidget, Role, Setup, Skin, Widget,
    base::Base,
    crowd::{DeclutterLook, Players},
    event::Kind,
    theme::{Looks, Section},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<ComboLook>("combo")],
    words: include_str!("words.toml"),
    add: |hud| hud.add_to_each_seat(HudLayer::Screen, ComboCounter::new),
    check_theme,
    ..BuiltIn::NOTHING
};

fn check_theme(looks: &Looks) -> Result<(), String> {
    for tier in looks.of::<ComboLook>().tiers.values() {
        check_emitter(&tier.burst, looks)?;
    }
    Ok(())
}

/// Counts hits until a timer runs out, and grows fiercer by tiers.
///
/// ```
/// use hitstop_widgets::{ComboCounter, Skin, hitstop_core::Scene, hitstop_feel::{Millis, Moment}};
///
/// let mut scene = Scene::new();
/// let root = scene.root();
/// let mut combo = ComboCounter::new(&mut scene, root, &Skin::default())?;
/// combo.hit(Moment::ZERO);
/// assert_eq!(combo.count(Moment::ZERO + Millis(2999.0)), 1);
/// assert_eq!(combo.count(Moment::ZERO + Millis(3000.0)), 0);
/// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct ComboCounter {
    base: Base,
    state: State,
    sparks: Particles,
    players: Players,
    parents: Parents,
    view: Option<View>,
}

impl ComboCounter {
    /// A counter at zero, which shows nothing.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let block = scene.add(base.root, Group)?.id();
        // Sparks fly over the panel and under the number, which must stay readable.
        let back = scene.add(block, Group)?.id();
        let sparks = Particles::new(scene, block, skin)?;
        let front = scene.add(block, Group)?.id();
        Ok(Self {
            base,
            state: State::default(),
            sparks,
            players: Players::default(),
            parents: Parents { block, back, front },
            view: None,
        })
    }

    /// Counts a hit, and restarts the timer.
    pub fn hit(&mut self, now: Moment) {
        self.set_count(now, self.count(now).saturating_add(1));
    }

    /// Sets the count, the multiplier or the scaling.
    pub fn set(&mut self, now: Moment, combo: Combo) {
        if let Some(count) = combo.count {
            self.set_count(now, count);
        }
        self.state.set_lines(now, &combo);
        self.base.wake();
    }

    /// The count, which is zero from the moment that the timer ends.
    pub fn count(&self, now: Moment) -> u32 {
        self.state.live_count(now)
    }

    /// Ends the combo, with no drop.
    pub fn clear(&mut self) {
        self.state = State::default();
        self.sparks.clear();
        self.base.wake();
    }

    /// What is left of its timer, and the whole of that.
    pub(crate) fn time(&self, now: Moment) -> (Millis, Millis) {
        (Millis(self.state.ends_at.since(now).0.max(0.0)), self.base.skin.of::<ComboLook>().timeout_ms)
    }

    fn set_count(&mut self, now: Moment, count: u32) {
        let skin = &self.base.skin;
        if let Some(burst) = self.state.set_count(now, count, skin.of(), skin.settings()) {
            self.sparks.burst_here(now, burst, [0.0, 0.0], None);
        }
        self.base.wake();
    }

    /// Fades as a player comes behind it. `block` is in its own units.
    fn let_players_show(&self, scene: &mut Scene, block: Rect) -> Result<()> {
        let look = self.base.skin.of::<DeclutterLook>();
        let mut opacity = 1.0f32;
        for room in self.players.rooms(scene, look).into_iter().flatten().filter(|_| look.enabled) {
            scene.settle();
            let player = scene.node(self.base.root)?.to_local(room.at(anchor::CENTER));
            let outside = (block.min - player).max(player - block.max).max_element();
            let clear = (outside / room.size().max_element()).clamp(0.0, 1.0);
            opacity = opacity.min(look.player.combo_opacity + (1.0 - look.player.combo_opacity) * clear);
        }
        scene.edit(self.base.root)?.opacity(opacity);
        Ok(())
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let ComboLook { visible, scale, .. } = *self.base.skin.of();
        self.base.present(scene, visible, scale)?;
        scene.remove_children(self.parents.back)?;
        scene.remove_children(self.parents.front)?;
        self.view = Some(View::new(scene, self.parents, &self.base.skin)?);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let skin = &self.base.skin;
        let look = skin.of::<ComboLook>();
        let spot = skin.spot(look.anchor, look.position, &look.shared);
        let is_shown = self.state.count > 0 && now.progress(self.state.drops_at(), look.drop.ms) < 1.0;
        scene.edit(self.base.root)?.anchor(spot.anchor).position(spot.position);
        scene.edit(self.parents.block)?.visible(is_shown);
        if is_shown && let Some(view) = &mut self.view {
            // The block is drawn round the number's centre, and grows away from the anchor's side.
            let block = view.draw(scene, skin, &self.state, now)?;
            let shift = Vec2::X * block.size().x * (0.5 - spot.anchor.x);
            scene.edit(self.parents.block)?.position(shift);
            self.let_players_show(scene, block.moved(shift - Vec2::X * block.size().x * 0.5))?;
        }
        self.sparks.update(scene, now)?;
        Ok(is_shown || !self.sparks.is_at_rest())
    }
}

impl Widget for ComboCounter {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.base.is_stale |= change.number_format() || change.words(&["combo", "multiplier", "scaling"]);
        self.base.is_stale |= skin.of::<ComboLook>().tiers.values().any(|tier| change.label(&tier.rank));
        self.sparks.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        let skin = &self.base.skin;
        if self.state.count > 0 && self.base.is_awake {
            let label = Description::new(self.parents.block, Role::Label, skin.say("combo", &[]).plain());
            out.push(label.with_detail(skin.strings.number(self.state.count.into())));
        }
    }
}

impl Element for ComboCounter {
    fn setup() -> Setup {
        Setup::new().events(&["hit", "combo", "remove", "player", "leave"]).clock(Clock::Game)
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::Hit(hit) if hit.combo && context.skin().of::<NumbersLook>().counts_for_combo(hit) => {
                self.hit(context.now())
            }
            Kind::Combo(combo) => self.set(context.now(), combo.clone()),
            Kind::Remove(remove) if remove.widget == HudWidget::Combo => self.clear(),
            _ => self.players.follow(event),
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        self.players = Players::default();
        Ok(())
    }
}
