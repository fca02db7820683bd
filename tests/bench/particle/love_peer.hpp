// LÖVE's particle system, in a process of its own that times itself.
#pragma once

#include <cstdint>
#include <string>

namespace love {

struct Reply {
    double seconds;
    uint32_t alive;
};

// Sends a command of love/main.lua, starting LÖVE under a virtual display the first time.
Reply ask(const std::string &command);

} // namespace love
