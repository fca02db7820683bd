// Building, upgrading and selling towers. A tower on a road blocks it, but may never close the last way to the core.
#include "game.h"

const struct tower_type tower_types[TOWER_KINDS] = {
    [FIREBALL] = {"Fireball", .price = 50, .range = 3.3, .damage = 20},         // a shot
    [FLAMETHROWER] = {"Flamethrower", .price = 70, .range = 2.2, .damage = 24}, // a second
    [GRAVITY_WELL] = {"Gravity well", .price = 80, .range = 1.8},
};

double tower_range(enum tower_kind kind, int level) { return tower_types[kind].range + 0.3 * (level - 1); }

int32_t tower_upgrade_price(const struct tower *tower) { return tower_types[tower->kind].price * tower->level; }

int32_t tower_refund(const struct tower *tower) { return tower->spent * 7 / 10; }

struct tower *tower_at(const struct game *game, gcore_hex cell) {
    GCORE_POOL_FOR_EACH (struct tower, tower, game->towers) {
        if (gcore_hex_equal(tower->cell, cell)) return tower;
    }
    return NULL;
}

// Enemies on their way need a route as much as the spawners do.
static enum verdict check_road(struct game *game, gcore_hex cell) {
    gcore_hex starts[MAX_SPAWNERS + MAX_ENEMIES];
    uint32_t count = (uint32_t)arena_spawners(game, starts), cut_off = 0;
    GCORE_POOL_FOR_EACH (const struct enemy, enemy, game->enemies) {
        if (enemy->kind == WASP) continue;
        if (gcore_hex_equal(enemy->left, cell) || gcore_hex_equal(enemy->next, cell)) return OCCUPIED;
        starts[count++] = enemy->next;
    }
    gcore_status status = gcore_hex_flow_would_cut(game->flow, &cell, 1, starts, count, NULL, &cut_off);
    return status != GCORE_OK || cut_off > 0 ? CUTS_ROUTE : ALLOWED;
}

enum verdict building_check(struct game *game, enum tower_kind kind, gcore_hex cell) {
    enum ground ground = arena_ground(game, cell);
    if (ground != ROCK && ground != ROAD) return NOT_A_SITE;
    const struct tower *tower = tower_at(game, cell);
    if (tower && tower->level == MAX_LEVEL) return TOP_LEVEL;
    enum verdict verdict = !tower && ground == ROAD ? check_road(game, cell) : ALLOWED;
    if (verdict != ALLOWED) return verdict;
    int32_t price = tower ? tower_upgrade_price(tower) : tower_types[kind].price;
    return price > game->state.score.gold ? TOO_DEAR : ALLOWED;
}

static struct tower *add_tower(struct game *game, enum tower_kind kind, gcore_hex cell) {
    struct tower *tower = gcore_pool_acquire(game->towers, NULL);
    if (!tower) return NULL;
    *tower = (struct tower){.kind = (int32_t)kind, .cell = cell, .position = arena_point(cell)};
    tower->heading = vec_angle(tower->position);
    tower->emitter = effects_add_tower(game, tower);
    if (kind == GRAVITY_WELL) {
        gcore_body well = {.kind = GCORE_BODY_FIXED, .mass = 16, .position = {tower->position.x, tower->position.y}};
        tower->body = gcore_nbody_add(game->gravity, &well);
    }
    gcore_hex_map_set_cost(game->map, cell.q, cell.r, GCORE_HEX_WALL);
    return tower;
}

void building_build(struct game *game, enum tower_kind kind, gcore_hex cell) {
    if (building_check(game, kind, cell) != ALLOWED) return;
    struct tower *tower = tower_at(game, cell);
    int32_t price = tower ? tower_upgrade_price(tower) : tower_types[kind].price;
    if (!tower) tower = add_tower(game, kind, cell);
    if (!tower) return;
    tower->level++;
    tower->spent += price;
    score_add_gold(game, -price);
    tower_changed_post(game->tower_changed, &tower->position);
}

void building_sell(struct game *game, gcore_hex cell) {
    struct tower *tower = tower_at(game, cell);
    if (!tower) return;
    if (arena_ground(game, cell) == ROAD) gcore_hex_map_set_cost(game->map, cell.q, cell.r, 1);
    if (tower->body) gcore_nbody_remove(game->gravity, tower->body);
    effects_remove(game, tower->emitter);
    score_add_gold(game, tower_refund(tower));
    tower_changed_post(game->tower_changed, &tower->position);
    gcore_pool_release_item(game->towers, tower);
}
