#!/usr/bin/env bash
# abi REF                    fail unless the API here only adds to that of a git ref
source scripts/common.sh

[ $# -eq 1 ] || die "Usage: ./dev abi REF"
git rev-parse --quiet --verify "$1^{commit}" >/dev/null || die "'$1' is not a commit."
need_build_tools abigail-tools

# Without debug information abidiff sees only names, and a reordered struct would pass.
build_library() {
  quietly meson setup "$2" "$1" -Dbuildtype=debug -Dtests=disabled -Dexamples=disabled -Dshared=enabled
  quietly meson compile -C "$2" gamecore:shared_library
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/source"
git archive "$1" | tar -x -C "$work/source"
build_library "$work/source" "$work/old"
build_library . "$work/new"
bash tests/install/compare_api.sh "$work/source/include" "$work/old/libgamecore.so" include "$work/new/libgamecore.so"
echo "Everything in $1 is still here, unchanged."
