use std::fs;

use bevy::{asset::LoadState, prelude::*};
use bevy_hitstop::prelude::*;

use crate::rig::*;

fn square(side: u32) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='{side}'/>")
}

#[test]
fn a_theme_loads_with_its_base_and_its_art_and_reloads_with_its_values_kept() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let theme =
        |words| format!("extends = 'base'\nelements.e.text = {{ word = 'ammo', default = '{{ammo}} {words}' }}");
    write("huds/base/theme.toml", "values.ammo = 30\nimages.dot = 'art/dot.svg'\nelements.dot.image = 'dot'");
    write("huds/base/art/dot.svg", &square(8));
    write("huds/mine/theme.toml", &theme("left"));
    write("de.toml", "language.font_files = ['fonts/own.ttf']\ntexts.ammo = 'noch {ammo}'");
    fs::create_dir(folder.path().join("fonts")).unwrap();
    fs::write(folder.path().join("fonts/own.ttf"), include_bytes!("../../../../assets/themes/pixel/small.ttf"))
        .unwrap();
    write("lone.toml", "images.dot = 'huds/base/art/dot.svg'\nelements.e.text = 'lone'");

    let mut rig = Rig::with_assets(folder.path());
    let server = rig.world().resource::<AssetServer>().clone();
    let mine = HudTheme(server.load("huds/mine/theme.toml"));
    let camera = rig.camera((Camera2d, mine.clone()));
    rig.write(HudEvent::value("ammo", 7)).until(|rig| rig.shows(camera, "7 left"));

    write("huds/mine/theme.toml", "elements.e.text = '{amo}'");
    server.reload("huds/mine/theme.toml");
    rig.until(|_| matches!(server.load_state(mine.id()), LoadState::Failed(fault) if fault.to_string().contains("huds/mine/theme.toml:1")));
    assert!(rig.shows(camera, "7 left"));
    write("huds/mine/theme.toml", &theme("rounds"));
    server.reload("huds/mine/theme.toml");
    rig.until(|rig| rig.shows(camera, "7 rounds"));

    rig.world().entity_mut(camera).insert(HudStrings(server.load("de.toml")));
    rig.until(|rig| rig.shows(camera, "noch 7"));
    rig.world().entity_mut(camera).insert(HudTheme(server.load("lone.toml")));
    rig.until(|rig| rig.shows(camera, "lone"));
}
