//! An instance that shows reads its values: its states, its properties, and what it has on its face.

use std::collections::BTreeSet;

use hitstop_core::{Color, Result};

use super::{
    InstanceId, Stage, View,
    flashing::{self, RETRY},
    glide::Glide,
    instance::{Content, Tracking},
    playing::Role,
    presence::Manner,
    reading::{Reader, order},
};
use crate::{
    Skin,
    builtin::declared::{
        plan::{Cue, Curve, FITS, Face, Level, Part, Property, Setting, Shown, Speech, TextFace, Track, Transition},
        values::Datum,
    },
    files::{MOST_WARNINGS, brief},
    gauge::{Gauge, fraction},
    theme::{Set, brush::Brush, look::Icon},
};

impl View {
    /// About the colours and images that values now name, and that there are not.
    pub(in crate::builtin::declared) fn doubts(&self, skin: &Skin) -> BTreeSet<String> {
        let mut doubts = BTreeSet::new();
        for instance in self.instances.values().filter(|instance| instance.is_live) {
            for (name, found) in instance.tracks.iter().filter_map(|tracking| tracking.named.as_ref()) {
                let is_an_icon = skin.of::<Set<Icon>>().find(name).is_some() || self.plan.icons.contains_key(name);
                let is_missing =
                    matches!(found, Some(Shown::Paint(Brush::Image(_)))) && !is_an_icon && skin.image(name).is_none();
                if !name.is_empty() && (found.is_none() || is_missing) && doubts.len() < MOST_WARNINGS {
                    let path = &self.plan.parts[instance.part].path;
                    doubts.insert(format!(
                        "`{path}` was given `{}`, which is no colour or image that it can show",
                        brief(name)
                    ));
                }
            }
        }
        doubts
    }

    pub(super) fn follow(&mut self, id: InstanceId, manner: Manner, stage: &mut Stage) -> Result<()> {
        let part = &stage.plan.parts[self.instances[id].part];
        let site = self.instances[id].site;
        if site.row.is_some() && self.reader(site, stage).has_lost_its_item() {
            return Ok(());
        }
        self.follow_button(id, part, stage);
        self.follow_states(id, part, manner, stage);
        for index in 0..part.tracks.len() {
            self.follow_track(id, index, manner, stage)?;
        }
        if let Face::Text(text) = &part.face {
            self.follow_text(id, text, manner, stage)?;
        }
        self.follow_speech_and_place(id, part, stage);
        match &part.face {
            Face::Gauge { level, .. } | Face::Cooldown { level, .. } => self.follow_level(id, level, manner, stage)?,
            Face::Particles { .. } => self.follow_particles(id, manner, stage),
            Face::Text(_) | Face::Nothing => {}
        }
        self.follow_watches(id, part, manner, stage);
        match &part.listing {
            Some(listing) => self.follow_list(id, listing, manner, stage),
            None => Ok(()),
        }
    }

    fn follow_states(&mut self, id: InstanceId, part: &Part, manner: Manner, stage: &mut Stage) {
        for (index, state) in part.states.iter().enumerate() {
            let reader = self.reader(self.instances[id].site, stage);
            let switching = &mut self.instances[id].states[index];
            let was_on = switching.is_on;
            let hold = switching.follow(&state.switch, reader, manner);
            let is_on = switching.is_on;
            if let Some(due) = hold {
                self.disturb_at(due, id);
            }
            if manner != Manner::Following || is_on == was_on {
                continue;
            }
            if is_on {
                self.play(id, &state.on_enter, Role::Accent, stage);
                self.play(id, &state.loops, Role::Loop(Some(index)), stage);
            } else {
                self.instances[id].playing.retain(|playing| playing.role != Role::Loop(Some(index)));
                self.instances[id].stale.pose = true;
                self.redraw(id);
                self.play(id, &state.on_exit, Role::Accent, stage);
            }
        }
    }

