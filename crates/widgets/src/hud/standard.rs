//! The HUD with the built-in widgets, and short ways to read them. All of it could be written outside this crate.

use std::sync::LazyLock;

use hitstop_core::{Color, Scene, Seat};

use super::Hud;
use crate::{ComboCounter, EnemyEffects, Ghost, PlayerEffects, Skin, TriggerStrip, builtin};

impl Hud {
    /// A HUD with the built-in widgets, in a [`Theme`](crate::Theme) or a [`Skin`]. Each appears with its first event.
    pub fn new(skin: impl Into<Skin>) -> Self {
        let mut hud = Self::empty(skin.into().with_seating(0, None)).expect("a new scene is within every limit");
        for widget in builtin::ALL {
            let added = (widget.add)(&mut hud);
            hud.backstage.note(added);
        }
        for entry in &mut hud.elements.entries {
            entry.is_self_contained = true;
        }
        // They show nothing yet, and a game may still have fonts to add.
        hud.has_unbuilt = false;
        hud
    }

    pub(super) fn doubts_about_values(&self) -> Vec<String> {
        self.first::<builtin::Runner>(Seat::FIRST).map(builtin::Runner::doubts).unwrap_or_default()
    }

    /// The first seat's combo count.
    pub fn combo(&self) -> u32 {
        self.combo_of(Seat::FIRST)
    }

    /// One seat's combo count.
    pub fn combo_of(&self, seat: Seat) -> u32 {
        self.first::<ComboCounter>(seat).map_or(0, |combo| combo.count(self.game_now()))
    }

    /// The first seat's trigger strip, for the order of its cards and their nodes. It is empty if it has been
    /// [switched off](Self::remove_all). For another seat's, use [`find`](Self::find).
    pub fn strip(&self) -> &TriggerStrip {
        static EMPTY: LazyLock<TriggerStrip> = LazyLock::new(|| {
            let mut scene = Scene::new();
            let root = scene.root();
            TriggerStrip::new(&mut scene, root, &Skin::default()).expect("a new scene is within every limit")
        });
        self.first(Seat::FIRST).unwrap_or_else(|| LazyLock::force(&EMPTY))
    }

    /// The colour to mix into an enemy's sprite, by its alpha: the wind-up flash or the hitstun tint.
    pub fn enemy_tint(&self, id: u64) -> Color {
        self.first::<EnemyEffects>(Seat::FIRST).map_or(Color::CLEAR, |effects| effects.tint(id, self.world_now()))
    }

    /// The colour to mix into the first player's sprite, by its alpha: a block, hitstun or invulnerability.
    pub fn player_tint(&self) -> Color {
        self.player_tint_of(Seat::FIRST)
    }

    /// The colour to mix into one player's sprite.
    pub fn player_tint_of(&self, seat: Seat) -> Color {
        self.first::<PlayerEffects>(seat)
            .map_or(Color::CLEAR, |effects| effects.tint(self.game_now(), self.world_now()))
    }

    /// The copies of the first player that a dash has left.
    pub fn ghosts(&self) -> impl Iterator<Item = Ghost> {
        self.ghosts_of(Seat::FIRST)
    }

    /// The copies of one player that a dash has left.
    pub fn ghosts_of(&self, seat: Seat) -> impl Iterator<Item = Ghost> {
        let now = self.world_now();
        self.first::<PlayerEffects>(seat).into_iter().flat_map(move |effects| effects.ghosts(now))
    }
}
