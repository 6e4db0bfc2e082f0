//! Tells each theme the values that it shows: an action bar and loot for `dungeon`, a radar and a score for `shooter`,
//! and a clock for `fighter`. A theme is asked which values it has, so one that extends the first two is fed too.

use std::collections::HashMap;

use hitstop_core::{Seat, Vec2};
use hitstop_widgets::{Event, HudValue, ItemKey, ListItem, Resource};

use super::{
    cards::Deck,
    fight::{Fight, News},
    foes,
    player::{DASH_STAMINA, POWERS, Player},
};
use crate::{
    cast::Breed,
    controls::{Controls, Verb},
    prompts::{Device, PadMake, Prompt},
    stage::{Stage, seat},
    world::raised,
};

const ROUND_SECONDS: f32 = 99.0;
const XP_FOR_A_LEVEL: u32 = 600;
const MOST_LOOT: usize = 4;
/// How far the radar sees, in metres.
const RADAR_REACH: f32 = 9.0;

/// Each slot's move, and icons for it. The first that the theme has is used.
const SLOTS: [(Verb, &[&str]); 6] = [
    (Verb::Strike, &["fireball", "blade"]),
    (Verb::Heavy, &["meteor", "weight"]),
    (Verb::Dash, &["dash", "lightning", "bolt"]),
    (Verb::Block, &["ward", "shield"]),
    (Verb::Nova, &["grenade", "frost", "snow"]),
    (Verb::Push, &["potion", "star"]),
];

struct Loot {
    key: u64,
    at: Vec2,
    is_rare: bool,
}

#[derive(Default)]
pub(super) struct Feed {
    /// The last of each that was sent, by its player, its name and its item, so that only changes are.
    sent: HashMap<(usize, &'static str, &'static str), Event>,
    revision: Option<u32>,
    players: usize,
    has_clock: bool,
    xp: u32,
    gold: u32,
    loot: Vec<Loot>,
    drops: u64,
}

fn announce(stage: &mut Stage, seat: Seat, name: &'static str, value: impl Into<HudValue>) {
    if has(stage, name) {
        stage.send_to(seat, Event::value(name, value));
    }
}

fn has(stage: &Stage, name: &str) -> bool {
    stage.hud.skin().theme().has_value(name)
}

fn name_of(stage: &Stage, player: usize) -> String {
    stage.word(["first_knight", "second_knight"][player])
}

/// The keys of an item that names a move's key and button.
fn with_buttons(item: ListItem, stage: &Stage, player: usize, verb: Verb) -> ListItem {
    let pad = Some(stage.device(player))
        .filter(|device| matches!(device, Device::Pad(_)))
        .unwrap_or(Device::Pad(PadMake::Xbox));
    let [button, pad] = [Device::Keyboard, pad].map(|device| stage.caps(Prompt::Act(verb), device).concat());
    item.with("button", button).with("pad", pad)
}

impl Feed {
    pub(super) fn tell(&mut self, stage: &mut Stage, fight: &mut Fight) {
        let has_joined = std::mem::replace(&mut self.players, fight.players.len()) != fight.players.len();
        if self.revision.replace(stage.revision()) != Some(stage.revision()) || has_joined {
            self.start_again(stage, fight);
        }
        for news in std::mem::take(&mut fight.news) {
            self.report(stage, fight, news);
        }
        let reached =
            self.loot.iter().find(|loot| fight.players.iter().any(|player| player.stance.at.distance(loot.at) < 0.7));
        if let Some(key) = reached.map(|loot| loot.key) {
            self.pick_up(stage, &key.into());
        }
        self.tell_progress(stage, fight);
        self.tell_match(stage, fight);
        for (index, player) in fight.players.iter().enumerate() {
            self.tell_actions(stage, index, player);
            self.tell_party(stage, fight, index);
            self.tell_sights(stage, fight, index);
        }
    }

    /// Answers a click on one of the theme's elements.
    pub(super) fn follow(&mut self, stage: &mut Stage, action: &str, key: &ItemKey, controls: &mut Controls) {
        if action == "pick_up" {
            self.pick_up(stage, key);
        } else if let Some((verb, _)) = SLOTS.iter().find(|(verb, _)| ItemKey::from(Prompt::Act(*verb).word()) == *key)
        {
            controls.tap(*verb);
        }
    }

