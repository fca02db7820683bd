-- Miners walk a hex map and dig. Each find raises an event, which throws sparks and puts a pooled coin into orbit.
-- States are coroutines and events are taken from the queue, so C never calls back.
local gc = require("gamecore")

local WHISTLE = 1

local dice = gc.struct("random")
gc.random_seed(dice, 7, 0)

local land = gc.hex_map({shape = gc.HEX_HEXAGON, radius = 8})
for place, cell in ipairs(gc.hex_ring({0, 0}, 3)) do
    if place > 2 then land:set_cost(cell.q, cell.r, gc.HEX_WALL) end
end
local search = gc.hex_search(land)

local bus = gc.bus()
local found = bus:create_channel("found", "gcore_hex")
local coins = gc.pool("struct { gcore_handle body; uint64_t last_frame; }", {prewarm = 8})
local world = gc.nbody({softening = 0.1})
local planet = world:add({mass = 1000, kind = gc.BODY_FIXED})
local particles = gc.particles({capacity = 2000, gravity = {0, -10, 0}})
local sparks = particles:add_emitter(gc.particles_preset(gc.PRESET_SPARKS))

local function walk(miner)
    local mine = gc.hex_from_spiral(91 + gc.random_below(dice, 36), {0, 0}) -- somewhere on the sixth ring
    for _, cell in ipairs((search:find_path({start = miner.data.cell, goal = mine}))) do
        miner.data.cell = cell
        miner:wait(0.1)
    end
    miner:go_to("dig")
end

local function dig(miner)
    miner:wait(0.5)
    miner.data.finds = miner.data.finds + 1
    found:post(miner.data.cell)
    miner:await_signal(WHISTLE, 1.0)
    miner:go_to("walk")
end

local miners = gc.fsm({
    states = {{name = "walk", run = walk}, {name = "dig", run = dig}},
    data = "struct { gcore_hex cell; uint32_t number, finds; }",
})
for number = 0, 3 do miners:spawn("walk", {number = number}) end

for frame = 0, 599 do
    if frame % 90 == 0 then miners:broadcast(WHISTLE, 0) end
    miners:update(1 / 60)
    for _, cell in bus:events() do
        local body = {mass = 1, position = {cell.q, cell.r, 0}}
        world:circular_velocity(planet, body)
        coins:acquire({body = world:add(body), last_frame = frame + 150})
        particles:burst(sparks, 50, {cell.q, cell.r, 0})
    end
    for handle, coin in coins:each() do
        if coin.last_frame == frame then
            world:remove(coin.body)
            coins:release(handle)
        end
    end
    world:step(1 / 60)
    particles:step(1 / 60)
end
found:post({q = 1, r = 2}) -- a snapshot holds the queue too

local function print_checksum(name, object)
    print(name .. " " .. bit.tohex(gc.snapshot_info(object:save()).checksum))
end

print(("%d coins in orbit, %d sparks"):format(coins:count(), particles:count()))
print_checksum("pool", coins)
print_checksum("event", bus)
print_checksum("hex", land)
print_checksum("nbody", world)
print_checksum("particle", particles)
print_checksum("fsm", miners)
