//! What is known of a region's nimber, in the byte that the table keeps.

/// Either the nimber itself, or which of the smallest nimbers it is not.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts(pub(super) u8);

const EXACT: u8 = 0x80;

impl Facts {
    /// Nimbers from here on cannot be recorded as ruled out.
    pub(super) const TRACKED: u8 = 7;

    pub(super) fn exactly(nimber: u8) -> Facts {
        Facts(EXACT | nimber)
    }

    #[inline(always)]
    pub(super) fn nimber(self) -> Option<u8> {
        self.0.checked_sub(EXACT)
    }

    /// Whether the region has this nimber, if that is known.
    #[inline(always)]
    pub(super) fn has(self, nimber: u8) -> Option<bool> {
        match self.nimber() {
            Some(known) => Some(known == nimber),
            None => (nimber < Facts::TRACKED && self.0 >> nimber & 1 == 1).then_some(false),
        }
    }

    #[inline(always)]
    pub(super) fn rule_out(&mut self, nimber: u8) {
        if self.0 < EXACT && nimber < Facts::TRACKED {
            self.0 |= 1 << nimber;
        }
    }

    /// All that either knows.
    pub(super) fn and(self, other: Facts) -> Facts {
        Facts(if (self.0 | other.0) < EXACT { self.0 | other.0 } else { self.0.max(other.0) })
    }
}
