import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from dice.support.executors import as_finished


def test_the_error_that_stopped_the_other_shards_is_the_one_raised():
    both_run = Barrier(2)

    def work(is_the_cause):
        both_run.wait()
        if not is_the_cause:
            raise InterruptedError
        time.sleep(0.2)
        raise MemoryError

    with ThreadPoolExecutor(2) as executor, pytest.raises(MemoryError):
        list(as_finished(executor, work, [False, True]))
