//! [hitstop](hitstop_widgets) for Bevy: life bars, damage numbers, a whole themed HUD, and the feel of a hit.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_hitstop::prelude::*;
//!
//! fn setup(mut commands: Commands, mut hits: MessageWriter<HudHit>) {
//!     commands.spawn((Camera2d, HudCamera::default()));
//!     let ogre = commands.spawn(Plate::new(63.0, 100.0).name("OGRE").elite()).id();
//!     hits.write(HudHit::new(ogre, 37.0).critical());
//! }
//!
//! App::new().add_plugins((DefaultPlugins, HitstopPlugin)).add_systems(Startup, setup).run();
//! ```

mod access;
mod assets;
mod camera;
mod feel;
mod input;
mod keys;
mod messages;
mod plates;
mod pointer;
mod render;

pub use assets::{HudStrings, HudTheme, StringsAsset, ThemeAsset};
use bevy::{
    a11y::AccessibilitySystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    input::InputSystems,
    picking::PickingSystems,
    prelude::*,
};
pub use camera::HudCamera;
pub use feel::{HitStopped, HudFeel};
pub use hitstop_widgets::{self, hitstop_core};
pub use input::{HudInput, HudPad, hud_has_keys, hud_has_pointer};
pub use messages::{HudAction, HudEvent, HudHit};
pub use plates::{HudPlayer, Plate, PlateRank};

/// What most games need. Nothing in it has the name of anything in Bevy's prelude.
pub mod prelude {
    pub use hitstop_widgets::{Action, Hurt, Impact, ListItem, Seat, Status, Team, Telegraph, Theme};

    pub use crate::{
        HitStopped, HitstopPlugin, HudAction, HudCamera, HudEvent, HudFeel, HudHit, HudInput, HudPad, HudPlayer,
        HudStrings, HudSystems, HudTheme, Plate, PlateRank, hud_has_keys, hud_has_pointer,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Docs;

/// Runs and draws the HUD of each [`HudCamera`]. Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HitstopPlugin;

/// Where the plugin's systems run, for a game to order its own by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HudSystems {
    /// In `PreUpdate`: hands the HUDs the players' input, and writes the [`HudAction`]s that come of it.
    Input,
    /// In `PostUpdate`, once transforms are known: reads messages and plates, and updates the HUDs.
    Update,
}

impl Plugin for HitstopPlugin {
    fn build(&self, app: &mut App) {
        let input = HudSystems::Input.after(InputSystems).after(PickingSystems::Backend).before(PickingSystems::Hover);
        let update = HudSystems::Update
            .after(TransformSystems::Propagate)
            .after(CameraUpdateSystems)
            .after(VisibilitySystems::VisibilityPropagate)
            .before(AccessibilitySystems::Update);
        app.configure_sets(PreUpdate, input).configure_sets(PostUpdate, update);
        app.add_plugins((
            assets::plugin,
            camera::plugin,
            feel::plugin,
            input::plugin,
            messages::plugin,
            access::plugin,
        ));
        app.add_plugins(render::plugin).init_resource::<plates::Forms>();

        let handling = (pointer::follow, keys::follow_keyboard, keys::follow_pads, access::obey, messages::report);
        app.add_systems(PreUpdate, handling.chain().in_set(HudSystems::Input));
        let telling = (assets::apply, camera::look, plates::follow, plates::follow_players, messages::deliver).chain();
        let outcomes = (feel::mark_stopped, feel::rumble, messages::report, access::describe, camera::log_faults);
        let updating = (telling, plates::remove_gone, camera::update, outcomes);
        app.add_systems(PostUpdate, updating.chain().in_set(HudSystems::Update));
    }
}
