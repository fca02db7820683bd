"""Mutual gravity."""
from ctypes import byref
from typing import Any

from . import _methods, structs
from .native import lib


class Nbody(_methods.NbodyMethods):
    """A set of bodies and the settings that move them. The keywords are the fields of NbodyDesc."""

    def __init__(self, **fields: Any) -> None:
        desc = structs.NbodyDesc(**fields)
        self._create(lib.gcore_nbody_create, byref(desc), keep=desc)
