from kermis_server.chores import Chores
from tests.support.clocks import ManualClock


class BusyClock(ManualClock):
    """Each look at it takes a millisecond."""

    def now_ms(self):
        self._skipped += 1
        return self._skipped


def chore(name, steps, done):
    for _ in range(steps):
        done.append(name)
        yield


def turn(clock):
    [alarm] = clock.alarms
    alarm.cancel()
    alarm.callback()


def test_a_short_chore_does_not_wait_for_a_long_one_and_no_turn_does_much():
    clock, done = BusyClock(), []
    chores = Chores(clock)
    chores.add(chore("long", 100, done))
    chores.add(chore("short", 5, done))
    while clock.alarms:
        before = len(done)
        turn(clock)
        assert len(done) - before <= 2
    assert (done[:12].count("short"), done.count("long")) == (5, 100)


def test_a_fault_ends_its_own_chore_only():
    clock, done, faults = BusyClock(), [], []
    chores = Chores(clock)
    chores.on_fault = faults.append
    chores.add(1 / number for number in (3, 2, 1, 0))
    chores.add(chore("other", 9, done))
    while clock.alarms:
        turn(clock)
    assert (len(done), [type(fault) for fault in faults]) == (9, [ZeroDivisionError])
