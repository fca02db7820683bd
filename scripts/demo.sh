#!/usr/bin/env bash
# demo [NAME]                build and run the examples and then the game, or just one of them
source scripts/common.sh

need_build_tools libstb-dev libsdl2-dev
configure dev
# The folder may have been set up before those libraries were there.
quietly meson setup --reconfigure build/dev
examples=$(meson test -C build/dev --no-rebuild --list --suite examples | sed 's|.* / ||')
game=examples/tower_defense/tower_defense

case ${1:-} in
"") ;;
tower_defense) examples= ;;
*)
  grep -qxF -- "$1" <<<"$examples" || die "There is no example '$1'. Choose from: ${examples//$'\n'/ } tower_defense"
  examples=$1 game=
  ;;
esac

say "Building"
targets=(${game:+"$game"})
for example in $examples; do targets+=("examples/$example"); done
quietly ninja -C build/dev "${targets[@]}"

mkdir -p build/demo
cd build/demo
for example in $examples; do
  printf '\n== %s\n' "$example"
  "../dev/examples/$example"
done
printf '\nThe pictures are in %s\n' "$PWD"

[ -n "$game" ] || exit 0
printf '\n== tower_defense\n'
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then
  "../dev/$game"
else
  "../dev/$game" --headless --screenshot "$PWD/tower_defense.png"
fi
