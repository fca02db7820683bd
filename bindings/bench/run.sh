#!/usr/bin/env bash
# Times Python, LuaJIT and C# beside C, and prints the rows of `./dev bench bindings`. It takes --json, as that does.
source bindings/environment.sh

prepare_languages
compile_c libbaseline.so -shared -fPIC bindings/bench/baseline.c
compile_csharp Bench.exe bindings/bench/Bench.cs

# rows LANGUAGE: turns lines of `CASE OURS C` into rows. As in every benchmark, the ratio is the peer's time over ours.
rows() {
  LC_ALL=C awk -v language="$1" -v json="$json" '
    function duration(seconds) {
      return seconds >= 1e-3 ? sprintf("%.3g ms", seconds * 1e3) : sprintf("%.3g us", seconds * 1e6)
    }
    {
      name = "bindings/" language "/" $1
      ratio = $3 / $2
      target = ">= 0.83" (ratio >= 1 / 1.2 ? "" : " MISS")
      note = $1 == "routes" ? "a batch of 1,000 routes" : "step and write 100,000 particles"
      if (json) printf "\"%s\": %.4g\n", name, ratio
      else printf "%-44s %10s %10s  %-26s %7.2f  %-13s %s\n", name, duration($2), duration($3), "C", ratio, target, note
    }'
}

json=${1:-}
"$PYTHON" bindings/bench/bench.py | rows python
luajit bindings/bench/bench.lua | rows luajit
mono "$OUT/Bench.exe" | rows csharp
