// Boost.Graph at its best: every property in a flat array that outlives the query, and no initialisation pass.
#include "boost_routes.hpp"

#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace {

struct Step {
    uint32_t cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step, boost::no_property,
                                                 uint32_t, uint32_t>;

Graph graph_of(const Terrain &terrain) {
    std::vector<std::pair<uint32_t, uint32_t>> edges;
    std::vector<Step> steps;
    for (uint32_t from = 0; from < terrain.costs.size(); from++) {
        if (terrain.costs[from] == 0) continue;
        terrain.for_neighbors(from, [&](uint32_t to) {
            edges.emplace_back(from, to);
            steps.push_back({terrain.costs[to]});
        });
    }
    return {boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(), uint32_t(terrain.costs.size())};
}

// The documented way out of a search.
struct Arrived {};

struct Visitor : boost::default_astar_visitor {
    uint32_t goal;
    std::vector<uint32_t> *touched;

    void discover_vertex(uint32_t cell, const Graph &) const { touched->push_back(cell); }
    void examine_vertex(uint32_t cell, const Graph &) const {
        if (cell == goal) throw Arrived{};
    }
};

} // namespace

struct BoostRoutes::State {
    Graph graph;
    std::vector<gcore_hex> cells{};
    std::vector<uint32_t> costs{}, estimates{}, parents{}, touched{}, field{};
    std::vector<boost::default_color_type> colors{};
};

BoostRoutes::BoostRoutes(const Terrain &terrain) : state(new State{graph_of(terrain)}) {
    size_t count = terrain.costs.size();
    for (uint32_t i = 0; i < count; i++) state->cells.push_back(terrain.cell(i));
    state->costs = state->estimates = state->parents = state->field = std::vector<uint32_t>(count, UINT32_MAX);
    state->colors.assign(count, boost::white_color);
}

BoostRoutes::~BoostRoutes() = default;

uint32_t BoostRoutes::find_path(uint32_t start, uint32_t goal, std::vector<gcore_hex> &path) {
    State &s = *state;
    for (uint32_t cell : s.touched) {
        s.costs[cell] = UINT32_MAX;
        s.colors[cell] = boost::white_color;
    }
    s.touched.clear();
    auto steps_left = [cells = s.cells.data(), to = s.cells[goal]](uint32_t cell) {
        return uint32_t(gcore_hex_distance(cells[cell], to));
    };
    s.costs[start] = 0;
    s.estimates[start] = steps_left(start);
    path.clear();
    try {
        boost::astar_search_no_init(s.graph, start, steps_left, Visitor{{}, goal, &s.touched}, s.parents.data(),
                                    s.estimates.data(), s.costs.data(), get(&Step::cost, s.graph), s.colors.data(),
                                    get(boost::vertex_index, s.graph), std::less<>(), std::plus<>(), UINT32_MAX, 0U);
    } catch (const Arrived &) {
        for (uint32_t cell = goal; cell != start; cell = s.parents[cell]) path.push_back(s.cells[cell]);
        path.push_back(s.cells[start]);
        std::reverse(path.begin(), path.end());
    }
    return s.costs[goal];
}

const std::vector<uint32_t> &BoostRoutes::costs_from(uint32_t start) {
    boost::dijkstra_shortest_paths_no_color_map(
        state->graph, start, boost::weight_map(get(&Step::cost, state->graph)).distance_map(state->field.data()));
    return state->field;
}
