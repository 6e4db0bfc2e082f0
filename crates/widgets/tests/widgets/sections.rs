//! A game's own theme keys and words.

use hitstop_core::*;
use hitstop_widgets::{look::*, *};

use crate::rig::*;

#[derive(serde::Deserialize)]
struct BadgeLook {
    size: Length<Vec2>,
    color: Color,
    opacity: Share,
    blink_ms: Time,
    text: TextLook,
}

const DEFAULTS: &str = "
size = [40, 20]
color = '#0f0'
opacity = 1
blink_ms = 100
text = { font = 'body' }
palettes.deuteranopia.color = '#00f'
";

struct Badge {
    node: NodeId,
    label: NodeId,
}

impl Badge {
    fn new(scene: &mut Scene, parent: NodeId, _: &Skin) -> Result<Self> {
        let node = scene.add(parent, Group)?.id();
        Ok(Self { node, label: scene.add(node, Group)?.position([0.0, 100.0]).id() })
    }
}

impl Widget for Badge {
    fn node(&self) -> NodeId {
        self.node
    }
}

impl Element for Badge {
    fn setup() -> Setup {
        Setup::new().section::<BadgeLook>("badge", DEFAULTS).words("badge", "rank = 'Rank {number}'")
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let skin = context.skin();
        let look = skin.look::<BadgeLook>()?;
        let text = Text::new(skin.strings().text("badge.rank", &[("number", "{7}")]), &skin.style(&look.text));
        let scene = context.scene_mut();
        scene.edit(self.node)?.content(Shape::new(look.color))?.size(look.size.0).opacity(look.opacity.0);
        scene.edit(self.label)?.content(text)?;
        Ok(())
    }
}

fn with_badge(toml: &str) -> Rig {
    let mut rig = Rig::themed(toml);
    rig.0.add(HudLayer::Screen, Badge::new).unwrap();
    rig
}

fn set_palette(rig: &mut Rig, palette: Palette) -> &mut Rig {
    let mut settings = Settings::default();
    settings.palette = palette;
    rig.send(Event::settings(settings))
}

#[test]
fn a_section_has_its_defaults_under_what_a_theme_states_and_reloads() {
    assert_eq!(with_badge("").extent(0x00FF00), rect(0.0, 0.0, 40.0, 20.0));
    let mut rig = with_badge("[Game.Badge]\nSIZE = [60, 10]");
    assert_eq!(rig.extent(0x00FF00), rect(0.0, 0.0, 60.0, 10.0));
    rig.0.set_theme(Theme::default().with("game.badge.color = '#f0f'").unwrap());
    assert_eq!(rig.extent(0xFF00FF), rect(0.0, 0.0, 40.0, 20.0));
    assert_eq!(rig.0.skin().look::<BadgeLook>().unwrap().blink_ms.0.0, 100.0);
}

#[test]
fn a_section_has_palettes_from_its_defaults_and_from_the_theme() {
    let mut rig = with_badge("palettes.high_contrast.game.badge.size = [80, 40]");
    assert_eq!(set_palette(&mut rig, Palette::Deuteranopia).extent(0x0000FF), rect(0.0, 0.0, 40.0, 20.0));
    assert_eq!(set_palette(&mut rig, Palette::HighContrast).extent(0x00FF00), rect(0.0, 0.0, 80.0, 40.0));

    let mut late = Rig::new();
    set_palette(&mut late, Palette::Deuteranopia).0.add(HudLayer::Screen, Badge::new).unwrap();
    assert!(late.extent(0x0000FF).is_some());
}

#[test]
fn a_fault_in_a_section_names_its_line_whenever_the_section_is_added() {
    let cases = [
        ("\n[game.badge]\ncolour = '#fff'", "line 3: unknown key `colour` in `game.badge`: did you mean `color`?"),
        ("\ngame.badge.opacity = 2", "line 2: `game.badge.opacity` is 2, but must be from 0 to 1"),
        ("game.badge.size = [-1, 5]", "line 1: `game.badge.size` is -1, but must be from 0 to 4096"),
        ("game.badge.blink_ms = 1e9", "must be from 0 to 600000"),
        ("game.badge.text.wieght = 700", "did you mean `weight`?"),
        ("\n\ngame.badge.color = 'teal'", "line 3"),
        ("\npalettes.protanopia.game.badge.opacity = 2", "line 2"),
    ];
    let with_section = Theme::default().with_section::<BadgeLook>("badge", DEFAULTS).unwrap();
    for (toml, wanted) in cases {
        let early = with_section.with(toml).unwrap_err().to_string();
        let late = Rig::themed(toml).0.add(HudLayer::Screen, Badge::new).unwrap_err().to_string();
        assert!(early.contains(wanted) && early == late, "{early} / {late}");

        let mut rig = with_badge("game.badge.size = [9, 9]");
        rig.0.set_theme(Theme::default().with(toml).unwrap());
        assert_eq!(rig.0.take_error().unwrap().to_string(), early);
        assert_eq!(rig.extent(0x00FF00), rect(0.0, 0.0, 9.0, 9.0), "the last good theme stays");
    }
}

#[test]
fn a_section_that_nobody_has_is_a_warning_with_its_file_and_line() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("sections.toml");
    std::fs::write(&file, "game.badge.opacity = 0.5\n[game.bagde]\nanything = [1, 'two']").unwrap();
    let mut hud = Hud::new(Theme::load(&file).unwrap());
    assert_eq!(hud.skin().theme().warnings().len(), 2);
    hud.add(HudLayer::Screen, Badge::new).unwrap();
    let [warning] = &hud.skin().theme().warnings()[..] else { panic!("one is left") };
    assert_eq!((warning.file(), warning.line()), (Some(file.as_path()), Some(2)));
    assert!(warning.message().ends_with("did you mean `badge`?"));
}

#[test]
fn a_games_words_are_translated_and_checked_and_values_stay_text() {
    let mut rig = with_badge("");
    assert_eq!(rig.texts(), ["Rank {7}"]);
    let mut translate = |toml: &str| {
        rig.0.set_skin(rig.0.skin().with_strings(Strings::default().with(toml).unwrap()));
        (rig.0.take_error().map(|fault| fault.to_string()).unwrap_or_default(), rig.texts().concat())
    };
    assert_eq!(translate("game.badge.rank = '{number}. Rang'"), (String::new(), "{7}. Rang".into()));
    for (toml, wanted) in
        [("\ngame.badge.rang = 'x'", "did you mean `rank`?"), ("\ngame.badge.rank = '{nummer}'", "nummer")]
    {
        let (fault, shown) = translate(toml);
        assert!(fault.starts_with("line 2") && fault.contains(wanted) && shown == "{7}. Rang", "{fault}");
    }
}

#[test]
fn faulty_defaults_are_the_programmers_error() {
    let add = |name, defaults| Theme::default().with_section::<BadgeLook>(name, defaults).unwrap_err().to_string();
    assert!(add("badge", "size = [1, 1]").starts_with("the defaults of `game.badge`: missing key"));
    assert!(add("badge", "size = ").contains("line 1"));
    assert!(add("My Badge", DEFAULTS).contains("small letters"));
    assert!(Skin::default().look::<BadgeLook>().is_err());
}
