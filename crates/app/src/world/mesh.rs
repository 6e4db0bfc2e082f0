//! One frame's triangles, lit and projected here so that the shader has almost nothing to do.

use std::{f32::consts::TAU, ops::Range};

use hitstop_core::{
    Color, Vec2, Vec3,
    glam::{Affine3A, Mat4, Quat, Vec4},
};
use hitstop_widgets::HudFrame;

use super::{
    Lens, Lighting, Setting, Solid, lens,
    solids::{Hull, MOST_CORNERS, MOST_FACES},
};

/// An outline's width, and how far it is brought forward so that its own solid does not hide it, in metres.
const OUTLINE: f32 = 0.028;
const OUTLINE_LIFT: f32 = 0.04;
/// A solid with no side as long as this casts no shadow.
const LEAST_CASTER: f32 = 0.4;
/// All shadows have this one depth, so that the depth test lets only the first darken a pixel.
const SHADOW_DEPTH: f32 = 0.999_999;
/// What is nearer than this is left out, in place of being cut.
const NEAREST: f32 = 0.5;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    clip: [f32; 4],
    /// Premultiplied.
    color: [u8; 4],
    /// For a line, the pixels from its middle and half its width. For the stage, a point of its picture.
    along: [f32; 2],
}

/// In the order of drawing.
#[derive(Clone, Copy)]
pub(super) enum Batch {
    Stage,
    Floor,
    Shadows,
    Solids,
    /// Where those hide a player.
    Silhouettes,
    Players,
    /// Outlines and light.
    Glaze,
    Sparkle,
}

/// A position, a turn and a scale. Ahead is +z, and up is +y.
#[derive(Clone, Copy)]
pub(crate) struct Place(Affine3A);

impl Place {
    pub(crate) const WORLD: Self = Self(Affine3A::IDENTITY);

    pub(crate) fn at(self, offset: impl Into<Vec3>) -> Self {
        Self(self.0 * Affine3A::from_translation(offset.into()))
    }

    /// Turns ahead towards +x.
    pub(crate) fn yaw(self, radians: f32) -> Self {
        Self(self.0 * Affine3A::from_rotation_y(radians))
    }

    /// Tips up towards ahead.
    pub(crate) fn pitch(self, radians: f32) -> Self {
        Self(self.0 * Affine3A::from_rotation_x(radians))
    }

    /// Tips up towards −x.
    pub(crate) fn roll(self, radians: f32) -> Self {
        Self(self.0 * Affine3A::from_rotation_z(radians))
    }

    pub(crate) fn scaled(self, scale: impl Into<Vec3>) -> Self {
        Self(self.0 * Affine3A::from_scale(scale.into()))
    }

    pub(crate) fn point(self, at: impl Into<Vec3>) -> Vec3 {
        self.0.transform_point3(at.into())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Coat {
    Lit(u32),
    Glowing(u32),
}

/// How the solids that follow are drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ink {
    /// Its alpha is how much of it is mixed in.
    pub(crate) tint: Color,
    /// They show in this colour through whatever hides them.
    pub(crate) silhouette: Option<Color>,
    /// They are only light, in the tint.
    pub(crate) is_ghost: bool,
}

/// A colour that is laid over what is there.
#[derive(Clone, Copy)]
pub(crate) struct Wash([u8; 4]);

impl Wash {
    pub(crate) const CLEAR: Self = Self([0; 4]);

    pub(crate) fn paint(color: Color) -> Self {
        let [red, green, blue, alpha] = color.channels();
        let [red, green, blue] = [red, green, blue].map(|level| (u16::from(level) * u16::from(alpha) / 255) as u8);
        Self([red, green, blue, alpha])
    }

