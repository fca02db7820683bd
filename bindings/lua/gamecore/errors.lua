-- Turns the library's failures into errors: tables with the `status` and the library's `message`.
local ffi = require("ffi")
local C = require("gamecore.native").C
local take_error = require("gamecore.callbacks").take_error

local errors = {}

local Error = {
    __tostring = function(self) return self.message end,
    __concat = function(left, right) return tostring(left) .. tostring(right) end,
}

function errors.new(status, message)
    return setmetatable({status = status, message = message or ffi.string(C.gcore_last_error())}, Error)
end

--- Ends each call. A callback's error comes first, since it may be the cause of the status.
function errors.check(status)
    local waiting = take_error()
    if waiting then error(waiting[1], 0) end
    if status < 0 then error(errors.new(status), 0) end
end

--- Checks and returns what a maker gave, where NULL or 0 is a failure.
function errors.made(result)
    errors.check((result == nil or result == 0) and C.gcore_last_status() or 0)
    return result
end

return errors
