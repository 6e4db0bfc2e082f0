//! Tests of the widgets and the HUD, through the public API. Expected figures are the design's, not the code's.

mod accessibility;
mod bars;
mod cards;
mod clocks;
mod combo;
mod costs;
mod crowds;
mod elements;
mod enemies;
mod feel;
mod fights;
mod files;
mod flashes;
mod game_loops;
mod numbers;
mod panels;
mod parts;
mod pictures;
mod plates;
mod readable;
mod rest;
mod rig;
mod seats;
mod sections;
mod skins;
mod soak;
