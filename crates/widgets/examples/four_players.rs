//! Four players at one screen, in one HUD. `cargo run --example four_players` draws `four_players.png`.

use std::time::Duration;

use hitstop_core::*;
use hitstop_widgets::*;

/// Each player's place, health and combo.
const PLAYERS: [([f32; 2], f64, u32); 4] =
    [([500.0, 300.0], 90.0, 7), ([790.0, 290.0], 70.0, 14), ([510.0, 460.0], 50.0, 31), ([770.0, 470.0], 35.0, 58)];

fn draw() -> Result<Screenshot> {
    let mut hud = Hud::new(Theme::default());
    hud.send(Boss::new("The Cinder King", 60.0, 100.0).phases(3));
    hud.send(Enemy::new(1, [640.0, 400.0], 55.0, 100.0).elite().name("Warden"));
    let storm = Card::new(2, "Storm").icon("bolt").menu(["Discard"]);
    for (seat, (at, health, combo)) in Seat::all().zip(PLAYERS) {
        // A seat joins with its first event.
        hud.send_to(seat, Event::player(at));
        hud.send_to(seat, Resource::health(health, 100.0));
        hud.send_to(seat, Resource::energy(100.0 - health, 100.0));
        hud.send_to(seat, Combo::new().count(combo));
        hud.send_to(seat, Streak::new(combo / 5, 30));
        hud.send_to(seat, Event::heavy(2, 4.0, 5.0));
        hud.send_to(seat, Status::new("haste").duration(8.0));
        hud.send_to(seat, Status::new(["guard", "burn", "rage", "poison"][seat.index()]).stacks(2));
        hud.send_to(seat, Event::triggers([Card::new(1, "Ember").icon("flame"), storm.clone()]));
    }
    hud.update(Duration::from_millis(500));

    // The second player opens a card's menu with a pad, and the others play on.
    let second = Seat::new(1)?;
    if let Some(strip) = hud.find::<TriggerStrip>(second) {
        let card = hud.get(strip)?.card_node(2);
        hud.scene_mut().set_focus_of(second, card)?;
        hud.update(Duration::from_millis(200));
        hud.input_from(second, Input::Options);
    }
    hud.send_to(Seat::new(3)?, Hit::new([680.0, 380.0], 37.0).target(1));
    hud.send_to(Seat::new(2)?, Hurt::new(45.0, 100.0).coming_from([640.0, 400.0]));
    hud.update(Duration::from_millis(300));
    Offscreen::new(&Gpu::headless()?, 1280, 720)?.draw(hud.scene_mut(), Color::hex(0x171B27))
}

fn main() -> Result<()> {
    draw()?.save_png("four_players.png")
}

#[test]
fn each_corner_has_a_health_bar() {
    let picture = draw().unwrap();
    for (x, y) in [(40, 27), (1240, 27), (40, 693), (1240, 693)] {
        let [red, green, ..] = picture.pixel(x, y).unwrap().channels();
        assert!(red > 130 && green < 60, "at {x}, {y}");
    }
}
