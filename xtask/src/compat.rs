//! Holds the project to its promises: released programs still compile, and released files still open whole.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result, builds, cargo, install_tool, output, root, run,
    setup::{self, Need},
    unoptimised,
};

const RELEASE: &str = "4aded7d";
/// It reads the rustdoc JSON of Rust 1.95 and the next few.
const SEMVER_CHECKS: &str = "cargo-semver-checks@0.51.0";
/// Every published library but `hitstop-shaders`, which has no stable interface.
const LIBRARIES: [&str; 5] = ["hitstop_assets", "hitstop_core", "hitstop_feel", "hitstop_widgets", "hitstop_winit"];
const FROZEN: &str = "crates/compat/released";
/// The release's files that are copied there, by the folder that holds the copy.
const COPIES: [(&str, &str); 15] = [
    ("examples", "crates/bench/examples/beside_egui.rs"),
    ("examples", "crates/core/examples/custom_widget.rs"),
    ("examples", "crates/widgets/examples/in_world.rs"),
    ("examples", "crates/widgets/examples/scene_3d.rs"),
    ("examples", "crates/widgets/examples/scrolling.rs"),
    ("examples", "crates/widgets/examples/split_screen.rs"),
    ("examples", "crates/winit/examples/minimal.rs"),
    ("examples/support", "crates/widgets/examples/support/mod.rs"),
    ("files", "assets/fights/cards.jsonl"),
    ("files", "assets/fights/demo.jsonl"),
    ("files", "assets/strings/ru.toml"),
    ("files", "assets/themes/neon.toml"),
    ("files", "assets/themes/storybook.toml"),
    ("files", "crates/widgets/src/theme/default.toml"),
    ("files", "crates/widgets/src/theme/english.toml"),
];
/// Files that the release wrote or accepted, with git's hash of each.
const SAMPLES: [(&str, &str); 2] = [
    ("files/every-event.jsonl", "02e541d4e37e36700011243ae3a3e8959c23de9b"),
    ("files/settings.json", "d32c5cedd571b86aecd9dfcb00a5083f47ee5596"),
];
/// Samples of all that the formats have gained since, with git's hash of the folder.
const FORMATS: (&str, &str) = ("crates/compat/formats", "60be77c59fc2c2063878fdfc78cb80d804219d05");
const AS_RUSTDOC: &str = "HITSTOP_XTASK_AS_RUSTDOC";

pub(crate) fn check() -> Result {
    setup::ensure(&[Need::Build])?;
    check_frozen()?;
    // cargo-semver-checks does not see a changed type, and a program does.
    run(&mut cargo(&["test", "--test", "files"]))?;
    run(&mut cargo(&["build", "--examples"]))?;
    run(&mut unoptimised(&[
        "build",
        "--manifest-path",
        "crates/bench/Cargo.toml",
        "--example",
        "released_beside_egui",
    ]))?;

    let checker = install_tool(&["--locked", SEMVER_CHECKS], "cargo-semver-checks")?;
    let (released, current) = (released_api()?, builds().join("compat/current"));
    describe_api(&mut cargo(&["doc"]), &current)?;
    let mut broken = Vec::new();
    for library in LIBRARIES {
        let file = format!("{library}.json");
        let mut compare = Command::new(&checker);
        compare.args(["semver-checks", "--release-type", "minor", "--baseline-rustdoc"]).arg(released.join(&file));
        if run(compare.arg("--current-rustdoc").arg(current.join(&file))).is_err() {
            broken.push(library);
        }
    }
    if !broken.is_empty() {
        return Err(format!("a program written against {RELEASE} could break in {}", broken.join(", ")).into());
    }
    println!("Programs and files from {RELEASE} keep working.");
    Ok(())
}

fn check_frozen() -> Result {
    let git = |args: &[&str]| output(Command::new("git").args(args).current_dir(root()));
    let mut wanted = Vec::from(SAMPLES.map(|(file, hash)| (file.to_owned(), hash.to_owned())));
    for (folder, original) in COPIES {
        let hash = git(&["rev-parse", &format!("{RELEASE}:{original}")]);
        let hash = hash.map_err(|fault| format!("{fault}; a shallow clone lacks the release"))?;
        wanted.push((format!("{folder}/{}", original.rsplit('/').next().unwrap_or_default()), hash));
    }
    for (file, hash) in wanted {
        if git(&["hash-object", &format!("{FROZEN}/{file}")])?.trim() != hash.trim() {
            return Err(format!("{FROZEN}/{file} has been edited. Mend the library, not the copy").into());
        }
    }
    let (folder, hash) = FORMATS;
    if git(&["rev-parse", &format!("HEAD:{folder}")])?.trim() != hash
        || !git(&["status", "--porcelain", folder])?.is_empty()
    {
        return Err(format!("{folder} has been edited. Mend the library, not the samples").into());
    }
    Ok(())
}

/// The folder of the release's API, which is described once for each compiler.
fn released_api() -> Result<PathBuf> {
    let compiler = output(Command::new("rustc").arg("--version"))?;
    let folder = builds().join(format!("compat/{RELEASE}-{}", compiler.split(' ').nth(1).unwrap_or_default()));
    if LIBRARIES.iter().all(|library| folder.join(format!("{library}.json")).is_file()) {
        return Ok(folder);
    }
    let source = std::env::temp_dir().join(format!("hitstop-{RELEASE}-{}", std::process::id()));
    std::fs::create_dir_all(&source)?;
    run(Command::new("git")
        .args(["archive", RELEASE, "--output"])
        .arg(source.join("release.tar"))
        .current_dir(root()))?;
    run(Command::new("tar").args(["-xmf", "release.tar"]).current_dir(&source))?;
    describe_api(unoptimised(&["doc"]).current_dir(&source), &folder)?;
    std::fs::remove_dir_all(source)?;
    Ok(folder)
}

/// Writes each library's rustdoc JSON to a folder. Left to itself, cargo-semver-checks would build wgpu six times over.
fn describe_api(cargo_doc: &mut Command, folder: &Path) -> Result {
    let docs = builds().join("doc");
    for library in LIBRARIES {
        // Cargo runs rustdoc again when its pages are missing.
        _ = std::fs::remove_dir_all(docs.join(library));
        _ = std::fs::remove_file(docs.join(format!("{library}.json")));
    }
    let flags =
        "-Z unstable-options --output-format json --document-private-items --document-hidden-items --cap-lints allow";
    cargo_doc.args(["--workspace", "--no-deps", "--lib", "--all-features"]).env("RUSTDOCFLAGS", flags);
    run(cargo_doc.env("RUSTDOC", std::env::current_exe()?).env(AS_RUSTDOC, "1"))?;
    std::fs::create_dir_all(folder)?;
    for file in LIBRARIES.map(|library| format!("{library}.json")) {
        std::fs::rename(docs.join(&file), folder.join(&file))?;
    }
    Ok(())
}

/// JSON needs `RUSTC_BOOTSTRAP`, and giving that to all of cargo would rebuild every dependency. So cargo runs this
/// program as its rustdoc, and it passes the call on. `None` if that is not why it was run.
pub(crate) fn stand_in_for_rustdoc() -> Option<Result> {
    std::env::var_os(AS_RUSTDOC)?;
    Some(run(Command::new("rustdoc").args(std::env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1")))
}
