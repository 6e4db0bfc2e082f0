//! Steps through time, and writes the frames to a file that appears only once it is whole.

use std::{
    fs::File,
    io::{BufReader, BufWriter, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use hitstop_core::Screenshot;
use image::{
    Delay, ExtendedColorType, Frame, ImageEncoder, ImageFormat, ImageReader, RgbaImage,
    codecs::{
        gif::{GifEncoder, Repeat},
        png::PngEncoder,
    },
};
use indicatif::{ProgressBar, ProgressStyle};

use super::cli::Shot;

const MOST_STEPS: f64 = 6e6;
const LONGEST_CLIP: Duration = Duration::from_secs(120);
/// Browsers slow down a GIF whose frames are shorter than this.
const SHORTEST_GIF_FRAME: Duration = Duration::from_millis(20);
/// Endings that promise another kind of file, besides those of images. Any other name will do, as for a temporary file.
const OTHER_FORMATS: &str = "mp4 m4v mov mkv webm avi wmv flv mpg mpeg ogv 3gp heic jxl psd svg pdf \
    json jsonl toml txt md csv html wgsl rs ttf otf ttc zip";

/// What is filmed.
pub(super) trait Subject {
    /// `is_near_a_picture` says that this step or the next will be drawn.
    fn step(&mut self, dt: Duration, is_near_a_picture: bool) -> Result<()>;

    fn picture(&mut self) -> Result<Screenshot>;
}

/// Refuses a shot that cannot be made, before any work is done on it.
pub(super) fn check(shot: &Shot) -> Result<()> {
    let (start, end) = span(shot);
    ensure!(start <= end, "--from is after --until");
    ensure!(end - start <= LONGEST_CLIP, "a clip can be at most {} seconds long", LONGEST_CLIP.as_secs());
    ensure!(end.as_secs_f64() * shot.fps <= MOST_STEPS, "that takes more than {MOST_STEPS} steps: lower --fps");
    check_apart(&shot.out, shot.looks.files())?;
    let (made, advice) = match shot.at {
        Some(_) => ("png", "--at makes a PNG, and --until a GIF"),
        None if is_lossless(shot) => ("apng", ""),
        None => ("gif", "--until makes a GIF, and --at a PNG"),
    };
    let ending = shot.out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let names_a_format =
        ImageFormat::from_extension(&ending).is_some() || OTHER_FORMATS.split(' ').any(|known| known == ending);
    ensure!(ending == made || !names_a_format, "{advice}, but {} is named as something else", shot.out.display());
    // Under any other name, it may replace only an empty file or an earlier picture.
    if ending != made && shot.out.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0) {
        let is_picture =
            ImageReader::new(BufReader::new(File::open(&shot.out)?)).with_guessed_format()?.format().is_some();
        ensure!(is_picture, "writing {} would overwrite a file that is not a picture", shot.out.display());
    }
    Ok(())
}

/// Refuses to write a file that the same command also uses for something else.
pub(super) fn check_apart<'a>(written: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    for other in others {
        let is_same = real_path(written) == real_path(other) && (other.is_file() || !other.exists());
        ensure!(!is_same, "writing {} would overwrite {}, which this command uses", written.display(), other.display());
    }
    Ok(())
}

/// With links followed, also for a file that does not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_lossless(shot: &Shot) -> bool {
    shot.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("apng"))
}

pub(super) fn shoot(shot: &Shot, subject: &mut dyn Subject) -> Result<()> {
    let ((start, end), [width, height]) = (span(shot), shot.size);
    let steps = (end.as_secs_f64() * shot.fps - 1e-6).ceil().max(0.0) as u64;
    let time_of = |step: u64| if step >= steps { end } else { Duration::from_secs_f64(step as f64 / shot.fps) };
    let length_of = |index: u64| time_of(index) - index.checked_sub(1).map_or(Duration::ZERO, time_of);
    let step = |subject: &mut dyn Subject, index: u64| subject.step(length_of(index), time_of(index + 1) >= start);

    write_whole(&shot.out, |file| {
        if shot.at.is_some() {
            (0..=steps).try_for_each(|index| step(subject, index))?;
            return Ok(PngEncoder::new(file).write_image(
                subject.picture()?.rgba(),
                width,
                height,
                ExtendedColorType::Rgba8,
            )?);
        }
        let progress = ProgressBar::new(steps + 1)
            .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} steps, {eta} left")?);
        if is_lossless(shot) {
            let mut png = png::Encoder::new(file, width, height);
            png.set_color(png::ColorType::Rgba);
            png.set_compression(png::Compression::Fast);
            png.set_animated((0..=steps).filter(|&index| time_of(index) >= start).count() as u32, 0)?;
            png.set_frame_delay(60, (shot.fps * 60.0).round() as u16)?;
            let mut png = png.write_header()?;
            for index in progress.wrap_iter(0..=steps) {
                step(subject, index)?;
                if time_of(index) >= start {
                    png.write_image_data(subject.picture()?.rgba())?;
                }
            }
            progress.finish_and_clear();
            return Ok(png.finish()?);
        }
        let mut gif = GifEncoder::new_with_speed(file, 10);
        gif.set_repeat(Repeat::Infinite)?;
        let stride = (SHORTEST_GIF_FRAME.as_secs_f64() * shot.fps - 1e-6).ceil().max(1.0) as u64;
        for index in progress.wrap_iter(0..=steps) {
            step(subject, index)?;
            if time_of(index) >= start && (index % stride == 0 || index == steps) {
                // A GIF counts in hundredths. Rounding times, not lengths, keeps the clip from drifting.
                let hundredths = |index| (time_of(index).as_secs_f64() * 100.0).round() as u32;
                let delay = Delay::from_numer_denom_ms((hundredths(index + stride) - hundredths(index)).max(2) * 10, 1);
                let pixels = RgbaImage::from_raw(width, height, subject.picture()?.rgba().into())
                    .context("a frame has the wrong size")?;
                gif.encode_frame(Frame::from_parts(pixels, 0, 0, delay))?;
            }
        }
        progress.finish_and_clear();
        Ok(())
    })
}

fn span(shot: &Shot) -> (Duration, Duration) {
    shot.at.map_or((shot.from.unwrap_or_default(), shot.until.unwrap_or_default()), |at| (at, at))
}

/// Replaces a file in one move, so that a failure leaves the old one as it was.
pub(super) fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let cannot = || format!("cannot write {}", path.display());
    // A link is written through, and a device such as /dev/stdout is not replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let known = std::fs::metadata(&target).ok();
    if known.as_ref().is_some_and(|facts| !facts.is_file()) {
        return write(&mut File::create(path).with_context(cannot)?);
    }
    // Until it is whole the file has no name, so the system removes it however the program ends.
    let folder = folder_of(&target);
    let nameless =
        tempfile::tempfile_in(folder).map_err(|fault| std::io::Error::from(fault.kind())).with_context(cannot)?;
    let mut writer = BufWriter::new(nameless);
    write(&mut writer)?;
    let mut whole = writer.into_inner().map_err(|fault| fault.into_error()).with_context(cannot)?;

    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.tempfile_in(folder).with_context(cannot)?;
    whole.rewind().and_then(|()| std::io::copy(&mut whole, draft.as_file_mut())).with_context(cannot)?;
    known.map_or(Ok(()), |facts| draft.as_file().set_permissions(facts.permissions())).with_context(cannot)?;
    draft.persist(&target).map(drop).with_context(cannot)
}
