//! The widgets of a fight.

mod arcs;
pub(crate) mod bar;
mod boss;
mod combo;
mod combo_view;
mod enemies;
mod flash;
mod latch;
mod numbers;
mod overhead;
mod particles;
mod resource;
mod resource_view;
mod statuses;
mod telegraphs;

pub use arcs::DamageArcs;
pub use boss::BossBars;
pub use combo::ComboCounter;
pub use enemies::EnemyBars;
pub use flash::ScreenFlash;
pub use numbers::DamageNumbers;
pub use particles::Particles;
pub use resource::ResourceBar;
pub use statuses::StatusRow;
pub use telegraphs::Telegraphs;
pub(crate) use telegraphs::telegraph_extent;
