-- Copies C values into plain Lua ones. Handles become numbers; other 64-bit integers stay FFI numbers.
local ffi = require("ffi")
local fields_of = require("gamecore.native").fields

local to_lua = {}

local Hex = {
    __eq = function(a, b) return a.q == b.q and a.r == b.r end,
    __tostring = function(hex) return ("(%d, %d)"):format(hex.q, hex.r) end,
}

local function value_of(name, value)
    if fields_of[name] then return to_lua.struct(name, value) end
    if name == "text" then return value ~= nil and ffi.string(value) or nil end
    return name == "gcore_handle" and tonumber(value) or value
end

--- Item `index`, from 0, of an array whose items are `width` values each.
function to_lua.item(name, width, array, index)
    if width == 1 then return value_of(name, array[index]) end
    local list = {}
    for i = 1, width do list[i] = value_of(name, array[index * width + i - 1]) end
    return list
end

--- Copies a struct that C has changed back into the table that it came from.
function to_lua.update(name, values, struct)
    if type(values) ~= "table" then return values end
    for place, field in ipairs(fields_of[name]) do
        values[place] = nil
        values[field.name] = field.length and to_lua.item(field.type, field.length, struct[field.name], 0)
            or value_of(field.type, struct[field.name])
    end
    return values
end

function to_lua.struct(name, struct)
    return to_lua.update(name, setmetatable({}, name == "gcore_hex" and Hex or nil), struct)
end

return to_lua
