"""Works out, from the conventions of the C API, what each function looks like as a method in another language.

A function that follows no convention gets no method. It is still in the raw bindings, for the hand-written layers.
"""
import re
from dataclasses import dataclass
from enum import Enum, auto

from .api import Api, Function, Member, Type
from .text import bare

# These would pass for regular, but each language's layer has bookkeeping to do around them.
BY_HAND = re.compile(r"gcore_(co_\w+|\w+_(create|destroy)|last_\w+|clear_error|pool_refill_cursor|channel_unsubscribe"
                     r"|hex_search_begin|fsm_(bit|update|begin_update|next|poll|load))")

# How many floats make one item, by the parameter's name. An unknown name is never guessed at.
VECTORS = {"origin": 3, "axis": 3, "quaternion_xyzw": 4}  # and any name that ends in its width
WIDTHS = {"xyz": 3, "xyzw": 4, "positions": 3, "velocities": 3, "points": 3, "accelerations": 3, "masses": 1,
          "potentials": 1, "gcore_hex_round_batch.positions": 2, "gcore_nbody_positions.out": 3,
          "gcore_nbody_positions_float.out": 3, "gcore_nbody_interpolated_positions.out": 3,
          "gcore_nbody_velocities.out": 3}

# Outputs that hold several items for each input.
PER_INPUT = {"gcore_hex_corners_batch.out": "6", "gcore_hex_find_paths.paths": "cells_per_path",
             "gcore_hex_find_paths_between.paths": "cells_per_path"}

# Structs that are read as well as written.
CHANGED = {"gcore_body.body", "gcore_random.random"}
FLAGS = {"muted", "opaque"}


class Role(Enum):
    SELF = auto()
    VALUE = auto()      # a number, or a struct by value
    FLAG = auto()       # a number that means yes or no
    STATE = auto()      # a state of the machine, which may be given by name
    TEXT = auto()
    STRUCT = auto()     # read through a pointer
    VECTOR = auto()     # `width` floats
    ARRAY = auto()      # as many items as the parameter `length` says
    BYTES = auto()      # likewise
    COUNT = auto()      # the length of arrays that are passed in
    CHANGED = auto()    # a struct that is read and written
    RESULT = auto()     # one number, struct or vector that is written
    SIZED = auto()      # receives `length` x `per` items
    FILLED = auto()     # receives the first items that fit
    BLOB = auto()       # receives bytes or text, if all of it fits
    CAPACITY = auto()   # the room in the FILLED or BLOB parameters


class Failure(Enum):
    """How to tell that a call failed."""
    NEVER = auto()
    STATUS = auto()     # it returns a status
    ZERO = auto()       # it returns 0 or NULL
    NEGATIVE = auto()   # it returns less than 0, and sets the last status
    LAST = auto()       # only the last status tells


class Irregular(Exception):
    """The function follows no convention."""


@dataclass
class Argument:
    name: str
    type: Type
    role: Role
    width: int = 1
    length: str = ""
    per: str = ""
    optional: bool = False


@dataclass
class Method:
    function: Function
    owner: str  # the C type of its object; empty for a free function
    name: str
    arguments: list[Argument]
    failure: Failure
    total: str  # where the full count of its output arrays comes back: "return", "count", "route" or nowhere

    def having(self, *roles: Role) -> list[Argument]:
        return [argument for argument in self.arguments if argument.role in roles]

    @property
    def inputs(self) -> list[Argument]:
        """What the caller passes. Only those at the end stay optional."""
        inputs = self.having(Role.VALUE, Role.FLAG, Role.STATE, Role.TEXT, Role.STRUCT, Role.VECTOR, Role.ARRAY,
                             Role.BYTES, Role.CHANGED)
        return sorted(inputs, key=lambda argument: argument.optional)

    @property
    def outputs(self) -> list[Argument]:
        """What the caller gets back, apart from the return value."""
        return [argument for argument in self.having(Role.RESULT, Role.SIZED, Role.FILLED)
                if not argument.name == self.total == "count"]

    @property
    def returns(self) -> Type | None:
        """The C return type, if the caller gets that value."""
        returns = self.function.returns
        return None if returns.spelling in ("void", "gcore_status") or self.total == "return" else returns

    @property
    def returns_flag(self) -> bool:
        return bool(re.search(r"@return 1 (or 0|if)", self.function.comment))

    @property
    def mutates(self) -> bool:
        return bool(self.owner) and not self.arguments[0].type.const


def is_count(parameter: Member) -> bool:
    return parameter.type.spelling == "uint32_t" and bool(re.fullmatch(r"(\w+_)?count", parameter.name))


