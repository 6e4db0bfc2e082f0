//! The worst frames of a fight in which all that is rare happens once.

use anyhow::Result;
use hitstop_core::{Camera, Input, Renderer, TargetDesc, Vec2, Viewport, anchor};
use hitstop_widgets::{hitstop_feel::Seed, parts::*, *};

use crate::{
    harness::{Bench, Contender, FORMAT},
    ours::theme_named,
    themes::STEP,
};

const RUNS: usize = 5;
/// The fight has begun before it is timed, since the first frame is measured by itself and pipelines are compiled ahead.
const OPENING_FRAMES: u64 = 90;
/// From one incident to the next.
const FRAMES_EACH: u64 = 40;
const FOES: u64 = 12;
const BLASTED: std::ops::Range<u64> = FOES..FOES + 200;
const THEMES: [&str; 3] = ["default", "ember", "dungeon"];
const NAMES: [&str; 6] = ["Quillback", "Vex the Jaded", "Zephyr Wight", "Ogre-Mage", "Fjord Hag", "Yew Dryad"];

type Incident = fn(&mut Fight) -> Result<()>;

const IN_A_FIGHT: [(&str, Incident); 11] = [
    ("Hits alone", |_| Ok(())),
    ("Six new names", Fight::meet_elites),
    ("A boss", |fight| {
        fight.send(Boss::new("The Cinder King", 100.0, 100.0).title("Last of the Furnace Lords").phases(3))
    }),
    ("Being hurt, and a combo of 100", |fight| {
        fight.send(Hurt::new(20.0, 100.0).coming_from([900.0, 300.0]))?;
        fight.send(Combo::new().count(100).multiplier(2.5))
    }),
    ("A blast on 200 new enemies", Fight::blast),
    ("A card's tooltip", |fight| {
        fight.hud.input(Input::PointerMoved(Vec2::new(15.0, 308.0)));
        Ok(())
    }),
    ("A settings menu", Fight::open_menu),
    ("Another palette", |fight| fight.change(|settings| settings.palette = Palette::Deuteranopia)),
    ("Another UI scale", |fight| fight.change(|settings| settings.ui_scale = 1.25)),
    ("A smaller window", |fight| {
        fight.viewport = Viewport::new(1100, 640);
        Ok(())
    }),
    ("A 4K window", |fight| {
        fight.viewport = Viewport::new(3840, 2160);
        Ok(())
    }),
];
/// What a game would do on a loading screen. The files have been loaded beforehand.
const SWAPS: [(&str, Incident); 3] = [
    ("Another language", |fight| {
        fight.hud.set_skin(fight.hud.skin().with_strings(fight.russian.clone()));
        Ok(())
    }),
    ("Another theme", |fight| {
        fight.hud.set_theme(fight.other_theme.clone());
        Ok(())
    }),
    ("A first 3D camera", |fight| {
        fight.hud.set_camera(Camera::perspective([0.0, 14.0, 16.0], [0.0; 3], 0.9));
        Ok(())
    }),
];

struct Fight {
    hud: Hud,
    renderer: Renderer,
    viewport: Viewport,
    russian: Strings,
    other_theme: Theme,
    due: Option<Incident>,
}

fn position(id: u64, frame: u64) -> Vec2 {
    let dice = Seed(id);
    Vec2::new(dice.between(0, 200.0, 1000.0), dice.between(1, 200.0, 560.0))
        + Vec2::from_angle(frame as f32 / 40.0) * 30.0
}

impl Fight {
    fn new(bench: &Bench, theme: &str) -> Result<Self> {
        let mut hud = Hud::new(theme_named(theme)?);
        hud.send(Resource::health(80.0, 100.0));
        hud.send(Resource::energy(60.0, 100.0));
        hud.send(Event::triggers(
            (0..4).map(|id| Card::new(id, "Ember").icon("flame").description("A hit sets its target alight.")),
        ));
        for id in 0..FOES {
            hud.send(Enemy::new(id, position(id, 0), 90.0, 100.0));
        }
        Ok(Self {
            hud,
            renderer: Renderer::new(&bench.device, TargetDesc::new(FORMAT)),
            viewport: bench.viewport(),
            russian: Strings::default().with(hitstop_assets::strings::RUSSIAN)?,
            other_theme: Theme::shipped("fighter")?,
            due: None,
        })
    }

    fn send(&mut self, event: impl Into<Event>) -> Result<()> {
        self.hud.send(event);
        Ok(())
    }

    fn change(&mut self, change: fn(&mut Settings)) -> Result<()> {
        let mut settings = self.hud.skin().settings();
        change(&mut settings);
        self.send(Event::settings(settings))
    }

