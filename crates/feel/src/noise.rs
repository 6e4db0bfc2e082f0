/// Randomness keyed by event, not drawn from a stream: a seed and a key always give the same number, whatever else
/// was asked for before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// An unrelated seed for each `key`.
    #[inline]
    pub fn with(self, key: u64) -> Self {
        // The SplitMix64 finaliser.
        let mut bits = self.0.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// A number from `low` up to `high`.
    #[inline]
    pub fn between(self, key: u64, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.with(key).0 >> 40) as f32 / (1 << 24) as f32)
    }

    /// Smooth noise within ±1 that changes side at every whole `x`, so that even a short stretch of it is felt.
    pub fn swing(self, x: f32) -> f32 {
        let peak = |index: u64| {
            let side = if index.wrapping_add(self.0).is_multiple_of(2) { 1.0 } else { -1.0 };
            side * self.between(index, 0.6, 1.0)
        };
        let (index, t) = (x as u64, crate::unit(x.fract()));
        peak(index) + (peak(index.wrapping_add(1)) - peak(index)) * t * t * (3.0 - 2.0 * t)
    }
}
