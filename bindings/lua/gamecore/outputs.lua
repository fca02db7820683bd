-- The arrays that C fills. The caller may pass an FFI array or a span, and gets back the count; or else gets a list.
local ffi = require("ffi")
local errors = require("gamecore.errors")
local to_c = require("gamecore.to_c")
local to_lua = require("gamecore.to_lua")

local outputs = {}

local Output = {}
Output.__index = Output

function Output:make_room(capacity)
    self.data, self.capacity = ffi.new(self.name .. "[?]", capacity * self.width), capacity
end

function Output:list(first, count)
    local list = {}
    for i = 1, count do list[i] = to_lua.item(self.name, self.width, self.data, first + i - 1) end
    return list
end

function Output:result(count)
    count = count or self.count
    if self.given then return count end
    if not self.per then return self:list(0, math.min(count, self.capacity)) end
    local rows = {}
    for i = 1, count do rows[i] = self:list((i - 1) * self.per, self.per) end
    return rows
end

--- An output whose length is known only after the call.
function outputs.open(name, width, given, capacity)
    local output = setmetatable({name = name, width = width, given = given ~= nil}, Output)
    if given then
        output.data, output.capacity = to_c.memory(given, ffi.sizeof(name) * width)
    else
        output:make_room(capacity or 256)
    end
    return output
end

--- An output of `count` items, or of `count` rows of `per` items.
function outputs.sized(name, width, given, count, per)
    local needed = to_c.u32(count) * to_c.u32(per or 1)
    local output = outputs.open(name, width, given, needed)
    if output.capacity < needed then
        error(("an output has room for %d items, and needs %d"):format(output.capacity, needed), 3)
    end
    output.count, output.per = count, per
    return output
end

function outputs.capacity(first, ...)
    return ... and math.min(first.capacity, outputs.capacity(...)) or first.capacity
end

--- Takes the full count. If it returns false, there is now more room, and the call must be made again.
function outputs.hold(count, ...)
    local group, capacity, room = {...}, outputs.capacity(...), count
    for _, output in ipairs(group) do
        if output.given then room = math.min(room, output.capacity) end
    end
    for _, output in ipairs(group) do
        output.count = output.given and count or room
        if output.capacity < room then output:make_room(room) end
    end
    return room <= capacity
end

--- Calls a function that writes a snapshot or text. Returns a string; or, given a buffer, the full size.
function outputs.blob(write, pointer, buffer)
    local data, capacity = nil, 0
    if buffer then data, capacity = to_c.memory(buffer, 1) end
    local size = tonumber(errors.made(write(pointer, data, capacity)))
    if buffer then return size end
    data = ffi.new("char[?]", size + 1)
    errors.made(write(pointer, data, size + 1))
    return ffi.string(data, size)
end

return outputs
