//! What the game adds to the scene itself: markers on the screen's edge, and a sign on a wall.

use hitstop_core::*;

const MARGIN: f32 = 64.0;
const GOLD: Color = Color::hex(0xFFD040);

pub(crate) struct Marker {
    point: Vec3,
    name: &'static str,
    label: NodeId,
}

impl Marker {
    pub(crate) fn new(scene: &mut Scene, layer: NodeId, name: &'static str, point: Vec3) -> Result<Self> {
        let marker = scene.add(layer, Group)?.at_edge(point, MARGIN).id();
        let arrow = Figure::new([20.0; 2]).fill(&Path::from_svg("M0 0L20 10L0 20L5 10Z")?, GOLD)?;
        // Its pivot is outside it, so it goes round the label.
        scene.add(marker, arrow)?.pivot([-1.8, 0.5]).pointing(true);
        let style = TextStyle::display("Oswald", 16.0).color(GOLD).outline(2.0, Color::BLACK);
        let label = scene.add(marker, Text::new(name, &style))?.pivot(anchor::CENTER).id();
        Ok(Self { point, name, label })
    }

    /// The marker follows the camera by itself. Only its text needs keeping up.
    pub(crate) fn update(&self, scene: &mut Scene) -> Result<()> {
        if let Some(edge) = scene.edge(self.point, MARGIN) {
            scene.edit(self.label)?.text(&format!("{} {:.0} m", self.name, edge.distance))?;
        }
        Ok(())
    }
}

/// It is laid out in centimetres, and faces along x.
pub(crate) fn sign(scene: &mut Scene, layer: NodeId, middle: Vec3) -> Result<()> {
    let board = Shape::new(Color::hex(0x201408)).radius(16.0).border(6.0, GOLD);
    let board = scene.add(layer, board)?.size([420.0, 130.0]).pivot(anchor::CENTER);
    let board = board.on_plane(middle, Vec3::NEG_Z * 0.01, Vec3::NEG_Y * 0.01).id();
    scene.add(board, Text::new("THE FOUNDRY", &TextStyle::display("Oswald", 64.0).color(GOLD)))?.align(anchor::CENTER);
    Ok(())
}
