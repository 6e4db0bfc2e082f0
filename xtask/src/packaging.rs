//! Proves that the crates work from outside the checkout: as packages, and from a git URL.

use std::{path::Path, process::Command};

use crate::{
    Result, cargo, root, run,
    setup::{self, Need},
};

const LIBRARIES: [&str; 5] = ["hitstop-assets", "hitstop-shaders", "hitstop-feel", "hitstop-core", "hitstop-widgets"];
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
    let (builds, url) = (
        root().join("target/outside"),
        format!("file:///{}", root().display().to_string().replace('\\', "/").trim_start_matches('/')),
    );
    std::fs::create_dir_all(outside.join("game/src"))?;
    let cargo_outside = |folder: &Path, args: &[&str]| {
        run(cargo(args).current_dir(folder).env("CARGO_TARGET_DIR", &builds).env("CARGO_PROFILE_DEV_DEBUG", "false"))
    };

    cargo_outside(
        &root(),
        &["package", "--workspace", "--exclude", "xtask", "--exclude", "hitstop-testkit", "--allow-dirty"],
    )?;
    let version = env!("CARGO_PKG_VERSION");
    let mut patches = String::from("[patch.crates-io]\n");
    for name in LIBRARIES {
        run(Command::new("tar")
            .arg("-xzf")
            .arg(builds.join(format!("package/{name}-{version}.crate")))
            .current_dir(&outside))?;
        patches += &format!("{name} = {{ path = '../{name}-{version}' }}\n");
    }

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

    // Optimising every dependency would take most of ten minutes.
    let quickly = r#"profile.dev.package."*".opt-level=0"#;
    cargo_outside(
        &outside,
        &["install", "--debug", "--locked", "--config", quickly, "--git", &url, "--root", ".", "hitstop-app"],
    )?;
    let hitstop = || Command::new(outside.join("bin/hitstop"));
    std::fs::write(outside.join("fight.jsonl"), hitstop().arg("demo").output()?.stdout)?;
    run(hitstop().args(["render", "fight.jsonl", "--at", "2", "--out", "fight.png"]).current_dir(&outside))?;
    run(&mut cargo(&["check", "--package", "hitstop-widgets", "--no-default-features"]))?;
    Ok(std::fs::remove_dir_all(&outside)?)
}
