//! Proves that the crates work from outside the checkout: as packages, and from a git URL.

use std::{path::Path, process::Command};

use crate::{
    Result, builds, cargo, root, run,
    setup::{self, Need},
    unoptimised,
};

const PACKAGES: [&str; 7] = [
    "hitstop-assets",
    "hitstop-shaders",
    "hitstop-feel",
    "hitstop-core",
    "hitstop-widgets",
    "hitstop-winit",
    "hitstop-app",
];
const GAME: &str = r#"
use hitstop_widgets::{hitstop_core::*, *};

fn main() -> Result<()> {
    let mut hud = Hud::new(Theme::default());
    hud.send(Resource::health(100.0, 100.0));
    hud.update(std::time::Duration::ZERO);
    let picture = Offscreen::new(&Gpu::headless()?, 1280, 720)?.draw(hud.scene_mut(), Color::BLACK)?;
    assert!(picture.pixel(100, 38).is_some_and(|color| color.channels()[0] > 200));
    assert_eq!(hud.scene().texts(), ["VITALITY"]);
    Ok(())
}
"#;

/// The git URL sees the last commit, and the packages see the working tree.
pub(crate) fn check() -> Result {
    setup::ensure(&[Need::Build, Need::Draw])?;
    let outside = std::env::temp_dir().join(format!("hitstop-outside-{}", std::process::id()));
    let url = format!("file:///{}", root().display().to_string().replace('\\', "/").trim_start_matches('/'));
    std::fs::create_dir_all(outside.join("game/src"))?;
    let cargo_outside = |folder: &Path, args: &[&str]| run(unoptimised(args).current_dir(folder));

    // Cargo's own check would build each package apart. They are all built together below.
    let mut package = cargo(&["package", "--allow-dirty", "--no-verify"]);
    run(package.args(PACKAGES.into_iter().flat_map(|name| ["--package", name])))?;
    let version = env!("CARGO_PKG_VERSION");
    let mut patches = String::from("[patch.crates-io]\n");
    for name in PACKAGES {
        let archive = builds().join(format!("package/{name}-{version}.crate"));
        run(Command::new("tar").arg("-xmzf").arg(archive).current_dir(&outside))?;
        if name != "hitstop-app" {
            patches += &format!("{name} = {{ path = '../{name}-{version}' }}\n");
        }
    }
    let app = outside.join(format!("hitstop-app-{version}"));
    std::fs::write(app.join("Cargo.toml"), std::fs::read_to_string(app.join("Cargo.toml"))? + &patches)?;
    std::fs::copy(root().join("Cargo.lock"), app.join("Cargo.lock"))?;
    cargo_outside(&app, &["build"])?;
    let patches = patches.lines().filter(|line| !line.starts_with("hitstop-winit")).collect::<Vec<_>>().join("\n");

    let game = outside.join("game");
    std::fs::write(game.join("src/main.rs"), GAME)?;
    for source in [format!("'{version}'\n{patches}"), format!("{{ git = '{url}' }}")] {
        std::fs::write(
            game.join("Cargo.toml"),
            format!("[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nhitstop-widgets = {source}"),
        )?;
        std::fs::copy(root().join("Cargo.lock"), game.join("Cargo.lock"))?;
        cargo_outside(&game, &["run"])?;
        let lock = std::fs::read_to_string(game.join("Cargo.lock"))?;
        if let Some(name) =
            ["winit", "gilrs", "clap"].into_iter().find(|name| lock.contains(&format!("name = \"{name}\"")))
        {
            return Err(format!("the libraries pull in {name}").into());
        }
    }

    // Cargo trusts whatever it once built from a git checkout, and would install that for a later commit.
    run(unoptimised(&["clean"]).args(PACKAGES.into_iter().flat_map(|name| ["--package", name])))?;
    cargo_outside(&outside, &["install", "--debug", "--locked", "--git", &url, "--root", ".", "hitstop-app"])?;
    let hitstop = || Command::new(outside.join("bin/hitstop"));
    std::fs::write(outside.join("fight.jsonl"), hitstop().arg("demo").output()?.stdout)?;
    run(hitstop().args(["render", "fight.jsonl", "--at", "2", "--out", "fight.png"]).current_dir(&outside))?;
    run(&mut unoptimised(&["check", "--package", "hitstop-widgets", "--no-default-features"]))?;
    Ok(std::fs::remove_dir_all(&outside)?)
}