    pub(crate) fn light(color: Color) -> Self {
        let [red, green, blue, _] = Self::paint(color).0;
        Self([red, green, blue, 0])
    }
}

pub(crate) struct Mesh {
    pub(crate) ink: Ink,
    pub(super) batches: [Vec<Vertex>; 8],
    lens: Lens,
    matrix: Mat4,
    half_pixels: Vec2,
    lighting: Lighting,
}

fn levels(color: Color) -> Vec3 {
    let [red, green, blue, _] = color.channels();
    Vec3::new(red.into(), green.into(), blue.into())
}

fn opaque(levels: Vec3) -> Wash {
    Wash([levels.x as u8, levels.y as u8, levels.z as u8, 255])
}

/// `at` is in clip space, divided already.
fn vertex(at: Vec3, color: Wash) -> Vertex {
    Vertex { clip: [at.x, at.y, at.z, 1.0], color: color.0, along: [0.0, 1.0] }
}

impl Mesh {
    pub(crate) fn new(setting: Setting, lens: Lens, feel: &HudFrame, pixels: Vec2) -> Self {
        let matrix = Mat4::from_cols_array_2d(&feel.shake_matrix(lens.matrix(pixels.x / pixels.y).to_cols_array_2d()));
        let mut mesh = Self {
            ink: Ink::default(),
            batches: Default::default(),
            lens,
            matrix,
            half_pixels: pixels * 0.5,
            lighting: setting.lighting(),
        };
        if setting.picture().is_some() {
            // It reaches past the picture, whose edge is drawn out there, for a shake or a turned view's corners.
            for corner in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                let at = Vec2::from(corner) * 1.5 - 0.25;
                let clip = (matrix * lens::on_picture(at).extend(1.0)).to_array();
                mesh.batches[Batch::Stage as usize].push(Vertex { clip, color: [255; 4], along: at.to_array() });
            }
        }
        mesh
    }

    /// A solid of a size, with its middle at a place.
    pub(crate) fn solid(&mut self, place: Place, solid: Solid, size: impl Into<Vec3>, coat: Coat) {
        let (hull, shape) = (solid.hull(), place.scaled(size).0);
        let mut corners = [Vec3::ZERO; MOST_CORNERS];
        let mut seen = [Vec3::ZERO; MOST_CORNERS];
        for (index, &corner) in hull.corners.iter().enumerate() {
            corners[index] = shape.transform_point3(corner);
            let Some(at) = self.project(corners[index]) else { return };
            seen[index] = at;
        }
        let axes = [shape.x_axis, shape.y_axis, shape.z_axis];
        let is_large = axes.iter().any(|axis| axis.length() > LEAST_CASTER);
        let (Coat::Lit(rgb) | Coat::Glowing(rgb)) = coat;
        let Ink { tint, silhouette, is_ghost } = self.ink;
        let (base, tinting) = (levels(Color::hex(rgb)), f32::from(tint.alpha()) / 255.0);
        let batch = if silhouette.is_some() { Batch::Players } else { Batch::Solids };

        let mut faces_eye = [false; MOST_FACES];
        let mut faces_lamp = [false; MOST_FACES];
        for (index, face) in hull.faces.iter().enumerate() {
            let diagonals = [corners[face[2]] - corners[face[0]], corners[face[3]] - corners[face[1]]];
            let normal = diagonals[0].cross(diagonals[1]).normalize_or_zero();
            faces_eye[index] = normal.dot(self.lens.eye - corners[face[0]]) > 0.0;
            faces_lamp[index] = normal.dot(self.lighting.towards_lamp) > 0.0;
            if !faces_eye[index] {
                continue;
            }
            if is_ghost {
                self.face(Batch::Glaze, face, |corner| vertex(seen[corner], Wash::light(tint.faded(0.4))));
                continue;
            }
            let light = self.light_on(normal);
            self.face(batch, face, |corner| {
                let color = match coat {
                    // The floor keeps light from what is near it.
                    Coat::Lit(_) => base * light * (0.72 + 0.28 * corners[corner].y.min(1.1)),
                    Coat::Glowing(_) => base * (0.94 + 0.1 * light),
                };
                vertex(seen[corner], opaque(color.lerp(levels(tint), tinting)))
            });
            if let Some(color) = silhouette.filter(|_| is_large) {
                self.face(Batch::Silhouettes, face, |corner| vertex(seen[corner], opaque(levels(color) * light.y)));
            }
        }
        if is_ghost {
            return;
        }
        let line = if matches!(coat, Coat::Lit(_)) { base * 0.13 + Vec3::new(8.0, 3.0, 12.0) } else { base };
        self.outline(hull, &faces_eye, &seen, shape.translation.into(), opaque(line));
        if is_large && matches!(coat, Coat::Lit(_)) {
            self.shadow(hull, &faces_lamp, &corners, shape.translation.into());
        }
    }

