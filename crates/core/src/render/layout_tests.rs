//! Holds the Rust structs and constants to their WGSL twins, as naga reads them.

use std::mem::offset_of;

use hitstop_shaders::{Features, Source};
use naga::{Binding, Expression, Literal, Module, ScalarKind, StructMember, TypeInner};

use super::{backdrop::BACKDROP_LEVELS, copy::Copy, screen_pass::Effects, upload::Globals};
use crate::{limits, paint::instance::*, store::table::*};

fn scene_module() -> Module {
    Source::scene(Features::ALL, false, &[]).validate().unwrap().0
}

fn members<'a>(module: &'a Module, name: &str) -> (&'a [StructMember], usize) {
    match module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).map(|(_, ty)| &ty.inner) {
        Some(TypeInner::Struct { members, span }) => (members, *span as usize),
        _ => panic!("the shaders have no struct {name}"),
    }
}

macro_rules! assert_layout {
    ($module:expr, $name:ident: $($field:ident),*) => {{
        let module = $module;
        let (members, size) = members(module, stringify!($name));
        let found: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(found, [$((stringify!($field), offset_of!($name, $field))),*]);
        assert_eq!(size, size_of::<$name>());
    }};
}

#[test]
fn structs_have_the_same_fields_at_the_same_offsets() {
    assert_layout!(&scene_module(), Globals: size, atlas_texel, margin, time, linear_textures, gain, grid, spare_0, spare_1, spare_2);
    assert_layout!(&scene_module(), Instance: rect, head, a, b, c);
    assert_layout!(&Source::screen_pass().validate().unwrap().0, Effects: blur, aberration, samples);
    assert_layout!(&Source::blur().validate().unwrap().0, Copy: source, bounds, spread, opacity, is_linear);
}

#[test]
fn vertex_attributes_match_the_instance() {
    let module = scene_module();
    for (member, attribute) in members(&module, "Instance").0.iter().zip(Instance::ATTRIBUTES) {
        let Some(Binding::Location { location, .. }) = member.binding else { panic!("{member:?} has no location") };
        let is_float = module.types[member.ty].inner.scalar_kind() == Some(ScalarKind::Float);
        let format = if is_float { wgpu::VertexFormat::Float32x4 } else { wgpu::VertexFormat::Uint32x4 };
        assert_eq!(
            attribute,
            wgpu::VertexAttribute { format, offset: member.offset.into(), shader_location: location }
        );
    }
}

#[test]
fn constants_have_the_same_values() {
    // naga keeps only constants that have a concrete type.
    let value = |name: &str| {
        let text = format!("{}\nconst PROBE = f32({name});", Source::scene(Features::ALL, false, &[]).text());
        let module = naga::front::wgsl::parse_str(&text).unwrap();
        let (_, probe) =
            module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some("PROBE")).unwrap();
        let Expression::Literal(Literal::F32(value)) = module.global_expressions[probe.init] else { panic!("{name}") };
        value
    };
    macro_rules! assert_same {
        ($($name:ident),*) => {$(assert_eq!(f64::from(value(stringify!($name))), $name as f64, stringify!($name));)*};
    }
    assert_same!(ROW_MASK, KIND_SHIFT, KIND_SHAPE, KIND_GLYPH, KIND_PICTURE, KIND_MESH, MATERIAL_SHIFT);
    assert_same!(FLAG_RADIAL, FLAG_RAMP, FLAG_UNDER, FLAG_NEAREST, FLAG_LOOSE, FLAG_FRINGE, FLAG_BACKDROP);
    assert_same!(FLAG_MASKED, FORM_STRIP, FORM_DOWN, FORM_CHAMFER, SLANT_SHIFT, SLANT_STEPS, SOURCE_MASK);
    assert_same!(ROW_LIFTED, FRAME_EXTRA, BACKDROP_LEVELS);
    assert_same!(
        ROW_SNAP,
        ROW_ADDITIVE,
        ROWS_PER_LINE,
        FIELD_NARROW,
        FIELD_WIDE,
        RAMP_WIDTH,
        MITER_LIMIT,
        FIRST_HOST_SOURCE
    );
    assert_eq!(value("CLIP_CHAIN"), limits::SHAPED_CLIPS as f32);
    assert_eq!(value("ROW_MASK") + 1.0, limits::TRANSFORMS as f32);
}
