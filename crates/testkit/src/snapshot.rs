use std::path::PathBuf;

use hitstop_core::{Screenshot, wgpu};
use image::{Rgba, RgbaImage};

/// How far apart two pictures may be.
#[derive(Clone, Copy)]
struct Leeway {
    /// In any channel of a pixel.
    levels: u8,
    /// The share of pixels that may differ by more.
    strays: f32,
}

/// On the driver that the references come from.
const SAME_DRIVER: Leeway = Leeway { levels: 4, strays: 0.0 };
/// Drivers differ in how finely they place corners and filter textures, which shows along a few edges.
const OTHER_DRIVER: Leeway = Leeway { levels: 16, strays: 0.001 };

impl Leeway {
    /// If the pictures are further apart than this, how many pixels differ, and a picture of where.
    fn difference(self, a: &[u8], b: &[u8], [width, height]: [u32; 2]) -> Option<(usize, RgbaImage)> {
        let marked = RgbaImage::from_fn(width, height, |x, y| {
            let at = (y * width + x) as usize * 4;
            let differs = (at..at + 4).any(|at| a[at].abs_diff(b[at]) > self.levels);
            Rgba([255 * u8::from(differs), 0, 0, 255])
        });
        let count = marked.pixels().filter(|pixel| pixel[0] > 0).count();
        (count as f32 > self.strays * (width * height) as f32).then_some((count, marked))
    }
}

/// Whether the tests run on Mesa's software Vulkan driver, which alone makes reference pictures.
pub fn is_reference_adapter() -> bool {
    let adapter = crate::gpu().adapter.get_info();
    adapter.backend == wgpu::Backend::Vulkan && adapter.name.starts_with("llvmpipe")
}

/// Fails unless two pictures are as close as those of two sound drivers are.
#[track_caller]
pub fn assert_alike(a: &Screenshot, b: &Screenshot, what: &str) {
    assert_eq!(a.size(), b.size(), "{what}");
    if let Some((count, _)) = OTHER_DRIVER.difference(a.rgba(), b.rgba(), a.size()) {
        panic!("{what}: {count} pixels differ");
    }
}

/// Fails unless a picture matches `tests/snapshots/NAME.png`.
///
/// A failure leaves the picture and `NAME.diff.png` beside that. From the reference adapter the picture is
/// `NAME.new.png`, which `cargo xtask snapshots` can accept. From any other it is `NAME.other.png`.
#[track_caller]
pub fn assert_snapshot(name: &str, picture: &Screenshot) {
    let folder = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("run by cargo")).join("tests/snapshots");
    let [reference, new, other, diff] =
        ["png", "new.png", "other.png", "diff.png"].map(|ending| folder.join(format!("{name}.{ending}")));
    _ = [&new, &other, &diff].map(std::fs::remove_file);
    let (leeway, drawn) = if is_reference_adapter() { (SAME_DRIVER, new) } else { (OTHER_DRIVER, other) };

    let fault = match image::open(&reference).map(|known| known.into_rgba8()) {
        Ok(known) if known.dimensions() == picture.size().into() => {
            let Some((count, marked)) = leeway.difference(&known, picture.rgba(), picture.size()) else { return };
            marked.save(&diff).unwrap();
            format!("differs in {count} pixels")
        }
        Ok(_) => "has another size".into(),
        Err(cause) => format!("has no reference ({cause})"),
    };
    std::fs::create_dir_all(&folder).unwrap();
    picture.save_png(&drawn).unwrap();
    panic!("snapshot `{name}` {fault}. Look at {}, then run `cargo xtask snapshots`", drawn.display());
}
