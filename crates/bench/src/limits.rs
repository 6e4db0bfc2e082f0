//! hitstop's own costs: at rest, as a scene grows, over a long fight, and at its fullest.

use std::time::Instant;

use anyhow::Result;
use hitstop_core::{Color, NodeId, Renderer, Scene, Shape, TargetDesc, Text, TextStyle};
use hitstop_widgets::{Hit, Theme};

use crate::{
    fight::FIGHTS,
    harness::{Bench, FORMAT, micros, percentile},
    ours::{FullHud, Hitstop, plain_theme},
};

/// The median time of an edit and the `prepare` after it, in a scene of boxes with one label in the middle.
fn edit_cost(bench: &Bench, nodes: usize, edit: fn(&mut Scene, NodeId, usize) -> Result<()>) -> Result<f64> {
    let (mut scene, mut label) = (Scene::new(), NodeId::default());
    for index in 0..nodes {
        let place = [(index % 400) as f32 * 3.0, (index / 400) as f32 * 2.5];
        match index == nodes / 2 {
            true => {
                label = scene
                    .add(scene.root(), Text::new("100", &TextStyle::reading("Rajdhani", 14.0)))?
                    .position(place)
                    .id()
            }
            false => _ = scene.add(scene.root(), Shape::new(Color::WHITE))?.position(place).size([2.0; 2]),
        }
    }
    let (mut renderer, mut times) = (Renderer::new(&bench.device, TargetDesc::new(FORMAT)), Vec::new());
    for round in 0..1000 {
        let began = Instant::now();
        edit(&mut scene, label, round)?;
        renderer.prepare(&bench.device, &bench.queue, &mut scene, bench.viewport())?;
        times.push(micros(began.elapsed()));
        bench.queue.submit([]);
        bench.device.poll(wgpu::PollType::wait_indefinitely())?;
    }
    Ok(percentile(times, 0.5))
}

fn add_or_remove(scene: &mut Scene, parent: NodeId, round: usize) -> Result<()> {
    match round % 2 {
        0 => _ = scene.add(parent, Shape::new(Color::WHITE))?.size([2.0; 2]),
        _ => scene.remove_children(parent)?,
    }
    Ok(())
}

pub fn report(bench: &Bench) -> Result<()> {
    println!("\n| hitstop | Measured |\n|---|---|");
    type Edit = fn(&mut Scene, NodeId, usize) -> Result<()>;
    let edits: [(&str, usize, Edit); 3] = [
        ("An idle `prepare`", 100, |_, _, _| Ok(())),
        ("One changed label", 1000, |scene, label, round| {
            Ok(scene.edit(label)?.text(&(100 + round % 900).to_string()).map(drop)?)
        }),
        ("Adding or removing one node", 1000, add_or_remove),
    ];
    for (what, few, edit) in edits {
        println!(
            "| {what} | {:.2} µs among {few} nodes, {:.2} µs among 100000 |",
            edit_cost(bench, few, edit)?,
            edit_cost(bench, 100_000, edit)?
        );
    }

    let mut horde = Hitstop::new(bench, FIGHTS[1], plain_theme()?);
    let first = bench.warm(&mut horde)?;
    let times: Vec<f64> =
        (first..first + 3600).map(|frame| Ok(bench.time(&mut horde, frame, false)?.cpu_us)).collect::<Result<_>>()?;
    let [median, tail] = [0.5, 0.99].map(|share| percentile(times.iter().copied(), share));
    println!("| A minute of `horde` | CPU median {median:.0} µs, 99th percentile {tail:.0} µs |");
    let glyphs = horde.hud.scene().stats().glyphs_made;
    horde.hud.send(Hit::new([640.0, 360.0], 1234.0).critical());
    let cpu_us = bench.time(&mut horde, first + 3600, false)?.cpu_us;
    let (pipelines, glyphs) =
        (horde.renderer.stats().pipelines_compiled, horde.hud.scene().stats().glyphs_made - glyphs);
    println!("| Its first critical hit | {cpu_us:.0} µs, {pipelines} pipelines compiled, {glyphs} glyphs made |");

    let lasting = "numbers.kinds.default.life_ms = 1200\nimpacts.hurt = { flash.ms = 600000, vignette.ms = 600000 }";
    for (name, bench) in [("720p", bench), ("4K", &Bench::new(3840, 2160)?)] {
        let mut full = FullHud::new(bench, Theme::default().with(lasting)?)?;
        let (timing, _) = bench.measure(&mut [&mut full])?.remove(0);
        let draws = full.renderer.stats().draw_calls;
        println!(
            "| The full HUD with flash and vignette, {name} | CPU {:.0} µs, frame {:.1} ms, {draws} draws |",
            timing.cpu_us,
            timing.frame_us / 1e3
        );
    }
    Ok(())
}