    fn follow_track(&mut self, id: InstanceId, index: usize, manner: Manner, stage: &mut Stage) -> Result<()> {
        let part = &stage.plan.parts[self.instances[id].part];
        let Track { property, usual, in_states } = &part.tracks[index];
        let reader = self.reader(self.instances[id].site, stage);
        let instance = &mut self.instances[id];
        let (state, setting) = instance
            .last_on(in_states)
            .map_or((None, usual.as_ref()), |(state, setting)| (Some(*state), Some(setting)));
        let tracking = &mut instance.tracks[index];
        let target = setting.and_then(|setting| tracking.target_for(setting, *property, reader, &mut self.scratch));
        let target = target.unwrap_or_else(|| part.fixed[*property as usize].clone());
        let states = [state, tracking.state].map(|state| state.map(|state| &part.states[state]));
        if target == tracking.target {
            tracking.state = state;
            return Ok(());
        }

        let mut swings = tracking.swings;
        let was_rising = swings.is_rising();
        let flashes = swings.follow(flashing::levels_of(&target, swings), property.flash_step());
        let shrinks = property.is_a_size() && target.number() < tracking.target.number() && !swings.is_rising();
        if manner == Manner::Following && shrinks && (was_rising || instance.before_shrinking.is_none()) {
            self.note_size(id, stage)?;
        }
        let is_the_players = states.iter().flatten().any(|state| state.is_the_players);
        if manner == Manner::Following && flashes && !is_the_players && !self.may_flash(id, stage)? {
            self.disturb_at(stage.now + RETRY, id);
            return Ok(());
        }
        let [entered, left] = states.map(|state| state.and_then(|state| state.transition.as_ref()));
        let transition =
            [entered, part.transition.as_ref(), left].into_iter().flatten().find(|one| one.is_for(*property));
        let may_glide = manner == Manner::Following && (!property.is_motion() || stage.context.skin().motion() > 0.0);
        let instance = &mut self.instances[id];
        let tracking = &mut instance.tracks[index];
        tracking.swings = swings;
        tracking.state = state;
        if let (Property::Rotation, Some(Transition { wraps: true, .. })) = (property, transition) {
            tracking.turn_nearer(target.number(), stage);
        }
        tracking.head_for(
            target,
            *property,
            transition.filter(|_| may_glide).map(|transition| transition.curve),
            stage,
        );
        instance.stale.mark(*property);
        self.redraw(id);
        Ok(())
    }

    fn follow_text(&mut self, id: InstanceId, text: &TextFace, manner: Manner, stage: &mut Stage) -> Result<()> {
        let reader = self.reader(self.instances[id].site, stage);
        let instance = &mut self.instances[id];
        let (state, wording) =
            instance.last_on(&text.in_states).map_or((None, &text.usual), |(state, wording)| (Some(*state), wording));
        let is_huge =
            instance.get(&stage.plan.parts[instance.part], Property::TextSize).number() >= flashing::HUGE_LETTERS;
        let Content::Text(lettering) = &mut instance.content else { return Ok(()) };
        let mut has_changed = reader.spell(wording, &mut lettering.values, &mut self.scratch);
        has_changed |= std::mem::replace(&mut lettering.state, state) != state;
        if !(has_changed | std::mem::take(&mut lettering.is_held)) {
            return Ok(());
        }

        let mut swings = lettering.swings;
        let was_rising = swings.is_rising();
        let length = (wording.template.len() + lettering.values.len()) as f32;
        let flashes = swings.follow(if is_huge { swings.opposite() } else { [length; 2] }, 1.0);
        let mut is_held = false;
        if manner == Manner::Following && flashes {
            is_held = !self.may_flash(id, stage)?;
        } else if manner == Manner::Following
            && !swings.is_rising()
            && (was_rising || self.instances[id].before_shrinking.is_none())
        {
            self.note_size(id, stage)?;
        }
        let instance = &mut self.instances[id];
        let Content::Text(lettering) = &mut instance.content else { return Ok(()) };
        if is_held {
            lettering.is_held = true;
            self.disturb_at(stage.now + RETRY, id);
        } else {
            lettering.swings = swings;
            instance.stale.face = true;
            self.redraw(id);
        }
        Ok(())
    }

    fn follow_speech_and_place(&mut self, id: InstanceId, part: &Part, stage: &Stage) {
        let reader = self.reader(self.instances[id].site, stage);
        let instance = &mut self.instances[id];
        if let Speech::Words(wording) = &part.speech {
            reader.spell(wording, &mut instance.spoken, &mut self.scratch);
        }
        if let Some(pin) = &part.placing.pin
            && let Datum::Point(point) = reader.read(pin.point)
            && (std::mem::replace(&mut instance.point, point) != point || pin.shrinks)
        {
            instance.stale.pose = true;
            self.redraw(id);
        }
    }

    fn follow_level(&mut self, id: InstanceId, level: &Level, manner: Manner, stage: &mut Stage) -> Result<()> {
        let reader = self.reader(self.instances[id].site, stage);
        let (value, max) = (reader.amount(&level.value), reader.amount(&level.max));
        let share = fraction(value, max).unwrap_or(0.0);
        let shield = match &stage.plan.parts[self.instances[id].part].face {
            Face::Gauge { shield: Some((amount, _)), .. } => fraction(reader.amount(amount), max).unwrap_or(0.0),
            _ => 0.0,
        };
        let Content::Level(filling) = &self.instances[id].content else { return Ok(()) };
        let is_same = (filling.value, filling.max, filling.shield) == (value, max, shield);
        if is_same && manner != Manner::Entering {
            return Ok(());
        }
        let mut swings = filling.swings;
        if swings.follow([share; 2], flashing::LEVEL_STEP)
            && manner == Manner::Following
            && !self.may_flash(id, stage)?
        {
            self.disturb_at(stage.now + RETRY, id);
            return Ok(());
        }

        let instance = &mut self.instances[id];
        let Content::Level(filling) = &mut instance.content else { return Ok(()) };
        // A maximum that grows takes nothing away, so it leaves no trail.
        let is_a_jump =
            manner != Manner::Following || level.is_timed || value >= filling.value && share < filling.gauge.target();
        match &filling.look {
            Some(look) if !is_a_jump => filling.gauge.set(stage.now, share, stage.context.skin().of(), look),
            _ => filling.gauge = Gauge::resting(share),
        }
        filling.gauge.max = max as f32;
        filling.value = value;
        filling.max = max;
        filling.shield = shield;
        filling.swings = swings;
        instance.stale.face = true;
        self.redraw(id);
        Ok(())
    }

