//! The results as a picture, drawn by hitstop.

use std::path::Path;

use anyhow::Result;
use hitstop_core::{Color, Gpu, Offscreen, Scene, Shape, Text, TextStyle, anchor};

use crate::{Row, harness::Timing};

const COLUMN: f32 = 400.0;
const LONGEST_BAR: f32 = 300.0;

type Measure = fn(&Timing) -> f64;

pub fn draw(rows: &[Row], adapter: &str, path: &Path) -> Result<()> {
    let mut scene = Scene::new();
    let root = scene.root();
    scene.edit(root)?.snap(true);
    let body = TextStyle::reading("Rajdhani", 17.0).color(Color::hex(0xC8CEDC));
    let heading = TextStyle::reading("Orbitron", 15.0).letter_spacing(1.0);
    let measures: [(&str, Measure); 2] =
        [("CPU TIME", |timing| timing.cpu_us), ("WHOLE FRAME", |timing| timing.frame_us)];
    let left_of = |column: usize| 190.0 + COLUMN * column as f32;
    for (column, (title, _)) in measures.iter().enumerate() {
        scene.add(root, Text::new(*title, &heading))?.position([left_of(column), 16.0]);
    }

    let compared: Vec<&Row> = rows.iter().filter(|row| !row.renderer.ends_with("theme")).collect();
    let mut y = 60.0;
    for fight in compared.chunk_by(|a, b| a.fight == b.fight) {
        scene.add(root, Text::new(fight[0].fight.to_uppercase(), &heading))?.position([16.0, y]).pivot(anchor::LEFT);
        for row in fight {
            scene.add(root, Text::new(row.renderer, &body))?.position([left_of(0) - 10.0, y]).pivot(anchor::RIGHT);
            for (column, (_, of)) in measures.iter().enumerate() {
                let slowest = fight.iter().map(|row| of(&row.timing)).fold(0.0, f64::max);
                let length = (LONGEST_BAR * (of(&row.timing) / slowest) as f32).max(1.0);
                let color = Color::hex(if row.renderer == "hitstop" { 0xFF8800 } else { 0x566180 });
                scene
                    .add(root, Shape::new(color))?
                    .size([length, 14.0])
                    .position([left_of(column), y])
                    .pivot(anchor::LEFT);
                let time = format!("{:.2} ms", of(&row.timing) / 1e3);
                scene
                    .add(root, Text::new(time, &body))?
                    .position([left_of(column) + length + 8.0, y])
                    .pivot(anchor::LEFT);
            }
            y += 22.0;
        }
        y += 16.0;
    }
    let note = format!("Shorter is better. Each group has its own scale. glyphon draws only the numbers. {adapter}");
    scene.add(root, Text::new(note, &body.size(14.0)))?.position([16.0, y - 8.0]);
    Ok(Offscreen::new(&Gpu::headless()?, 1000, y as u32 + 24)?
        .draw(&mut scene, Color::hex(0x14171F))?
        .save_png(path)?)
}