    /// The theme, the language, the keys or the players have changed.
    fn start_again(&mut self, stage: &mut Stage, fight: &Fight) {
        self.sent.clear();
        let had_clock = std::mem::replace(&mut self.has_clock, stage.wardrobe.name() == "fighter");
        if had_clock && !self.has_clock {
            stage.send(Event::remove_bar("clock"));
            stage.send(Event::remove_bar("rounds"));
        }
        for player in &fight.players {
            announce(stage, player.seat, "actions", Vec::new());
            Deck::deal(stage, player.seat);
            player.report_panels(stage, fight.wave);
        }
        for foe in fight.foes.iter().filter(|foe| foe.is_alive()) {
            foe.report(stage);
        }
    }

    fn report(&mut self, stage: &mut Stage, fight: &Fight, news: News) {
        match news {
            News::WaveBegan => {
                self.loot.clear();
                let toast = ListItem::new().with("title", stage.counted("wave", fight.wave)).with("icon", "flame");
                announce(stage, Seat::FIRST, "toasts", toast.with("text", stage.word(Fight::place(fight.wave))));
                if fight.foes.iter().any(|foe| foe.breed == Breed::King) {
                    let line =
                        ListItem::new().with("speaker", stage.word("king")).with("text", stage.word("king_says"));
                    announce(stage, Seat::FIRST, "subtitles", line.with("time", 3.5));
                }
            }
            News::Killed { player, breed, at } => {
                let (worth, victim) = (if breed == Breed::Imp { 50 } else { 200 }, stage.word(foes::name_of(breed)));
                self.xp += worth;
                self.drops += 1;
                if breed != Breed::Imp || self.drops.is_multiple_of(3) {
                    self.loot.insert(0, Loot { key: self.drops, at, is_rare: breed != Breed::Imp });
                    self.loot.truncate(MOST_LOOT);
                }
                let entry =
                    ListItem::new().with("who", name_of(stage, player)).with("whom", &victim).with("mine", true);
                announce(stage, Seat::FIRST, "feed", entry.with("icon", "blade"));
                announce(stage, seat(player), "medals", ListItem::new().with("text", victim).with("points", worth));
            }
            News::Used { player, verb, seconds }
                if self.sent.contains_key(&(player, "actions", Prompt::Act(verb).word())) =>
            {
                let item = ListItem::keyed(Prompt::Act(verb).word()).with("used", true).with("cooldown", seconds);
                announce(stage, seat(player), "actions", item);
            }
            News::Used { .. } => {}
        }
    }

    fn pick_up(&mut self, stage: &mut Stage, key: &ItemKey) {
        for loot in self.loot.extract_if(.., |loot| ItemKey::from(loot.key) == *key) {
            self.gold += if loot.is_rare { 500 } else { 40 };
            if has(stage, "loot") {
                stage.play("medal", Seat::FIRST);
            }
        }
    }

    fn tell_progress(&mut self, stage: &mut Stage, fight: &Fight) {
        for index in 0..fight.players.len() {
            self.set(stage, index, "xp_needed", |_| XP_FOR_A_LEVEL);
            let xp = self.xp;
            self.set(stage, index, "xp", |_| xp % XP_FOR_A_LEVEL);
            self.set(stage, index, "level", |_| 1 + xp / XP_FOR_A_LEVEL);
        }
        let gold = self.gold;
        self.set(stage, 0, "gold", |_| gold);
        self.set(stage, 0, "area", |stage| stage.word(Fight::place(fight.wave)));
        self.set(stage, 0, "quest", |stage| {
            let task = ListItem::keyed("wave").with("text", stage.counted("clear_wave", fight.wave));
            vec![task.with("count", fight.tally.kills).with("needed", fight.tally.foes)]
        });
        if has(stage, "loot") {
            let label = |loot: &Loot| {
                let (word, color) = if loot.is_rare { ("relic", "#FF9838") } else { ("coins", "#F0E0B0") };
                ListItem::keyed(loot.key)
                    .with("name", stage.word(word))
                    .with("color", color)
                    .with("pos", raised(loot.at, 0.0))
            };
            let labels: Vec<ListItem> = self.loot.iter().map(label).collect();
            self.set(stage, 0, "loot", |_| labels);
        }
    }

    fn tell_match(&mut self, stage: &mut Stage, fight: &Fight) {
        let (tally, clock) = (&fight.tally, (ROUND_SECONDS - fight.tally.seconds).max(0.0).ceil());
        self.set(stage, 0, "match.goal", |_| tally.foes);
        self.set(stage, 0, "match.ours", |_| tally.kills);
        self.set(stage, 0, "match.theirs", |_| tally.hurts);
        self.set(stage, 0, "match.clock", |_| HudValue::timer(clock, ROUND_SECONDS));
        self.set(stage, 0, "objectives", |stage| {
            let gate = ListItem::keyed("gate").with("letter", "A").with("label", stage.word("hold_the_gate"));
            vec![gate.with("pos", [3.7, 0.0, -4.6]).with("progress", tally.kills as f32 / tally.foes as f32)]
        });
        if self.has_clock {
            self.send(stage, (0, "clock", ""), Resource::new("clock", clock.into(), ROUND_SECONDS.into()).into());
            self.send(stage, (0, "rounds", ""), Resource::new("rounds", ((fight.wave - 1) % 3).into(), 2.0).into());
        }
    }

