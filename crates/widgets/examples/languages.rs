//! Draws the HUD, a menu and a tooltip in one of the sample languages, to `ar.png`, `th.png` or `ja.png`. It needs the
//! system's Noto fonts.

use std::time::Duration;

use hitstop_widgets::{hitstop_core::*, parts::*, *};

/// A game's own words: a boss, an enemy, a button, a toggle, a slider, and a line with an icon.
const ARABIC: [&str; 6] = [
    "ملك الجمر",
    "الحارس",
    "متابعة",
    "اهتزاز الشاشة",
    "الصوت",
    "أنفق {cost} {icon:drop} لإشعال كل الأعداء القريبين (مرة في كل دور).",
];
const THAI: [&str; 6] = [
    "ราชาแห่งเถ้าถ่าน",
    "ผู้คุม",
    "เล่นต่อ",
    "หน้าจอสั่น",
    "เสียง",
    "ใช้ {cost} {icon:drop} เพื่อจุดไฟเผาศัตรูทั้งหมดที่อยู่ใกล้ (หนึ่งครั้งต่อเทิร์น)",
];
const JAPANESE: [&str; 6] = [
    "燃えさしの王",
    "番人",
    "続ける",
    "画面の揺れ",
    "音量",
    "{cost}{icon:drop}を消費して、近くの敵すべてを炎上させる（ターンに一度）。",
];

fn main() -> Result<()> {
    let (tag, table, [boss, enemy, button, toggle, slider, line]) = match std::env::args().nth(1).as_deref() {
        Some("th") => ("th", include_str!("../../../assets/strings/th.toml"), THAI),
        Some("ja") => ("ja", include_str!("../../../assets/strings/ja.toml"), JAPANESE),
        _ => ("ar", include_str!("../../../assets/strings/ar.toml"), ARABIC),
    };
    let strings = Strings::default().with_section("spell", "cost = 'Spend {cost} {icon:drop}'")?.with(table)?;
    let mut hud = Hud::new(Skin::default().with_strings(strings.with_word("spell.cost", line)?));
    hud.scene_mut().add_system_fonts();
    hud.scene_mut().set_viewport(Viewport::new(1280, 720));

    hud.send(Resource::health(70.0, 100.0));
    hud.send(Resource::energy(40.0, 100.0));
    hud.send(Boss::new(boss, 60.0, 100.0));
    hud.send(Enemy::new(1, [820.0, 300.0], 50.0, 100.0).elite().name(enemy));
    hud.send(Status::new("haste").duration(9.0));
    hud.send(Streak::new(12, 30));
    hud.send(Event::heavy(3, 4.0, 5.0));
    hud.send(Combo::new().count(27).multiplier(1.5).scaling(80.0));

    let overlay = hud.layer(HudLayer::Overlay);
    let panel = hud.add(overlay, Panel::new)?.node();
    hud.scene_mut().edit(panel)?.position([120.0, 220.0]).width(340.0);
    hud.add(panel, |scene: &mut Scene, parent, skin: &Skin| Button::new(scene, parent, skin, button))?;
    hud.add(panel, |scene: &mut Scene, parent, skin: &Skin| Toggle::new(scene, parent, skin, toggle, true))?;
    hud.add(panel, |scene: &mut Scene, parent, skin: &Skin| Slider::new(scene, parent, skin, slider, 0.0..=1.0, 0.1))?;

    let cost = hud.skin().strings().rich("spell.cost", &[("cost", "30")]);
    let tip = Tip::new(boss).title_color(Color::hex(0xFF8000)).rich_line(cost, None);
    let tooltip = hud.add(overlay, Tooltip::new)?;
    hud.with(tooltip, |tooltip, context| {
        tooltip.follow(context.now(), Some(tip.with_place(Rect::new([112.0, 400.0], [0.0; 2]))))
    })?;
    hud.update(Duration::from_millis(900));
    hud.send(Hit::new([820.0, 330.0], 12_480.0).target(1).without_feel());
    hud.send(Hit::new([640.0, 420.0], 0.0).kind("blocked").without_feel());
    hud.update(Duration::from_millis(200));
    Offscreen::new(&Gpu::headless()?, 1280, 720)?
        .draw(hud.scene_mut(), Color::hex(0x171B27))?
        .save_png(format!("{tag}.png"))
}
