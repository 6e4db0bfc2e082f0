//! hitstop, as a Bevy game would use it: an entity with a plate for each enemy, and messages.

use bevy::prelude::*;
use bevy_hitstop::prelude::*;
use hitstop_widgets::{Burst, Hit};

use crate::{Frame, HORDE, Spawned};

/// The plain look of the other benchmark.
const THEME: &str = "
    declutter.enabled = false
    enemies.minion.always = true
    numbers.kinds.normal = { sizes = [], life_ms = 801, text = { size = 32, shadow = '#0000' } }
    [emitters.dot]
    count = 1
    shape = 'square'
    additive = false
    life_ms = 1001
    end_scale = 1
    colors = ['#FF8800', '#FF8800']";

#[derive(Resource)]
pub struct Enemies(Vec<Entity>);

fn in_the_world(on_screen: hitstop_core::Vec2) -> [f32; 3] {
    [on_screen.x - 640.0, 360.0 - on_screen.y, 0.0]
}

pub fn start(world: &mut World, camera: Entity) {
    world.entity_mut(camera).insert(HudCamera::new(Theme::default().with(THEME).expect("it is a sound theme")));
    let enemies = HORDE.enemies(0).map(|(_, health)| world.spawn((Spawned, Plate::new(health, 1.0))).id()).collect();
    world.insert_resource(Enemies(enemies));
}

pub fn play(
    _: Single<(), With<HudCamera>>,
    enemies: If<Res<Enemies>>,
    frame: Res<Frame>,
    mut transforms: Query<&mut Transform>,
    mut events: MessageWriter<HudEvent>,
) -> Result {
    for (&enemy, (at, _)) in enemies.0.0.iter().zip(HORDE.enemies(frame.0)) {
        transforms.get_mut(enemy)?.translation = in_the_world(at).into();
    }
    for number in HORDE.new_numbers(frame.0) {
        events.write(HudEvent::new(Hit::new(in_the_world(number.origin()), number.value() as f64).quiet()));
    }
    for particle in HORDE.new_particles(frame.0) {
        events.write(HudEvent::new(Burst::new("dot", in_the_world(particle.origin()))));
    }
    Ok(())
}
