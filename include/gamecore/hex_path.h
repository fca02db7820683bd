/// @file
/// Cheapest routes over a map, one at a time, in slices or in batches, and the area that a unit can reach.
///
/// A route is always a cheapest one, and sees every edit made before the call. The start's own cost is not paid, and a
/// unit may leave a wall. Among equal routes a straight one is preferred, and the choice depends only on the map and
/// the query. A query costs what it explores, not the size of the map.
/// @code
/// gcore_hex_search *search = gcore_hex_search_create(map);
/// gcore_hex_query query = {.start = unit, .goal = clicked, .flags = GCORE_HEX_NEAREST};
/// gcore_hex path[256];
/// gcore_hex_route route;
/// if (gcore_hex_find_path(search, &query, path, 256, &route) == GCORE_OK) {
///     if (route.flags & GCORE_HEX_PARTIAL) say("That is as close as I can get.");
///     walk(path, route.length < 256 ? route.length : 256);
/// }
/// gcore_hex_search_destroy(search);
/// @endcode
#ifndef GCORE_HEX_PATH_H
#define GCORE_HEX_PATH_H

#include "hex_map.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Scratch memory for queries on one map, about 10 bytes a cell. Use one per thread; a map may have many.
typedef struct gcore_hex_search gcore_hex_search;

#define GCORE_HEX_MAX_GOALS 256  ///< the most goals in a query; a flow field takes any number
#define GCORE_HEX_MAX_WORKERS 64 ///< the most tasks that a batch is cut into

/// Query flag: when no goal can be reached, go to the reachable cell nearest to one. That is the nearest by hex
/// distance, then the cheapest to reach, then the lowest in cell order.
#define GCORE_HEX_NEAREST 1
/// Query flag: a step never costs less than the map says, whatever `step_cost` returns, which makes the search faster.
#define GCORE_HEX_RAISE_ONLY 2

#define GCORE_HEX_PARTIAL 1 ///< route flag: the route ends short of the goal, as GCORE_HEX_NEAREST allows
#define GCORE_HEX_PENDING 2 ///< route flag: the search has used its budget, and has no route yet

/// Prices one step for one query. It is asked only about steps that the map allows, perhaps more than once, and should
/// give the same answer each time. It may read the map and use other searches. Using its own search gives
/// GCORE_ERR_BUSY; editing or destroying the map, or destroying the search, works and ends the query with
/// GCORE_ERR_BUSY.
/// @param from_q,from_r the cell left
/// @param to_q,to_r the cell entered
/// @param cost what the map charges for the step
/// @param user the query's `user`
/// @return 1 to GCORE_HEX_MAX_COST, or GCORE_HEX_WALL to forbid the step; more ends the query with GCORE_ERR_ARGUMENT
typedef uint32_t gcore_hex_step_fn(int32_t from_q, int32_t from_r, int32_t to_q, int32_t to_r, uint32_t cost,
                                   void *user);

/// What to search for. Only `start` and `goal` are needed. Every cell named must be on the map.
typedef struct gcore_hex_query {
    gcore_hex start;              ///< where the route begins
    gcore_hex goal;               ///< where it ends, unless there are `goals`
    const gcore_hex *goals;       ///< in place of `goal`: the route goes to whichever is cheapest to reach
    const gcore_hex *blocked;     ///< cells that are walls for this query alone, such as other units
    gcore_hex_step_fn *step_cost; ///< prices each step in place of the map; may be NULL
    void *user;                   ///< passed to `step_cost`
    uint32_t goal_count;          ///< of `goals`, from 1 to GCORE_HEX_MAX_GOALS; 0 if that is NULL
    uint32_t blocked_count;       ///< of `blocked`
    uint32_t max_cost;            ///< a cell that costs more than this to reach counts as cut off; 0: no limit
    uint32_t range;               ///< stop within this many steps of a goal, which may then be a wall; 0: on it
    uint32_t flags;               ///< GCORE_HEX_NEAREST, GCORE_HEX_RAISE_ONLY
    uint32_t reserved_word;       ///< must be zero
    void *reserved_pointers[2];   ///< must be NULL
    uint64_t reserved[12];        ///< must be zero
} gcore_hex_query;

/// What a query found. When there is no route, all but `expanded` and `status` are 0.
typedef struct gcore_hex_route {
    uint32_t length;      ///< cells, both ends included, even if the buffer held fewer
    uint32_t cost;        ///< the sum of the steps
    uint32_t expanded;    ///< cells that the search looked beyond: a measure of its work
    uint32_t flags;       ///< GCORE_HEX_PARTIAL, GCORE_HEX_PENDING
    gcore_hex last;       ///< the cell where the route ends
    uint32_t goal_index;  ///< which of the query's `goals` is nearest to `last`, the first if several are
    gcore_status status;  ///< how the query ended: the way to tell in a batch
    uint64_t reserved[4]; ///< set to zero
} gcore_hex_route;

/// One side of a cell on an outline.
typedef struct gcore_hex_side {
    gcore_hex cell;    ///< the cell inside the region
    int32_t direction; ///< 0 to 5, facing out: the side runs from corner `direction` to the next
    uint32_t loop;     ///< counts the closed loops from 0: each island and each hole has its own
} gcore_hex_side;

