use std::path::PathBuf;

use hitstop_core::{Screenshot, wgpu::DeviceType};
use image::{Rgba, RgbaImage};

/// Fails unless a picture matches `tests/snapshots/NAME.png` in every pixel.
///
/// A failure leaves `NAME.new.png` and `NAME.diff.png` beside it, for `cargo xtask snapshots` to review and accept.
#[track_caller]
pub fn assert_snapshot(name: &str, picture: &Screenshot) {
    let folder = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("run by cargo")).join("tests/snapshots");
    let [reference, new, diff] = ["png", "new.png", "diff.png"].map(|ending| folder.join(format!("{name}.{ending}")));
    _ = [&new, &diff].map(std::fs::remove_file);
    // The references come from a software driver. Hardware filters textures less precisely.
    let tolerance = if crate::gpu().adapter.get_info().device_type == DeviceType::Cpu { 4 } else { 16 };

    let [width, height] = picture.size();
    let fault = match image::open(&reference).map(|known| known.into_rgba8()) {
        Ok(known) if known.dimensions() == (width, height) => {
            let differs = |x, y| {
                let found = picture.pixel(x, y).unwrap().channels();
                known.get_pixel(x, y).0.into_iter().zip(found).any(|(a, b)| a.abs_diff(b) > tolerance)
            };
            let marked = RgbaImage::from_fn(width, height, |x, y| Rgba([255 * u8::from(differs(x, y)), 0, 0, 255]));
            let count = marked.pixels().filter(|pixel| pixel[0] > 0).count();
            if count == 0 {
                return;
            }
            marked.save(&diff).unwrap();
            format!("differs in {count} pixels")
        }
        Ok(_) => "has another size".into(),
        Err(cause) => format!("has no reference ({cause})"),
    };
    std::fs::create_dir_all(&folder).unwrap();
    picture.save_png(&new).unwrap();
    panic!("snapshot `{name}` {fault}. Look at {}, then run `cargo xtask snapshots`", new.display());
}
