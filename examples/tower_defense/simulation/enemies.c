// Enemies. Each is an item of a pool and a coroutine, whose data is the item's handle.
#include "game.h"

static const struct {
    double health, speed;
    int32_t bounty, lives;
} types[ENEMY_KINDS] = {
    [CRAWLER] = {40, 1.35, 4, 1}, [RUNNER] = {22, 2.7, 3, 1},  [BRUTE] = {150, 1.1, 10, 2},
    [WASP] = {32, 1.1, 5, 1},     [QUEEN] = {700, 1.0, 60, 5},
};

static struct enemy *enemy_of(const struct game *game, const void *data) {
    return gcore_pool_get(game->enemies, *(const gcore_handle *)data);
}

// Returns whether it has arrived. A gravity well slows an enemy through gcore_co_dt().
static bool move_towards_next(gcore_co *co, struct enemy *enemy) {
    vec way = vec_between(enemy->position, arena_point(enemy->next));
    double distance = vec_length(way), stride = fmin(types[enemy->kind].speed * gcore_co_dt(co), distance);
    if (distance == 0) return true;
    enemy->velocity = vec_along((vec){0, 0}, way, stride / distance / TICK);
    enemy->position = vec_along(enemy->position, way, stride / distance);
    enemy->heading += 0.2 * remainder(vec_angle(way) - enemy->heading, 2 * PI);
    enemy->walked += stride;
    enemy->to_go -= stride;
    return stride == distance;
}

static void strike_core(struct game *game, struct enemy *enemy) {
    core_hit_post(game->core_hit, &types[enemy->kind].lives);
    gcore_pool_release_item(game->enemies, enemy);
}

// The subroutine that every walker calls: one cell along the flow field.
static void step(gcore_co *co, void *data, void *user) {
    struct game *game = user;
    struct enemy *enemy = enemy_of(game, data);
    GCORE_CO_BEGIN(co);
    enemy->left = enemy->next;
    enemy->to_go = gcore_hex_flow_cost(game->flow, enemy->left.q, enemy->left.r);
    gcore_hex_flow_sample(game->flow, &enemy->left, 1, NULL, NULL, &enemy->next);
    do GCORE_CO_YIELD(co);
    while (!move_towards_next(co, enemy));
    if (gcore_hex_equal(enemy->next, (gcore_hex){0, 0})) strike_core(game, enemy);
    GCORE_CO_END(co);
}

static void crawler(gcore_co *co, void *data, void *user) {
    (void)data, (void)user;
    GCORE_CO_BEGIN(co);
    for (;;) GCORE_CO_CALL(co, SCRIPT_STEP);
    GCORE_CO_END(co);
}

// Dashes, then catches its breath. Like every body, it runs again from the top when it ends.
static void runner(gcore_co *co, void *data, void *user) {
    int32_t *steps = gcore_co_locals(co);
    GCORE_CO_BEGIN(co);
    for (*steps = 0; *steps < 5; ++*steps) GCORE_CO_CALL(co, SCRIPT_STEP);
    enemy_of(user, data)->velocity = (vec){0, 0};
    GCORE_CO_WAIT(co, 0.5);
    GCORE_CO_END(co);
}

// Raises a shield for one step in three.
static void brute(gcore_co *co, void *data, void *user) {
    struct enemy *enemy = enemy_of(user, data);
    GCORE_CO_BEGIN(co);
    GCORE_CO_CALL(co, SCRIPT_STEP);
    GCORE_CO_CALL(co, SCRIPT_STEP);
    enemy->shielded = true;
    GCORE_CO_CALL(co, SCRIPT_STEP);
    enemy->shielded = false;
    GCORE_CO_END(co);
}

// Flies straight over the maze.
static void wasp(gcore_co *co, void *data, void *user) {
    struct enemy *enemy = enemy_of(user, data);
    GCORE_CO_BEGIN(co);
    enemy->next = (gcore_hex){0, 0};
    while (!move_towards_next(co, enemy)) GCORE_CO_YIELD(co);
    strike_core(user, enemy);
    GCORE_CO_END(co);
}

