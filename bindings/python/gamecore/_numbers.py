"""Checks the integers and strings that ctypes would cut short without a word."""
import ctypes
from operator import index
from typing import Any, Callable


def integer_checker(ctype: Any) -> Callable[[int], int]:
    bits = 8 * ctypes.sizeof(ctype)
    low = -2 ** (bits - 1) if ctype(-1).value < 0 else 0
    high = low + 2 ** bits - 1

    def checked(value: int) -> int:
        value = index(value)
        if not low <= value <= high:
            raise OverflowError(f"{value} is not from {low} to {high}")
        return value
    return checked


i32 = integer_checker(ctypes.c_int32)
u32 = integer_checker(ctypes.c_uint32)
u64 = integer_checker(ctypes.c_uint64)
CHECKERS = {ctypes.c_int32: i32, ctypes.c_uint32: u32, ctypes.c_uint64: u64}


def text(value: str) -> bytes:
    if "\0" in value:
        raise ValueError("text must not hold a NUL character")
    return value.encode()
