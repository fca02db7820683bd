#!/usr/bin/env bash
# cross [TARGET...]          check the golden hash, and swap snapshots, across compilers, CPUs and systems
source scripts/common.sh

[ "$(uname -m)" = x86_64 ] || die "The cross checks start from an x86-64 machine."
all=(gcc-O0 gcc-O3 clang-O0 clang-O3 avx512 nehalem haswell aarch64 wasm windows)
targets=("$@")
[ $# -gt 0 ] || targets=("${all[@]}")

# Sets `folder`, `compiler`, `flags`, `runner`, `depth` and the SIMD `level` expected, and installs what they need.
describe() {
  folder=build/cross/$1 compiler=gcc flags="-O2 -pthread" runner=() depth=(--brief) level=
  case $1 in
  gcc-O0) flags="-O0 -pthread" ;;
  gcc-O3) folder=build/cross/x86-64 flags="-O3 -pthread" depth=() ;;
  clang-O0) need_clang && compiler=clang flags="-O0 -pthread" ;;
  # For this very CPU, so that the compiler has fused multiply-adds to be tempted by.
  clang-O3) need_clang && compiler=clang flags="-O3 -march=native -pthread" depth=() ;;
  avx512)
    need_clang && need libsimde-dev
    compiler=clang flags="-O1 -pthread -Wno-psabi -DSIMD_EMULATED -Itests/cross/emulated" level=4
    ;;
  nehalem | haswell)
    need qemu-user
    folder=build/cross/x86-64 flags="-O3 -pthread" runner=(qemu-x86_64 -cpu "${1^}")
    if [ "$1" = nehalem ]; then level=2; else level=3; fi
    ;;
  aarch64)
    need qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    compiler=aarch64-linux-gnu-gcc flags="-O3 -pthread -static" runner=(qemu-aarch64) level=2
    ;;
  wasm)
    need_clang && need lld wasi-libc "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev-wasm32"
    command -v node >/dev/null || need nodejs
    compiler=clang flags="--target=wasm32-wasi -O2 -msimd128" level=2 depth=()
    runner=(node --no-warnings --experimental-wasi-unstable-preview1 tests/cross/run_wasi.mjs)
    ;;
  windows)
    need gcc-mingw-w64-x86-64-win32 wine wine64
    compiler=x86_64-w64-mingw32-gcc flags="-O2 -static" level=2 depth=()
    runner=(env WINEDEBUG=-all WINEPREFIX="$PWD/build/cross/wine" wine)
    ;;
  *) die "There is no target '$1'. Choose from: ${all[*]}" ;;
  esac
}

# The emulators' own warnings show only on a failure.
golden() {
  "${runner[@]}" "$folder/golden.exe" "$@" 2>"$folder/errors" | tr -d '\r' || die "$target failed: $(<"$folder/errors")"
}

need_build_tools make
for target in "${targets[@]}"; do
  describe "$target"
  echo "== $target"
  quietly make -s -f tests/cross/Makefile -j "$CORES" OUT="$folder" CC="$compiler" CFLAGS="$flags"
  [ -z "$level" ] || [ "$(golden --simd)" = "$level" ] || die "$target does not pick SIMD level $level."
  golden "${depth[@]}"
  mkdir -p "build/cross/saved/$target"
  golden --save "build/cross/saved/$target"
done

# Every target wrote the same bytes, so loading one target's is loading each one's.
previous=${targets[-1]}
for target in "${targets[@]}"; do
  describe "$target"
  echo "== $target loads what $previous saved"
  diff -r "build/cross/saved/$previous" "build/cross/saved/$target"
  golden --load "build/cross/saved/$previous"
  previous=$target
done
