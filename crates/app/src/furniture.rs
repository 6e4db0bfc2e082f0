//! The pieces that the showcase's menus share. They take their letters and their trim from the theme.

use hitstop_core::{Align, Color, Fill, Group, Layout, NodeId, Result, Scene, Shape, Vec2, anchor};
use hitstop_widgets::{Handle, parts::Label};

use crate::{
    prompts::{Device, Prompt},
    stage::Stage,
};

pub(crate) const IRON: Color = Color::hex(0x100B13);

/// The ground for a theme's words: dark, unless they are.
pub(crate) fn ground(stage: &Stage) -> Color {
    let [_, green, ..] = stage.hud.skin().menu_style().letter_color().channels();
    if green < 110 { Color::hex(0xF4E6C8) } else { IRON }
}

/// A colour that fades out towards both ends of a box.
pub(crate) fn faded_at_ends(color: Color, share: f32) -> Fill {
    let clear = color.faded(0.0);
    Fill::linear(anchor::LEFT, anchor::RIGHT, &[(0.0, clear), (share, color), (1.0 - share, color), (1.0, clear)])
}

/// A line along the top (0) or the bottom (1) of a node.
pub(crate) fn add_trim(stage: &mut Stage, parent: NodeId, edge: f32) -> Result<()> {
    let line = Shape::new(faded_at_ends(stage.hud.skin().focus_color().faded(0.8), 0.35));
    stage.scene().add(parent, line)?.floating(true).stretch([1.0, 0.0]).height(1.5).align([0.5, edge]);
    Ok(())
}

/// A key's cap, or a pad's round button.
pub(crate) fn add_cap(stage: &mut Stage, parent: NodeId, letters: &str, device: Device) -> Result<NodeId> {
    let (trim, ground) = (stage.hud.skin().focus_color(), ground(stage));
    let face = Shape::new(Fill::vertical(ground.mix(trim, 0.24), ground.mix(trim, 0.06))).border(1.5, trim.faded(0.85));
    let face = if matches!(device, Device::Pad(_)) { face.radius(13.0) } else { face.chamfer([6.0, 0.0, 6.0, 0.0]) };
    let centred = Layout::row().align(Align::Center).justify(Align::Center).padding([7.0, 0.0]);
    let width = (letters.chars().count() == 1).then_some(28.0);
    let cap =
        stage.scene().add(parent, face.shadow([0.0, 2.0], 0.5, IRON))?.layout(centred).width(width).height(26.0).id();
    stage.add_label(cap, letters)?;
    Ok(cap)
}

/// A row of caps, or nothing if the device has none for it.
pub(crate) fn add_caps(stage: &mut Stage, parent: NodeId, prompt: Prompt, device: Device) -> Result<Option<NodeId>> {
    let caps = stage.caps(prompt, device);
    if caps.is_empty() {
        return Ok(None);
    }
    let row = stage.scene().add(parent, Group)?.layout(Layout::row().gap(3.0).align(Align::Center)).id();
    for letters in caps {
        add_cap(stage, row, &letters, device)?;
    }
    Ok(Some(row))
}

/// Caps, and then some words.
pub(crate) fn add_prompt(stage: &mut Stage, parent: NodeId, prompt: Prompt, words: &str) -> Result<()> {
    if let Some(row) = add_caps(stage, parent, prompt, stage.device(0))? {
        stage.scene().add(row, Group)?.size([2.0, 0.0]);
        stage.add_label(row, words)?;
    }
    Ok(())
}

/// The scale, at most `largest`, at which a node fits some room.
pub(crate) fn scale_to_fit(scene: &mut Scene, node: NodeId, room: Vec2, largest: f32) -> Result<f32> {
    let scale = (room / scene.node(node)?.size().max(Vec2::ONE)).min_element().min(largest);
    scene.edit(node)?.scale(scale);
    Ok(scale)
}

pub(crate) fn is_upright(canvas: Vec2) -> bool {
    canvas.y > canvas.x
}

/// The theme's heading, enlarged by a whole number so that a pixel font keeps its pixels.
pub(crate) fn add_large_heading(stage: &mut Stage, parent: NodeId, text: &str, scale: f32) -> Result<Handle<Label>> {
    let room = stage.scene().add(parent, Group)?.size([0.0, 24.0 * scale]).id();
    let heading = stage.add_heading(room, text)?;
    stage.scene().edit(heading.node())?.align(anchor::CENTER).scale(scale);
    Ok(heading)
}
