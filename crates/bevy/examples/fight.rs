//! A small 3D fight. WASD moves, a click or J strikes, and the ogres warn of their blows on the ground.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_hitstop::prelude::*;

const HEALTH: f32 = 100.0;
const REACH: f32 = 2.4;
const WIND_UP_SECONDS: f32 = 1.2;
const OGRE_NAMES: [&str; 4] = ["GRUB", "MOSS", "TUSK", "BRACK"];

#[derive(Component)]
struct Hero {
    health: f32,
    blows: u32,
}

#[derive(Component, Default)]
struct Ogre {
    wind_up: Option<Timer>,
}

#[derive(Resource)]
struct OgreLook(Mesh3d, MeshMaterial3d<StandardMaterial>);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HitstopPlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, (walk, strike.run_if(not(hud_has_pointer)), hunt, bury, send_a_wave, play_sounds))
        .run();
}

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let view = Transform::from_xyz(0.0, 11.0, 11.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::Reinhard, view, HudCamera::default()));
    let sun = DirectionalLight { shadow_maps_enabled: true, illuminance: 5000.0, ..default() };
    commands.spawn((sun, Transform::from_xyz(-4.0, 8.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let mut look = |mesh: Mesh, color: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)));
    commands.spawn((
        look(Cylinder::new(9.0, 0.4).into(), Color::srgb(0.45, 0.42, 0.38)),
        Transform::from_xyz(0.0, -0.2, 0.0),
    ));
    for [x, z] in [[-5.0, -4.0], [5.0, -4.0], [-6.0, 3.0], [6.0, 3.0]] {
        commands.spawn((
            look(Cuboid::new(1.0, 3.0, 1.0).into(), Color::srgb(0.6, 0.58, 0.55)),
            Transform::from_xyz(x, 1.5, z),
        ));
    }
    let hero = (Hero { health: HEALTH, blows: 0 }, HudPlayer::default(), Transform::from_xyz(0.0, 0.8, 1.0));
    commands.spawn((hero, look(Capsule3d::new(0.35, 0.9).into(), Color::srgb(0.2, 0.5, 0.9))));
    let (mesh, material) = look(Capsule3d::new(0.5, 0.8).into(), Color::srgb(0.35, 0.55, 0.2));
    commands.insert_resource(OgreLook(mesh, material));
}

fn send_a_wave(
    mut commands: Commands,
    ogres: Query<(), With<Ogre>>,
    look: Res<OgreLook>,
    mut hero: Single<&mut Hero>,
    mut events: MessageWriter<HudEvent>,
) {
    if !ogres.is_empty() {
        return;
    }
    hero.health = HEALTH;
    events.write(HudEvent::bar("health", HEALTH, HEALTH));
    for (nth, name) in (0u8..).zip(OGRE_NAMES) {
        let place = Vec2::from_angle(f32::from(nth) * 1.5 + 0.5) * (4.0 + f32::from(nth));
        let plate = Plate::new(90.0, 90.0).name(name).elite().offset(Vec3::Y * 0.4);
        commands.spawn((
            Ogre::default(),
            plate,
            look.0.clone(),
            look.1.clone(),
            Transform::from_xyz(place.x, 0.9, place.y),
        ));
    }
}

/// `Time` stands still in a hit-stop, so this needs to know nothing of those.
fn walk(mut hero: Single<&mut Transform, With<Hero>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let heading = Vec3::new(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS));
    hero.translation = (hero.translation + heading.normalize_or_zero() * 5.0 * time.delta_secs()).clamp_length_max(8.0);
}

fn strike(
    hero: Single<(&mut Hero, &Transform)>,
    mut ogres: Query<(Entity, &mut Plate, &Transform)>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    mut hits: MessageWriter<HudHit>,
) {
    if !keys.just_pressed(KeyCode::KeyJ) && !mouse.just_pressed(MouseButton::Left) {
        return;
    }
    let (mut hero, at) = hero.into_inner();
    hero.blows += 1;
    let is_critical = hero.blows.is_multiple_of(3);
    for (entity, mut plate, there) in &mut ogres {
        if plate.current > 0.0 && there.translation.distance(at.translation) < REACH {
            let damage = if is_critical { 34.0 } else { 14.0 };
            plate.current -= damage;
            let hit = if is_critical { HudHit::new(entity, damage).critical() } else { HudHit::new(entity, damage) };
            hits.write(if plate.current <= 0.0 { hit.kill() } else { hit });
        }
    }
}

fn hunt(
    hero: Single<(&mut Hero, &Transform), Without<Ogre>>,
    mut ogres: Query<(Entity, &mut Ogre, &mut Transform), Without<HitStopped>>,
    time: Res<Time>,
    mut events: MessageWriter<HudEvent>,
) {
    let (mut hero, prey) = hero.into_inner();
    for (entity, mut ogre, mut at) in &mut ogres {
        let way = (prey.translation - at.translation).with_y(0.0);
        if let Some(timer) = &mut ogre.wind_up {
            if timer.tick(time.delta()).is_finished() {
                ogre.wind_up = None;
                if way.length() < REACH {
                    // This hero gets up again.
                    hero.health = if hero.health > 4.0 { hero.health - 4.0 } else { HEALTH };
                    let hurt = Hurt::new(hero.health.into(), HEALTH.into()).coming_from(at.translation.to_array());
                    events.write(HudEvent::new(hurt));
                }
            }
        } else if way.length() > REACH * 0.8 {
            at.translation += way.normalize() * 1.5 * time.delta_secs();
        } else {
            ogre.wind_up = Some(Timer::from_seconds(WIND_UP_SECONDS, TimerMode::Once));
            let circle = Telegraph::circle(at.translation.with_y(0.0).to_array(), REACH);
            events.write(HudEvent::new(circle.duration(WIND_UP_SECONDS).attacker(entity.to_bits())));
        }
    }
}

/// A kill holds its target for a moment, and that is marked at the end of the frame of the blow.
fn bury(mut commands: Commands, ogres: Query<(Entity, &Plate), Without<HitStopped>>, mut dying: Local<Vec<Entity>>) {
    for entity in dying.drain(..).filter(|&entity| ogres.contains(entity)) {
        commands.entity(entity).try_despawn();
    }
    dying.extend(ogres.iter().filter(|(_, plate)| plate.current <= 0.0).map(|(entity, _)| entity));
}

fn play_sounds(mut actions: MessageReader<HudAction>) {
    for HudAction { action, .. } in actions.read() {
        if let Action::Sound { name, .. } = action {
            debug!("a game would play {name}");
        }
    }
}
