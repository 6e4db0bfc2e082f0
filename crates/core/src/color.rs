use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

/// An sRGB colour with straight alpha, eight bits a channel.
///
/// ```
/// use hitstop_core::Color;
/// assert_eq!("#f00".parse(), Ok(Color::hex(0xFF0000)));
/// assert_eq!("#ff000080".parse(), Ok(Color::hex(0xFF0000).faded(0.5)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Nothing.
    pub const CLEAR: Self = Self([0; 4]);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// A colour from its channels.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    /// Red, green, blue and alpha.
    pub const fn channels(self) -> [u8; 4] {
        self.0
    }

    /// This colour with its alpha multiplied by `opacity`, which is clamped to 0–1.
    #[must_use]
    pub fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * opacity.clamp(0.0, 1.0) + 0.5) as u8;
        self
    }

    /// The colour `amount` of the way to `other`, channel by channel.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - amount) + f32::from(other.0[i]) * amount + 0.5) as u8
        }))
    }

    #[inline]
    pub(crate) fn times(self, other: Self) -> Self {
        if other == Self::WHITE || self == Self::WHITE {
            return Self::from_bits(self.bits() & other.bits());
        }
        Self(std::array::from_fn(|i| scale_byte(self.0[i], other.0[i])))
    }

    #[inline]
    pub(crate) fn bits(self) -> u32 {
        u32::from_le_bytes(self.0)
    }

    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits.to_le_bytes())
    }

    /// Its opacity, from 0 to 255.
    #[inline]
    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    pub(crate) fn to_glyphon(self) -> glyphon::Color {
        let [red, green, blue, alpha] = self.0;
        glyphon::Color::rgba(red, green, blue, alpha)
    }

    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        [scale_byte(red, alpha), scale_byte(green, alpha), scale_byte(blue, alpha), alpha]
    }
}

fn scale_byte(value: u8, by: u8) -> u8 {
    ((u32::from(value) * u32::from(by) + 127) / 255) as u8
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = || Error::Color { text: text.chars().take(40).collect() };
        let digits = ["#", "0x", "0X"].iter().find_map(|mark| text.trim().strip_prefix(mark)).ok_or_else(refuse)?;
        let nibbles: Option<Vec<u8>> = digits.chars().take(9).map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        let nibbles = nibbles.ok_or_else(refuse)?;
        let width = match nibbles.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(refuse()),
        };
        let mut channels = [255; 4];
        for (channel, pair) in channels.iter_mut().zip(nibbles.chunks(width)) {
            *channel = pair[0] * 16 + pair[width - 1];
        }
        Ok(Self(channels))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.alpha() == 255 { 3 } else { 4 };
        out.write_str("#")?;
        self.0[..shown].iter().try_for_each(|channel| write!(out, "{channel:02X}"))
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Written;

        impl de::Visitor<'_> for Written {
            type Value = Color;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a colour such as \"#FF2020\" or 0xFF2020")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Color, E> {
                self.visit_u64(number as u64)
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Color, E> {
                match number {
                    0..=0xFFFFFF => Ok(Color::hex(number as u32)),
                    _ => Err(E::custom("a colour written as a number runs from 0x000000 to 0xFFFFFF")),
                }
            }
        }

        input.deserialize_any(Written)
    }
}
