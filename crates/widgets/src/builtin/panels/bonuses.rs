//! The tooltip that the panels share.

use hitstop_feel::Millis;

use super::{
    events::{Bonus, BonusKind},
    look::PanelsLook,
};
use crate::{Skin, parts::Tip};

/// Both panels have the same subject, so the tooltip stays open from one to the other.
const SUBJECT: u64 = 0xB0_2005;

pub(super) fn tip(skin: &Skin, bonuses: &[Bonus]) -> Tip {
    let look = skin.of::<PanelsLook>();
    let mut tip = Tip::rich(skin.say("bonuses", &[])).with_subject(SUBJECT).with_delay(Millis(0.0));
    let mut is_empty = true;
    for bonus in bonuses {
        let percent = ((bonus.multiplier - 1.0) * 100.0).round();
        if percent == 0.0 || percent.is_nan() {
            continue;
        }
        let (sign, usual_kind) = if percent < 0.0 { ('-', BonusKind::Reduction) } else { ('+', BonusKind::Bonus) };
        let color = match bonus.kind.unwrap_or(usual_kind) {
            BonusKind::Reduction => look.bonus_colors.reduction,
            BonusKind::Bonus => look.bonus_colors.bonus,
            BonusKind::Mass => look.bonus_colors.mass,
        };
        let change = format!("{sign}{}", skin.strings.number(percent.abs()));
        tip = tip.rich_line(skin.say("bonus", &[("label", &bonus.label), ("change", &change)]), color);
        is_empty = false;
    }
    if is_empty { tip.rich_line(skin.say("no_bonuses", &[]), look.colors[0]) } else { tip }
}
