//! What a declared element costs, beside the same widget as a programmer would write it.

use std::{f32::consts::TAU, path::Path, time::Instant};

use anyhow::{Result, ensure};
use hitstop_core::{Color, Group, Layout, NodeId, Renderer, Scene, Shape, TargetDesc, Text, TextStyle, anchor};
use hitstop_widgets::{
    Context, Element, Handle, Hud, HudLayer, ListItem, Skin, Theme, Widget,
    hitstop_feel::{Ease, Millis, Moment, Tween},
};

use crate::{
    harness::{Bench, Contender, FORMAT},
    themes::STEP,
};

const AMMO: &str = r##"
values = { ammo = 30, reserve = 120 }

[elements.ammo]
anchor = [1, 1]
position = [-32, -32]
size = [180, 56]
background = "#303848"

[elements.ammo.children.count]
text = "{ammo} / {reserve}"
anchor = [0.5, 0.5]
style = { font = "numbers", size = 32 }
on_change = { ammo = "punch" }
states.low = { when = "ammo < 5", style.color = "#FF4444" }
"##;

const ACTIONS: &str = r##"
values.actions = { type = "list", fields.cooldown.type = "timer" }
elements.bar = { anchor = [0.5, 1], layout = "row", gap = 6, each = "actions", item.use = "slot" }

[templates.slot]
size = 52
background = "#303848"
children.sweep = { inset = 0, cooldown = { value = "item.cooldown", color = "#000000B4" } }
children.seconds = { anchor = [0.5, 0.5], visible = "item.cooldown", text = "{item.cooldown:0.0}", style = { font = "numbers", size = 22 } }
"##;

const PANEL: Color = Color::hex(0x303848);
const SLOTS: u64 = 6;
const COOLDOWN_SECONDS: f32 = 2.0;

/// Ten shots a second.
fn rounds_in(frame: u64) -> u64 {
    30 - frame / 6 % 31
}

/// Each slot is used again soon after it is ready.
fn slot_used_in(frame: u64) -> Option<u64> {
    frame.is_multiple_of(23).then_some(frame / 23 % SLOTS)
}

fn figures(skin: &Skin, size: f32) -> TextStyle {
    TextStyle::display(&skin.font("numbers"), size).trimmed().digit_cells()
}

struct Ammo {
    node: NodeId,
    count: NodeId,
    style: TextStyle,
    rounds: u64,
    shown: u64,
    punch: Tween,
    ease: Ease,
    is_moving: bool,
}

impl Ammo {
    fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> hitstop_core::Result<Self> {
        let panel = scene.add(parent, Shape::new(PANEL))?.size([180.0, 56.0]);
        let node = panel.align(anchor::BOTTOM_RIGHT).position([-32.0; 2]).id();
        Ok(Self {
            node,
            count: scene.add(node, Group)?.align(anchor::CENTER).id(),
            style: figures(skin, 32.0),
            rounds: 30,
            shown: u64::MAX,
            punch: Tween::resting(1.0),
            ease: "power2.out".parse().unwrap_or(Ease::LINEAR),
            is_moving: true,
        })
    }
}

impl Widget for Ammo {
    fn node(&self) -> NodeId {
        self.node
    }

    fn is_at_rest(&self) -> bool {
        !self.is_moving
    }
}

impl Element for Ammo {
    fn tick(&mut self, context: &mut Context) -> hitstop_core::Result<()> {
        let now = context.now();
        let mut count = context.scene_mut().edit(self.count)?;
        if std::mem::replace(&mut self.shown, self.rounds) != self.rounds {
            let color = if self.rounds < 5 { Color::hex(0xFF4444) } else { Color::WHITE };
            count = count.content(Text::new(format!("{} / 120", self.rounds), &self.style.clone().color(color)))?;
            self.punch = Tween::resting(1.3);
            self.punch.go(now, 1.0, Millis(160.0), self.ease);
        }
        count.scale(self.punch.at(now));
        self.is_moving = now < self.punch.end();
        Ok(())
    }
}

struct Slot {
    sweep: NodeId,
    seconds: NodeId,
    used_at: Moment,
    tenths: u32,
}

struct Actions {
    node: NodeId,
    slots: Vec<Slot>,
    is_moving: bool,
}

impl Actions {
    fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> hitstop_core::Result<Self> {
        let node = scene.add(parent, Group)?.layout(Layout::row().gap(6.0)).align(anchor::BOTTOM).id();
        let mut slots = Vec::new();
        for _ in 0..SLOTS {
            let slot = scene.add(node, Shape::new(PANEL))?.size([52.0; 2]).id();
            let sweep = scene.add(slot, Group)?.stretch([1.0; 2]).id();
            let seconds = scene.add(slot, Text::new("", &figures(skin, 22.0)))?.align(anchor::CENTER).id();
            slots.push(Slot { sweep, seconds, used_at: Moment::LONG_AGO, tenths: u32::MAX });
        }
        Ok(Self { node, slots, is_moving: true })
    }
}

impl Widget for Actions {
    fn node(&self) -> NodeId {
        self.node
    }

    fn is_at_rest(&self) -> bool {
        !self.is_moving
    }
}

