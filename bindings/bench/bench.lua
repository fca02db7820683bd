-- Times LuaJIT beside C. Prints each case's name and the two median times in seconds.
local ffi = require("ffi")
local gc = require("gamecore")

ffi.cdef[[
double baseline_now(void);
void baseline_open(gcore_emitter_desc *emitter, uint16_t *costs, gcore_hex *starts, gcore_hex *goals);
double baseline_particles(void);
double baseline_routes(void);
int32_t baseline_agrees(const void *instances, uint32_t count, const void *paths, const void *routes);
]]
local baseline = ffi.load("baseline")

local function median(times)
    table.sort(times)
    return times[math.ceil(#times / 2)]
end

local function race(name, warm_up, rounds, ours, in_c)
    local our_times, c_times = {}, {}
    for round = 1 - warm_up, rounds do
        local c_time = in_c()
        local began = baseline.baseline_now()
        ours()
        if round > 0 then our_times[round], c_times[round] = baseline.baseline_now() - began, c_time end
    end
    print(name, median(our_times), median(c_times))
end

local emitter, costs = ffi.new("gcore_emitter_desc"), ffi.new("uint16_t[?]", 64 * 64)
local starts, goals = ffi.new("gcore_hex[1000]"), ffi.new("gcore_hex[1000]")
baseline.baseline_open(emitter, costs, starts, goals)

local system = gc.particles({capacity = 110000, gravity = {0, -10, 0}})
system:add_emitter(emitter)
local instances = ffi.new("struct { float position[3], size; uint32_t color; }[110000]")
local layout = gc.struct("particle_layout", {
    stride = 20, size = 12, color = 16, attributes = gc.ATTRIBUTE_POSITION + gc.ATTRIBUTE_SIZE + gc.ATTRIBUTE_COLOR,
})

local land = gc.hex_map({width = 64, height = 64})
land:set_costs(costs)
land:prepare()
local search = gc.hex_search(land)
local paths, routes = ffi.new("gcore_hex[?]", 1000 * 128), ffi.new("gcore_hex_route[1000]")

local written
race("particles", 120, 501, function()
    system:step(1 / 60)
    written = system:write(layout, instances)
end, baseline.baseline_particles)
race("routes", 3, 41, function()
    search:find_paths_between(starts, goals, 128, nil, nil, paths, routes)
end, baseline.baseline_routes)
assert(baseline.baseline_agrees(instances, written, paths, routes) == 1, "LuaJIT and C got different results.")
