//! Hiding, anchoring, mirroring and scaling each widget from a theme.

use hitstop_core::{PointerButton, Rect, Seat, Vec2, anchor};
use hitstop_widgets::*;

use crate::rig::*;

/// The sections of the screen's widgets, each with an event that shows it.
fn on_screen() -> [(&'static str, Event); 6] {
    [
        ("bars.health", Resource::health(6.0, 9.0).into()),
        ("boss", Boss::new("Boss", 6.0, 9.0).into()),
        ("combo", Combo::new().count(2).into()),
        ("statuses", Status::new("guard").into()),
        ("panels", Streak::new(1, 9).into()),
        ("strip", cards(2)),
    ]
}

fn in_world() -> [(&'static str, Event); 4] {
    [
        ("enemies", Enemy::new(1, MIDDLE, 6.0, 9.0).elite().name("Warden").into()),
        ("numbers", Event::text(MIDDLE, "Word", "heal")),
        ("arcs", Hurt::new(9.0, 9.0).coming_from([640.0, 0.0]).into()),
        ("telegraph", Telegraph::circle(MIDDLE, 50.0).into()),
    ]
}

fn ink(toml: &str, section: &str, event: &Event) -> Option<Rect> {
    let others = if section == "arcs" { "bars.health.visible = false" } else { "" };
    Rig::calm(&format!("{others}\n{toml}")).send(event.clone()).wait(200).ink()
}

#[test]
fn every_widget_can_be_hidden_from_eyes_and_screen_readers() {
    for (section, event) in on_screen().into_iter().chain(in_world()) {
        assert!(ink("", section, &event).is_some(), "{section}");
        let toml = format!("{section}.visible = false");
        assert_eq!(ink(&toml, section, &event), None, "{section}");
        let mut rig = Rig::calm(&toml);
        let hud = &rig.send(event).wait(0).0;
        let is_heard = |described: &Description| hud.scene().node(described.node).unwrap().opacity() > 0.0;
        assert!(section == "arcs" || !hud.describe().iter().any(is_heard), "{section}");
    }
}

#[test]
fn every_widget_can_be_scaled() {
    for (section, event) in on_screen().into_iter().chain(in_world().into_iter().take(3)) {
        let [usual, large] =
            [1.0, 1.5].map(|scale| ink(&format!("{section}.scale = {scale}"), section, &event).unwrap());
        let grown = large.size() / usual.size();
        assert!(grown.abs_diff_eq(Vec2::splat(1.5), 0.12), "{section} grew by {grown}");
    }
}

#[test]
fn every_widget_of_the_screen_can_be_anchored() {
    for (section, event) in on_screen() {
        let toml = format!("[{section}]\nanchor = [1, 1]\nposition = [-40, -60]");
        let middle = ink(&toml, section, &event).unwrap().at(anchor::CENTER);
        assert!(middle.cmpgt(Vec2::new(880.0, 560.0)).all(), "{section} is at {middle}");
    }
}

#[test]
fn a_theme_or_a_language_mirrors_them_all() {
    for (section, event) in on_screen() {
        let usual = ink("", section, &event).unwrap();
        let flipped = ink("hud.mirror = true", section, &event).unwrap();
        assert_near(flipped.min.x, 1280.0 - usual.max.x, 6.0);
        assert_near(flipped.min.y, usual.min.y, 1.0);
        let mut rig = Rig::calm("");
        rig.send(event).wait(0);
        rig.0.set_skin(rig.0.skin().with_strings(Strings::default().with("language.mirror = true").unwrap()));
        assert_eq!(rig.wait(200).ink(), Some(flipped), "{section}");
    }
}

#[test]
fn a_mirrored_bar_stays_where_it_is_and_drains_the_other_way() {
    let bar = "bar = { size = [200, 20], border = 0, fill = '#0F0' }";
    for (toml, event) in [
        (format!("[bars.health]\n{bar}\nMIRROR"), Event::from(Resource::health(1.0, 2.0))),
        (format!("[boss]\n{bar}\nphase_count = 1\nMIRROR"), Boss::new("", 1.0, 2.0).into()),
        (format!("[enemies]\nelite.{bar}\nMIRROR"), Enemy::new(1, MIDDLE, 1.0, 2.0).elite().into()),
    ] {
        let [usual, flipped] = ["", "mirror = true"]
            .map(|key| Rig::calm(&toml.replace("MIRROR", key)).send(event.clone()).extent(0x00FF00).unwrap());
        assert_eq!(flipped, usual.moved([100.0, 0.0]), "{toml}");
    }
}

#[test]
fn the_strip_waves_clicks_and_reorders_along_each_edge() {
    for (edge, at, inward) in [
        ("left", [0.0, 360.0], Vec2::X),
        ("right", [1280.0, 360.0], Vec2::NEG_X),
        ("top", [640.0, 0.0], Vec2::Y),
        ("bottom", [640.0, 720.0], Vec2::NEG_Y),
    ] {
        let mut rig = Rig::calm(&format!("strip = {{ edge = '{edge}', peek = 10, card = [60, 60] }}"));
        let card = |rig: &mut Rig, name| rig.described(Role::Button, name).unwrap().at(anchor::CENTER);
        let resting = Vec2::from(at) + inward * 40.0;
        assert!(card(rig.send(cards(3)), "Card 1").abs_diff_eq(resting, 0.1), "{edge}");
        let raised = card(rig.point(resting).wait(2000), "Card 1");
        assert!(raised.abs_diff_eq(resting + inward * 40.0, 0.1), "{edge}: {raised}");
        assert_eq!(rig.point(raised).click(PointerButton::Primary).actions(), ["CardClicked { id: 1 }"]);

        rig.input(hitstop_core::Input::PointerDown(PointerButton::Primary));
        rig.point(raised + inward.perp().abs() * 80.0).input(hitstop_core::Input::PointerUp(PointerButton::Primary));
        assert_eq!(rig.actions(), ["CardMoved { id: 1, from: 1, to: 2 }"], "{edge}");
        let moved = card(rig.wait(2000), "Card 1");
        rig.point(moved).click(PointerButton::Secondary);
        assert!(rig.shows(if inward.y == 0.0 { "Move up" } else { "Move left" }), "{edge}");
    }
}

#[test]
fn the_combo_shows_its_tiers_rank_and_the_time_that_is_left() {
    let mut rig = Rig::calm(
        "[combo]\nshow_timer = true\ntimer = { size = [120, 10], border = 0, fill = '#0F0' }
         tiers.default.rank = 'Nice'\ntiers.warm.rank = 'Wild'",
    );
    assert!(rig.send(Combo::new().count(9)).shows("Nice") && !rig.shows("Wild"));
    assert!(rig.send(Combo::new().count(10)).shows("Wild") && !rig.shows("Nice"));
    assert_near(rig.wait(1000).extent(0x00FF00).unwrap().size().x, 80.0, 1.5);
    rig.0.set_skin(rig.0.skin().with_strings(Strings::default().with("labels.wild = 'Sauvage'").unwrap()));
    assert!(rig.shows("Sauvage"));
}

#[test]
fn text_leans_and_takes_a_gradient() {
    let label = |keys: &str| {
        let toml = format!(
            "[bars.health]\nposition = [200, 300]\nbar = {{ size = [600, 0], border = 0 }}\nlabel = {{ size = 200, stroke = 0, {keys} }}"
        );
        let mut rig = Rig::calm(&toml);
        rig.send(Resource::health(1.0, 1.0));
        rig.send(Event::label("health", "I"));
        rig
    };
    let [upright, leaning] = ["slant = 0", "slant = 45"].map(|keys| label(keys).ink().unwrap().size());
    assert_near(leaning.x, upright.x + upright.y, 4.0);
    let mut rig = label("color = ['#F00', '#F00', '#00F', '#00F']");
    assert!(rig.extent(0xFF0000).unwrap().max.y < rig.extent(0x0000FF).unwrap().min.y);
}

#[test]
fn each_seat_has_its_own_portrait_and_name() {
    let mut rig = Rig::calm(
        "images = { red.tint = '#F0F', blue.tint = '#00F' }\nbars.health.emblem = { image = ['red', 'blue'], position = [60, 60] }",
    );
    let second = Seat::all().nth(1).unwrap();
    rig.send(Resource::health(1.0, 1.0)).send(Event::from(Resource::health(1.0, 1.0)).for_seat(second));
    assert!(rig.extent(0xFF00FF).unwrap().max.x < 640.0 && rig.extent(0x0000FF).unwrap().min.x > 640.0);
    rig.send(Event::label("health", "Ana")).send(Event::label("health", "Bo").for_seat(second));
    assert!(rig.shows("Ana") && rig.shows("Bo"));
}

#[test]
fn widgets_shrink_to_a_safe_area_that_is_narrower_than_their_full_width() {
    let mut rig =
        Rig::themed("hud.full_width = 1280\nbars.health.bar = { size = [400, 20], border = 0, fill = '#F00' }");
    rig.send(Resource::health(1.0, 1.0)).wait(10);
    let notched = hitstop_core::Viewport::new(1280, 720).safe_area(hitstop_core::Insets::new(0.0, 0.0, 320.0, 0.0));
    rig.0.scene_mut().set_viewport(notched);
    let bar = rig.wait(10).wait(10).described(Role::Meter, "VITALITY").unwrap();
    assert_near(bar.size().x, 300.0, 0.5);
}
