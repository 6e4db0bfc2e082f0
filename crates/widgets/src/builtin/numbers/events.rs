use crate::event::{Event, Kind, Name, WorldPos, normal, payloads};

payloads! {
    Text { pos: WorldPos, text: Name, #[serde(default = "normal")] kind: Name }
}

impl Event {
    /// Free text that floats like a damage number of this kind.
    pub fn text(pos: impl Into<WorldPos>, text: impl Into<Name>, kind: impl Into<Name>) -> Self {
        Kind::Text(Text { pos: pos.into(), text: text.into(), kind: kind.into() }).into()
    }
}
