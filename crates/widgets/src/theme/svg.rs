//! Draws an SVG file to pixels. A theme may come from anyone, so the work is bounded before each step.

use std::ops::Range;

use hitstop_core::Image;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, roxmltree},
};
use rustc_hash::FxHashMap;

use super::art_files::{Sheet, check_sides};
use crate::limits::SVG_ELEMENTS;

const DEEPEST: usize = 64;
/// Pixels that drawing one file may touch, counting each again for every shape over it.
const MOST_WORK: f32 = 500e6;
/// What a filter's step, or a segment of a path along the picture's side, costs beside filling a pixel.
const FILTER_COST: f32 = 10.0;
const EDGE_COST: f32 = 4.0;

/// Elements that are left out, and what a warning calls them.
const OMITTED: [(&[&str], &str); 6] = [
    (&["text", "flowRoot"], "text (turn it into paths)"),
    (&["image", "feImage"], "pictures inside it"),
    (&["foreignObject", "script"], "HTML and scripts"),
    (&["animate", "animateTransform", "animateMotion", "set"], "animation (use a flip-book)"),
    (&["marker"], "arrowheads and other markers (turn them into paths)"),
    (&["feMorphology", "feConvolveMatrix", "feTurbulence"], "noise, convolution and morphology filters"),
];

pub(super) struct Drawing {
    tree: usvg::Tree,
    size: [u32; 2],
    density: u32,
    omissions: Vec<&'static str>,
}

impl Drawing {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        check_depth(text)?;
        let (text, omissions) = without_omitted(text, &xml(text)?);
        let document = xml(&text)?;
        let ids = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
        let mut left = SVG_ELEMENTS;
        count_elements(document.root_element(), &ids, 0, &mut left)?;

        // Nothing that it links to is read.
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        #[allow(clippy::needless_update, reason = "it has another field in a game that turns on usvg's text")]
        let resolvers = usvg::Resolvers { image_href, ..Default::default() };
        let options = usvg::Options { max_depth: DEEPEST as u32 * 2, ..Default::default() };
        let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(|fault| fault.to_string())?;
        let size = [tree.size().width(), tree.size().height()].map(|side| (side.round() as u32).max(1));
        check_sides(size)?;
        Ok(Self { tree, size, density: density(size), omissions })
    }

    pub(super) fn pixels(&self) -> [u32; 2] {
        self.size.map(|side| side * self.density)
    }

    pub(super) fn into_sheet(self) -> Result<Sheet, String> {
        let [width, height] = self.pixels();
        let mut work = Work { left: MOST_WORK, density: self.density as f32, whole: (width * height) as f32 };
        work.spend_on(self.tree.root(), 0).ok_or("it would take too long to draw: simplify it, or export a PNG")?;

        let mut pixmap = Pixmap::new(width, height).ok_or("it has no size")?;
        let own = self.tree.size();
        let fit = Transform::from_scale(width as f32 / own.width(), height as f32 / own.height());
        resvg::render(&self.tree, fit, &mut pixmap.as_mut());
        let image = Image::from_premultiplied(width, height, pixmap.take()).map_err(|fault| fault.to_string())?;
        Ok(Sheet { image, density: self.density, omissions: self.omissions })
    }
}

/// Four pixels to a unit are sharp at 4K. A small drawing gets more, since it may be shown enlarged.
fn density([width, height]: [u32; 2]) -> u32 {
    let fits = |density: &u32| {
        let most_pixels = if *density > 4 { 1 << 16 } else { 1 << 20 };
        width.max(height) * density <= 2048 && width * height * density * density <= most_pixels
    };
    [16, 8, 4, 3, 2].into_iter().find(fits).unwrap_or(1)
}

fn xml(text: &str) -> Result<roxmltree::Document<'_>, String> {
    // Illustrator writes a DTD.
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: SVG_ELEMENTS as u32 * 4, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|fault| match fault {
        roxmltree::Error::NodesLimitReached => too_many(),
        _ => format!("it is not SVG: {fault}"),
    })
}

fn too_many() -> String {
    format!("it has too many elements: the limit is {SVG_ELEMENTS}, counting each again where it is used")
}

fn too_deep() -> String {
    format!("its elements lie more than {DEEPEST} deep, or use themselves")
}

/// The XML parser recurses, so this comes before it. It errs on the deep side.
fn check_depth(text: &str) -> Result<(), String> {
    let mut depth = 0usize;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped =
            [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter().find(|(start, _)| tag.starts_with(start));
        rest = skipped.and_then(|(_, end)| tag.split_once(end)).map_or(tag, |(_, after)| after);
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !closes_itself(tag) {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(too_deep());
        }
    }
    Ok(())
}

