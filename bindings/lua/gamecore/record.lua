-- The caller's own FFI type, as a pool's items, a channel's payloads or an agent's data.
local ffi = require("ffi")
local to_c = require("gamecore.to_c")

local Record = {}
Record.__index = Record

--- One value, from FFI data or from whatever initialises the type, where C can read it.
function Record:pack(value)
    if value == nil then return nil end
    local box = self.array(1)
    box[0] = value
    return box
end

--- The memory and length of many values: a list, an FFI array, a span, or a number of them that are left unset.
function Record:pack_many(values)
    if type(values) == "number" then return nil, to_c.u32(values) end
    if not to_c.is_list(values) then return to_c.memory(values, self.size) end
    local array = self.array(#values)
    for i, value in ipairs(values) do array[i - 1] = value end
    return array, #values
end

function Record:at(address)
    return ffi.cast(self.pointer, address)
end

--- A copy of the first `size` bytes at an address, as a value that Lua owns.
function Record:copy(address, size)
    local box = self.array(1)
    ffi.copy(box, address, size)
    return type(box[0]) == "cdata" and self.type(box[0]) or box[0]
end

return function(ctype)
    ctype = ffi.typeof(ctype)
    local array, pointer = ffi.typeof("$[?]", ctype), ffi.typeof("$ *", ctype)
    return setmetatable({type = ctype, size = ffi.sizeof(ctype), array = array, pointer = pointer}, Record)
end
