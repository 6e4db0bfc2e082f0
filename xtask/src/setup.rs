//! Finds what a Linux machine lacks, and on Debian and Ubuntu installs it.

use std::{
    io::IsTerminal,
    path::Path,
    process::{Command, Stdio},
};

use crate::{Result, run};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Build,
    Draw,
    Window,
    Test,
    Browser,
    Clip,
}

enum Probe {
    Program(&'static str),
    Library(&'static str),
    PkgConfig(&'static str),
    /// Any of these folders has something in it.
    Folder(&'static [&'static str]),
    /// A font whose file name starts so.
    Font(&'static str),
}

/// What needs it, its Debian package, what it is, and how to find it.
const PACKAGES: &[(&[Need], &str, &str, Probe)] = &[
    (&[Need::Build], "pkg-config", "pkg-config", Probe::Program("pkg-config")),
    (&[Need::Build], "libudev-dev", "libudev's development files, for gamepads", Probe::PkgConfig("libudev")),
    (&[Need::Build], "libasound2-dev", "ALSA's development files, for sound", Probe::PkgConfig("alsa")),
    (&[Need::Draw], "libvulkan1", "the Vulkan loader", Probe::Library("libvulkan.so.1")),
    (
        &[Need::Draw],
        "mesa-vulkan-drivers",
        "a Vulkan driver",
        Probe::Folder(&["/usr/share/vulkan/icd.d", "/etc/vulkan/icd.d"]),
    ),
    (&[Need::Window, Need::Test], "libxkbcommon-x11-0", "xkbcommon for X11", Probe::Library("libxkbcommon-x11.so.0")),
    (&[Need::Window, Need::Test], "libxcursor1", "libXcursor", Probe::Library("libXcursor.so.1")),
    (&[Need::Window, Need::Test], "libxi6", "libXi", Probe::Library("libXi.so.6")),
    (&[Need::Window, Need::Test], "libx11-xcb1", "libX11-xcb", Probe::Library("libX11-xcb.so.1")),
    (&[Need::Test], "xvfb", "Xvfb", Probe::Program("Xvfb")),
    (&[Need::Test], "xdotool", "xdotool", Probe::Program("xdotool")),
    (&[Need::Test], "x11-xkb-utils", "setxkbmap, to try another keyboard layout", Probe::Program("setxkbmap")),
    (&[Need::Test], "dbus", "D-Bus, for a screen reader", Probe::Program("dbus-daemon")),
    (&[Need::Test], "at-spi2-core", "AT-SPI, for a screen reader", Probe::Folder(&["/usr/share/defaults/at-spi2"])),
    (&[Need::Test], "glslang-tools", "glslang, to draw with HLSL", Probe::Program("glslangValidator")),
    (&[Need::Test], "libegl1", "EGL", Probe::Library("libEGL.so.1")),
    (&[Need::Test], "libgles2", "OpenGL ES", Probe::Library("libGLESv2.so.2")),
    (&[Need::Test], "libegl-mesa0", "Mesa's EGL driver", Probe::Library("libEGL_mesa.so.0")),
    (
        &[Need::Test],
        "libgl1-mesa-dri",
        "Mesa's OpenGL drivers",
        Probe::Folder(&[
            "/usr/lib/x86_64-linux-gnu/dri",
            "/usr/lib/aarch64-linux-gnu/dri",
            "/usr/lib64/dri",
            "/usr/lib/dri",
        ]),
    ),
    (&[Need::Test], "fonts-dejavu-core", "the DejaVu fonts, for Arabic", Probe::Font("DejaVuSans")),
    (&[Need::Test], "fonts-noto-core", "the Noto fonts, for Arabic, Thai and Hindi", Probe::Font("NotoSansThai-")),
    (&[Need::Test], "fonts-inter-variable", "Inter, a variable font", Probe::Font("Inter")),
    (&[Need::Test], "fonts-noto-color-emoji", "Noto Color Emoji", Probe::Font("NotoColorEmoji")),
    (&[Need::Test], "fonts-wqy-microhei", "the WenQuanYi Micro Hei font, for Chinese", Probe::Font("wqy-microhei")),
    (&[Need::Clip], "ffmpeg", "FFmpeg, to compress pictures", Probe::Program("ffmpeg")),
    (&[Need::Browser], "chromium-driver", "Chromium and its chromedriver", Probe::Program("chromedriver")),
];

pub(crate) fn ensure(needs: &[Need]) -> Result {
    let is_missing = |(wanted_by, .., probe): &&(&[Need], _, _, Probe)| {
        wanted_by.iter().any(|need| needs.contains(need)) && !probe.finds_it()
    };
    let missing: Vec<_> = PACKAGES.iter().filter(|_| cfg!(target_os = "linux")).filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !has_program("apt-get") {
        eprintln!("These seem to be missing. If the next step fails, install them with your package manager:");
        missing.iter().for_each(|(_, package, what, _)| eprintln!("  {what} (on Debian, {package})"));
        return Ok(());
    }
    let packages: Vec<&str> = missing.iter().map(|(_, package, ..)| *package).collect();
    let is_root = is_root();
    eprintln!("Missing system packages: {}", packages.join(" "));
    if !is_root && !agrees("Install them with sudo?")? {
        return Err(format!("install them first: sudo apt-get install {}", packages.join(" ")).into());
    }
    let apt = |args: &[&str]| {
        let words = ["sudo", "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
        run(Command::new(words[usize::from(is_root)]).args(&words[usize::from(is_root) + 1..]).args(args))
    };
    // One broken source should not stop the packages that the others have.
    apt(&["update"]).unwrap_or_else(|fault| eprintln!("warning: {fault}"));
    apt(&[&["install", "--yes", "--no-install-recommends"], packages.as_slice()].concat())
}

pub(crate) fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

/// With nobody to ask, the answer is no.
fn agrees(question: &str) -> Result<bool> {
    let mut answer = String::new();
    if std::io::stdin().is_terminal() {
        eprint!("{question} [y/N] ");
        std::io::stdin().read_line(&mut answer)?;
    }
    Ok(answer.trim_start().starts_with(['y', 'Y']))
}

pub(crate) fn has_program(name: &str) -> bool {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    std::env::var_os("PATH").is_some_and(|path| std::env::split_paths(&path).any(|folder| folder.join(&name).is_file()))
}

fn has_file(folder: &Path, start: &str) -> bool {
    let mut entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| {
        entry.file_name().to_string_lossy().starts_with(start)
            || entry.file_type().is_ok_and(|kind| kind.is_dir()) && has_file(&entry.path(), start)
    })
}

impl Probe {
    fn finds_it(&self) -> bool {
        match *self {
            Self::Program(name) => has_program(name),
            Self::Library(name) => {
                let listing = ["ldconfig", "/sbin/ldconfig"]
                    .into_iter()
                    .find_map(|program| Command::new(program).arg("-p").output().ok());
                listing.is_some_and(|listing| String::from_utf8_lossy(&listing.stdout).contains(name))
            }
            Self::PkgConfig(name) => Command::new("pkg-config")
                .args(["--exists", name])
                .stderr(Stdio::null())
                .status()
                .is_ok_and(|status| status.success()),
            Self::Folder(folders) => folders.iter().any(|folder| has_file(Path::new(folder), "")),
            Self::Font(start) => has_file(Path::new("/usr/share/fonts"), start),
        }
    }
}
