#!/usr/bin/env bash
# Checks with one compiler and standard that macros.c builds cleanly, and that a wait inside a switch does not build.
# Usage: compile_macros.sh COMPILER FLAGS...
set -euo pipefail
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile=("$@" -I"$here/../../include" "$here/macros.c")
"${compile[@]}" -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wimplicit-fallthrough -Werror -c -o "$work/macros.o"

for type in int uint8_t uint32_t; do
  if "${compile[@]}" -w -fsyntax-only -DWAIT_INSIDE_SWITCH=$type 2>"$work/errors"; then
    echo "a wait inside a switch on $type compiled"
    exit 1
  fi
  grep -q 'duplicate case value' "$work/errors" || { cat "$work/errors"; exit 1; }
done
