// Particles. They decide nothing, but they are saved with the game, so that a rewind pulls flames back into the nozzle.
#include "game.h"

enum { MAX_EMITTERS = 384 };
static const float flame_rate = 170;

static const gcore_gradient fire = {4,
                                    {{0, GCORE_RGBA(255, 205, 100, 255)},
                                     {0.3f, GCORE_RGBA(255, 120, 24, 230)},
                                     {0.7f, GCORE_RGBA(230, 55, 12, 140)},
                                     {1, GCORE_RGBA(120, 15, 10, 0)}}};
static const gcore_gradient plasma = {
    3, {{0, GCORE_RGBA(150, 130, 255, 255)}, {0.4f, GCORE_RGBA(110, 45, 255, 220)}, {1, GCORE_RGBA(50, 20, 200, 0)}}};
static const gcore_curve shrink = {2, {{0, 1}, {1, 0.2f}}}, swell = {2, {{0, 0.3f}, {1, 1}}};
static const gcore_curve fade = {3, {{0, 0}, {0.15f, 1}, {1, 0}}};

gcore_particles *effects_create(void) {
    return gcore_particles_create(&(gcore_particles_desc){.capacity = MAX_PARTICLES, .max_emitters = MAX_EMITTERS});
}

static gcore_handle add(struct game *game, const gcore_emitter_desc *desc, vec position) {
    gcore_particles_stats stats;
    if (gcore_particles_get_stats(game->particles, &stats) != GCORE_OK || stats.emitters == MAX_EMITTERS) return 0;
    return gcore_particles_add_emitter(game->particles, desc,
                                       (float[]){(float)position.x, (float)position.y, SHOT_HEIGHT}, NULL);
}

void effects_remove(struct game *game, gcore_handle emitter) {
    if (emitter) gcore_particles_remove_emitter(game->particles, emitter);
}

// A fireball, a flamethrower and a well use the same particle, which circles a center; only their descs differ.
gcore_handle effects_add_shot(struct game *game, const struct shot *shot) {
    gcore_emitter_desc ball = {.rate = 150,
                               .lifetime = {0.3f, 0.55f},
                               .size = {0.3f, 0.42f},
                               .size_curve = shrink,
                               .swirl = GCORE_SWIRL_SHELL,
                               .radius = {0.03f, 0.08f},
                               .circle_speed = {0.6f, 1.2f},
                               .color_curve = shot->charged ? plasma : fire};
    return add(game, &ball, shot->position);
}

gcore_handle effects_add_tower(struct game *game, const struct tower *tower) {
    gcore_emitter_desc jet = {.direction = {1, 0, -0.12f},
                              .speed = {4.6f, 5.8f},
                              .spread = 0.05f,
                              .drag = 0.6f,
                              .side_fraction = {0.02f, 0.19f},
                              .circle_speed = {0.8f, 1.6f},
                              .lifetime = {0.4f, 0.55f},
                              .size = {0.5f, 0.85f},
                              .size_curve = swell,
                              .color_curve = fire};
    gcore_emitter_desc whirl = {.flags = GCORE_EMITTER_2D,
                                .rate = 45,
                                .swirl = GCORE_SWIRL_SHELL,
                                .radius = {0.9f, 1.3f},
                                .side_speed = {-0.7f, -0.6f},
                                .circle_speed = {1.8f, 2.6f},
                                .lifetime = {1, 1.2f},
                                .size = {0.06f, 0.12f},
                                .alpha_curve = fade,
                                .color = GCORE_RGBA(170, 90, 255, 255),
                                .other_color = GCORE_RGBA(110, 170, 255, 255)};
    if (tower->kind == FIREBALL) return 0;
    return add(game, tower->kind == FLAMETHROWER ? &jet : &whirl, tower->position);
}

static void burst(struct game *game, enum burst kind, uint32_t count, vec position) {
    gcore_particles_burst(game->particles, game->bursts[kind], count,
                          (float[]){(float)position.x, (float)position.y, 0.45f});
}

static void on_shot_burst(const struct blast *blast, void *game) {
    burst(game, blast->charged ? BURST_PLASMA : BURST_FIRE, 22, blast->position);
    burst(game, BURST_SPARKS, 10, blast->position);
    burst(game, BURST_SMOKE, 2, blast->position);
}