fn closes_itself(tag: &str) -> bool {
    let mut quote = None;
    for (at, character) in tag.char_indices() {
        match (character, quote) {
            ('<', _) => break,
            ('>', None) => return tag[..at].ends_with('/'),
            ('"' | '\'', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    false
}

fn without_omitted(text: &str, document: &roxmltree::Document) -> (String, Vec<&'static str>) {
    let mut cuts: Vec<Range<usize>> = Vec::new();
    let mut omissions = Vec::new();
    for node in document.descendants() {
        if let Some((_, what)) = OMITTED.iter().find(|(names, _)| names.contains(&node.tag_name().name())) {
            cuts.push(node.range());
            if !omissions.contains(what) {
                omissions.push(*what);
            }
        }
    }
    cuts.sort_by_key(|cut| cut.start);
    let mut kept = String::new();
    let mut from = 0;
    for cut in cuts {
        kept += &text[from..cut.start.max(from)];
        from = from.max(cut.end);
    }
    (kept + &text[from..], omissions)
}

/// Counts as usvg will expand. A long path counts as several elements.
fn count_elements(
    node: roxmltree::Node,
    ids: &FxHashMap<&str, roxmltree::Node>,
    depth: usize,
    left: &mut usize,
) -> Result<(), String> {
    if depth > DEEPEST {
        return Err(too_deep());
    }
    let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
    *left = left.checked_sub(1 + bytes / 1000).ok_or_else(too_many)?;
    let link = node.attributes().find(|attribute| attribute.name() == "href" && node.tag_name().name() == "use");
    let used = link.and_then(|link| ids.get(link.value().trim().trim_start_matches('#')).copied());
    for inner in node.children().filter(roxmltree::Node::is_element).chain(used) {
        count_elements(inner, ids, depth + 1, left)?;
    }
    Ok(())
}

/// An estimate of the drawing, in pixels touched.
struct Work {
    left: f32,
    density: f32,
    /// The pixels of the picture.
    whole: f32,
}

impl Work {
    /// `None` once there is too much.
    fn spend_on(&mut self, group: &usvg::Group, depth: usize) -> Option<()> {
        for node in group.children() {
            let size = node.abs_stroke_bounding_box().map_or([0.0; 2], |bounds| [bounds.width(), bounds.height()]);
            let area = |bounds: usvg::Rect| bounds.width() * bounds.height() * self.density * self.density;
            let mut cost = 1000.0;
            match node {
                usvg::Node::Group(inner) if inner.should_isolate() => {
                    let steps: usize = inner.filters().iter().map(|filter| filter.nodes().len()).sum();
                    // resvg cuts a layer to five times the picture along each side.
                    let layer = inner
                        .abs_layer_bounding_box()
                        .map_or(0.0, |layer| area(layer.to_rect()))
                        .min(self.whole * 25.0);
                    cost += layer * (1.0 + steps as f32 * FILTER_COST);
                }
                usvg::Node::Path(path) => {
                    let edges = path.data().len() as f32 * (1.0 + dashes_along_a_segment(path));
                    let height = (size[1] * self.density).min(self.whole.sqrt());
                    cost += (size[0] * size[1] * self.density * self.density).min(self.whole)
                        + edges * (100.0 + height * EDGE_COST / 16.0);
                    let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
                    for paint in paints {
                        if let Some(usvg::Paint::Pattern(pattern)) = paint {
                            let (across, down) = path.abs_transform().pre_concat(pattern.transform()).get_scale();
                            cost += area(pattern.rect().to_rect()) * across * down * EDGE_COST;
                        }
                    }
                }
                _ => {}
            }
            self.left -= cost;
            if self.left.is_nan() || self.left < 0.0 || depth > DEEPEST {
                return None;
            }
            if let usvg::Node::Group(inner) = node {
                self.spend_on(inner, depth + 1)?;
            }
            let mut outcome = Some(());
            node.subroots(|root| outcome = outcome.and_then(|()| self.spend_on(root, depth + 1)));
            outcome?;
        }
        Some(())
    }
}

fn dashes_along_a_segment(path: &usvg::Path) -> f32 {
    let Some(dashes) = path.stroke().and_then(usvg::Stroke::dasharray) else { return 0.0 };
    let Some(bounds) = path.bounding_box() else { return 0.0 };
    (bounds.width() + bounds.height()) / dashes.iter().sum::<f32>() * dashes.len() as f32
}
