//! Bevy takes long to compile its shaders, so each of these looks at many things.

use bevy::{
    camera::{CompositingSpace, Hdr, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::{
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        renderer::RenderDevice,
    },
    window::RequestRedraw,
};
use bevy_hitstop::{hitstop_widgets::Event, prelude::*};

use crate::rig::*;

const ORANGE: [u8; 3] = [0xE0, 0x70, 0x20];
const TEAL: [u8; 3] = [0x20, 0x90, 0xA0];
const BOX: &str = "
    elements.corner = { anchor = [1, 0], size = [60, 20], background = '#2090A0' }
    elements.box = { position = [40, 20], size = [200, 100], background = '#E07020' }
    enemies.elite.bar = { fill = '#F00', size = [64, 8], border = 0 }
    telegraph = { fill = '#F00', waiting = '#F00', border = 0 }
    declutter.telegraph_opacity = 1
    impacts.quake.shake = { fraction = 0.05, ms = 5000, horizontal = true }
    impacts.daze.aberration = { fraction = 0.1, ms = 5000 }
";

fn color([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

#[test]
fn a_2d_camera_shows_the_same_hud_on_every_kind_of_target_and_under_bevy_ui() {
    let mut rig = Rig::drawing(false);
    let camera = rig.camera((Camera2d, themed(BOX), IsDefaultUiCamera));
    let place = Transform::from_xyz(100.0, -60.0, 0.0);
    rig.world().spawn((Sprite::from_color(color(TEAL), Vec2::splat(20.0)), place, Plate::new(1.0, 1.0).elite()));
    let changes: [fn(&mut EntityWorldMut); 6] = [
        |_| {},
        |camera| _ = camera.insert(Msaa::Off),
        |camera| _ = camera.insert(CompositingSpace::Srgb),
        |camera| _ = camera.insert(Hdr),
        |camera| _ = camera.insert(CompositingSpace::Oklab),
        |camera| _ = camera.insert(CompositingSpace::Linear),
    ];
    for (nth, change) in changes.into_iter().enumerate() {
        change(&mut rig.world().entity_mut(camera));
        rig.until(|rig| rig.picture().at(420, 240) != [0; 3]);
        let bare = rig.write(HudEvent::new(Event::visible(false))).frames(5).picture();
        let picture = rig.write(HudEvent::new(Event::visible(true))).frames(5).picture();
        assert_eq!(picture.extent(ORANGE), Some([20, 10, 120, 60]), "{nth}");
        assert!(picture.is(420, 240, bare.at(420, 240)) && picture.is(615, 5, TEAL), "{nth}");
        // An elite's bar stands 50 units over it.
        assert_eq!(picture.extent(RED), Some([404, 211, 436, 215]), "{nth}");
    }
    rig.frames(3).drain::<RequestRedraw>();
    assert!(rig.frames(2).drain::<RequestRedraw>().is_empty());

    rig.world().spawn((Node { width: px(70), height: px(200), ..default() }, BackgroundColor(color(BLUE))));
    rig.until(|rig| rig.picture().extent(BLUE).is_some());
    assert_eq!(rig.picture().extent(ORANGE), Some([70, 10, 120, 60]));

    // A direction is the game's own, with y up.
    rig.write(HudEvent::new(Telegraph::rectangle([-100.0, -100.0], [0.0, 1.0], 80.0, 20.0).duration(9.0)));
    let picture = rig.frames(2).picture();
    assert!(picture.at(220, 240)[0] > 100 && picture.at(220, 300) == [0; 3]);
}

#[test]
fn shake_and_the_screen_pass_keep_to_their_own_view_and_no_system_sees_them() {
    let mut rig = Rig::drawing(true);
    let cameras = [0, 1].map(|nth| {
        let viewport =
            Viewport { physical_position: UVec2::new(0, 180 * nth), physical_size: UVec2::new(640, 180), ..default() };
        rig.camera((
            Camera2d,
            Msaa::Off,
            Camera { order: nth as isize, viewport: Some(viewport), ..default() },
            themed(BOX),
        ))
    });
    rig.world().spawn((Sprite::from_color(Color::WHITE, Vec2::new(20.0, 100.0)), Transform::from_xyz(200.0, 0.0, 0.0)));
    let left_edge = |picture: &Picture, y| (300..SIZE.x).find(|&x| picture.at(x, y)[1] > 128);
    rig.until(|rig| left_edge(&rig.picture(), 270).is_some());
    let still = rig.picture();
    assert!(still.is(15, 10, ORANGE) && still.is(15, 190, ORANGE));
    assert_eq!([90, 270].map(|y| left_edge(&still, y)), [Some(510); 2]);

    let seen = |rig: &mut Rig| {
        let camera = rig.app.world().entity(cameras[0]);
        (*camera.get::<GlobalTransform>().unwrap(), camera.get::<Camera>().unwrap().clip_from_view())
    };
    let before = seen(&mut rig);
    rig.write(HudEvent::new(Impact::new("quake")).camera(cameras[0]));
    let shaken = [(); 3].map(|()| rig.picture());
    assert!(shaken.iter().any(|picture| left_edge(picture, 90) != Some(510)));
    assert!(
        shaken
            .iter()
            .all(|picture| left_edge(picture, 270) == Some(510) && picture.extent(ORANGE) == still.extent(ORANGE))
    );
    assert_eq!(seen(&mut rig), before);

    rig.world().entity_mut(cameras[0]).insert(HudFeel::default().with_shake(false));
    let has_fringes =
        |picture: &Picture, y| (400..SIZE.x).any(|x| picture.at(x, y)[0].abs_diff(picture.at(x, y)[2]) > 128);
    let dazed = rig.write(HudEvent::new(Impact::new("daze")).camera(cameras[1])).frames(2).picture();
    assert_eq!([90, 270].map(|y| has_fringes(&dazed, y)), [false, true]);
    assert_eq!((left_edge(&dazed, 90), dazed.extent(ORANGE)), (Some(510), still.extent(ORANGE)));
    rig.world().entity_mut(cameras[1]).insert(HudFeel::default().with_screen_pass(false));
    assert!(!has_fringes(&rig.frames(2).picture(), 270));

    let glass = "elements.glass = { anchor = [1, 0], size = [1200, 720], backdrop_blur = 40 }";
    rig.hud(cameras[1]).set_theme(Theme::default().with(glass).unwrap());
    let blurred = rig.frames(2).picture();
    assert!((20..240).contains(&blurred.at(505, 270)[1]) && blurred.at(505, 90) == [0; 3]);
}

#[test]
fn a_telegraph_lies_under_a_3d_cameras_characters() {
    let mut rig = Rig::drawing(false);
    let view = Transform::from_xyz(0.0, 6.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y);
    let camera = rig.camera((Camera3d::default(), view, Tonemapping::None, DebandDither::Disabled, themed(BOX)));
    for (shape, base_color, height) in
        [(Cuboid::new(20.0, 0.2, 20.0), BLUE, -0.1), (Cuboid::new(1.0, 2.0, 1.0), GREEN, 1.0)]
    {
        let mesh: Handle<Mesh> = rig.world().add_asset(Mesh::from(shape));
        let material: Handle<StandardMaterial> =
            rig.world().add_asset(StandardMaterial { base_color: color(base_color), unlit: true, ..default() });
        rig.world().spawn((Mesh3d(mesh), MeshMaterial3d(material), Transform::from_xyz(0.0, height, 0.0)));
    }
    rig.write(HudEvent::new(Telegraph::circle([0.0; 3], 3.0).duration(600.0)));
    let changes: [fn(&mut EntityWorldMut); 3] =
        [|_| {}, |camera| _ = camera.insert(Hdr), |camera| _ = camera.insert(Msaa::Off)];
    for (nth, change) in changes.into_iter().enumerate() {
        change(&mut rig.world().entity_mut(camera));
        rig.until(|rig| rig.picture().extent(GREEN).is_some());
        let picture = rig.picture();
        let entity = rig.app.world().entity(camera);
        let at = |point: [f32; 3]| {
            let pixel = entity.get::<Camera>().unwrap().world_to_viewport(entity.get().unwrap(), point.into()).unwrap();
            picture.at(pixel.x as u32, pixel.y as u32)
        };
        assert_eq!([at([0.0, 0.0, -1.0]), at([3.2, 0.0, 0.0]), at([0.0, 0.0, 3.2])], [GREEN, BLUE, BLUE], "{nth}");
        assert!(at([2.8, 0.0, 0.0])[0] > 128 && at([0.0, 0.0, 2.8])[0] > 128, "{nth}");
        assert_eq!(picture.extent(ORANGE), Some([20, 10, 120, 60]), "{nth}");
    }
}

#[test]
fn the_hud_comes_back_after_the_device_is_lost() {
    let mut rig = Rig::drawing(false);
    rig.app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    rig.camera((Camera2d, Msaa::Off, themed(BOX)));
    rig.until(|rig| rig.picture().extent(ORANGE).is_some());
    let made_at = rig.world().resource_ref::<RenderDevice>().last_changed();
    let lost = rig.world().resource::<RenderDevice>().clone();
    lost.wgpu_device().destroy();
    _ = lost.poll(bevy::render::render_resource::PollType::wait_indefinitely());
    rig.until(|rig| rig.world().resource_ref::<RenderDevice>().last_changed() != made_at);
    rig.frames(5).until(|rig| rig.picture().extent(ORANGE) == Some([20, 10, 120, 60]));
}