static void on_enemy_killed(const struct kill *kill, void *game) {
    burst(game, BURST_SPARKS, 10 + 2 * (uint32_t)kill->bounty, kill->position);
    burst(game, BURST_SMOKE, 4, kill->position);
}

static void on_core_hit(const int32_t *lives, void *game) {
    burst(game, BURST_SHARDS, 60 * (uint32_t)*lives, (vec){0, 0});
}

static void on_tower_changed(const vec *position, void *game) { burst(game, BURST_SHARDS, 30, *position); }

// One idle emitter for each kind of burst serves the whole arena.
void effects_listen(struct game *game) {
    gcore_emitter_desc descs[BURST_KINDS] = {
        [BURST_FIRE] = {.speed = {1, 4.5f},
                        .spread = (float)PI,
                        .drag = 6,
                        .lifetime = {0.2f, 0.42f},
                        .size = {0.4f, 0.7f},
                        .size_curve = swell,
                        .color_curve = fire},
        [BURST_SPARKS] = {.speed = {2, 5.5f},
                          .spread = 1.4f,
                          .drag = 1.5f,
                          .acceleration = {0, 0, -8},
                          .lifetime = {0.3f, 0.7f},
                          .size = {0.07f, 0.13f},
                          .color_curve = fire},
        [BURST_SMOKE] = {.layer = LAYER_SMOKE,
                         .speed = {0.4f, 1.1f},
                         .spread = 0.9f,
                         .drag = 1,
                         .size = {0.7f, 1.1f},
                         .lifetime = {0.8f, 1.3f},
                         .size_curve = swell,
                         .alpha_curve = fade,
                         .color = GCORE_RGBA(30, 26, 36, 110)},
        [BURST_EMBER] = {.shape = GCORE_SHAPE_SPHERE,
                         .shape_radius = 0.18f,
                         .speed = {0.6f, 1.4f},
                         .spread = 0.3f,
                         .lifetime = {0.3f, 0.5f},
                         .size = {0.16f, 0.3f},
                         .size_curve = shrink,
                         .color_curve = fire},
        [BURST_SHARDS] = {.speed = {1.5f, 5},
                          .spread = 1.3f,
                          .drag = 2,
                          .acceleration = {0, 0, -4},
                          .lifetime = {0.4f, 0.9f},
                          .size = {0.1f, 0.22f},
                          .size_curve = shrink,
                          .color = GCORE_RGBA(120, 230, 255, 255)},
    };
    descs[BURST_PLASMA] = descs[BURST_FIRE];
    descs[BURST_PLASMA].color_curve = plasma;
    for (int kind = 0; kind < BURST_KINDS; kind++) game->bursts[kind] = add(game, &descs[kind], (vec){0, 0});
    shot_burst_subscribe(game->shot_burst, on_shot_burst, game);
    enemy_killed_subscribe(game->enemy_killed, on_enemy_killed, game);
    core_hit_subscribe(game->core_hit, on_core_hit, game);
    tower_changed_subscribe(game->tower_changed, on_tower_changed, game);
}

static void move(struct game *game, gcore_handle emitter, vec position, double heading) {
    vec half = vec_from_angle(heading / 2);
    gcore_particles_move_emitter(game->particles, emitter, (float[]){(float)position.x, (float)position.y, SHOT_HEIGHT},
                                 (float[]){0, 0, (float)half.y, (float)half.x});
}

void effects_update(struct game *game) {
    GCORE_POOL_FOR_EACH (const struct shot, shot, game->shots) {
        if (shot->emitter) move(game, shot->emitter, shot->position, 0);
    }

    GCORE_POOL_FOR_EACH (const struct tower, tower, game->towers) {
        if (tower->kind != FLAMETHROWER || !tower->emitter) continue;
        move(game, tower->emitter, vec_along(tower->position, vec_from_angle(tower->heading), 0.5), tower->heading);
        gcore_particles_set_rate(game->particles, tower->emitter, tower->firing ? flame_rate : 0);
    }

    GCORE_POOL_FOR_EACH (const struct enemy, enemy, game->enemies) {
        if (enemy->burning > 0 && game->state.tick % 4 == 0) burst(game, BURST_EMBER, 1, enemy->position);
    }
    gcore_particles_step(game->particles, TICK);
}
