use std::collections::BTreeMap;

use hitstop_widgets::{hitstop_core::*, look::*, parts::Tip, *};

#[derive(serde::Deserialize)]
struct RadarLook {
    size: Length<Vec2>,
    dish: Color,
    blip: Color,
    label: TextLook,
}

#[derive(Default)]
pub(crate) struct Radar {
    node: NodeId,
    label_node: NodeId,
    label: String,
    contacts: BTreeMap<u64, Vec3>,
    center: Vec3,
}

impl Radar {
    pub(crate) fn new(scene: &mut Scene, parent: NodeId, _: &Skin) -> Result<Self> {
        let node = scene.add(parent, Pool)?.sense(Sense::CLICK | Sense::FOCUS).id();
        let label_node = scene.add(node, Group)?.anchor(anchor::TOP).pivot(anchor::BOTTOM).id();
        Ok(Self { node, label_node, ..Self::default() })
    }
}

impl Widget for Radar {
    fn node(&self) -> NodeId {
        self.node
    }

    fn describe(&self, out: &mut Vec<Description>) {
        out.push(Description::new(self.node, Role::Button, &self.label));
    }
}

impl Element for Radar {
    fn setup() -> Setup {
        let setup = Setup::new().section::<RadarLook>("radar", include_str!("defaults.toml")).watching();
        setup.words("radar", "contacts = 'Contacts: {count}'").events(&["enemy", "enemy_moved", "enemy_gone", "game"])
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let skin = context.skin();
        let look = skin.look::<RadarLook>()?;
        self.label = skin.strings().text("radar.contacts", &[("count", &self.contacts.len().to_string())]);
        let scene = context.scene_mut();
        skin.place(scene.edit(self.node)?, anchor::BOTTOM_RIGHT, [-24.0; 2]).size(look.size.0);
        scene.edit(self.label_node)?.content(Text::new(&self.label, &skin.style(&look.label)))?;
        scene.pool(self.node)?.clear();
        scene.pool(self.node)?.spawn(Pose::at(look.size.0 * 0.5), |paint| {
            paint.shape(&Shape::circle(look.dish).border(2.0, look.blip), Rect::centered(look.size.0));
            for &contact in self.contacts.values() {
                let at = ((contact - self.center).truncate() / 1280.0).clamp_length_max(0.45) * look.size.0;
                paint.shape(&Shape::circle(look.blip), Rect::centered([8.0; 2]).moved(at));
            }
        })?;
        Ok(())
    }

    fn on_event(&mut self, event: &Event, _: &mut Context) -> Result<()> {
        match event.view() {
            EventView::Enemy { id, pos, .. } => _ = self.contacts.insert(id, pos),
            EventView::EnemyMoved { id, pos, .. } => _ = self.contacts.insert(id, pos),
            EventView::EnemyGone { id, .. } => _ = self.contacts.remove(&id),
            EventView::Game { name: "jam", .. } => self.contacts.clear(),
            _ => {}
        }
        Ok(())
    }

    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        if event.kind == UiEventKind::Click(PointerButton::Primary) {
            context.report(Action::game("open_map", self.contacts.len()));
        }
        Ok(true)
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        let center = context.scene().unproject(context.scene().canvas_size() * 0.5).unwrap_or(self.center);
        if std::mem::replace(&mut self.center, center) != center {
            context.wake();
        }
        Ok(())
    }

    fn tooltip(&mut self, _: NodeId, _: &Context) -> Option<Tip> {
        Some(Tip::new(&self.label))
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.contacts.clear();
        Ok(())
    }
}
