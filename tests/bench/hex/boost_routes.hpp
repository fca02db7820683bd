// The peer: Boost.Graph on a compressed sparse row graph.
#pragma once

#include "terrain.hpp"

#include <memory>

class BoostRoutes {
public:
    explicit BoostRoutes(const Terrain &terrain);
    ~BoostRoutes();

    // A* with the hex distance and an early exit. It resets only the cells that the last query touched. Returns the
    // cost, and leaves the route in `path`.
    uint32_t find_path(uint32_t start, uint32_t goal, std::vector<gcore_hex> &path);
    // Dijkstra: the cost from `start` to every cell.
    const std::vector<uint32_t> &costs_from(uint32_t start);

private:
    struct State;
    std::unique_ptr<State> state;
};
