//! A plain description of a random scene, which can be edited in step with a real one or built afresh.

use fastrand::Rng;
use hitstop_core::*;

use crate::samples::*;

pub(crate) const SIZE: [u32; 2] = [192, 144];

#[derive(Clone)]
struct Entry {
    id: NodeId,
    /// An index of `entries`, or the root.
    parent: Option<usize>,
    /// Siblings of one z are ordered by when they joined their parent.
    joined: u64,
    is_alive: bool,
    content: u64,
    /// One seed for each property.
    properties: [u64; PROPERTIES],
    items: Vec<(ItemId, u64, u64)>,
}

const PROPERTIES: usize = 15;
const WORDS: &str = "Heavy blow 1270 lands";
const POOL: u64 = 7;

pub(crate) struct Model {
    pub(crate) scene: Scene,
    _glyphs: Phrase,
    entries: Vec<Entry>,
    clock: u64,
    rng: Rng,
    image: Image,
}

fn color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), if rng.bool() { 255 } else { rng.u8(100..) })
}

fn fill(rng: &mut Rng) -> Fill {
    match rng.u8(..5) {
        0 => Fill::horizontal(color(rng), color(rng)),
        1 => Fill::radial([0.5, 0.5], 0.6, &[(0.0, color(rng)), (0.4, color(rng)), (1.0, color(rng))]),
        _ => color(rng).into(),
    }
}

fn shape(rng: &mut Rng) -> Shape {
    let shape = Shape::new(fill(rng));
    match rng.u8(..6) {
        0 => shape.radius(6.0).border(2.0, color(rng)),
        1 => shape.radius(99.0).ring(4.0).sector(1.0, 4.0),
        2 => shape.shadow([2.0, 2.0], 4.0, color(rng)),
        3 if rng.bool() => shape.backdrop_blur(6.0),
        _ => shape,
    }
}

fn content(scene: &mut Scene, image: &Image, seed: u64) -> Content {
    let rng = &mut Rng::with_seed(seed);
    let words = &WORDS[..rng.usize(..=WORDS.len())];
    match seed % 9 {
        0 => Group.into(),
        1 => Picture::new(image).tint(color(rng)).nine_slice(rng.u8(..3) as f32).into(),
        2 => Figure::new([100.0, 100.0]).fill(&star(), fill(rng)).unwrap().into(),
        3 => shape(rng).material(scene.add_material([PASS_THROUGH, STRIPES][rng.usize(..2)]).unwrap()).into(),
        4 => Text::new(words, &TextStyle::reading("Rajdhani", 14.0).color(color(rng))).wrap().into(),
        5 => {
            Text::new(words, &TextStyle::display("Oswald", 20.0).color(fill(rng)).outline(rng.f32() * 3.0, color(rng)))
                .into()
        }
        POOL => Pool.into(),
        _ => shape(rng).into(),
    }
}

fn set_property(node: NodeMut, image: &Image, property: usize, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let rarely = rng.u8(..5) == 0;
    match property {
        0 => node.position([rng.f32() * 90.0, rng.f32() * 60.0]),
        1 => node.width((!rarely).then(|| rng.f32() * 70.0)).height((!rarely).then(|| rng.f32() * 50.0)),
        2 => node.rotation(if rarely { rng.f32() * 6.0 } else { 0.0 }),
        3 => node.scale(if rarely { 0.3 + rng.f32() * 1.5 } else { 1.0 }).pivot([rng.u8(..2) as f32 * 0.5; 2]),
        4 => node.opacity(if rarely { rng.f32() } else { 1.0 }).tint(if rng.u8(..8) == 0 {
            color(rng)
        } else {
            Color::WHITE
        }),
        5 => node.visible(!rarely || rng.bool()),
        6 => node.z(rng.i32(-1..2)),
        7 => node.clip((rarely && rng.bool()).then(|| rng.u8(..2) as f32 * 8.0)),
        8 => node.snap(rng.bool()).additive(rarely && rng.bool()),
        9 => {
            node.layout(rarely.then(|| {
                [Layout::row(), Layout::column(), Layout::grid(2)][rng.usize(..3)].clone().gap(3.0).padding(2.0)
            }))
        }
        10 => node.floating(rarely),
        11 => match rng.u8(..14) {
            0 => node.at_world(point(rng)),
            1 => node.on_ground(point(rng)),
            2 => node.on_plane(point(rng), [1.0, 0.0, rng.f32() - 0.5], [0.0, -1.0, rng.f32() - 0.5]),
            3 => node.at_edge(point(rng) * 4.0, 30.0),
            _ => node.unpin(),
        },
        12 => node.mask((rarely && rng.u8(..3) == 0).then_some(image)),
        13 => node.isolate(rng.bool()).falloff(rarely.then_some(Falloff::new(100.0, 0.5))),
        _ => node.parameters([rng.f32(); 8]),
    };
}

/// In the view of [`camera`], or now and then behind it.
fn point(rng: &mut Rng) -> Vec3 {
    vec3(rng.f32() * 160.0 - 120.0, rng.f32() * 40.0, rng.f32() * 240.0 - 120.0)
}

fn camera(seed: u64) -> Camera {
    let rng = &mut Rng::with_seed(seed);
    Camera::perspective([rng.f32() * 60.0 - 30.0, 40.0 + rng.f32() * 80.0, 110.0], [0.0; 3], 1.0)
}

fn pose(seed: u64) -> Pose {
    let rng = &mut Rng::with_seed(seed);
    let offset = [rng.f32() * 60.0, rng.f32() * 40.0];
    let pose = if rng.u8(..4) == 0 { Pose::at_world(point(rng), offset) } else { Pose::at(offset) };
    pose.rotation(rng.u8(..2) as f32).opacity(0.5 + rng.f32())
}

