"""Miners walk a hex map and dig. Each find raises an event, which throws sparks and puts a pooled coin into orbit."""
from typing import Any, Iterator

import gamecore as gc

WHISTLE = 1
MINER = [("cell", "i4", 2), ("number", "u4"), ("finds", "u4")]
COIN = [("body", "u8"), ("last_frame", "u8")]

dice = gc.Random()
gc.random_seed(dice, 7, 0)

land = gc.HexMap(shape=gc.HEX_HEXAGON, radius=8)
for q, r in gc.hex_ring((0, 0), 3)[2:]:
    land.set_cost(q, r, gc.HEX_WALL)
search = gc.HexSearch(land)

bus = gc.Bus()
found = bus.create_channel("found", gc.Hex.dtype)
coins = gc.Pool(COIN, prewarm=8)
world = gc.Nbody(softening=0.1)
planet = world.add(gc.Body(mass=1000, kind=gc.BODY_FIXED))
particles = gc.Particles(capacity=2000, gravity=(0, -10, 0))
sparks = particles.add_emitter(gc.particles_preset(gc.PRESET_SPARKS))


def walk(miner: gc.Agent) -> Iterator[gc.Wait]:
    mine = gc.hex_from_spiral(91 + gc.random_below(dice, 36), (0, 0))  # somewhere on the sixth ring
    path, _ = search.find_path(gc.HexQuery(start=miner.data["cell"], goal=mine))
    for cell in path:
        miner.data["cell"] = cell
        yield miner.wait(0.1)
    yield miner.goto("dig")


def dig(miner: gc.Agent) -> Iterator[gc.Wait]:
    yield miner.wait(0.5)
    miner.data["finds"] += 1
    found.post(miner.data["cell"])
    yield miner.await_signal(WHISTLE, timeout=1.0)
    yield miner.goto("walk")


def launch_coin(cell: Any) -> None:
    body = gc.Body(mass=1, position=(*cell, 0))
    world.circular_velocity(planet, body)
    coins.acquire((world.add(body), frame + 150))
    particles.burst(sparks, 50, (*cell, 0))


found.subscribe(launch_coin)
miners = gc.Fsm([walk, dig], MINER)
miners.spawn_batch("walk", [((0, 0), number, 0) for number in range(4)])

for frame in range(600):
    if frame % 90 == 0:
        miners.broadcast(WHISTLE, 0)
    miners.update(1 / 60)
    bus.flush()
    for coin in coins:
        if coins[coin]["last_frame"] == frame:
            world.remove(int(coins[coin]["body"]))
            coins.release(coin)
    world.step(1 / 60)
    particles.step(1 / 60)
found.post(gc.Hex(1, 2))  # a snapshot holds the queue too

print(f"{len(coins)} coins in orbit, {len(particles.positions())} sparks")
for name, snapshot in [("pool", coins.save()), ("event", bus.save()), ("hex", land.save()), ("nbody", world.save()),
                       ("particle", particles.save()), ("fsm", miners.save())]:
    print(f"{name} {gc.snapshot_info(snapshot).checksum:016x}")