    fn meet_elites(&mut self) -> Result<()> {
        for (id, name) in (0..).zip(NAMES) {
            self.send(Enemy::new(id, position(id, 0), 100.0, 100.0).elite().name(name).posture(0.2))?;
            self.send(Status::new("burn").target(id).stacks(2).duration(60.0))?;
        }
        Ok(())
    }

    /// They come and are hit in one frame, and stay until the next incident.
    fn blast(&mut self) -> Result<()> {
        for id in BLASTED {
            self.send(Enemy::new(id, position(id, 0), 40.0, 100.0))?;
            self.send(Hit::new(position(id, 0), 60.0).target(id))?;
        }
        Ok(())
    }

    fn open_menu(&mut self) -> Result<()> {
        let hud = &mut self.hud;
        let panel = hud.add(HudLayer::Overlay, Panel::solid)?.node();
        hud.scene_mut().edit(panel)?.align(anchor::CENTER);
        hud.add(panel, |scene, parent, skin| Label::heading(scene, parent, skin, "SETTINGS"))?;
        for label in ["Screen shake", "Flashes", "Hit-stop", "Rumble"] {
            hud.add(panel, |scene, parent, skin| Slider::new(scene, parent, skin, label, 0.0..=1.0, 0.05))?;
        }
        hud.add(panel, |scene, parent, skin| Toggle::new(scene, parent, skin, "Reduced motion", false))?;
        hud.add(panel, |scene, parent, skin| Button::new(scene, parent, skin, "Back"))?;
        Ok(())
    }
}

impl Contender for Fight {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        if let Some(incident) = self.due.take() {
            for id in BLASTED {
                self.hud.send(Event::enemy_gone(id));
            }
            incident(self)?;
        }
        for id in 0..FOES {
            self.hud.send(Event::enemy_moved(id, position(id, frame)));
        }
        if frame.is_multiple_of(5) {
            let (dice, id) = (Seed(frame), frame / 5 % FOES);
            let hit = Hit::new(position(id, frame), dice.between(0, 5.0, 300.0).round().into()).target(id);
            self.hud.send(if frame.is_multiple_of(35) { hit.critical() } else { hit });
            self.hud.send(Enemy::new(id, position(id, frame), dice.between(1, 5.0, 100.0).into(), 100.0));
        }
        self.hud.scene_mut().set_viewport(self.viewport);
        self.hud.update(STEP);
        while self.hud.next_action().is_some() {}
        self.hud.take_error().map_or(Ok(()), Err)?;
        self.renderer.prepare(&bench.device, &bench.queue, self.hud.scene_mut(), self.viewport)?;
        self.renderer.render(&mut bench.pass(encoder));
        Ok(())
    }
}

/// The worst frame's CPU time after each incident.
fn run(bench: &Bench, theme: &str) -> Result<Vec<f64>> {
    let mut fight = Fight::new(bench, theme)?;
    let mut frames = 0..;
    let mut worst_of = |fight: &mut Fight, count: u64| -> Result<f64> {
        let mut worst = 0.0f64;
        for frame in frames.by_ref().take(count as usize) {
            worst = worst.max(bench.time(fight, frame, false)?.cpu_us);
        }
        Ok(worst)
    };
    worst_of(&mut fight, OPENING_FRAMES)?;
    let mut times = Vec::new();
    for (_, incident) in IN_A_FIGHT.into_iter().chain(SWAPS) {
        fight.due = Some(incident);
        times.push(worst_of(&mut fight, FRAMES_EACH)?);
    }
    Ok(times)
}

/// The run whose worst frame in the fight is the shortest.
fn best_run(bench: &Bench, theme: &str) -> Result<Vec<f64>> {
    let worst = |times: &Vec<f64>| times[..IN_A_FIGHT.len()].iter().copied().fold(0.0, f64::max);
    let runs: Vec<Vec<f64>> = (0..RUNS).map(|_| run(bench, theme)).collect::<Result<_>>()?;
    Ok(runs.into_iter().min_by(|a, b| worst(a).total_cmp(&worst(b))).unwrap_or_default())
}

pub fn report(bench: &Bench) -> Result<()> {
    let runs: Vec<_> = THEMES.into_iter().map(|theme| best_run(bench, theme)).collect::<Result<_>>()?;
    println!("\n| Worst frame's CPU µs after | {} |\n|---|{}", THEMES.join(" | "), "--:|".repeat(THEMES.len()));
    for (nth, (what, _)) in IN_A_FIGHT.into_iter().chain(SWAPS).enumerate() {
        let times: Vec<_> = runs.iter().map(|times| format!("{:.0}", times[nth])).collect();
        println!("| {what} | {} |", times.join(" | "));
    }
    Ok(())
}
