#!/usr/bin/env bash
# test [SUITE]               build and run the tests, or those of one module
source scripts/common.sh

need_build_tools g++ libcmocka-dev
configure dev
meson test -C build/dev --print-errorlogs ${1:+--suite "$1"}
