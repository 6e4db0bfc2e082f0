//! What tells one enemy's plate from another's: its team, look and colour, and whether it is the target.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use hitstop_core::{Color, Painter, Rect, Shape, Vec2, anchor};

use super::{
    events::{Enemy, Team},
    look::{EnemiesLook, PlateLook, RankLook},
};
use crate::{
    Art, Name, Skin,
    gauge::{Bar, Levels},
    theme::{brush::Brush, look::or_else},
};

/// The side of the badge that a look's icon is on.
const BADGE: f32 = 14.0;
/// From the bar to the outside of a target's frame.
const FRAME: f32 = 2.0;
const DARK: Color = Color::rgba(0, 0, 0, 220);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Style {
    team: Team,
    look: Name,
    color: Option<Color>,
    pub(super) is_target: bool,
}

impl Style {
    /// Says whether it has changed.
    pub(super) fn apply(&mut self, enemy: &Enemy) -> bool {
        if enemy.team.is_none() && enemy.look.is_none() && enemy.color.is_none() {
            return false;
        }
        let new = Self {
            team: enemy.team.unwrap_or(self.team),
            look: enemy.look.as_ref().unwrap_or(&self.look).clone(),
            color: enemy.color.or(self.color),
            is_target: self.is_target,
        };
        std::mem::replace(self, new) != *self
    }

    /// Into the theme's looks.
    pub(super) fn index(&self, look: &EnemiesLook) -> usize {
        if !self.look.is_empty()
            && let Some(index) = look.looks.index_of(&self.look)
        {
            return index;
        }
        match self.team {
            Team::Enemy => 0,
            Team::Ally => look.looks.index_of("ally").unwrap_or(0),
            Team::Neutral => look.looks.index_of("neutral").unwrap_or(0),
        }
    }

    pub(super) fn look<'a>(&self, look: &'a EnemiesLook) -> &'a PlateLook {
        look.looks.at(self.index(look))
    }

    /// The bar with all that is beside it. The origin is the middle of the bar's bottom edge.
    pub(super) fn extent(&self, look: &EnemiesLook, rank: &RankLook) -> Rect {
        let bar = rank.bar.with_overlay(bar_rect(rank));
        let row = if self.look(look).icon.is_empty() { bar } else { bar.union(badge_rect(bar, look)) };
        if !self.is_target {
            return row;
        }
        let pointers = Rect::centered([row.size().x + (FRAME + 2.0 + look.target.size) * 2.0, look.target.size]);
        row.grown(FRAME + 1.0).union(pointers.moved(row.at(anchor::CENTER)))
    }

    pub(super) fn paint(
        &self,
        paint: &mut Painter,
        skin: &Skin,
        rank: &RankLook,
        icon: Option<&Art>,
        levels: Levels,
        max: f32,
    ) {
        let look = skin.of::<EnemiesLook>();
        let own = self.look(look);
        let rect = bar_rect(rank);
        let bar = Bar::new(skin, &rank.bar, rect, max);
        if self.is_target {
            for (color, margin) in [(DARK, FRAME + 1.0), (look.target.color, FRAME), (DARK, 0.5)] {
                bar.paint_backing(paint, color, margin);
            }
            paint_pointers(paint, self.extent(look, rank), skin);
        }
        let games = Brush::from(self.color.unwrap_or(Color::CLEAR));
        bar.paint_empty(paint, or_else(own.border_color, rank.bar.border_color));
        bar.paint_levels(paint, levels, games.or(own.color.or(&rank.bar.fill)));
        bar.paint_overlay(paint);
        if let Some(icon) = icon {
            let badge = badge_rect(rank.bar.with_overlay(rect), look);
            paint.shape(&Shape::circle(DARK), badge);
            icon.paint(paint, badge.grown(-2.0));
        }
    }
}

fn bar_rect(rank: &RankLook) -> Rect {
    Rect::new(rank.bar.size * Vec2::new(-0.5, -1.0), rank.bar.size)
}

fn badge_rect(bar: Rect, look: &EnemiesLook) -> Rect {
    let side = BADGE * look.scale;
    Rect::centered([side; 2]).moved(bar.at(anchor::LEFT) - Vec2::X * (side * 0.5 + FRAME))
}

/// A wedge at each end of `extent`, with its tip towards the middle.
fn paint_pointers(paint: &mut Painter, extent: Rect, skin: &Skin) {
    let look = skin.of::<EnemiesLook>();
    let size = look.target.size;
    if let Some(pointer) = look.target.image.picture(skin) {
        return paint.picture(pointer, Rect::centered([size; 2]).moved(extent.at(anchor::LEFT) + Vec2::X * size * 0.5));
    }
    for side in [-1.0, 1.0] {
        let end = extent.at([0.5 + 0.5 * side, 0.5]);
        for (color, back, length) in [(DARK, size + 1.5, size + 1.5), (look.target.color, size - 0.5, size - 1.5)] {
            let wedge = Shape::circle(color).sector(side * FRAC_PI_2 - FRAC_PI_3 * 0.5, FRAC_PI_3);
            paint.shape(&wedge, Rect::centered([length * 2.0; 2]).moved(end - Vec2::X * side * back));
        }
    }
}
