//! Integration tests of hitstop-feel.

mod eases;
mod effects;
mod motion;
