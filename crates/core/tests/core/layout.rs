use hitstop_core::*;

use crate::samples::*;

fn bounds(scene: &mut Scene, id: NodeId) -> [f32; 4] {
    scene.update().unwrap();
    let rect = scene.node(id).unwrap().bounds();
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y]
}

fn block(scene: &mut Scene, parent: NodeId, size: [f32; 2]) -> NodeId {
    scene.add(parent, Shape::new(RED)).unwrap().size(size).id()
}

#[test]
fn a_row_has_gaps_padding_alignment_and_growth() {
    let mut scene = Scene::new();
    let row = scene
        .add(scene.root(), Group)
        .unwrap()
        .layout(Layout::row().gap(4.0).padding([10.0, 5.0]).align(Align::Center))
        .id();
    let [first, second, third] = [[20.0, 10.0], [30.0, 40.0], [10.0, 20.0]].map(|size| block(&mut scene, row, size));
    assert_eq!(bounds(&mut scene, row), [0.0, 0.0, 88.0, 50.0]);
    assert_eq!(bounds(&mut scene, third), [68.0, 15.0, 10.0, 20.0]);

    scene.edit(second).unwrap().visible(false);
    assert_eq!(bounds(&mut scene, row), [0.0, 0.0, 54.0, 30.0]);
    scene.edit(row).unwrap().width(200.0);
    scene.edit(first).unwrap().grow(1.0);
    assert_eq!(bounds(&mut scene, first), [10.0, 10.0, 166.0, 10.0]);
    scene.edit(third).unwrap().floating(true).align(anchor::BOTTOM_RIGHT);
    assert_eq!(bounds(&mut scene, third), [190.0, 0.0, 10.0, 20.0]);
    assert_eq!(bounds(&mut scene, first), [10.0, 5.0, 180.0, 10.0]);
}

#[test]
fn a_panel_is_sized_by_its_text_and_wraps_at_its_widest() {
    let mut scene = Scene::new();
    let text = Text::new("parry", &TextStyle::reading("Rajdhani", 16.0)).wrap();
    let word = scene.measure(&text, None).unwrap().x;
    let panel = scene
        .add(scene.root(), Shape::new(RED))
        .unwrap()
        .layout(Layout::column().padding(8.0))
        .max_width(word * 1.5 + 16.0)
        .id();
    let label = scene.add(panel, text).unwrap().id();
    assert_eq!(bounds(&mut scene, panel), [0.0, 0.0, word + 16.0, 36.0]);
    scene.edit(label).unwrap().text("parry parry parry").unwrap();
    assert_eq!(bounds(&mut scene, panel), [0.0, 0.0, word + 16.0, 76.0]);
}

#[test]
fn only_a_dirty_subtree_is_laid_out_again() {
    let mut scene = Scene::new();
    let column = scene.add(scene.root(), Group).unwrap().layout(Layout::column()).id();
    let mut cells = Vec::new();
    for _ in 0..50 {
        let row = scene.add(column, Group).unwrap().layout(Layout::row()).id();
        cells.extend((0..20).map(|_| block(&mut scene, row, [10.0, 10.0])));
    }
    scene.update().unwrap();
    let whole = scene.stats().nodes_laid_out;
    assert!(whole > 1000);
    scene.edit(cells[500]).unwrap().scale(2.0).position([3.0, 3.0]).rotation(1.0);
    scene.update().unwrap();
    assert_eq!(scene.stats().nodes_laid_out, whole);
    scene.edit(cells[0]).unwrap().size([9.0, 10.0]);
    assert_eq!(bounds(&mut scene, cells[1]), [9.0, 0.0, 10.0, 10.0]);
    assert!(scene.stats().nodes_laid_out - whole < 30);
}

#[test]
fn anchors_keep_to_the_safe_area_of_a_scaled_canvas() {
    let mut scene = Scene::new();
    scene.set_canvas(Canvas::design(1280.0, 720.0));
    scene.set_viewport(Viewport::new(3440, 1440).safe_area([40.0, 20.0]));
    let corner = scene.add(scene.root(), Shape::new(RED)).unwrap().size([100.0, 50.0]).align(anchor::BOTTOM_RIGHT).id();
    let layer = scene.add_layer(Space::FullScreen, 1).unwrap();
    let inset =
        scene.add(layer, Shape::new(RED)).unwrap().stretch([1.0, 1.0]).size([-20.0, -20.0]).align(anchor::CENTER).id();
    assert_eq!(bounds(&mut scene, corner), [1600.0, 660.0, 100.0, 50.0]);
    assert_eq!(bounds(&mut scene, inset), [10.0, 10.0, 1700.0, 700.0]);
    scene.set_canvas(Canvas::design(1280.0, 720.0).ui_scale(2.0));
    assert_eq!(bounds(&mut scene, corner), [750.0, 305.0, 100.0, 50.0]);
}