    fn tell_actions(&mut self, stage: &mut Stage, index: usize, player: &Player) {
        if has(stage, "actions") {
            // Beside a gun there is room for two.
            let has_gun = has(stage, "ammo");
            for (verb, icons) in
                SLOTS.into_iter().filter(|(verb, _)| !has_gun || matches!(verb, Verb::Dash | Verb::Nova))
            {
                let word = Prompt::Act(verb).word();
                let icon = icons.iter().find(|icon| stage.hud.skin().image(icon).is_some()).or(icons.last());
                let can_pay = POWERS.iter().all(|power| power.verb != verb || player.energy >= power.cost);
                let item = with_buttons(ListItem::keyed(word), stage, index, verb)
                    .with("name", stage.word(word))
                    .with("icon", icon.copied().unwrap_or_default())
                    .with("usable", can_pay && (verb != Verb::Dash || player.stamina >= DASH_STAMINA))
                    .with("active", verb == Verb::Block && player.stance.is_blocking);
                self.send(stage, (index, "actions", word), Event::value("actions", item));
            }
        }
        if let Some(power) = player.charging {
            self.set(stage, index, "cast.name", |stage| stage.word(Prompt::Act(power.verb).word()));
        }
        self.set(stage, index, "cast.time", |_| if player.charging.is_some() { 0.8 } else { 0.0 });
        self.set(stage, index, "callsign", |stage| name_of(stage, index));
        self.set(stage, index, "weapon", |stage| stage.word("storm"));
        self.set(stage, index, "magazine", |_| 30);
        self.set(stage, index, "ammo", |_| (player.energy * 0.3).floor());
        self.set(stage, index, "reserve", |_| player.stamina.floor());
    }

    fn tell_party(&mut self, stage: &mut Stage, fight: &Fight, index: usize) {
        self.set(stage, index, "party", |stage| {
            let frame = |(index, player): (usize, &Player)| {
                let member = ListItem::keyed(index as u64).with("name", name_of(stage, index)).with("max", 100);
                let icon = Some(["knight", "ranger"][index]).filter(|icon| stage.hud.skin().image(icon).is_some());
                member
                    .with("icon", icon.unwrap_or("shield"))
                    .with("health", player.health.ceil())
                    .with("shield", player.shield)
            };
            fight.players.iter().enumerate().map(frame).collect::<Vec<_>>()
        });
    }

    fn tell_sights(&mut self, stage: &mut Stage, fight: &Fight, index: usize) {
        let stance = &fight.players[index].stance;
        self.set(stage, index, "radar", |_| {
            let blip = |foe: &foes::Foe| {
                let offset = (((foe.stance.at - stance.at) / RADAR_REACH).clamp_length_max(0.95) * 50.0).round() / 50.0;
                ListItem::keyed(foe.id).with("x", offset.x).with("y", -offset.y)
            };
            fight.foes.iter().map(blip).collect::<Vec<_>>()
        });
        self.set(stage, index, "crosshair.spread", |_| (stance.pace * 10.0).round() / 20.0);
        self.set(stage, index, "crosshair.on_target", |_| {
            !fight.foes_within(stance.at, stance.facing, 2.0, 2.4).is_empty()
        });
        self.set(stage, index, "prompts", |stage| {
            let is_threatened = fight.foes.iter().filter_map(|foe| foe.attack).any(|attack| attack.covers(stance.at));
            let dash =
                || with_buttons(ListItem::keyed("dash"), stage, index, Verb::Dash).with("label", stage.word("dash"));
            Vec::from_iter(is_threatened.then(dash))
        });
    }

    /// Works out a value only if the theme has it.
    fn set<V: Into<HudValue>>(
        &mut self,
        stage: &mut Stage,
        player: usize,
        name: &'static str,
        value: impl FnOnce(&Stage) -> V,
    ) {
        if has(stage, name) {
            let event = Event::value(name, value(stage));
            self.send(stage, (player, name, ""), event);
        }
    }

    fn send(&mut self, stage: &mut Stage, key: (usize, &'static str, &'static str), event: Event) {
        if self.sent.get(&key) != Some(&event) {
            stage.send_to(seat(key.0), event.clone());
            self.sent.insert(key, event);
        }
    }
}
