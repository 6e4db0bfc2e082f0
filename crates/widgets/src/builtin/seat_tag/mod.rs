use hitstop_core::{Color, Content, NodeId, Result, Scene, Seat, Shape, Vec2, Vec3, anchor, limits::SEATS};
use hitstop_feel::Moment;

use super::BuiltIn;
use crate::{
    Context, Description, Element, Event, EventView, HudLayer, Role, Setup, Skin, Widget, WorldPos,
    base::Base,
    theme::{Section, brush::ImageName, look::TextLook, looks},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<SeatTagLook>("seat_tag")],
    words: include_str!("words.toml"),
    add: |hud| hud.add_to_each_seat(HudLayer::Screen, SeatTag::new),
    ..BuiltIn::NOTHING
};

looks! {
    SeatTagLook {
        visible: bool, scale: f32 as WidgetScale, image: ImageName,
        anchor: Vec2 as Share, position: Vec2 as Offset, offset: Vec2 as Offset, size: Vec2 as Length,
        radius: f32 as Length, border: f32 as Length, border_color: Color, text: TextLook, colors: [Color; SEATS],
    }
}

/// Says who is who while players share the screen: one badge in a seat's part of it, and another over that player.
/// For a player alone it shows nothing.
#[derive(Debug)]
pub struct SeatTag {
    base: Base,
    seat: Seat,
    player: Option<Vec3>,
    badges: Option<Badges>,
}

#[derive(Clone, Copy, Debug)]
struct Badges {
    in_corner: NodeId,
    over_player: NodeId,
}

impl SeatTag {
    /// The tag of the seat that its parent belongs to.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.stretch([1.0; 2]);
        Ok(Self { base, seat: scene.seat_of(parent).unwrap_or_default(), player: None, badges: None })
    }

    /// Says where the player is.
    pub fn set_player(&mut self, pos: impl Into<WorldPos>) {
        let player = pos.into().finite().or(self.player);
        self.base.is_awake |= self.badges.is_some() && self.player != player;
        self.player = player;
    }

    /// Forgets where the player is.
    pub fn clear(&mut self) {
        self.player = None;
        self.base.wake();
    }

    fn label(&self) -> crate::RichText {
        let skin = &self.base.skin;
        skin.say("seat", &[("number", &skin.strings.number(self.seat.index() as f64 + 1.0))])
    }

    fn add_badge(&self, scene: &mut Scene) -> Result<NodeId> {
        let skin = &self.base.skin;
        let look = skin.of::<SeatTagLook>();
        let color = look.colors[self.seat.index()];
        let plate: Content = match look.image.picture(skin) {
            Some(picture) => picture.clone().tint(color).into(),
            None => Shape::new(color).radius(look.radius).border(look.border, look.border_color).into(),
        };
        let badge = scene.add(self.base.root, plate)?.size(look.size).scale(look.scale).id();
        scene.add(badge, skin.text(&self.label(), &skin.style(&look.text).trimmed())?)?.align(anchor::CENTER);
        Ok(badge)
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        scene.remove_children(self.base.root)?;
        self.badges = None;
        if self.base.skin.is_shared() && self.base.skin.of::<SeatTagLook>().visible {
            let badges = Badges { in_corner: self.add_badge(scene)?, over_player: self.add_badge(scene)? };
            let look = self.base.skin.of::<SeatTagLook>();
            self.base.skin.place(scene.edit(badges.in_corner)?, look.anchor, look.position);
            scene.edit(badges.over_player)?.pivot(anchor::CENTER).position(look.offset);
            self.badges = Some(badges);
        }
        Ok(())
    }

    fn draw(&self, scene: &mut Scene) -> Result<()> {
        if let Some(badges) = self.badges {
            let badge = scene.edit(badges.over_player)?.visible(self.player.is_some());
            if let Some(player) = self.player {
                badge.at_world(player);
            }
        }
        Ok(())
    }
}

impl Widget for SeatTag {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.base.is_stale |= change.words(&["seat"]);
    }

    fn update(&mut self, scene: &mut Scene, _: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.draw(scene)?;
            self.base.is_awake = false;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        if let Some(badges) = self.badges {
            out.push(Description::new(badges.in_corner, Role::Label, self.label().plain()));
        }
    }
}

impl Element for SeatTag {
    fn setup() -> Setup {
        Setup::new().events(&["player"])
    }

    fn on_event(&mut self, event: &Event, _: &mut Context) -> Result<()> {
        if let EventView::Player { pos } = event.view() {
            self.set_player(pos);
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
