"""Times Python beside C. Prints each case's name and the two median times in seconds."""
import ctypes
from statistics import median
from time import perf_counter
from typing import Any, Callable

import numpy as np

import gamecore as gc

baseline = ctypes.CDLL("libbaseline.so")
baseline.baseline_particles.restype = baseline.baseline_routes.restype = ctypes.c_double


def race(name: str, warm_up: int, rounds: int, ours: Callable[[], Any], in_c: Callable[[], float]) -> Any:
    our_times, c_times = [], []
    for _ in range(warm_up + rounds):
        c_times.append(in_c())
        began = perf_counter()
        result = ours()
        our_times.append(perf_counter() - began)
    print(name, median(our_times[warm_up:]), median(c_times[warm_up:]))
    return result


emitter, costs = gc.EmitterDesc(), np.zeros(64 * 64, np.uint16)
starts, goals = np.zeros((2, 1000, 2), np.int32)
baseline.baseline_open(ctypes.byref(emitter), costs.ctypes, starts.ctypes, goals.ctypes)

system = gc.Particles(capacity=110000, gravity=(0, -10, 0))
system.add_emitter(emitter)
instances = np.zeros(110000, [("position", "3f4"), ("size", "f4"), ("color", "u4")])
layout = gc.particle_layout(instances.dtype)

land = gc.HexMap(width=64, height=64)
land.set_costs(costs)
land.prepare()
search = gc.HexSearch(land)
paths, routes = np.zeros((1000, 128, 2), np.int32), np.zeros(1000, gc.HexRoute.dtype)


def step_and_write() -> Any:
    system.step(1 / 60)
    return system.write(layout, instances)


written = race("particles", 120, 501, step_and_write, baseline.baseline_particles)
race("routes", 3, 41, lambda: search.find_paths_between(starts, goals, 128, paths=paths, routes=routes),
     baseline.baseline_routes)
if not baseline.baseline_agrees(written.ctypes, len(written), paths.ctypes, routes.ctypes):
    raise SystemExit("Python and C got different results.")
