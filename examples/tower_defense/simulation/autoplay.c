// The scripted player of the demo and the tests. It opens with a maze, then puts each tower where it sees the most
// road.
#include "game.h"

static const enum tower_kind build_order[] = {FIREBALL,     FLAMETHROWER, FIREBALL,    FIREBALL,
                                              GRAVITY_WELL, FIREBALL,     FLAMETHROWER};

// These leave one road from the outer ring to the inner, and one on the far side from there to the core.
static const gcore_hex maze[] = {{2, 0}, {-2, 2}, {4, -4}, {-4, 0}, {3, -3}};

static double worth_of_site(struct game *game, enum tower_kind kind, gcore_hex cell) {
    struct route routes[MAX_SPAWNERS];
    int count = arena_routes(game, &cell, routes);
    vec site = arena_point(cell);
    double worth = 0;
    for (int i = 0; i < count; i++) {
        worth += 0.5 * routes[i].length;
        for (uint32_t step = 0; step < routes[i].length; step++)
            worth += vec_distance(site, arena_point(routes[i].cells[step])) < tower_range(kind, 1);
    }
    // It dislikes a crowd.
    GCORE_POOL_FOR_EACH (const struct tower, other, game->towers) {
        double distance = vec_distance(site, other->position);
        if (distance < 2.1) worth -= (distance < 1.1 ? 5 : 1) * count;
    }
    return worth;
}

static struct command build_somewhere(struct game *game, enum tower_kind kind) {
    struct command best = {0};
    double best_worth = -HUGE_VAL;
    if (tower_types[kind].price > game->state.score.gold) return best;
    for (size_t i = 0; i < sizeof maze / sizeof *maze; i++)
        if (!tower_at(game, maze[i]) && building_check(game, kind, maze[i]) == ALLOWED)
            return (struct command){DO_BUILD, kind, maze[i]};
    for (uint32_t i = 0; i < CELL_COUNT; i++) {
        gcore_hex cell = gcore_hex_from_spiral(i, (gcore_hex){0, 0});
        if (tower_at(game, cell) || building_check(game, kind, cell) != ALLOWED) continue;
        double worth = worth_of_site(game, kind, cell);
        if (worth <= best_worth) continue;
        best_worth = worth;
        best = (struct command){DO_BUILD, kind, cell};
    }
    return best;
}

// The innermost towers first, since every route ends among them.
static struct command upgrade_something(const struct game *game) {
    const struct tower *best = NULL;
    GCORE_POOL_FOR_EACH (const struct tower, tower, game->towers) {
        if (tower->level < MAX_LEVEL && (!best || vec_length(tower->position) < vec_length(best->position)))
            best = tower;
    }
    if (!best || tower_upgrade_price(best) > game->state.score.gold) return (struct command){0};
    return (struct command){.action = DO_BUILD, .cell = best->cell};
}

struct command autoplay(struct game *game) {
    const struct state *state = &game->state;
    if (state->tick % 30 != 29 || game_is_over(game)) return (struct command){0};
    uint32_t towers = gcore_pool_count(game->towers);
    struct command command =
        towers < 4 + 2 * (uint32_t)state->wave
            ? build_somewhere(game, build_order[towers % (sizeof build_order / sizeof *build_order)])
            : upgrade_something(game);
    if (command.action == DO_NOTHING && state->phase == BUILDING) command.action = DO_CALL_WAVE;
    return command;
}
