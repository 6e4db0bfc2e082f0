//! bevy_ui at its best: nodes are pooled, and move by `UiTransform`, so that only a new number's text is laid out.

use bevy::{prelude::*, text::FontSize};

use crate::{Frame, HORDE, Spawned, fight::NUMBER_FRAMES};

const ORANGE: Color = Color::srgb(1.0, 0.533, 0.0);

#[derive(Resource)]
pub struct Pools {
    bars: Vec<Entity>,
    numbers: Vec<Entity>,
    particles: Vec<Entity>,
}

fn absolute(width: Val, height: Val) -> Node {
    Node { position_type: PositionType::Absolute, width, height, ..default() }
}

pub fn start(world: &mut World, _: Entity) {
    let font = world.add_asset(Font::from_bytes(hitstop_assets::fonts::OSWALD_BOLD.to_vec()));
    let root = world.spawn((Spawned, absolute(percent(100), percent(100)))).id();
    let mut pools = Pools { bars: Vec::new(), numbers: Vec::new(), particles: Vec::new() };
    for (_, health) in HORDE.enemies(0) {
        let frame = Node { border: UiRect::all(px(1)), ..absolute(px(48), px(6)) };
        let fill = (absolute(percent(health * 100.0), percent(100)), BackgroundColor(Color::srgb(0.8, 0.0, 0.0)));
        let colors = (BackgroundColor(Color::srgb(0.1, 0.1, 0.1)), BorderColor::all(Color::srgb(0.2, 0.2, 0.2)));
        pools.bars.push(world.spawn((ChildOf(root), frame, colors, children![fill])).id());
    }
    for _ in 0..HORDE.particles {
        pools.particles.push(world.spawn((ChildOf(root), absolute(px(4), px(4)), BackgroundColor(ORANGE))).id());
    }
    for _ in 0..HORDE.numbers {
        // It has no outline, and one shadow is the least that stands in for that.
        let shadow = TextShadow { offset: Vec2::splat(1.5), color: Color::BLACK };
        let face = TextFont { font: font.clone().into(), font_size: FontSize::Px(32.0), ..default() };
        let text = (Text::default(), face, shadow, TextLayout::no_wrap());
        pools.numbers.push(world.spawn((ChildOf(root), absolute(px(56), px(40)), text)).id());
    }
    world.insert_resource(pools);
}

pub fn play(
    pools: If<Res<Pools>>,
    frame: Res<Frame>,
    mut transforms: Query<&mut UiTransform>,
    mut texts: Query<(&mut Text, &mut TextColor, &mut TextShadow)>,
    mut backgrounds: Query<&mut BackgroundColor>,
) -> Result {
    let mut place = |entity, x: f32, y: f32| transforms.get_mut(entity).map(|mut own| own.translation = Val2::px(x, y));
    for (&bar, (at, _)) in pools.bars.iter().zip(HORDE.enemies(frame.0)) {
        place(bar, at.x - 24.0, at.y - 43.0)?;
    }
    // Each keeps its node for its whole life.
    let oldest = (frame.0 + 1).saturating_sub(NUMBER_FRAMES) * HORDE.numbers / NUMBER_FRAMES;
    for (serial, number) in (oldest..).zip(HORDE.numbers(frame.0)) {
        let (entity, (at, opacity)) = (pools.numbers[(serial % HORDE.numbers) as usize], number.floated());
        place(entity, at.x - 28.0, at.y - 20.0)?;
        let (mut text, mut color, mut shadow) = texts.get_mut(entity)?;
        if number.progress == 0.0 {
            text.0 = number.value().to_string();
        }
        if color.alpha() != opacity {
            color.set_alpha(opacity);
            shadow.color.set_alpha(opacity);
        }
    }
    for (&entity, particle) in pools.particles.iter().zip(HORDE.particles(frame.0)) {
        let (at, opacity) = particle.flown();
        place(entity, at.x - 2.0, at.y - 2.0)?;
        backgrounds.get_mut(entity)?.set_if_neq(BackgroundColor(ORANGE.with_alpha(opacity)));
    }
    Ok(())
}
