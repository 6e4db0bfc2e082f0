//! A picture that is joined to a bar: a crest, or a portrait.

use hitstop_core::{NodeId, Result, Scene, Vec2, anchor};
use serde::Deserialize;

use crate::{
    Skin,
    base::faced,
    theme::{brush::ImageName, looks},
};

looks! {
    Emblem { image: BySeat, size: Vec2 as Length, anchor: Vec2 as Share, position: Vec2 as Offset }
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected an image's name, or a list with one for each seat")]
pub(crate) enum BySeat {
    All(ImageName),
    Each(Vec<ImageName>),
}

impl Emblem {
    /// Adds it, if there is one, to a node that is as large as the bar.
    pub(crate) fn add(&self, scene: &mut Scene, bar: NodeId, skin: &Skin, facing: f32) -> Result<()> {
        let seat = scene.seat_of(bar).unwrap_or_default().index();
        let image = match &self.image {
            BySeat::All(image) => Some(image),
            BySeat::Each(images) => images.get(seat % images.len().max(1)),
        };
        if let Some(art) = image.and_then(ImageName::name).and_then(|name| skin.image(name)) {
            let across = Vec2::new(facing, 1.0);
            let emblem = scene.add(bar, art)?.size(self.size).scale_xy(across).pivot(anchor::CENTER);
            emblem.anchor(faced(self.anchor, facing)).position(self.position * across);
        }
        Ok(())
    }
}