fn drawing(seed: u64) -> impl FnOnce(&mut Painter) {
    let mut rng = Rng::with_seed(seed);
    move |paint| {
        (0..rng.u8(..4))
            .for_each(|index| paint.shape(&shape(&mut rng), Rect::new([f32::from(index) * 4.0; 2], [14.0; 2])))
    }
}

impl Model {
    pub(crate) fn new(seed: u64, nodes: usize) -> Self {
        let image = image(12, 12, |x, y| Color::rgba(x as u8 * 20, y as u8 * 20, 200, 255 - x as u8 * 9));
        let (scene, _glyphs) = new_scene();
        let mut model = Self { scene, _glyphs, entries: Vec::new(), clock: 0, rng: Rng::with_seed(seed), image };
        (0..nodes).for_each(|_| model.add());
        (0..nodes).for_each(|_| model.edit());
        model
    }

    fn pick(&mut self) -> Option<usize> {
        let alive: Vec<usize> = (0..self.entries.len()).filter(|&index| self.entries[index].is_alive).collect();
        self.rng.choice(alive)
    }

    fn pick_parent(&mut self) -> (Option<usize>, NodeId) {
        let parent = self.pick().filter(|_| self.rng.bool());
        self.clock += 1;
        (parent, parent.map_or(self.scene.root(), |index| self.entries[index].id))
    }

    fn add(&mut self) {
        let (parent, parent_id) = self.pick_parent();
        let (seed, properties) = (self.rng.u64(..), std::array::from_fn(|_| self.rng.u64(..)));
        let mut entry = Entry {
            id: parent_id,
            parent,
            joined: self.clock,
            is_alive: true,
            content: seed,
            properties,
            items: Vec::new(),
        };
        entry.id = build(&mut self.scene, &self.image, parent_id, &entry);
        self.entries.push(entry);
    }

    pub(crate) fn edit(&mut self) {
        let Some(index) = self.pick() else { return self.add() };
        let (id, seed) = (self.entries[index].id, self.rng.u64(..));
        match self.rng.u8(..20) {
            0..3 => self.add(),
            3 => {
                self.scene.remove(id).unwrap();
                self.entries.iter_mut().for_each(|entry| entry.is_alive &= self.scene.node(entry.id).is_ok());
            }
            4 => {
                let (parent, parent_id) = self.pick_parent();
                if self.scene.set_parent(id, parent_id).is_ok() && self.entries[index].parent != parent {
                    (self.entries[index].parent, self.entries[index].joined) = (parent, self.clock);
                }
            }
            5..8 => {
                let content = content(&mut self.scene, &self.image, seed);
                self.scene.edit(id).unwrap().content(content).unwrap();
                self.entries[index].content = seed;
                self.entries[index].items.retain(|_| seed % 9 == POOL);
            }
            11 if self.rng.bool() => self.scene.set_camera(Some(camera(seed))),
            8..11 => (0..self.entries.len()).for_each(|index| self.edit_items(index)),
            _ => {
                let property = self.rng.usize(..PROPERTIES);
                self.entries[index].properties[property] = seed;
                set_property(self.scene.edit(id).unwrap(), &self.image, property, seed);
            }
        }
    }

    fn edit_items(&mut self, index: usize) {
        let Entry { id, items, .. } = &mut self.entries[index];
        let Ok(mut pool) = self.scene.pool(*id) else { return };
        let (seed, at) = (self.rng.u64(..), self.rng.usize(..items.len().max(1)));
        match (self.rng.u8(..5), items.get_mut(at)) {
            (0, Some(_)) => pool.remove(items.remove(at).0).unwrap(),
            (1, Some(item)) => pool.set_pose(item.0, pose(seed)).map(|()| item.1 = seed).unwrap(),
            (2, Some(item)) => pool.repaint(item.0, drawing(seed)).map(|()| item.2 = seed).unwrap(),
            _ => items.push((pool.spawn(pose(seed), drawing(seed)).unwrap(), seed, seed)),
        }
    }

    /// The same scene, with no history.
    pub(crate) fn rebuilt(&self) -> Scene {
        let (mut scene, _) = new_scene();
        scene.set_camera(self.scene.camera());
        let mut waiting = vec![(None, scene.root())];
        while let Some((parent, parent_id)) = waiting.pop() {
            let mut children: Vec<_> =
                self.entries.iter().enumerate().filter(|(_, entry)| entry.is_alive && entry.parent == parent).collect();
            children.sort_by_key(|(_, entry)| entry.joined);
            waiting.extend(
                children
                    .into_iter()
                    .map(|(index, entry)| (Some(index), build(&mut scene, &self.image, parent_id, entry))),
            );
        }
        scene
    }
}

/// Every scene has the same materials in the same order, so that they share pipelines, and the same glyphs at the same
/// places in the atlas, since texture filtering rounds differently from place to place.
fn new_scene() -> (Scene, Phrase) {
    let mut scene = Scene::new();
    _ = [PASS_THROUGH, STRIPES].map(|source| scene.add_material(source).unwrap());
    scene.set_camera(Some(camera(0)));
    let glyphs = scene.phrase(WORDS, &TextStyle::display("Oswald", 20.0)).unwrap();
    (scene, glyphs)
}

fn build(scene: &mut Scene, image: &Image, parent: NodeId, entry: &Entry) -> NodeId {
    let content = content(scene, image, entry.content);
    let id = scene.add(parent, content).unwrap().id();
    (0..PROPERTIES)
        .for_each(|property| set_property(scene.edit(id).unwrap(), image, property, entry.properties[property]));
    for &(_, placed, drawn) in &entry.items {
        scene.pool(id).unwrap().spawn(pose(placed), drawing(drawn)).unwrap();
    }
    id
}
