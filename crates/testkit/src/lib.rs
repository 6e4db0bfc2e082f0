//! What hitstop's tests share: one device, one renderer, and ways to compare pictures.

/// Compiles the Rust in the docs' pages.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
#[doc = include_str!("../../../docs/custom-widgets.md")]
#[doc = include_str!("../../../docs/elements.md")]
#[doc = include_str!("../../../docs/declared.md")]
#[doc = include_str!("../../../docs/kit.md")]
#[doc = include_str!("../../../docs/tutorial.md")]
#[doc = include_str!("../../../docs/seats.md")]
#[doc = include_str!("../../../docs/text.md")]
#[doc = include_str!("../../../docs/languages.md")]
#[doc = include_str!("../../../docs/crowds.md")]
#[doc = include_str!("../../../docs/3d.md")]
#[doc = include_str!("../../../docs/compositing.md")]
#[doc = include_str!("../../../docs/game-loops.md")]
struct DocsPages;

mod desktop;
mod snapshot;

use std::{
    path::PathBuf,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
};

pub use desktop::{Desktop, Running, wait_until};
use hitstop_core::{Color, Gpu, Offscreen, Rect, Scene, Screenshot, vec2, wgpu};
pub use snapshot::{assert_alike, assert_snapshot, is_reference_adapter};

/// The tests' device. With no adapter this panics, and so does any wgpu validation error.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> =
        LazyLock::new(|| Gpu::headless().expect("GPU tests need an adapter: run `cargo xtask test`"));
    &GPU
}

/// The shared target, at this size. A software driver compiles every pipeline again for a new renderer.
pub fn offscreen(width: u32, height: u32) -> MutexGuard<'static, Offscreen> {
    static SHARED: LazyLock<Mutex<Offscreen>> = LazyLock::new(|| Mutex::new(Offscreen::new(gpu(), 1, 1).unwrap()));
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    shared.resize(width, height).unwrap();
    shared
}

/// A 2D texture of one layer.
pub fn texture(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
    samples: u32,
    [width, height]: [u32; 2],
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// Draws a scene over black.
pub fn draw(scene: &mut Scene, width: u32, height: u32) -> Screenshot {
    offscreen(width, height).draw(scene, Color::BLACK).unwrap()
}

/// The largest difference in any channel.
pub fn distance(a: Color, b: Color) -> u8 {
    a.channels().into_iter().zip(b.channels()).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}

/// Every pixel with its place.
pub fn pixels(picture: &Screenshot) -> impl Iterator<Item = (u32, u32, Color)> {
    let [width, height] = picture.size();
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y, picture.pixel(x, y).unwrap())))
}

/// How many pixels are within `tolerance` of a colour.
pub fn count_near(picture: &Screenshot, color: Color, tolerance: u8) -> usize {
    pixels(picture).filter(|pixel| distance(pixel.2, color) <= tolerance).count()
}

/// The rectangle round the pixels that `is_wanted` accepts.
pub fn bounds_of(picture: &Screenshot, is_wanted: impl Fn(Color) -> bool) -> Option<Rect> {
    let cells = pixels(picture)
        .filter(|pixel| is_wanted(pixel.2))
        .map(|(x, y, _)| Rect::new(vec2(x as f32, y as f32), [1.0; 2]));
    cells.reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
}

/// Fails unless one pixel is within `tolerance` of a colour.
#[track_caller]
pub fn assert_pixel(picture: &Screenshot, [x, y]: [u32; 2], wanted: Color, tolerance: u8) {
    let found = picture.pixel(x, y).unwrap();
    assert!(distance(found, wanted) <= tolerance, "pixel ({x}, {y}) is {found}, not {wanted}");
}

/// Fails unless every pixel agrees within `tolerance`, and then leaves both pictures in the temporary folder.
#[track_caller]
pub fn assert_same(a: &Screenshot, b: &Screenshot, tolerance: u8, what: &str) {
    assert_eq!(a.size(), b.size(), "{what}");
    if a == b {
        return;
    }
    let worst = pixels(a).zip(pixels(b)).max_by_key(|(a, b)| distance(a.2, b.2));
    if let Some(((x, y, first), (_, _, second))) = worst.filter(|(a, b)| distance(a.2, b.2) > tolerance) {
        let folder = std::env::temp_dir();
        a.save_png(folder.join("hitstop-first.png")).and(b.save_png(folder.join("hitstop-second.png"))).unwrap();
        panic!("{what}: pixel ({x}, {y}) is {first} and {second}; see hitstop-first.png and -second.png in {folder:?}");
    }
}

/// A font that `cargo xtask test` installs, by its file's name.
pub fn system_font(name: &str) -> PathBuf {
    let mut folders = vec![PathBuf::from("/usr/share/fonts")];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.ends_with(name) {
                return path;
            }
            folders.push(path);
        }
    }
    panic!("this test needs the font {name}: run `cargo xtask test`");
}
