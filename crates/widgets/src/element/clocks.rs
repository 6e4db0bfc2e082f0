use std::time::Duration;

use hitstop_feel::Moment;

/// One of a [`Hud`](crate::Hud)'s three clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clock {
    /// It always runs. The player's bars, cards, menus and the game feel follow it.
    #[default]
    Ui,
    /// It stops in a pause. Damage numbers, particles and the combo's timer follow it.
    Game,
    /// It is the sum of [`world_dt`](crate::HudFrame::world_dt), so it also stops in a hit-stop and slows in slow
    /// motion. Whatever stands for a rule of the game follows it: telegraphs, wind-ups, stuns, statuses,
    /// invulnerability, dashes and the heavy timer. A host can [give this time itself](crate::Event::world_step).
    World,
}

/// Elements [arrange](crate::Element::arrange) themselves this often, on the game clock.
pub(crate) const STEP: Duration = Duration::from_millis(50);

fn nanos_of(moment: Moment) -> i64 {
    (moment.seconds() * 1e9).round() as i64
}

/// How many whole steps lie before a moment.
pub(crate) fn step_of(moment: Moment) -> i64 {
    nanos_of(moment).div_euclid(STEP.as_nanos() as i64)
}

#[derive(Debug, Default)]
pub(crate) struct Clocks {
    pub(crate) ui: Moment,
    pub(crate) game: Moment,
    pub(crate) world: Moment,
    pub(crate) is_paused: bool,
    /// The host steps the world's clock, and hit-stop does not.
    is_world_given: bool,
}

impl Clocks {
    /// Clocks count nanoseconds in 64 bits, which no sum of such steps will fill.
    pub(crate) const LONGEST_STEP: Duration = Duration::from_secs(7 * 24 * 3600);

    #[inline]
    pub(crate) fn now(&self, clock: Clock) -> Moment {
        match clock {
            Clock::Ui => self.ui,
            Clock::Game => self.game,
            Clock::World => self.world,
        }
    }

    /// It is never zero.
    pub(crate) fn until_next_step(&self) -> Duration {
        STEP - Duration::from_nanos(nanos_of(self.game).rem_euclid(STEP.as_nanos() as i64) as u64)
    }

    /// `world_dt` is what hit-stop and slow motion leave of `real_dt`.
    pub(crate) fn advance(&mut self, real_dt: Duration, world_dt: Duration) {
        self.ui = self.ui + real_dt;
        if self.is_paused {
            return;
        }
        self.game = self.game + real_dt;
        if !self.is_world_given {
            self.world = self.world + world_dt;
        }
    }

    /// A step from the host, or `None` to hand the world's clock back.
    pub(crate) fn step_world(&mut self, step: Option<Duration>) {
        self.is_world_given = step.is_some();
        if let Some(step) = step
            && !self.is_paused
        {
            self.world = self.world + step;
        }
    }
}
