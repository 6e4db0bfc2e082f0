//! From a ready device to the first frame of the full HUD, in a process that has done nothing else.

use std::{process::Command, time::Instant};

use anyhow::{Result, ensure};

use crate::{
    harness::{Bench, percentile},
    ours::{FullHud, theme_named},
};

const PROCESSES: usize = 9;

/// A driver compiles shaders inside wgpu's calls, so leaving it out is the only way to time the rest.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Driver {
    With,
    Without,
}

pub fn print_time(driver: Driver, theme: &str) -> Result<()> {
    let bench = match driver {
        Driver::With => Bench::new(1280, 720)?,
        Driver::Without => Bench::without_driver(1280, 720)?,
    };
    // Some themes show fewer things than the default one.
    let fewest_instances = if theme == "default" { 200 } else { 100 };
    let began = Instant::now();
    let mut full = FullHud::new(&bench, theme_named(theme)?)?;
    bench.time(&mut full, 0, false)?;
    println!("{}", began.elapsed().as_secs_f64() * 1e3);
    ensure!(full.renderer.stats().instances > fewest_instances, "the first frame is not a full HUD");
    Ok(())
}

/// The median of several new processes, in milliseconds.
fn cold_time(driver: Driver, theme: &str) -> Result<f64> {
    let name = match driver {
        Driver::With => "with",
        Driver::Without => "without",
    };
    let time = |_| {
        let output = Command::new(std::env::current_exe()?).args(["--first-frame", name, "--theme", theme]).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    Ok(percentile((0..PROCESSES).map(time).collect::<Result<Vec<f64>>>()?, 0.5))
}

pub fn report() -> Result<()> {
    println!("\n| Theme | First frame with no driver, ms | Drawn, ms |\n|---|--:|--:|");
    for theme in ["default"].iter().chain(hitstop_assets::themes::NAMES) {
        let [without, with] = [cold_time(Driver::Without, theme)?, cold_time(Driver::With, theme)?];
        println!("| {theme} | {without:.0} | {with:.0} |");
    }
    Ok(())
}
