//! A widget of a game's own, from `hitstop-core` alone: a radar that zooms when clicked.
//! `cargo run --example custom_widget` draws it to `custom_widget.png`.

use hitstop_core::*;

const RADIUS: f32 = 90.0;
const GREEN: Color = Color::hex(0x3CFF9A);

struct Radar {
    dish: NodeId,
    sweep: NodeId,
    blips: NodeId,
    label: NodeId,
    range: f32,
    contacts: Vec<ItemId>,
}

impl Radar {
    /// Nodes are made once.
    fn new(scene: &mut Scene, parent: NodeId) -> Result<Self> {
        let glass = Fill::radial(anchor::CENTER, 0.5, &[(0.0, Color::hex(0x0C2A1C)), (1.0, Color::hex(0x04100A))]);
        let dish = scene.add(parent, Shape::circle(glass).border(2.0, GREEN))?;
        let dish = dish.size([RADIUS * 2.0; 2]).align(anchor::CENTER).clip(RADIUS).sense(Sense::CLICK).id();
        for share in [0.33, 0.66] {
            scene.add(dish, Shape::circle(GREEN.faded(0.25)).ring(1.0))?.stretch([share; 2]).align(anchor::CENTER);
        }
        let beam = Shape::circle(GREEN.faded(0.2)).sector(0.0, 0.6);
        let sweep = scene.add(dish, beam)?.stretch([1.0; 2]).align(anchor::CENTER).additive(true).id();
        let blips = scene.add(dish, Pool)?.anchor(anchor::CENTER).id();
        let text = Text::new("", &TextStyle::reading("Rajdhani", 16.0).color(GREEN));
        let label = scene.add(dish, text)?.align(anchor::BOTTOM).position([0.0, -8.0]).id();
        Ok(Self { dish, sweep, blips, label, range: 100.0, contacts: Vec::new() })
    }

    fn handle(&mut self, event: UiEvent) {
        if event.node == self.dish && event.kind == UiEventKind::Click(PointerButton::Primary) {
            self.range = if self.range == 100.0 { 50.0 } else { 100.0 };
        }
    }

    /// Each frame states everything. The scene ignores what has not changed.
    fn update(&mut self, scene: &mut Scene, seconds: f32, enemies: &[Vec2]) -> Result<()> {
        scene.edit(self.sweep)?.rotation(seconds * 2.0);
        scene.edit(self.label)?.text(&format!("{} m", self.range))?;
        let mut pool = scene.pool(self.blips)?;
        self.contacts.drain(enemies.len().min(self.contacts.len())..).try_for_each(|gone| pool.remove(gone))?;
        for (index, &enemy) in enemies.iter().enumerate() {
            let pose = Pose::at(enemy / self.range * RADIUS);
            let blip = Shape::circle(Color::hex(0xFF4444)).glow(4.0, Color::hex(0xFF0000));
            match self.contacts.get(index) {
                Some(&contact) => pool.set_pose(contact, pose)?,
                None => self.contacts.push(pool.spawn(pose, |paint| paint.shape(&blip, Rect::centered([7.0; 2])))?),
            }
        }
        Ok(())
    }
}

fn draw() -> Result<Screenshot> {
    let mut scene = Scene::new();
    scene.set_viewport(Viewport::new(200, 200));
    let root = scene.root();
    let mut radar = Radar::new(&mut scene, root)?;
    for input in [
        Input::PointerMoved(vec2(100.0, 100.0)),
        Input::PointerDown(PointerButton::Primary),
        Input::PointerUp(PointerButton::Primary),
    ] {
        scene.input(input);
    }
    while let Some(event) = scene.next_event() {
        radar.handle(event);
    }
    radar.update(&mut scene, 0.3, &[vec2(25.0, 0.0), vec2(-12.0, -30.0), vec2(48.0, 48.0)])?;
    Offscreen::new(&Gpu::headless()?, 200, 200)?.draw(&mut scene, Color::BLACK)
}

fn main() -> Result<()> {
    draw()?.save_png("custom_widget.png")
}

#[test]
fn a_click_zooms_and_what_is_out_of_range_is_clipped() {
    let picture = draw().unwrap();
    assert_eq!([picture.pixel(145, 100), picture.pixel(186, 186)], [Some(Color::hex(0xFF4444)), Some(Color::BLACK)]);
}
