"""Keeps exceptions from unwinding through C: a callback's exception waits until the C call has returned."""
from threading import get_ident
from typing import Any, Callable

from ._numbers import CHECKERS, u64

# The first exception of the C call under way, by thread.
waiting: dict[int, BaseException] = {}


def guarded(callback_type: Any, function: Callable[..., Any]) -> Any:
    """A C callback that calls `function`. If that raises, C gets a failure: -1, or NULL for a pointer."""
    returns = callback_type._restype_

    def call(*arguments: Any) -> Any:
        # An earlier exception is set aside, or calls that this callback makes would raise it.
        thread = get_ident()
        first = waiting.pop(thread, None)
        try:
            result = function(*arguments)
            return None if returns is None else CHECKERS[returns](result) if returns in CHECKERS else u64(result or 0)
        except BaseException as error:
            first = first or error
            return -1 if returns in CHECKERS else None
        finally:
            if first is not None:
                waiting[thread] = first
    return callback_type(call)


def take_waiting() -> BaseException | None:
    return waiting.pop(get_ident(), None) if waiting else None
