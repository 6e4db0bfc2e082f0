use bevy::{camera::visibility::RenderLayers, ecs::entity_disabling::Disabled, prelude::*};
use bevy_hitstop::{
    hitstop_widgets::{EnemyBars, Event},
    prelude::*,
};

use crate::rig::*;

fn position(rig: &mut Rig, camera: Entity, entity: Entity) -> Option<[f32; 3]> {
    let hud = rig.hud(camera);
    Some(hud.get(hud.find::<EnemyBars>(Seat::FIRST)?).ok()?.position(entity.to_bits())?.to_array())
}

#[test]
fn a_plate_follows_its_entity_hides_with_it_and_goes_with_it() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, HudCamera::default()));
    let cart = rig.world().spawn((Transform::from_xyz(100.0, 0.0, 0.0), Visibility::default())).id();
    let plate = Plate::new(5.0, 9.0).name("OGRE").elite().offset(Vec3::Y * 8.0);
    let ogre = rig.world().spawn((plate, ChildOf(cart), Visibility::default())).id();
    assert!(rig.frames(30).shows(camera, "OGRE"));

    rig.world().get_mut::<Transform>(cart).unwrap().translation.y = -50.0;
    assert_eq!(position(rig.frames(1), camera, ogre), Some([100.0, -42.0, 0.0]));
    assert!(rig.write(HudEvent::new(Event::reset())).frames(30).shows(camera, "OGRE"));
    rig.world().entity_mut(ogre).insert(Disabled);
    assert_eq!(position(rig.frames(1), camera, ogre), None);
    rig.world().entity_mut(ogre).remove::<Disabled>();
    assert!(rig.frames(30).shows(camera, "OGRE"));
    rig.world().entity_mut(cart).insert(Visibility::Hidden);
    assert!(!rig.frames(50).shows(camera, "OGRE"));
    rig.world().despawn(cart);
    assert_eq!(position(rig.frames(1), camera, ogre), None);
}

#[test]
fn a_hit_shows_on_an_entity_that_is_despawned_in_the_same_frame() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, HudCamera::default()));
    let brick = rig.world().spawn(Transform::from_xyz(50.0, 20.0, 0.0)).id();
    rig.frames(2).write(HudHit::new(brick, 37.0)).world().despawn(brick);
    assert!(rig.frames(3).shows(camera, "37"));
    let sounds: Vec<_> = rig.write(HudEvent::new(Impact::new("kill"))).frames(1).drain::<HudAction>();
    assert!(sounds.iter().any(|one| matches!(&one.action, Action::Sound { name, .. } if name.as_str() == "kill")));
}

#[test]
fn each_view_gets_its_own_messages_and_the_plates_of_its_layers() {
    let mut rig = Rig::blind();
    let toml = "values.ammo = 30\nelements.e.text = '{ammo} left'";
    let first = rig.camera((Camera2d, themed(toml)));
    let second =
        rig.camera((Camera2d, Camera { order: 1, ..default() }, themed(toml), RenderLayers::from_layers(&[0, 1])));
    let ogre = rig.world().spawn(Plate::new(1.0, 1.0)).id();
    let ghost = rig.world().spawn((Plate::new(1.0, 1.0).name("GHOST").boss(), RenderLayers::layer(1))).id();
    rig.write(HudEvent::value("ammo", 8).camera(second)).write(HudHit::new(ogre, 12.0).camera(first)).frames(40);
    assert!(rig.shows(first, "30 left") && rig.shows(second, "8 left") && rig.shows(second, "12"));
    assert_eq!([rig.hud(first).combo(), rig.hud(second).combo()], [1, 0]);
    assert_eq!([rig.shows(first, "GHOST"), rig.shows(second, "GHOST")], [false, true]);
    rig.world().entity_mut(ghost).remove::<Plate>();
    assert!(!rig.frames(200).shows(second, "GHOST"));
}

#[test]
fn a_boss_hides_with_its_entity_and_can_become_an_elite() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, HudCamera::default()));
    let king = rig.world().spawn((Plate::new(1.0, 1.0).name("KING").boss(), Visibility::Hidden)).id();
    assert!(!rig.frames(50).shows(camera, "KING"));
    rig.world().entity_mut(king).insert(Visibility::Visible);
    assert_eq!(rig.frames(100).texts(camera), ["KING"]);
    assert_eq!(position(&mut rig, camera, king), Some([0.0; 3]));
    rig.world().entity_mut(king).insert(Plate::new(1.0, 1.0).name("KNAVE").elite());
    assert_eq!(rig.frames(200).texts(camera), ["KNAVE"]);
}
