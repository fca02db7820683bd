#!/usr/bin/env bash
# Compiles the typed layer with gcc and clang as C99, C11 and C++17: right use builds cleanly, and each mistake fails.
# Usage: check.sh INCLUDE_FOLDER
set -uo pipefail
here=$(dirname "$0")
flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I"$1")
failed=0 tried=0

for compiler in gcc clang; do
  command -v "$compiler" >/dev/null || { echo "$compiler is not installed: skipped"; continue; }
  for standard in c99 c11 c++17; do
    compile=("$compiler" -x "${standard%[0-9][0-9]}" -std="$standard" "${flags[@]}")
    "${compile[@]}" -E - </dev/null >/dev/null 2>&1 || { echo "$compiler has no $standard: skipped"; continue; }
    tried=1
    "${compile[@]}" -DMISTAKE=0 "$here/main.c" "$here/score.c" || failed=1
    for mistake in 1 2 3 4 5; do
      if message=$(LC_ALL=C "${compile[@]}" -DMISTAKE=$mistake "$here/main.c" 2>&1) ||
        ! grep -qE 'incompatible|cannot convert|could not convert|conversion' <<<"$message"; then
        echo "$compiler -std=$standard did not refuse mistake $mistake for its type"
        failed=1
      fi
    done
  done
done
[ $tried = 1 ] || exit 77
exit $failed
