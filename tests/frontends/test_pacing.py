"""The pacer's accounts, on a clock that moves only when the pacer says to wait."""

import pytest

from gwbasic.frontends.pacing import AT, AUTO, DELAY_LOOP_RATE, MAX, XT, Pacer, parse_speed


class Run:
    def __init__(self, speed):
        self.time = 0.0
        self.executed = 0
        self.counter = 0
        self.pacer = Pacer(lambda: self.time, lambda: self.counter)
        self.pacer.set_speed(speed)

    def wait(self):
        began, self.time = self.time, max(self.time, self.pacer.due)
        return self.time - began

    def round(self, statements, keys_may_come=True):
        """One round of a loop that ends in INKEY$, and how long it is made to last."""
        self.executed += statements
        self.pacer.ran(statements)
        self.pacer.polled(self.executed, keys_may_come)
        return self.wait()


@pytest.mark.parametrize("speed", [XT, AT, parse_speed("250")])
def test_a_rate_is_kept(speed):
    assert Run(speed).round(500) == pytest.approx(500 / speed.rate)


def test_auto_plays_a_short_game_loop_as_a_pc_did():
    assert Run(AUTO).round(20) == pytest.approx(20 / XT.rate)


def test_auto_shows_a_long_game_loop_about_ten_times_a_second():
    for statements in (200, 2000, 9000):
        assert Run(AUTO).round(statements) == pytest.approx(0.1)


def test_a_delay_loop_keeps_its_length_and_leaves_some_for_the_blink():
    run = Run(AUTO)
    run.pacer.delay_loop(300)
    drawn = run.wait()
    run.executed += 300
    erased = run.round(1)
    assert drawn + erased == pytest.approx(300 / DELAY_LOOP_RATE + 1 / XT.rate)
    assert min(drawn, erased) > 0.05


def test_lost_time_is_not_made_up_by_racing():
    run = Run(XT)
    run.time = 60
    assert run.round(400) > 0.9


@pytest.mark.parametrize(
    ("statements", "keys_may_come", "counts", "rests"),
    [(2, True, 0, True), (2, True, 1, False), (2, False, 0, False), (50, True, 0, False)],
)
def test_max_rests_only_in_a_loop_that_just_waits(statements, keys_may_come, counts, rests):
    run = Run(MAX)
    assert run.round(statements, keys_may_come) == 0
    run.time += 1
    run.counter += counts
    assert (sum(run.round(statements, keys_may_come) for _ in range(500)) > 0) == rests


def test_slices_grow_while_quick_and_shrink_when_slow():
    run = Run(MAX)
    for _ in range(10):
        run.pacer.ran(run.pacer.slice_size())
    quick = run.pacer.slice_size()
    run.time += 1
    run.pacer.ran(quick)
    assert quick > 50_000
    assert run.pacer.slice_size() == quick // 100


@pytest.mark.parametrize("text", ["", "fast", "0", "-5", "nan", "inf"])
def test_a_wrong_speed_is_refused(text):
    with pytest.raises(ValueError, match="auto, max, xt, at"):
        parse_speed(text)