// Stops now and then to hatch runners.
static void queen(gcore_co *co, void *data, void *user) {
    struct enemy *enemy = enemy_of(user, data);
    int32_t *count = gcore_co_locals(co);
    GCORE_CO_BEGIN(co);
    for (*count = 0; *count < 6; ++*count) GCORE_CO_CALL(co, SCRIPT_STEP);
    enemy->velocity = (vec){0, 0};
    for (*count = 0; *count < 3; ++*count) {
        GCORE_CO_WAIT(co, 0.35);
        enemies_spawn(user, RUNNER, enemy->next);
    }
    GCORE_CO_END(co);
}

// Interrupts any of the above, which then goes on where it was.
static void stunned(gcore_co *co, void *data, void *user) {
    GCORE_CO_BEGIN(co);
    enemy_of(user, data)->velocity = (vec){0, 0};
    GCORE_CO_WAIT(co, 0.15);
    GCORE_CO_END(co);
}

gcore_fsm *enemies_create_scripts(struct game *game) {
    static const gcore_state_desc states[SCRIPT_COUNT] = {
        [CRAWLER] = {.name = "crawler", .run = crawler},
        [RUNNER] = {.name = "runner", .run = runner, .locals_size = sizeof(int32_t)},
        [BRUTE] = {.name = "brute", .run = brute},
        [WASP] = {.name = "wasp", .run = wasp},
        [QUEEN] = {.name = "queen", .run = queen, .locals_size = sizeof(int32_t)},
        [SCRIPT_STEP] = {.name = "step", .run = step},
        [SCRIPT_STUNNED] = {.name = "stunned", .run = stunned},
        [SCRIPT_DIRECTOR] = {.name = "director", .run = waves_direct, .locals_size = sizeof(struct wave)},
    };
    return gcore_fsm_create(&(gcore_fsm_desc){
        .states = states, .state_count = SCRIPT_COUNT, .data_size = sizeof(gcore_handle), .user = game});
}

void enemies_spawn(struct game *game, enum enemy_kind kind, gcore_hex cell) {
    gcore_handle handle;
    struct enemy *enemy =
        gcore_pool_count(game->enemies) < MAX_ENEMIES ? gcore_pool_acquire(game->enemies, &handle) : NULL;
    if (!enemy) return;
    *enemy = (struct enemy){.kind = (int32_t)kind, .left = cell, .next = cell, .position = arena_point(cell)};
    enemy->health = enemy->full_health = types[kind].health * (waves_current(game)->health_percent / 100.0);
    enemy->heading = vec_angle(enemy->position) + PI;
    enemy->to_go = vec_length(enemy->position);
    enemy->script = gcore_fsm_spawn(game->scripts, kind, &handle);
}

// However an enemy goes, its script goes with it, even when that script is the one running.
void enemies_on_release(void *item, gcore_handle handle, void *user) {
    (void)handle;
    gcore_fsm_kill(((struct game *)user)->scripts, ((struct enemy *)item)->script);
}

void enemies_stun(struct game *game, const struct enemy *enemy) {
    if (enemy->kind != QUEEN && gcore_fsm_state(game->scripts, enemy->script) != SCRIPT_STUNNED)
        gcore_fsm_interrupt(game->scripts, enemy->script, SCRIPT_STUNNED, 0);
}

void enemies_hurt(struct enemy *enemy, double damage) { enemy->health -= enemy->shielded ? damage / 4 : damage; }

void enemies_update(struct game *game) {
    GCORE_POOL_FOR_EACH (struct enemy, enemy, game->enemies) {
        if (enemy->burning > 0) enemies_hurt(enemy, 10 * TICK);
        enemy->burning = fmax(enemy->burning - TICK, 0);
        if (enemy->health > 0) continue;
        enemy_killed_post(game->enemy_killed, &(struct kill){enemy->position, enemy->kind, types[enemy->kind].bounty});
        gcore_pool_release_item(game->enemies, enemy);
    }
}
