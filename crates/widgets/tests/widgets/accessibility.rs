use hitstop_core::{Color, Input, NodeId, Scene, Vec3, glam::Mat3};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

/// Full deuteranopia and protanopia in linear light, by rows, from Machado, Oliveira and Fernandes (2009).
const DEUTERANOPIA: [f32; 9] =
    [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881];
const PROTANOPIA: [f32; 9] =
    [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998];
const FULL_COLOR: [f32; 9] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
/// sRGB to XYZ, by rows, each divided by the white of D65.
const TO_XYZ: [f32; 9] = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728];
/// In CIELAB, where about 2 can just be seen side by side.
const AT_A_GLANCE: f32 = 20.0;

fn lab(color: Color, eyesight: &[f32; 9]) -> Vec3 {
    let [red, green, blue, _] = color.channels().map(|channel| f32::from(channel) / 255.0);
    let light = Vec3::new(red, green, blue)
        .map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) });
    let seen = (Mat3::from_cols_array(eyesight).transpose() * light).clamp(Vec3::ZERO, Vec3::ONE);
    let Vec3 { x, y, z } = (Mat3::from_cols_array(&TO_XYZ).transpose() * seen)
        .map(|value| if value > 0.008856 { value.cbrt() } else { 7.787 * value + 16.0 / 116.0 });
    Vec3::new(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

/// The commonest bright colour that an event draws.
fn color_of(palette: Palette, event: Event) -> Color {
    let mut settings = Settings::default();
    (settings.palette, settings.comfort.reduced_motion) = (palette, true);
    let mut rig = Rig::themed(
        "numbers.kinds.default.text.stroke = 0\nnumbers.kinds.blocked.text.size = 48\ncombo.fire = ['#000', '#000']\npanels.icon_size = 60",
    );
    let picture = rig.send(Event::settings(settings)).send(event).picture();
    let mut counts = std::collections::HashMap::new();
    let is_solid = |x: u32, y: u32, color| {
        [(x + 1, y), (x, y + 1), (x + 1, y + 1)].into_iter().all(|(x, y)| picture.pixel(x, y) == Some(color))
    };
    let bright = pixels(&picture)
        .filter(|&(x, y, color)| color.channels()[..3].iter().any(|channel| *channel > 120) && is_solid(x, y, color));
    bright.for_each(|(.., color)| *counts.entry(color).or_insert(0) += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).unwrap().0
}

fn closest_pair(palette: Palette, eyesight: &[f32; 9], roles: &[Event]) -> (f32, Color, Color) {
    let colors: Vec<Color> = roles.iter().map(|event| color_of(palette, event.clone())).collect();
    let pairs = colors
        .iter()
        .enumerate()
        .flat_map(|(index, a)| colors[..index].iter().map(|b| (lab(*a, eyesight).distance(lab(*b, eyesight)), *a, *b)));
    pairs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn roles_stay_apart_under_each_deficiency() {
    let hit = || Hit::new(MIDDLE, 888.0).quiet();
    let kinds: Vec<Event> = [hit(), hit().critical(), hit().kind("energy"), hit().kind("blocked"), hit().kind("heal")]
        .map(Event::from)
        .into();
    let tiers: Vec<Event> = [8, 18, 28, 88, 888].map(|count| Combo::new().count(count).into()).into();
    let steps: Vec<Event> = [0, 5, 10].map(|count| Streak::new(count, 30).into()).into();
    for (palette, eyesight) in [
        (Palette::Deuteranopia, &DEUTERANOPIA),
        (Palette::Protanopia, &PROTANOPIA),
        (Palette::HighContrast, &FULL_COLOR),
    ] {
        for roles in [&kinds, &tiers, &steps] {
            let closest = closest_pair(palette, eyesight, roles);
            assert!(closest.0 >= AT_A_GLANCE, "{palette:?}: {closest:?}");
        }
    }
    assert!(
        closest_pair(Palette::Standard, &DEUTERANOPIA, &tiers[1..4]).0 < AT_A_GLANCE + 5.0,
        "the standard tiers should need a palette"
    );
}

#[test]
fn with_no_shake_and_no_flash_a_hit_shows_only_its_number_and_its_spark() {
    let mut plain = Rig::new();
    plain.send(Hit::new(MIDDLE, 50.0).heavy().quiet()).send(Burst::new("hit", MIDDLE));
    let mut rig = Rig::new();
    rig.comfort(|comfort| (comfort.shake, comfort.flash, comfort.hit_stop) = (0.0, 0.0, 0.0));
    rig.send(Event::camera(MIDDLE, 1.0))
        .send(Hit::new(MIDDLE, 50.0).heavy().without_combo())
        .send(Event::player_stun(1.0));
    for _ in 0..6 {
        let frame = rig.frame(15);
        assert_eq!((frame.offset.to_array(), frame.zoom, frame.time_scale), ([0.0; 2], 1.0, 1.0));
        assert_same(&rig.picture(), &plain.wait(15).picture(), 0, "with feel turned off");
    }
}

#[test]
fn strengths_scale_the_feel() {
    let [full, half] = [1.0, 0.5].map(|strength| {
        let mut rig = Rig::new();
        rig.comfort(|comfort| (comfort.shake, comfort.flash, comfort.hit_stop) = (strength, strength, strength))
            .send(Impact::new("heavy"));
        (
            f32::from(rig.picture().pixel(9, 9).unwrap().channels()[0]),
            rig.frame(20).offset.length(),
            80.0 - rig.frame(80).world_dt.as_secs_f32() * 1000.0 + 20.0,
        )
    });
    assert_near(half.0, full.0 * 0.5, 1.0);
    assert_near(half.1, full.1 * 0.5, 1e-3);
    assert_near(half.2, full.2 * 0.5, 0.01);
}

#[test]
fn reduced_motion_leaves_out_punches_particles_shake_and_ghosts() {
    let sources: [(&str, Event); 6] = [
        ("the combo's punch", Combo::new().count(1).into()),
        ("its fire and lightning", Combo::new().count(120).into()),
        ("particles", Burst::new("explosion", MIDDLE).into()),
        ("shake", Impact::new("boss_stagger").into()),
        ("zoom", Impact::new("critical").into()),
        ("ghosts and blur", Event::dash([0.0; 2], MIDDLE, 0.3)),
    ];
    for (name, event) in sources {
        let moves = [false, true].map(|is_reduced| {
            let mut rig = Rig::calm("impacts.critical.shake.fraction = 0");
            let first = rig.comfort(|comfort| comfort.reduced_motion = is_reduced).send(event.clone()).picture();
            let frame = rig.frame(40);
            let feel = (frame.offset.to_array(), frame.zoom, frame.screen, rig.0.ghosts().count());
            feel != ([0.0; 2], 1.0, Default::default(), 0) || rig.picture() != first || rig.wait(500).picture() != first
        });
        assert_eq!(moves, [true, false], "{name}");
    }
}

#[test]
fn at_most_three_flashes_start_in_a_second_and_one_is_kept_for_being_hurt() {
    let flashes = |is_limited| {
        let mut rig = Rig::themed("impacts.hurt.vignette.alpha = 0\nimpacts.light.flash.alpha = 0.15");
        rig.comfort(|comfort| comfort.flash_limit = is_limited);
        let events = (0..8).map(|_| Impact::new("light")).chain([Impact::new("hurt")]);
        events
            .map(|event| draw(rig.wait(100).send(event).wait(0).0.scene_mut(), 16, 9).pixel(8, 4) != Some(Color::BLACK))
            .collect::<Vec<_>>()
    };
    assert_eq!(flashes(true), [true, true, false, false, false, false, false, false, true]);
    assert_eq!(flashes(false), [true; 9]);
}

/// The pixels that one widget draws, on a screen that shows nothing else.
fn ink_of(event: Event, scale: f32, [width, height]: [u32; 2]) -> hitstop_core::Rect {
    let (mut rig, mut settings) = (Rig::new(), Settings::default());
    (settings.ui_scale, settings.comfort.reduced_motion) = (scale, true);
    rig.0.scene_mut().set_viewport(hitstop_core::Viewport::new(width, height));
    assert_near(rig.send(Event::settings(settings)).0.scene().canvas_scale(), height as f32 / 720.0 * scale, 1e-4);
    let picture = draw(rig.send(event).wait(1000).0.scene_mut(), width, height);
    bounds_of(&picture, |color| distance(color, Color::BLACK) > 16).unwrap()
}

#[test]
fn every_ui_scale_and_aspect_keeps_the_widgets_on_screen_and_apart() {
    let widgets: [(&str, Event); 7] = [
        ("health", Resource::health(1.0, 2.0).into()),
        ("energy", Resource::energy(1.0, 2.0).into()),
        ("streak", Streak::new(1, 30).charges(1).into()),
        ("statuses", Status::new("rage").duration(9.0).into()),
        ("combo", Combo::new().count(120).multiplier(2.5).scaling(50.0).into()),
        ("boss", Boss::new("THE CINDER KING", 1.0, 2.0).title("Last of his line").posture(0.5).into()),
        ("cards", cards(5)),
    ];
    for (scale, size) in
        [(1.0, [640, 360]), (1.25, [640, 360]), (1.5, [640, 360]), (1.0, [512, 384]), (1.5, [860, 360])]
    {
        let all = widgets.clone().map(|(name, event)| (name, ink_of(event, scale, size)));
        for (index, (name, rect)) in all.iter().enumerate() {
            // The cards peek in from the left edge.
            let is_whole = rect.min.min_element() > 0.0 && rect.max.x < size[0] as f32 && rect.max.y < size[1] as f32;
            assert!(is_whole || *name == "cards", "{name} is cut at {scale} on {size:?}");
            for (other_name, other) in &all[index + 1..] {
                let is_apart = rect.max.cmple(other.min).any() || other.max.cmple(rect.min).any();
                assert!(is_apart, "{name} meets {other_name} at {scale} on {size:?}: {rect:?} and {other:?}");
            }
        }
    }
}

#[test]
fn a_screen_reader_is_told_what_is_disabled_sets_values_and_cannot_reach_past_a_menu() {
    use accesskit::{Action as Ask, ActionData, ActionRequest, TreeId};
    use parts::{Button, Menu, Slider};

    let mut rig = Rig::new();
    let overlay = rig.0.layer(HudLayer::Overlay);
    let button =
        rig.0.add(overlay, |scene: &mut Scene, parent, skin: &Skin| Button::new(scene, parent, skin, "Buy")).unwrap();
    let slider = rig
        .0
        .add(overlay, |scene: &mut Scene, parent, skin: &Skin| {
            Slider::new(scene, parent, skin, "Gain", 0.0..=10.0, 1.0)
        })
        .unwrap();
    let menu = rig.0.add(overlay, Menu::new).unwrap();
    rig.0.get_mut(button).unwrap().set_enabled(false);
    rig.send(cards(2))
        .send(Boss::new("King", 1.0, 2.0))
        .send(Resource::health(1.0, 2.0))
        .send(Combo::new().count(3))
        .wait(1000);

    let tree = access_tree(rig.0.scene(), &rig.0.describe());
    let find = |label: &str| tree.nodes.iter().find(|(_, node)| node.label() == Some(label)).unwrap();
    assert!(find("Buy").1.is_disabled() && !find("Buy").1.supports_action(Ask::Click) && !find("Gain").1.is_disabled());
    assert!(find("King").1.bounds().unwrap().width() > 300.0);
    assert!(tree.nodes.iter().filter_map(|(_, node)| node.bounds()).all(|bounds| bounds.area() > 0.0));

    let ask = |rig: &mut Rig, label: &str, action: Ask, data: Option<ActionData>| {
        let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node: find(label).0, data };
        if let Some(input) = access_action(rig.0.scene_mut(), &request) {
            rig.input(input);
        }
        rig.0.get(slider).unwrap().value()
    };
    assert_eq!(ask(&mut rig, "Gain", Ask::SetValue, Some(ActionData::NumericValue(6.8))), 7.0);
    assert_eq!(ask(&mut rig, "Gain", Ask::SetValue, Some(ActionData::NumericValue(f64::NAN))), 7.0);
    rig.0.with(menu, |menu, context| menu.open(context.scene_mut(), [400.0; 2], ["Quit"])).unwrap().unwrap();
    rig.wait(10).actions();
    ask(&mut rig, "Card 1", Ask::Click, None);
    assert_eq!(ask(&mut rig, "Gain", Ask::Increment, None), 7.0);
    assert_eq!(rig.actions(), [""; 0]);

    // The game may ask for a focus behind the menu, which it gets when the menu closes.
    let card = NodeId::from_bits(find("Card 1").0.0);
    rig.0.scene_mut().set_focus(Some(card)).unwrap();
    assert_ne!(rig.0.scene().focus(), Some(card));
    assert_eq!(rig.input(Input::Cancel).wait(10).0.scene().focus(), Some(card));
}
