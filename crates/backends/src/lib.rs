//! Every shader that hitstop can compile, and the means to try each on wgpu's other back ends.

pub mod chromium;
mod copies;
pub mod translate;

use hitstop_shaders::{Features, MaterialSource, Source, Variant};

/// The materials that the widgets and the shipped themes use, each with its path.
pub const SHIPPED_MATERIALS: [(&str, &str); 3] = [
    ("crates/widgets/src/builtin/strip/holo.wgsl", include_str!("../../widgets/src/builtin/strip/holo.wgsl")),
    ("crates/widgets/src/builtin/combo/fire.wgsl", include_str!("../../widgets/src/builtin/combo/fire.wgsl")),
    ("assets/themes/fighter/art/charge.wgsl", include_str!("../../../assets/themes/fighter/art/charge.wgsl")),
];

/// A whole shader, and what to call it in a message.
pub struct Shader {
    /// Its variant and its kind of target.
    pub name: String,
    /// Its WGSL.
    pub source: Source,
}

/// The passes, and every variant that holds no material: for both kinds of target, with and without its extras.
pub fn own_shaders() -> Vec<Shader> {
    let passes = [("screen pass", Source::screen_pass()), ("composite", Source::composite()), ("blur", Source::blur())];
    let mut all = Vec::from(passes.map(|(name, source)| Shader { name: name.into(), source }));
    for variant in Variant::PLAIN.into_iter().chain([Variant::STAND_IN, Variant::GENERAL]) {
        all.extend(for_both_targets(variant.name, variant.features, &[]));
    }
    all
}

/// A shader for each material, and the general shader with all of them, for both kinds of target.
pub fn shaders_with(materials: &[(&str, MaterialSource)]) -> Vec<Shader> {
    let numbered: Vec<_> = (1..).zip(materials.iter().map(|(_, source)| source)).collect();
    let mut all = Vec::new();
    for (&own, (name, _)) in numbered.iter().zip(materials) {
        all.extend(for_both_targets(name, Variant::MATERIAL.features, &[own]));
    }
    all.extend(for_both_targets("general, with the materials", Features::ALL, &numbered));
    all
}

fn for_both_targets(name: &str, features: Features, materials: &[(u32, &MaterialSource)]) -> Vec<Shader> {
    let mut all = Vec::new();
    for (features, extras) in [(features.without(Features::EXTRAS), ""), (features, ", with extras")] {
        for (is_linear, target) in [(false, "sRGB"), (true, "linear")] {
            let source = Source::scene(features, is_linear, materials);
            all.push(Shader { name: format!("{name} ({target}{extras})"), source });
        }
    }
    all
}
