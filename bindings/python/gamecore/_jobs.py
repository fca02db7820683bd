"""A job system on Python's threads. The tasks are C, and run without the interpreter's lock."""
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from ._callbacks import take_waiting
from .structs import Jobs, TaskFn


@cache
def runner(workers: int) -> Any:
    """Is never collected, so any object may go on using it."""
    threads = ThreadPoolExecutor(workers, "gamecore")

    def run(task_address: int, context: int, count: int) -> None:
        task = TaskFn(task_address)
        indices = iter(range(count))

        def work() -> BaseException | None:
            for index in indices:
                task(index, context)
            return take_waiting()

        # The library counts on every task having run, even if this thread is interrupted or can start no other.
        helpers = []
        errors: list[BaseException | None] = []
        try:
            for _ in range(min(workers, count) - 1):
                helpers.append(threads.submit(work))
            errors.append(work())
        except BaseException as error:
            errors += [error, work()]
        while helpers:
            try:
                errors.append(None if helpers[-1].cancel() else helpers[-1].result())
                helpers.pop()
            except KeyboardInterrupt as error:
                errors.append(error)
        for first in filter(None, errors):
            raise first

    return Jobs(run=run)


def thread_jobs(workers: int) -> Jobs:
    """Jobs that share work among `workers` threads, the calling one included. They never change a result."""
    return Jobs(run=runner(workers).run, worker_count=workers)