/// Makes a search. It allocates again only if a query's frontier outgrows every earlier one.
/// @return the search, or NULL (GCORE_ERR_ARGUMENT or GCORE_ERR_MEMORY)
GCORE_API gcore_hex_search *gcore_hex_search_create(const gcore_hex_map *map);

/// Frees a search, before or after its map.
GCORE_API void gcore_hex_search_destroy(gcore_hex_search *search);

/// Finds a cheapest route. Start equal to goal is one cell at cost 0, even on a wall. A goal in another region of the
/// map is refused without a search.
/// @param search the search
/// @param query what to find
/// @param path,capacity receives the first cells that fit, from the start
/// @param route receives the outcome, unless the call is refused before it searches; may be NULL
/// @return GCORE_OK; GCORE_ERR_NO_PATH if every goal is a wall or cut off; GCORE_ERR_LIMIT if the cost passes 32 bits;
///         GCORE_ERR_ARGUMENT, GCORE_ERR_MEMORY, GCORE_ERR_BUSY or GCORE_ERR_STALE
GCORE_API gcore_status gcore_hex_find_path(gcore_hex_search *search, const gcore_hex_query *query, gcore_hex *path,
                                           uint32_t capacity, gcore_hex_route *route);

/// Answers many queries, each exactly as gcore_hex_find_path() would. One bad query refuses the whole batch.
/// @param search the search; it keeps one more search for each further worker
/// @param queries,count the queries
/// @param paths holds `count` x `cells_per_path` cells; route i starts at i x `cells_per_path`
/// @param cells_per_path the room for each route; 0, with NULL `paths`, asks for lengths and costs only
/// @param routes receives `count` outcomes; look at the `status` of each
/// @param jobs spreads the work over its `worker_count`, with `step_cost` called on those threads, where it must leave
///        the map and this search alone; NULL: the calling thread
/// @return GCORE_OK even if some have no route; GCORE_ERR_ARGUMENT, GCORE_ERR_LIMIT, GCORE_ERR_MEMORY, GCORE_ERR_BUSY
///         or GCORE_ERR_STALE
GCORE_API gcore_status gcore_hex_find_paths(gcore_hex_search *search, const gcore_hex_query *queries, uint32_t count,
                                            gcore_hex *paths, uint32_t cells_per_path, gcore_hex_route *routes,
                                            const gcore_jobs *jobs);

/// gcore_hex_find_paths() from flat arrays: route i runs from starts[i] to goals[i]. `options`, which may be NULL,
/// supplies the rest of every query, and must have no `goals` of its own.
GCORE_API gcore_status gcore_hex_find_paths_between(gcore_hex_search *search, const gcore_hex *starts,
                                                    const gcore_hex *goals, uint32_t count,
                                                    const gcore_hex_query *options, gcore_hex *paths,
                                                    uint32_t cells_per_path, gcore_hex_route *routes,
                                                    const gcore_jobs *jobs);

/// Starts a query that gcore_hex_search_resume() carries out over several frames. The query's arrays are copied. Any
/// other query or outline on this search abandons it.
GCORE_API gcore_status gcore_hex_search_begin(gcore_hex_search *search, const gcore_hex_query *query);

/// Carries on with the query begun, and gives its route once it has one; a later call gives the route again. The route
/// is a cheapest one on the map as it is now: the search starts over after a load, or an edit that makes a step cheaper
/// or touches what it has explored.
/// @param search the search
/// @param budget the most cells to expand in this call, at least 1
/// @param path,capacity receives the first cells that fit, when there is a route
/// @param route receives the outcome, with GCORE_HEX_PENDING in its flags while there is more to do
/// @return GCORE_OK while pending, and then as gcore_hex_find_path()
GCORE_API gcore_status gcore_hex_search_resume(gcore_hex_search *search, uint32_t budget, gcore_hex *path,
                                               uint32_t capacity, gcore_hex_route *route);

/// Lists every cell that a unit can reach with its movement points, cheapest first, starting with its own.
/// @param search the search
/// @param query supplies `start`, `blocked` and `step_cost`; its goals, `range` and `max_cost` play no part
/// @param budget the most that the unit may spend
/// @param cells,costs,capacity receive the first cells that fit, and the cost of reaching each; `costs` may be NULL
/// @param count receives the full count
GCORE_API gcore_status gcore_hex_find_reachable(gcore_hex_search *search, const gcore_hex_query *query, uint32_t budget,
                                                gcore_hex *cells, uint32_t *costs, uint32_t capacity, uint32_t *count);

/// Traces the border of a region, such as a movement range or a country. Within a loop each side starts at the corner
/// where the one before it ends, so the corners can be drawn as they come.
/// @param search lends its scratch memory
/// @param cells,cell_count the region: cells of the map, in any order, repeats allowed
/// @param out,capacity receives the first sides that fit
/// @param count receives the full count
GCORE_API gcore_status gcore_hex_find_outline(gcore_hex_search *search, const gcore_hex *cells, uint32_t cell_count,
                                              gcore_hex_side *out, uint32_t capacity, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
