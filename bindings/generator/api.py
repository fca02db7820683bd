"""api.json as typed records."""
import json
import re
from dataclasses import dataclass
from typing import Any

NOTICE = "Generated from bindings/api.json by `./dev bindings generate`. Do not edit."


@dataclass(frozen=True)
class Type:
    spelling: str
    name: str
    const: bool
    pointers: int
    length: int  # of an array; otherwise 0

    @staticmethod
    def parse(spelling: str) -> "Type":
        match = re.fullmatch(r"(const )?(\w+) ?((?:\*(?:const ?)?)*) ?(?:\[(\d+)\])?", spelling)
        if not match:
            raise SystemExit(f"The bindings cannot express the type `{spelling}`.")
        return Type(spelling, match[2], bool(match[1]), match[3].count("*"), int(match[4] or 0))

    @property
    def is_text(self) -> bool:
        return self.spelling == "const char *"

    @property
    def is_callback(self) -> bool:
        return self.name.endswith("_fn")


@dataclass(frozen=True)
class Member:
    """A field or a parameter."""
    name: str
    type: Type
    comment: str

    @property
    def reserved(self) -> bool:
        return self.name.startswith("reserved")


@dataclass(frozen=True)
class Constant:
    name: str
    value: int | float
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    comment: str
    fields: list[Member]

    @property
    def is_pair(self) -> bool:
        """Two numbers of one type, such as a cell."""
        return len(self.fields) == 2 and self.fields[0].type == self.fields[1].type and self.name != "gcore_random"

    def count_of(self, field: Member) -> str | None:
        """The field that counts what a pointer field points to: `goal_count` for `goals`."""
        name = field.name.removesuffix("s") + "_count"
        return name if field.type.pointers and any(other.name == name for other in self.fields) else None


@dataclass(frozen=True)
class Function:
    name: str
    comment: str
    returns: Type
    parameters: list[Member]
    inline: bool


class Api:
    def __init__(self, text: str) -> None:
        data = json.loads(text)
        self.constants = [Constant(item["name"], item["value"], item["comment"]) for item in data["constants"]]
        self.aliases: dict[str, str] = {item["name"]: item["type"] for item in data["aliases"]}
        self.objects: dict[str, str] = {item["name"]: item["comment"] for item in data["objects"]}
        self.structs = {item["name"]: Struct(item["name"], item["comment"], members(item["fields"]))
                        for item in data["structs"]}
        self.callbacks = [function(item) for item in data["callbacks"]]
        self.functions = [function(item) for item in data["functions"]]

    def resolve(self, name: str) -> str:
        return self.aliases.get(name, name)


def members(items: list[dict[str, Any]]) -> list[Member]:
    return [Member(item["name"], Type.parse(item["type"]), item.get("comment", "")) for item in items]


def function(item: dict[str, Any]) -> Function:
    return Function(item["name"], item["comment"], Type.parse(item["returns"]), members(item["parameters"]),
                    item.get("inline", False))