    /// A solid that reaches from one point of a place to another.
    pub(crate) fn limb(&mut self, place: Place, ends: [Vec3; 2], solid: Solid, width: f32, coat: Coat) {
        let Some(way) = (ends[1] - ends[0]).try_normalize() else { return };
        let along =
            Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, way), ends[0].midpoint(ends[1]));
        self.solid(Place(place.0 * along), solid, [width, ends[0].distance(ends[1]), width], coat);
    }

    /// A flat patch that lies under all that stands.
    pub(crate) fn patch(&mut self, corners: [(Vec3, Wash); 4]) {
        self.quad(Batch::Floor, corners);
    }

    /// Colour on the floor, which changes from one radius to the next.
    pub(crate) fn pool(&mut self, place: Place, rings: &[(f32, Wash)]) {
        self.bands(Batch::Floor, place, 0.0..TAU, rings, |_| 1.0);
    }

    /// A part of a disc in the air, which fades towards the start of its `sweep` of yaws.
    pub(crate) fn crescent(&mut self, place: Place, sweep: Range<f32>, rings: &[(f32, Wash)]) {
        self.bands(Batch::Glaze, place, sweep, rings, |share| share * (2.0 - share));
    }

    /// The same, fading towards both ends unless it is a whole turn.
    pub(crate) fn wave(&mut self, place: Place, radians: f32, rings: &[(f32, Wash)]) {
        let strength = |share: f32| if radians < TAU { (share.min(1.0 - share) * 5.0).min(1.0) } else { 1.0 };
        self.bands(Batch::Glaze, place, radians * -0.5..radians * 0.5, rings, strength);
    }

    /// A star that faces the eye, over all else. Its points are long and short in turn.
    pub(crate) fn star(&mut self, middle: Vec3, reach: f32, turn: f32, [core, tips]: [Wash; 2]) {
        let Some(at) = self.project(middle) else { return };
        let size = reach * self.pixels_in_a_metre(middle) / self.half_pixels;
        let corner = |angle: f32, share: f32, wash| {
            vertex((at.truncate() + Vec2::from_angle(turn + angle) * share * size).extend(0.0), wash)
        };
        for point in 0..8 {
            let (angle, length) = (point as f32 * TAU / 8.0, [1.0, 0.42, 0.62, 0.42][point % 4]);
            let corners = [
                corner(0.0, 0.0, core),
                corner(angle - TAU / 16.0, 0.17, core),
                corner(angle, length, tips),
                corner(angle + TAU / 16.0, 0.17, core),
            ];
            self.face(Batch::Sparkle, &[0, 1, 2, 3], |corner| corners[corner]);
        }
    }

    /// A colour over the whole world.
    pub(crate) fn veil(&mut self, wash: Wash) {
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        self.face(Batch::Sparkle, &[0, 1, 2], |corner| vertex(Vec2::from(corners[corner]).extend(0.0), wash));
    }

    fn pixels_in_a_metre(&self, at: Vec3) -> f32 {
        self.half_pixels.y / (self.lens.degrees.to_radians() * 0.5).tan() / (self.matrix * at.extend(1.0)).w
    }

    fn bands(
        &mut self,
        batch: Batch,
        place: Place,
        sweep: Range<f32>,
        rings: &[(f32, Wash)],
        strength: impl Fn(f32) -> f32,
    ) {
        let radius = rings.last().map_or(0.0, |(radius, _)| *radius);
        let steps = ((sweep.end - sweep.start).abs() * (1.6 + radius * 1.7)).ceil();
        let corner = |step: f32, (radius, wash): (f32, Wash)| {
            let around = Vec2::from_angle(sweep.start + (sweep.end - sweep.start) * step / steps) * radius;
            let strength = strength(step / steps);
            (place.point([around.y, 0.0, around.x]), Wash(wash.0.map(|level| (f32::from(level) * strength) as u8)))
        };
        for step in (0..steps as u32).map(|step| step as f32) {
            for (&inner, &outer) in rings.iter().zip(&rings[1..]) {
                let next = step + 1.0;
                self.quad(batch, [corner(step, inner), corner(step, outer), corner(next, outer), corner(next, inner)]);
            }
        }
    }

    fn quad(&mut self, batch: Batch, corners: [(Vec3, Wash); 4]) {
        let seen = corners.map(|(point, wash)| self.project(point).map(|at| vertex(at, wash)));
        if let [Some(first), Some(second), Some(third), Some(fourth)] = seen {
            self.batches[batch as usize].extend([first, second, third, first, third, fourth]);
        }
    }

    fn face(&mut self, batch: Batch, corners: &[usize], vertex: impl Fn(usize) -> Vertex) {
        for pair in corners[1..].windows(2) {
            self.batches[batch as usize].extend([vertex(corners[0]), vertex(pair[0]), vertex(pair[1])]);
        }
    }

    /// A smooth line round what shows of a solid. It also hides the steps in its edge, so nothing needs multisampling.
    fn outline(&mut self, hull: &Hull, faces_eye: &[bool], seen: &[Vec3], middle: Vec3, color: Wash) {
        let depth = (self.matrix * middle.extend(1.0)).w;
        let half_width = (OUTLINE * 0.5 * self.pixels_in_a_metre(middle)).clamp(0.5, 3.0);
        let reach = half_width + 0.5;
        let lift = Vec3::Z * (self.lens.near() * OUTLINE_LIFT / (depth * depth));
        for edge in hull.edges.iter().filter(|edge| faces_eye[edge.faces[0]] != faces_eye[edge.faces[1]]) {
            let [from, to] = edge.corners.map(|corner| seen[corner] - lift);
            let (way, length) = ((to - from).truncate() * self.half_pixels).normalize_and_length();
            if length < 0.6 {
                continue;
            }
            let end = |at: Vec3, outwards: f32, side: f32| {
                let offset = (way * outwards * half_width * 0.5 + way.perp() * side * reach) / self.half_pixels;
                Vertex { along: [side * reach, reach], ..vertex(at + offset.extend(0.0), color) }
            };
            let corners = [end(from, -1.0, -1.0), end(from, -1.0, 1.0), end(to, 1.0, 1.0), end(to, 1.0, -1.0)];
            self.face(Batch::Glaze, &[0, 1, 2, 3], |corner| corners[corner]);
        }
    }

    fn shadow(&mut self, hull: &Hull, faces_lamp: &[bool], corners: &[Vec3], middle: Vec3) {
        let Lighting { towards_lamp, shadow, .. } = self.lighting;
        for edge in hull.edges.iter().filter(|edge| faces_lamp[edge.faces[0]] != faces_lamp[edge.faces[1]]) {
            let cast = [middle, corners[edge.corners[0]], corners[edge.corners[1]]].map(|point| {
                let at = self.project(point - towards_lamp * (point.y.max(0.0) / towards_lamp.y))?;
                Some(vertex(at.with_z(SHADOW_DEPTH), Wash::paint(shadow)))
            });
            if let [Some(first), Some(second), Some(third)] = cast {
                self.batches[Batch::Shadows as usize].extend([first, second, third]);
            }
        }
    }

    fn light_on(&self, normal: Vec3) -> Vec3 {
        let Lighting { towards_lamp, lamp, sky, rim, .. } = self.lighting;
        let from_behind = normal.dot(Vec3::new(0.88, 0.1, -0.3)).max(0.0);
        sky + lamp * normal.dot(towards_lamp).max(0.0) + rim * from_behind
    }

    fn project(&self, point: Vec3) -> Option<Vec3> {
        let clip: Vec4 = self.matrix * point.extend(1.0);
        (clip.w > NEAREST).then(|| clip.truncate() / clip.w)
    }
}
