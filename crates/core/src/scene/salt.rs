//! Keeps the handles of one scene or pool from naming anything in another.

use std::sync::atomic::{AtomicU32, Ordering};

use slotmap::{DefaultKey, Key, KeyData};

/// Bits that are flipped in the version of each key that is handed out. Every new salt differs.
#[derive(Clone, Copy)]
pub(super) struct Salt(u64);

impl Default for Salt {
    fn default() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(1);
        // Steps of the golden ratio keep salts far apart, as versions are small. A version's lowest bit is always set.
        let bits = MADE.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x4F1B_BCDD) << 1;
        Self(u64::from(bits) << 32)
    }
}

impl Salt {
    /// Turns a key into a handle, or a handle back into its key.
    #[inline(always)]
    pub(super) fn flip(self, key: DefaultKey) -> DefaultKey {
        KeyData::from_ffi(key.data().as_ffi() ^ self.0).into()
    }
}
