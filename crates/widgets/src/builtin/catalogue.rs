//! Makes of the list of built-in widgets all that needs them together: the events, the default theme and the words.

use hitstop_core::Result;

use crate::{
    Event, Hud,
    crowd::{DeclutterLook, DistanceLook},
    gauge::Form,
    parts::PartsLook,
    theme::{
        Looks, Section, Set,
        look::{HudLook, Icon, ImpactLook, Motion, SeatsLook},
    },
};

/// All that a built-in widget brings. Its folder has one, named `BUILT_IN`.
pub(crate) struct BuiltIn {
    /// Its part of the default theme.
    pub(crate) theme: &'static str,
    pub(crate) sections: &'static [Section],
    /// Its keys under the English table's `[words]`.
    pub(crate) words: &'static str,
    pub(crate) add: fn(&mut Hud) -> Result<()>,
    /// Changes its tables before they are read, where one key bears on many.
    pub(crate) adjust_theme: fn(&mut toml::Table),
    /// Refuses what the types of its sections cannot, such as a name that another section lacks.
    pub(crate) check_theme: fn(&Looks) -> Result<(), String>,
    /// Refuses one of its events in a script, for a name that the theme lacks or a key that would be ignored.
    pub(crate) check_event: fn(&Event, &Looks) -> Result<(), String>,
}

impl BuiltIn {
    pub(super) const NOTHING: Self = Self {
        theme: "",
        sections: &[],
        words: "",
        add: |_| Ok(()),
        adjust_theme: |_| {},
        check_theme: |_| Ok(()),
        check_event: |_, _| Ok(()),
    };

    /// What belongs to no one widget. It starts both files.
    pub(super) const SHARED: Self = Self {
        theme: concat!(
            include_str!("../theme/shared.toml"),
            include_str!("../gauge/theme.toml"),
            include_str!("../crowd/theme.toml"),
            include_str!("../parts/theme.toml")
        ),
        sections: &[
            Section::of::<HudLook>("hud"),
            Section::of::<Set<String>>("fonts"),
            Section::of::<Motion>("motion"),
            Section::of::<Form>("gauge"),
            Section::of::<SeatsLook>("seats"),
            Section::of::<Set<ImpactLook>>("impacts"),
            Section::of::<Set<Icon>>("icons"),
            Section::of::<DeclutterLook>("declutter"),
            Section::of::<DistanceLook>("distance"),
            Section::of::<PartsLook>("parts"),
        ],
        words: include_str!("../theme/english.toml"),
        check_event: crate::event::own::check,
        ..Self::NOTHING
    };
}

/// Each line is a folder, and the events in its `events` module.
macro_rules! catalogue {
    ($($folder:ident $({ $(player: [$($player:ident),*])? $(world: [$($world:ident),*])? })?,)*) => {
        $(pub use $folder::*;)*

        pub(crate) const ALL: &[BuiltIn] = &[BuiltIn::SHARED, $($folder::BUILT_IN),*];
        pub(crate) const DEFAULT_THEME: &str = constcat::concat!(BuiltIn::SHARED.theme, $($folder::BUILT_IN.theme),*);
        pub(crate) const DEFAULT_STRINGS: &str = constcat::concat!(BuiltIn::SHARED.words, $($folder::BUILT_IN.words),*);

        catalogue!(@events
            $($(
                $($($player($folder::events::$player) true,)*)?
                $($($world($folder::events::$world) false,)*)?
            )?)*
            Impact(crate::event::own::Impact) true,
            Game(crate::event::own::Game) true,
            Pointer(crate::event::own::Pointer) true,
            Input(crate::event::own::Input) true,
            Wheel(crate::event::own::Wheel) true,
            Touch(crate::event::own::Touch) true,
            Adjust(crate::event::own::Adjust) true,
            Remove(crate::event::own::Remove) true,
            Leave(crate::event::own::Leave) true,
            Camera(crate::event::camera::Camera) false,
            Pause(crate::event::own::Pause) false,
            WorldStep(crate::event::own::WorldStep) false,
            Visible(crate::event::own::Visible) false,
            Settings(crate::Settings) false,
            Label(crate::event::own::Label) true,
            Reset(crate::event::own::Reset) false,
        );
    };
    (@events $($name:ident($payload:ty) $is_about_a_player:literal,)*) => {
        /// What an event says. A case's name in snake case is the event's name in a script.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "event", rename_all = "snake_case")]
        pub(crate) enum Kind { $($name($payload),)* }

        /// A kind of event, without what it says.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Topic { $($name,)* }

        impl Kind {
            #[inline]
            pub(crate) fn topic(&self) -> Topic {
                match self { $(Self::$name(_) => Topic::$name,)* }
            }
        }

        impl Topic {
            pub(crate) const COUNT: usize = [$(Self::$name),*].len();

            #[inline]
            pub(crate) fn is_about_a_player(self) -> bool {
                match self { $(Self::$name => $is_about_a_player,)* }
            }
        }
    };
}
pub(super) use catalogue;
