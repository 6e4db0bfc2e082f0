//! Draws the README's clip and the docs' pictures.

use std::process::Command;

use crate::{
    Result, builds, cargo, root, run,
    setup::{self, Need},
};

const LARGEST_CLIP: u64 = 3_000_000;

/// The showcase's pictures have too many colours for a GIF or a small PNG, so FFmpeg compresses them.
fn film() -> Result {
    let films = [
        (
            "--wave 3 --from 8.4 --until 12.6 --fps 30",
            "apng",
            "-vf scale=960:-1 -c:v libwebp_anim -quality 60 -loop 0 arena.webp",
        ),
        ("--wave 3 --at 9.9", "png", "-q:v 3 ember.jpg"),
        ("--wave 2 --players 2 --at 6", "png", "-q:v 4 court.jpg"),
        ("--page settings --at 1", "png", "-q:v 4 pause.jpg"),
    ];
    let pictures = root().join("docs/pictures");
    for (shot, ending, compression) in films {
        let raw = builds().join(format!("film.{ending}"));
        run(cargo(&["run", "--", "film"]).args(shot.split(' ')).arg("--out").arg(&raw))?;
        let mut ffmpeg = Command::new("ffmpeg");
        run(ffmpeg.args(["-y", "-v", "error", "-i"]).arg(&raw).args(compression.split(' ')).current_dir(&pictures))?;
    }
    match pictures.join("arena.webp").metadata()?.len() {
        bytes if bytes > LARGEST_CLIP => Err(format!("the clip has {bytes} bytes, and may have {LARGEST_CLIP}").into()),
        _ => Ok(()),
    }
}

/// Each picture on the page is drawn from the script under it, as the comment over it says.
fn states() -> Result {
    let page = std::fs::read_to_string(root().join("docs/states.md"))?;
    let (script, whole) = (builds().join("state.jsonl"), builds().join("state.png"));
    for entry in page.split("<!-- at ").skip(1) {
        let part = |start: &str, end: &str| {
            let found = entry.split_once(start).and_then(|(_, rest)| rest.split_once(end));
            found.map(|(part, _)| part).ok_or(format!("an entry of docs/states.md lacks `{start}`"))
        };
        std::fs::write(&script, part("```json\n", "```")?)?;
        let mut render = cargo(&["run", "--quiet", "--", "render", "--background", "#2A3040", "--at", part("", " ")?]);
        run(render.arg(&script).arg("--out").arg(&whole))?;
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-y", "-v", "error", "-i"]).arg(&whole).args(["-vf", &format!("crop={}", part("crop ", " ")?)]);
        run(ffmpeg.arg(root().join("docs").join(part("](", ")")?)))?;
    }
    Ok(())
}

pub(crate) fn draw() -> Result {
    setup::ensure(&[Need::Build, Need::Draw, Need::Test, Need::Clip])?;
    film()?;
    states()?;
    let shots = [
        "render assets/fights/demo.jsonl --at 2.7 --background #171B27 --out docs/pictures/hud.png",
        "render assets/fights/melee.jsonl --at 1.5 --background #3A4450 --size 960x720 --out docs/pictures/crowd.png",
        "render assets/fights/melee.jsonl --at 1.5 --background #3A4450 --size 960x720 --theme assets/themes/blizzard.toml --out docs/pictures/blizzard.png",
        "render assets/fights/cards.jsonl --at 1 --background #171B27 --size 960x720 --out docs/pictures/panels.png",
        "render assets/fights/cards.jsonl --at 3 --background #171B27 --size 960x720 --out docs/pictures/menu.png",
        "render --at 2.62 --backdrop docs/pictures/stages/crypt.png --theme dungeon --out docs/pictures/dungeon.png",
        "render --at 2.36 --backdrop docs/pictures/stages/docks.png --theme shooter --out docs/pictures/shooter.png",
        "render --at 2 --background #4A5468 --theme docs/kit --out docs/pictures/kit.png",
        "render --at 2.02 --backdrop docs/pictures/stages/rooftop.png --theme fighter --out docs/pictures/fighter.png",
        "render assets/fights/demo.jsonl --at 2.7 --backdrop docs/pictures/stages/glade.png --theme pixel --out docs/pictures/pixel.png",
        "render docs/gauges/fight.jsonl --at 0.6 --background #283044 --size 1280x480 --theme docs/gauges --out docs/pictures/gauges.png",
        "render assets/fights/demo.jsonl --at 2.7 --background #120A2A --size 640x360 --theme neon --out docs/pictures/neon.png",
        "render assets/fights/demo.jsonl --at 2.7 --background #4F7A4A --size 640x360 --theme storybook --out docs/pictures/storybook.png",
    ];
    for shot in shots {
        run(cargo(&["run", "--"]).args(shot.split(' ')))?;
    }
    // An example draws into the folder that it is run in.
    for example in ["radar", "four_players", "scene_3d", "compositing", "text", "languages"] {
        run(cargo(&["run", "--example", example]).current_dir(root().join("docs/pictures")))?;
    }
    Ok(())
}
