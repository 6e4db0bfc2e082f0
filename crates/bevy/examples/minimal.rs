//! A square with a life bar. Press space to hit it.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_hitstop::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HitstopPlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, strike.run_if(input_just_pressed(KeyCode::Space)))
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn((Camera2d, HudCamera::default()));
    let plate = Plate::new(100.0, 100.0).name("PRESS SPACE").elite();
    commands.spawn((Sprite::from_color(Color::srgb(0.3, 0.6, 0.3), Vec2::splat(64.0)), plate));
}

fn strike(ogre: Single<(Entity, &mut Plate)>, mut hits: MessageWriter<HudHit>) {
    let (entity, mut plate) = ogre.into_inner();
    plate.current = if plate.current > 0.0 { plate.current - 20.0 } else { 80.0 };
    let hit = HudHit::new(entity, 20.0);
    hits.write(if plate.current > 0.0 { hit } else { hit.critical() });
}