    fn follow_watches(&mut self, id: InstanceId, part: &Part, manner: Manner, stage: &mut Stage) {
        for (index, watch) in part.watches.iter().enumerate() {
            let reader = self.reader(self.instances[id].site, stage);
            let mark = reader.mark(watch.source);
            let before = self.instances[id].seen[index].replace(mark.clone());
            if before.as_ref() == Some(&mark) {
                continue;
            }
            let change = before.filter(|_| manner == Manner::Following).map(|before| order(&mark, &before));
            let starts = match watch.cue {
                Cue::Trigger => reader.has_just_fired(&mark),
                Cue::Change => change.is_some() || reader.has_just_fired(&mark),
                Cue::Rise => change.flatten().is_some_and(|order| order.is_gt()),
                Cue::Fall => change.flatten().is_some_and(|order| order.is_lt()),
            };
            if starts {
                self.play(id, &watch.animations, Role::Accent, stage);
            }
        }
    }
}

impl Tracking {
    /// `None` for a name that is neither a colour nor an image that the property can take.
    fn target_for(
        &mut self,
        setting: &Setting,
        property: Property,
        reader: Reader,
        scratch: &mut String,
    ) -> Option<Shown> {
        let (least, most) = property.range().into_inner();
        Some(match setting {
            Setting::Fixed(shown) => shown.clone(),
            Setting::Number(source) => Shown::Number((reader.number(*source) as f32).clamp(least, most)),
            Setting::Range { value, from, to } => {
                let [low, high] = [reader.amount(&from[0]), reader.amount(&from[1])];
                let share = (reader.number(*value) - low) / (high - low);
                let place = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 } * (to.len() - 1) as f32;
                let before = (place as usize).min(to.len() - 2);
                let along = place - before as f32;
                if along > 0.0 { to[before].mix(&to[before + 1], along) } else { to[before].clone() }
            }
            Setting::Named(wording) => {
                reader.spell_name(wording, scratch);
                if self.named.as_ref().is_none_or(|(name, _)| name != scratch) {
                    self.named =
                        Some((scratch.clone(), brush_named(scratch, property, reader.stage).map(Shown::Paint)));
                }
                self.named.as_ref()?.1.clone()?
            }
        })
    }

    /// By whole turns, which nobody sees, so that it takes the shorter way to `degrees`.
    fn turn_nearer(&mut self, degrees: f32, stage: &Stage) {
        self.catch_up(stage);
        let turns = ((degrees - self.shown.number()) / 360.0).round();
        if turns != 0.0 {
            self.shown = Shown::Number(self.shown.number() + turns * 360.0);
            self.glide = None;
        }
    }

    fn head_for(&mut self, target: Shown, property: Property, curve: Option<Curve>, stage: &Stage) {
        let now = stage.now;
        self.catch_up(stage);
        let has_no_length = matches!(property, Property::Width | Property::Height)
            && [&self.shown, &target].contains(&&Shown::Number(FITS));
        self.glide = match (curve.filter(|_| !has_no_length), &target, self.glide) {
            (None, ..) => None,
            (Some(curve), &Shown::Number(to), Some(glide)) => Some(glide.redirected(curve, now, to)),
            (Some(curve), &Shown::Number(to), None) => Some(Glide::new(curve, now, self.shown.number(), to)),
            (Some(curve), Shown::Paint(_), _) => Some(Glide::new(curve, now, 0.0, 1.0)),
        };
        self.from = self.shown.clone();
        if self.glide.is_none() {
            self.shown = target.clone();
        }
        self.target = target;
    }

    /// Moves what is shown along its transition, and says whether there was one.
    pub(super) fn catch_up(&mut self, stage: &Stage) -> bool {
        let Some(glide) = self.glide else { return false };
        self.shown = match self.target {
            _ if glide.is_over(stage.now) => self.target.clone(),
            Shown::Number(_) => Shown::Number(glide.at(stage.now)),
            Shown::Paint(_) => self.from.mix(&self.target, glide.at(stage.now).clamp(0.0, 1.0)),
        };
        self.glide = Some(glide).filter(|glide| !glide.is_over(stage.now));
        true
    }
}

fn brush_named(name: &str, property: Property, stage: &Stage) -> Option<Brush> {
    if property == Property::Image {
        return Some(Brush::Image(name.to_owned().into()));
    }
    let color = stage.plan.colors.get(name).copied().or_else(|| name.parse::<Color>().ok());
    let is_an_image = || property.takes_images() && stage.context.skin().picture(name).is_some();
    color.map(Brush::from).or_else(|| is_an_image().then(|| Brush::Image(name.to_owned().into())))
}
