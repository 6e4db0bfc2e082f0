//! What a screen reader is told.

use super::{InstanceId, View, instance::Content, spelling::say};
use crate::{
    Description, Role, Skin,
    builtin::declared::plan::{Face, Property, Speech},
};

impl View {
    pub(in crate::builtin::declared) fn describe(&self, skin: &Skin, out: &mut Vec<Description>) {
        for &root in &self.roots {
            self.describe_one(root, false, skin, out);
        }
    }

    /// Inside something that `is_spoken_for`, only buttons speak.
    fn describe_one(&self, id: InstanceId, is_spoken_for: bool, skin: &Skin, out: &mut Vec<Description>) {
        let instance = &self.instances[id];
        let part = &self.plan.parts[instance.part];
        let spoken = match &part.speech {
            Speech::Nothing => return,
            _ if !instance.is_live || instance.get(part, Property::Opacity).number() == 0.0 => return,
            Speech::Words(wording) => Some(say(wording, &instance.spoken, skin).plain().to_owned()),
            Speech::WhatItShows => None,
        };
        let node = instance.nodes.own;
        let action = part.button.as_ref().and_then(|button| button.action.as_ref());
        let speaks_for_all = spoken.is_some() || action.is_some();
        let tip = self.tooltip(node, skin);
        let description = match (action, &instance.content) {
            (Some(action), _) => {
                let shown = || Some(self.words_in(id, skin).join(" ")).filter(|words| !words.is_empty());
                let label = spoken.or(tip.as_ref().map(|tip| tip.title().to_owned())).or_else(shown);
                let is_enabled = instance.button.as_ref().is_some_and(|button| button.flags.is_enabled);
                Some(Description::new(node, Role::Button, label.unwrap_or(action.to_string())).with_enabled(is_enabled))
            }
            _ if is_spoken_for => None,
            (None, Content::Level(filling)) if filling.look.is_some() => {
                let name = || part.path.replace(['.', '_'], " ");
                let meter = Description::new(node, Role::Meter, spoken.unwrap_or_else(name));
                Some(meter.with_value(filling.value, 0.0..=filling.max.max(0.0)))
            }
            _ => {
                let label =
                    spoken.or_else(|| self.words_of(id, skin)).or(tip.as_ref().map(|tip| tip.title().to_owned()));
                label.filter(|label| !label.is_empty()).map(|label| Description::new(node, Role::Label, label))
            }
        };
        let detail: Vec<&str> = tip.iter().flat_map(|tip| tip.lines()).map(|(line, _)| line).collect();
        out.extend(description.map(|description| description.with_detail(detail.join(" "))));
        for nth in 0..self.count_inside(id) {
            self.describe_one(self.inside(id, nth), is_spoken_for || speaks_for_all, skin, out);
        }
    }

    fn words_of(&self, id: InstanceId, skin: &Skin) -> Option<String> {
        let instance = &self.instances[id];
        let (Face::Text(face), Content::Text(lettering)) = (&self.plan.parts[instance.part].face, &instance.content)
        else {
            return None;
        };
        Some(say(face.wording_in(lettering.state), &lettering.values, skin).plain().to_owned())
    }

    /// Of all the texts that show in it.
    fn words_in(&self, id: InstanceId, skin: &Skin) -> Vec<String> {
        let instance = &self.instances[id];
        if !instance.is_live || matches!(self.plan.parts[instance.part].speech, Speech::Nothing) {
            return Vec::new();
        }
        let inner = (0..self.count_inside(id)).flat_map(|nth| self.words_in(self.inside(id, nth), skin));
        self.words_of(id, skin).into_iter().chain(inner).collect()
    }
}