def classify_pointer(api: Api, function: Function, place: int) -> Argument:
    parameters = function.parameters
    name, kind = parameters[place].name, parameters[place].type
    key = f"{function.name}.{name}"
    number = next((later for later in parameters[place:] if not later.type.pointers), None)
    if kind.is_text:
        return Argument(name, kind, Role.TEXT)
    if kind.name in ("void", "char") and number and number.type.spelling == "size_t":
        return Argument(name, kind, Role.BYTES if kind.const else Role.BLOB, length=number.name)
    if kind.name in ("void", "char") or kind.pointers > 1 or kind.is_callback or kind.name in api.objects:
        raise Irregular

    may_be_null = bool(re.search(rf"@param {name} [^@]*NULL|`{name}`(, which)? may be NULL", function.comment))
    width = 1
    if kind.name in ("float", "double"):
        if name in VECTORS or name[-1].isdigit():
            # Where a comment only points to another's, the library is left to say whether it needs the vector.
            optional = kind.const and (may_be_null or bool(re.search(r"(As|arguments of) gcore_", function.comment)))
            return Argument(name, kind, Role.VECTOR if kind.const else Role.RESULT, VECTORS.get(name) or int(name[-1]),
                            optional=optional)
        if not (width := WIDTHS.get(key, WIDTHS.get(name, 0))):
            raise Irregular

    if kind.const:
        plural = name.endswith("s") or kind.name not in api.structs
        if number and is_count(number) and (plural or number == parameters[place + 1]):
            return Argument(name, kind, Role.ARRAY, width, number.name, optional=may_be_null)
        if kind.name not in api.structs:
            raise Irregular
        return Argument(name, kind, Role.STRUCT, optional=may_be_null or name == "jobs")

    if number and number.name == "capacity":
        return Argument(name, kind, Role.FILLED, width, number.name)
    if number and number.name == "steps":
        return Argument(name, kind, Role.SIZED, width, number.name)
    counts = [other.name for other in parameters[:place] if is_count(other)] or \
        [other.name for other in parameters if is_count(other)]
    if counts and (name == "out" or name.endswith("s")):
        if key not in PER_INPUT and name == "out" and re.search(r"`out` holds \w+ x ", function.comment):
            raise Irregular
        return Argument(name, kind, Role.SIZED, width, counts[-1], PER_INPUT.get(key, ""))
    if width > 1:
        raise Irregular
    return Argument(name, kind, Role.CHANGED if f"{kind.name}.{name}" in CHANGED else Role.RESULT)


def failure_of(function: Function) -> Failure:
    returns = function.returns
    if returns.spelling == "gcore_status":
        return Failure.STATUS
    if function.inline or not function.parameters:
        return Failure.NEVER
    if returns.pointers or returns.name in ("gcore_handle", "size_t"):
        return Failure.ZERO
    return Failure.NEGATIVE if returns.name == "int32_t" else Failure.LAST


def method_of(api: Api, function: Function) -> Method:
    parameters = function.parameters
    if BY_HAND.fullmatch(function.name) or (function.returns.pointers and not function.returns.is_text):
        raise Irregular
    owner = parameters[0].type.name if parameters and parameters[0].type.name in api.objects else ""
    arguments = []
    for place, parameter in enumerate(parameters):
        if owner and place == 0:
            arguments.append(Argument(parameter.name, parameter.type, Role.SELF))
        elif parameter.type.pointers:
            arguments.append(classify_pointer(api, function, place))
        else:
            role = Role.STATE if (owner, parameter.name) == ("gcore_fsm", "state") else Role.VALUE
            arguments.append(Argument(parameter.name, parameter.type, Role.FLAG if parameter.name in FLAGS else role))

    named = {argument.name: argument for argument in arguments}
    total = ""
    for argument in arguments:
        if argument.role in (Role.ARRAY, Role.BYTES):
            named[argument.length].role = Role.COUNT
        elif argument.role in (Role.FILLED, Role.BLOB) or argument.length == "steps":
            if argument.role != Role.SIZED:
                named[argument.length].role = Role.CAPACITY
            tellers = [name for name in ("count", "route") if name in named and named[name].role == Role.RESULT]
            if function.returns.name == "gcore_status" and not tellers:
                raise Irregular
            total = tellers[0] if function.returns.name == "gcore_status" else "return"

    # The emitters pass nothing but the object beside a blob, and a size only as the length of some bytes.
    roles = [argument.role for argument in arguments]
    if Role.BLOB in roles and roles != [Role.SELF, Role.BLOB, Role.CAPACITY]:
        raise Irregular
    if any(argument.role == Role.VALUE and argument.type.spelling == "size_t" for argument in arguments):
        raise Irregular

    name = re.sub(f"^({owner}|gcore_hex)_", "", function.name) if owner else function.name
    return Method(function, owner, bare(name), arguments, failure_of(function), total)


def methods_by_owner(api: Api) -> dict[str, list[Method]]:
    """Every regular function, under the C type of its object; free functions are under the empty name."""
    owners: dict[str, list[Method]] = {owner: [] for owner in ["", *api.objects]}
    for function in api.functions:
        try:
            method = method_of(api, function)
        except Irregular:
            continue
        owners[method.owner].append(method)
    return owners
