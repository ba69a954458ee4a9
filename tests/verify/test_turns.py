import threading

import pytest

from minewire.core.deadline import Deadline
from minewire.verify.turns import take_turns


def endless(deadline):
    while True:
        deadline.check()


def test_endless_jobs_end_with_the_deadline():
    threads, done = set(threading.enumerate()), []
    take_turns([endless, done.append, endless], Deadline(1))
    assert len(done) == 1
    assert set(threading.enumerate()) <= threads


@pytest.mark.parametrize("error", [AssertionError, KeyboardInterrupt])
def test_a_fault_in_one_job_ends_the_others_and_reaches_the_caller(error):
    def faulty(_):
        raise error

    deadline = Deadline(20)
    with pytest.raises(error):
        take_turns([endless, faulty, endless], deadline)
    assert deadline.remaining
