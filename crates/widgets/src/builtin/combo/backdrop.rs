//! What is behind the combo's number: a glow, a plate, fire and lightning.

use hitstop_core::{Color, Figure, Join, NodeId, Path, Pool, Pose, Rect, Result, Scene, Shape, Stroke, Vec2, anchor};
use hitstop_feel::{Millis, Moment, Seed};

use super::look::{ComboLook, Tier};
use crate::{Skin, base::Slot};

/// The fire's noise repeats after this long.
const FIRE_LOOP: Millis = Millis(32_000.0);
/// As a multiple of the number's size.
const FIRE_SIZE: Vec2 = Vec2::new(1.05, 1.9);
const BOLT_SIZE: Vec2 = Vec2::new(100.0, 36.0);

#[derive(Debug)]
pub(super) struct Backdrop {
    glow: NodeId,
    panel: NodeId,
    fire: NodeId,
    bolt_pool: NodeId,
    bolts: [Bolt; 3],
}

#[derive(Debug)]
struct Bolt {
    figure: Figure,
    slot: Slot,
}

impl Backdrop {
    pub(super) fn new(scene: &mut Scene, parent: NodeId, look: &ComboLook) -> Result<Self> {
        let bolt = |seed| bolt(Seed(seed), look.lightning.color).map(|figure| Bolt { figure, slot: Slot::default() });
        let flames = Shape::new(Color::WHITE).material(scene.add_material(include_str!("fire.wgsl"))?);
        Ok(Self {
            glow: scene.add(parent, Shape::new(Color::CLEAR))?.pivot(anchor::CENTER).id(),
            panel: scene.add(parent, Shape::new(Color::CLEAR))?.pivot(anchor::CENTER).id(),
            fire: scene.add(parent, flames)?.pivot(anchor::BOTTOM).parameters([0.0; 8]).id(),
            bolt_pool: scene.add(parent, Pool)?.additive(true).id(),
            bolts: [bolt(1)?, bolt(2)?, bolt(3)?],
        })
    }

    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        skin: &Skin,
        tier: &Tier,
        [panel, digits]: [Rect; 2],
        now: Moment,
    ) -> Result<()> {
        let look = skin.of::<ComboLook>();
        let center = panel.at(anchor::CENTER);
        let now = if skin.motion() > 0.0 { now } else { Moment::ZERO };
        let pulse = if tier.glow_pulse_ms.0 > 0.0 { now.pulse(Moment::ZERO, tier.glow_pulse_ms) } else { 0.0 };
        // A soft plate is an oval, and its glow is what shows of the tier's colour round it.
        let plate = (panel.size() - look.softness * 1.2).max(Vec2::ZERO);
        let radius = look.radius + look.softness * 3.0;
        let halo = Shape::new(tier.glow).blur(tier.glow_blur + look.softness * 0.6).radius(radius + tier.glow_blur);
        let glow = scene.edit(self.glow)?.content(halo)?.visible(tier.glow.alpha() > 0).opacity(1.0 - 0.65 * pulse);
        glow.size(plate + tier.glow_blur * 0.5).position(center);

        let face = tier.background.content(skin, |shape| match look.softness {
            0.0 => shape.radius(radius).border(1.0, tier.color.color().faded(0.35)),
            softness => shape.radius(radius).blur(softness),
        });
        let size = if tier.background.picture(skin).is_some() { panel.size() } else { plate };
        let face = scene.edit(self.panel)?.content(face)?.visible(!tier.background.is_clear());
        face.size(size).position(center).scale_xy([skin.facing(look.mirror), 1.0]);

        let size = digits.size() * FIRE_SIZE + Vec2::X * 24.0;
        let node = scene.edit(self.fire)?.visible(tier.fire).size(size).position([0.0, digits.max.y * 0.6]);
        if tier.fire {
            let [cool, hot] = look.fire.map(|color| color.channels().map(|channel| f32::from(channel) / 255.0));
            let seconds = now.phase(Moment::ZERO, FIRE_LOOP) * FIRE_LOOP.seconds();
            node.parameters([cool[0], cool[1], cool[2], seconds, hot[0], hot[1], hot[2], 0.0]);
        }

        let flash = skin.comfort().flash_factor();
        let crackles = tier.lightning && skin.motion() > 0.0 && flash > 0.0;
        scene.edit(self.bolt_pool)?.visible(crackles).position(center);
        if !crackles {
            return Ok(());
        }
        let step = Seed((now.seconds() * 1000.0 / f64::from(look.lightning.ms.0.max(1.0))) as u64);
        for (index, Bolt { figure, slot }) in (0..).zip(&mut self.bolts) {
            // Each bolt crawls along a side of the panel.
            let dice = step.with(index);
            let outward = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][dice.between(0, 0.0, 3.99) as usize];
            let at = (outward + outward.perp() * dice.between(1, -0.45, 0.45)) * panel.size() * 0.5;
            let pose = Pose::at(at).rotation(outward.perp().to_angle() + dice.between(2, -0.3, 0.3));
            let pose = pose.opacity(dice.between(3, -0.2, 2.0).min(1.0) * flash);
            slot.show(&mut scene.pool(self.bolt_pool)?, pose, false, |paint| {
                paint.figure(figure, Rect::centered(BOLT_SIZE))
            })?;
        }
        Ok(())
    }
}

fn bolt(seed: Seed, color: Color) -> Result<Figure> {
    // It wanders by uneven steps, and comes back to its line at both ends.
    let corner = |index: u64| {
        let along = (index as f32 + seed.between(index + 100, -0.4, 0.4)) / 13.0;
        let wander = seed.swing(along * 3.0) * 0.35 + seed.between(index, -0.22, 0.22);
        BOLT_SIZE * Vec2::new(along, 0.5 + wander * (along * std::f32::consts::PI).sin())
    };
    let path = (0..=13).map(corner).fold(Path::builder(), |path, corner| path.line_to(corner)).build()?;
    Figure::new(BOLT_SIZE).stroke(&path, Stroke::new(4.0).join(Join::Bevel), color.faded(0.45))?.stroke(
        &path,
        Stroke::new(1.4),
        color.mix(Color::WHITE, 0.7),
    )
}
