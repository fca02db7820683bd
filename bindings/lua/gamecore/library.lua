-- Loads the shared library: GAMECORE_LIBRARY if it is set, else a copy on package.cpath, else the system's.
local ffi = require("ffi")

local name = ({Windows = "libgamecore.dll", OSX = "libgamecore.dylib"})[ffi.os] or "libgamecore.so.1"

return ffi.load(os.getenv("GAMECORE_LIBRARY") or package.searchpath("libgamecore", package.cpath) or name)
