//! The kinds of number in a theme. Each has a range, and a file that passes it is refused.

use hitstop_feel::Millis;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use toml::Value;

macro_rules! units {
    ($($(#[$doc:meta])* $visibility:vis $name:ident($usual:ty) from $least:literal to $most:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $name<T = $usual>($visibility T);

        impl<'de, T: DeserializeOwned> Deserialize<'de> for $name<T> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let value = Value::deserialize(input)?;
                check_range(&value, $least, $most).map_err(D::Error::custom)?;
                read(value).map(Self)
            }
        }
    )*};
}

units! {
    /// A length in canvas units, from 0 to 4,096. `Length<Vec2>` is a size.
    pub Length(f32) from 0.0 to 4096.0;
    /// A distance in canvas units, up to 10,000 either way. `Offset<Vec2>` is a position.
    pub Offset(f32) from -10_000.0 to 10_000.0;
    /// A share of something, from 0 to 1. `Share<Vec2>` is an anchor.
    pub Share(f32) from 0.0 to 1.0;
    /// A time in milliseconds, up to ten minutes.
    pub Time(Millis) from 0.0 to 600_000.0;
    pub(crate) Count(u32) from 0.0 to 1000.0;
    pub(crate) Amount(f64) from 0.0 to 1e15;
    /// In units of the world.
    pub(crate) Depth(f32) from 0.0 to 1e9;
    pub(crate) Scale(f32) from 0.0 to 16.0;
    /// A strength with no unit and no natural top.
    pub(crate) Factor(f32) from 0.0 to 4096.0;
    pub(crate) Degrees(f32) from 0.0 to 360.0;
    /// In degrees.
    pub(crate) Slant(f32) from -60.0 to 60.0;
    /// In degrees, clockwise from the top.
    pub(crate) Bearing(f32) from -360.0 to 360.0;
    pub(crate) PixelSize(f32) from 0.0 to 64.0;
    pub(crate) Speed(f32) from 1.0 to 100_000.0;
    pub(crate) Hertz(f32) from 0.1 to 60.0;
    pub(crate) Damping(f32) from 0.05 to 10.0;
    pub(crate) FontWeight(u16) from 1.0 to 1000.0;
    pub(crate) CanvasSide(f32) from 16.0 to 16_384.0;
    /// How much smaller or larger a widget, or all of a seat's, are.
    pub(crate) WidgetScale(f32) from 0.1 to 4.0;
}

/// One of an enum's names, in any letter case.
pub(crate) struct Choice<T>(pub(crate) T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Choice<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut value = Value::deserialize(input)?;
        if let Value::String(name) = &mut value {
            *name = name.to_lowercase();
        }
        read(value).map(Self)
    }
}

fn read<T: DeserializeOwned, E: Error>(value: Value) -> Result<T, E> {
    value.try_into().map_err(|fault: toml::de::Error| E::custom(fault.message()))
}

/// Checks a number, or every number in a list. The message follows the name of the key.
pub(crate) fn check_range(value: &Value, least: f64, most: f64) -> Result<(), String> {
    let number = match value {
        Value::Integer(whole) => *whole as f64,
        Value::Float(real) => *real,
        Value::Array(items) => {
            for item in items {
                check_range(item, least, most)?;
            }
            return Ok(());
        }
        _ => return Ok(()),
    };
    if (least..=most).contains(&number) {
        Ok(())
    } else {
        Err(format!("is {number}, but must be from {least} to {most}"))
    }
}

/// Defines the typed form of a table. `size: Vec2 as Length` holds a `Vec2`, and reads it as a `Length<Vec2>`.
macro_rules! looks {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty $(as $unit:ident)?),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub(crate) struct $name { $(pub(crate) $field: $kind),* }

        $crate::theme::looks!(@reading $name { $($field: $kind $(as $unit)?),* });
    )*};
    (@reading $name:ident { $($field:ident: $kind:ty $(as $unit:ident)?),* $(,)? }) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                struct Written { $($field: $crate::theme::looks!(@type $kind $(, $unit)?)),* }

                let written = Written::deserialize(input)?;
                Ok(Self { $($field: $crate::theme::looks!(@value written.$field $(, $unit)?)),* })
            }
        }
    };
    (@type $kind:ty) => { $kind };
    (@type $kind:ty, $unit:ident) => { $crate::theme::units::$unit<$kind> };
    (@value $written:expr) => { $written };
    (@value $written:expr, $unit:ident) => { $written.0 };
}
pub(crate) use looks;
