//! An event's serde form: that of its kind, with a `seat` unless that is the first.

use std::fmt;

use hitstop_core::Seat;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        Error, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

use super::{Event, Kind};

#[derive(Serialize, Deserialize)]
struct Seated<K> {
    #[serde(flatten)]
    kind: K,
    #[serde(default)]
    seat: Seat,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.seat == Seat::FIRST {
            self.kind.serialize(out)
        } else {
            Seated { kind: &self.kind, seat: self.seat }.serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(EventVisitor)
    }
}

struct EventVisitor;

impl<'de> Visitor<'de> for EventVisitor {
    type Value = Event;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an event")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Event, A::Error> {
        let Seated::<Kind> { kind, seat } = Seated::deserialize(MapAccessDeserializer::new(fields))?;
        if seat != Seat::FIRST && !kind.topic().is_about_a_player() {
            return Err(A::Error::custom("only an event about a player has a `seat`"));
        }
        Ok(Event { kind, seat })
    }

    /// Compact formats write a struct as a list, which `flatten` cannot read.
    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<Event, A::Error> {
        Kind::deserialize(SeqAccessDeserializer::new(fields)).map(Event::from)
    }
}
