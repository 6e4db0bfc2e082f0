//! hitstop beside its peers, and its own costs as a scene grows. `cargo xtask bench` runs it.

mod by_hand;
mod chart;
mod fight;
mod harness;
mod hitches;
mod limits;
mod ours;
mod peers;
mod raid;
mod start;
mod themes;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fight::{FIGHTS, Fight};
use harness::{Bench, Contender, Timing};
use serde::Serialize;

#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Options {
    /// Also write the medians to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also draw a chart to this PNG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Where to save each renderer's last picture
    #[arg(long, value_name = "FOLDER", default_value = "target/bench")]
    pictures: PathBuf,
    /// Run only these: fights (duel, horde, swarm, raid, raid_x10), `themes`, `hitches`, `start`, or `limits` for hitstop's own costs
    #[arg(long, value_delimiter = ',', value_parser = ["duel", "horde", "swarm", "raid", "raid_x10", "themes", "hitches", "start", "limits"])]
    only: Vec<String>,
    /// Leave out the peers
    #[arg(long)]
    alone: bool,
    /// Print the milliseconds to the first frame, and stop. The benchmark runs itself so, to start cold
    #[arg(long, hide = true)]
    first_frame: Option<start::Driver>,
    /// The theme for that
    #[arg(long, hide = true, default_value = "default")]
    theme: String,
}

#[derive(Serialize)]
struct Row {
    fight: &'static str,
    renderer: &'static str,
    #[serde(flatten)]
    timing: Timing,
    #[serde(flatten)]
    load: Option<Load>,
}

/// Medians of a raid's frames.
#[derive(Serialize)]
struct Load {
    upload_bytes: f64,
    labels: f64,
}

type Maker = fn(&Bench, Fight) -> Result<Box<dyn Contender>>;

const CONTENDERS: [(&str, Maker); 4] = [
    ("hitstop", |bench, fight| Ok(Box::new(ours::Hitstop::new(bench, fight, ours::plain_theme()?)))),
    ("egui", |bench, fight| Ok(Box::new(peers::Egui::new(bench, fight)))),
    ("glyphon", |bench, fight| Ok(Box::new(peers::Glyphon::new(bench, fight)))),
    ("vello_gpu", |bench, fight| Ok(Box::new(peers::Vello::new(bench, fight)))),
];

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(driver) = options.first_frame {
        return start::print_time(driver, &options.theme);
    }
    let is_wanted = |name: &str| options.only.is_empty() || options.only.iter().any(|only| only == name);
    let bench = Bench::new(1280, 720)?;
    println!("Adapter: {}\n", bench.adapter_name());
    std::fs::create_dir_all(&options.pictures).context("cannot make the folder for pictures")?;

    println!(
        "| Fight | Renderer | CPU µs | Frame µs | GPU µs | CPU ÷ ours | Frame ÷ ours |\n|---|---|--:|--:|--:|--:|--:|"
    );
    let mut rows: Vec<Row> = Vec::new();
    for fight in FIGHTS.into_iter().filter(|fight| is_wanted(fight.name)) {
        let themed: Maker = |bench, fight| Ok(Box::new(ours::Hitstop::new(bench, fight, ours::default_look()?)));
        let themed = (fight.name == "horde").then_some(("hitstop_default_theme", themed));
        let first = rows.len();
        let chosen = CONTENDERS.into_iter().take(if options.alone { 1 } else { 4 }).chain(themed);
        let mut contenders: Vec<_> = chosen.clone().map(|(_, make)| make(&bench, fight)).collect::<Result<_>>()?;
        let mut contenders: Vec<_> = contenders.iter_mut().map(|one| one.as_mut() as &mut dyn Contender).collect();
        for ((renderer, _), (timing, picture)) in chosen.zip(bench.measure(&mut contenders)?) {
            picture.save_png(options.pictures.join(format!("{}-{renderer}.png", fight.name)))?;
            let lit = picture.rgba().chunks(4).filter(|pixel| pixel[..3].iter().all(|&channel| channel > 200)).count();
            ensure!(lit > 5000, "{renderer} drew no numbers in {}", fight.name);

            rows.push(Row { fight: fight.name, renderer, timing, load: None });
            let (ours, gpu) = (rows[first].timing, timing.gpu_us.map_or("".into(), |time| format!("{time:.0}")));
            let ratios = [timing.cpu_us / ours.cpu_us, timing.frame_us / ours.frame_us];
            println!(
                "| {} | {renderer} | {:.0} | {:.0} | {gpu} | {:.1} | {:.1} |",
                fight.name, timing.cpu_us, timing.frame_us, ratios[0], ratios[1]
            );
        }
    }
    if let Some(path) = &options.chart {
        chart::draw(&rows, &bench.adapter_name(), path)?;
    }
    let raids: Vec<_> = raid::RAIDS.into_iter().filter(|(name, _)| is_wanted(name)).collect();
    if !raids.is_empty() {
        rows.extend(measure_raids(&bench, &raids, &options.pictures)?);
    }
    if let Some(path) = &options.json {
        std::fs::write(path, serde_json::to_string_pretty(&rows)? + "\n")
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if is_wanted("themes") {
        themes::report(&bench, &options.pictures)?;
        by_hand::report(&bench, &options.pictures)?;
    }
    if is_wanted("hitches") {
        hitches::report(&bench)?;
    }
    if is_wanted("start") {
        start::report()?;
    }
    if is_wanted("limits") { limits::report(&bench) } else { Ok(()) }
}

fn measure_raids(bench: &Bench, wanted: &[(&'static str, u64)], pictures: &Path) -> Result<Vec<Row>> {
    let mut raids: Vec<_> = wanted.iter().map(|&(_, elites)| raid::Raid::new(bench, elites)).collect();
    let mut contenders: Vec<_> = raids.iter_mut().map(|raid| raid as &mut dyn Contender).collect();
    let measured = bench.measure(&mut contenders)?;
    println!("\n| Fight | CPU µs | Frame µs | Bytes uploaded | Labels drawn |\n|---|--:|--:|--:|--:|");
    let mut rows = Vec::new();
    for ((&(fight, _), raid), (timing, picture)) in wanted.iter().zip(&raids).zip(measured) {
        picture.save_png(pictures.join(format!("{fight}-hitstop.png")))?;
        let [upload_bytes, labels] = raid.medians();
        ensure!(labels > 50.0, "hitstop drew only {labels} labels in {fight}");
        println!("| {fight} | {:.0} | {:.0} | {upload_bytes} | {labels} |", timing.cpu_us, timing.frame_us);
        rows.push(Row { fight, renderer: "hitstop", timing, load: Some(Load { upload_bytes, labels }) });
    }
    Ok(rows)
}