impl Element for Actions {
    fn tick(&mut self, context: &mut Context) -> hitstop_core::Result<()> {
        let now = context.now();
        let scene = context.scene_mut();
        self.is_moving = false;
        for slot in &mut self.slots {
            let spent = now.progress(slot.used_at, Millis(COOLDOWN_SECONDS * 1000.0));
            let shade = Shape::new(Color::rgba(0, 0, 0, 0xB4)).sector(spent * TAU, (1.0 - spent) * TAU);
            scene.edit(slot.sweep)?.visible(spent < 1.0).content(shade)?;
            let seconds = scene.edit(slot.seconds)?.visible(spent < 1.0);
            let tenths = ((1.0 - spent) * COOLDOWN_SECONDS * 10.0).round() as u32;
            if std::mem::replace(&mut slot.tenths, tenths) != tenths {
                seconds.text(&format!("{}.{}", tenths / 10, tenths % 10))?;
            }
            self.is_moving |= spent < 1.0;
        }
        Ok(())
    }
}

/// What the game does in a frame.
enum Game {
    DeclaredAmmo,
    Ammo(Handle<Ammo>),
    DeclaredActions,
    Actions(Handle<Actions>),
}

struct Playing {
    hud: Hud,
    game: Game,
    renderer: Renderer,
}

impl Playing {
    fn new(bench: &Bench, toml: &str, start: impl FnOnce(&mut Hud) -> Result<Game>) -> Result<Self> {
        let mut hud = Hud::new(Theme::default().with(toml)?);
        let game = start(&mut hud)?;
        Ok(Self { hud, game, renderer: Renderer::new(&bench.device, TargetDesc::new(FORMAT)) })
    }

    /// The microseconds of a frame's events, `Hud::update` and `Scene::update`, with warm caches.
    fn time_without_wgpu(&mut self, bench: &Bench) -> Result<f64> {
        const FRAMES: u64 = 23 * 6 * 31;
        let began = Instant::now();
        for frame in 0..FRAMES {
            self.skip(bench, frame)?;
            self.hud.scene_mut().update()?;
        }
        Ok(began.elapsed().as_secs_f64() * 1e6 / FRAMES as f64)
    }
}

impl Contender for Playing {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.skip(bench, frame)?;
        self.renderer.prepare(&bench.device, &bench.queue, self.hud.scene_mut(), bench.viewport())?;
        self.renderer.render(&mut bench.pass(encoder));
        Ok(())
    }

    fn skip(&mut self, _: &Bench, frame: u64) -> Result<()> {
        let hud = &mut self.hud;
        match (&self.game, slot_used_in(frame)) {
            (Game::DeclaredAmmo, _) => hud.set_value("ammo", rounds_in(frame)),
            (&Game::Ammo(ammo), _) => hud.get_mut(ammo)?.rounds = rounds_in(frame),
            (Game::DeclaredActions, Some(slot)) => {
                hud.set_value("actions", ListItem::keyed(slot).with("cooldown", COOLDOWN_SECONDS));
            }
            (&Game::Actions(actions), Some(slot)) => hud.get_mut(actions)?.slots[slot as usize].used_at = hud.ui_now(),
            (_, None) => {}
        }
        hud.update(STEP);
        hud.take_error().map_or(Ok(()), |fault| Err(fault.into()))
    }
}

pub fn report(bench: &Bench, pictures: &Path) -> Result<()> {
    let ammo = [
        Playing::new(bench, AMMO, |_| Ok(Game::DeclaredAmmo))?,
        Playing::new(bench, "", |hud| Ok(Game::Ammo(hud.add(HudLayer::Screen, Ammo::new)?)))?,
    ];
    let actions = [
        Playing::new(bench, ACTIONS, |hud| {
            hud.set_value("actions", (0..SLOTS).map(ListItem::keyed).collect::<Vec<_>>());
            Ok(Game::DeclaredActions)
        })?,
        Playing::new(bench, "", |hud| Ok(Game::Actions(hud.add(HudLayer::Screen, Actions::new)?)))?,
    ];
    println!("\n| Widget | CPU µs, declared | By hand | Ratio | Without wgpu, declared | By hand | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, [mut declared, mut by_hand]) in [("ammunition", ammo), ("action bar", actions)] {
        let measured = bench.measure(&mut [&mut declared, &mut by_hand])?;
        for (way, (_, picture)) in ["declared", "by-hand"].iter().zip(&measured) {
            picture.save_png(pictures.join(format!("{name}-{way}.png")))?;
        }
        let mut least = [f64::INFINITY; 2];
        for _ in 0..9 {
            least[0] = least[0].min(declared.time_without_wgpu(bench)?);
            least[1] = least[1].min(by_hand.time_without_wgpu(bench)?);
        }
        ensure!(declared.hud.scene().texts() == by_hand.hud.scene().texts(), "the two {name}s show different things");
        let cpu = [measured[0].0.cpu_us, measured[1].0.cpu_us];
        let cells = |[ours, theirs]: [f64; 2]| format!("{ours:.1} | {theirs:.1} | {:.2}", ours / theirs);
        println!("| {name} | {} | {} |", cells(cpu), cells(least));
    }
    Ok(())
}
