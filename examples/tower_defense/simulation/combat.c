// What towers do. A fireball is a tracer in the gravity of the wells, and its tower aims by predicting the curve.
#include "game.h"

enum { AIM_STEPS = 18, TICKS_PER_AIM_STEP = 3 };
static const double shot_speed = 6.5, reload_seconds = 1.1, blast_radius = 0.9, charge_radius = 1.3;
static const double power_of_level[MAX_LEVEL + 1] = {0, 1, 2, 3.8};
static const double pace_in_well[MAX_LEVEL + 1] = {1, 0.7, 0.58, 0.45};

struct wells {
    const struct tower *towers[CELL_COUNT];
    int count;
};

static bool near_a_well(const struct wells *wells, vec point) {
    for (int i = 0; i < wells->count; i++)
        if (vec_distance(wells->towers[i]->position, point) < charge_radius) return true;
    return false;
}

static void slow_enemies(struct game *game, const struct wells *wells) {
    GCORE_POOL_FOR_EACH (const struct enemy, enemy, game->enemies) {
        double pace = 1;
        for (int i = 0; i < wells->count; i++) {
            const struct tower *well = wells->towers[i];
            if (vec_distance(well->position, enemy->position) < tower_range(GRAVITY_WELL, well->level))
                pace = fmin(pace, pace_in_well[well->level]);
        }
        gcore_fsm_set_time_scale(game->scripts, enemy->script, pace);
    }
}

// The enemy in range that is nearest to the end of its way.
static const struct enemy *pick_target(const struct game *game, vec position, double range) {
    const struct enemy *target = NULL;
    GCORE_POOL_FOR_EACH (const struct enemy, enemy, game->enemies) {
        if ((!target || enemy->to_go < target->to_go) && vec_distance(position, enemy->position) < range)
            target = enemy;
    }
    return target;
}

static gcore_body launch(const struct tower *tower, double heading) {
    vec way = vec_from_angle(heading), muzzle = vec_along(tower->position, way, 0.4);
    return (gcore_body){.kind = GCORE_BODY_TRACER,
                        .position = {muzzle.x, muzzle.y},
                        .velocity = {way.x * shot_speed, way.y * shot_speed}};
}

struct aim {
    double heading, miss;
    int32_t ticks;
};

// Keeps this heading if it passes nearer to the target than the best so far. Being charged is worth a small miss.
static void try_heading(struct game *game, const struct wells *wells, const struct tower *tower,
                        const struct enemy *target, double heading, struct aim *best) {
    double path[3 * AIM_STEPS];
    uint32_t steps = 0;
    gcore_body body = launch(tower, heading);
    gcore_nbody_predict_launch(game->gravity, &body, TICKS_PER_AIM_STEP * TICK, path, AIM_STEPS, &steps);
    bool charged = false;
    for (uint32_t i = 0; i < steps; i++) {
        vec point = {path[3 * i], path[3 * i + 1]};
        int32_t ticks = (int32_t)(i + 1) * TICKS_PER_AIM_STEP;
        charged = charged || near_a_well(wells, point);
        double miss = vec_distance(point, vec_along(target->position, target->velocity, ticks * TICK));
        if (charged) miss -= 0.4;
        if (miss < best->miss) *best = (struct aim){heading, miss, ticks};
    }
}

static void fire(struct game *game, const struct wells *wells, struct tower *tower, const struct enemy *target) {
    struct aim aim = {.miss = HUGE_VAL};
    double straight = vec_angle(vec_between(tower->position, target->position));
    for (int i = -3; i <= 3; i++) try_heading(game, wells, tower, target, straight + 0.36 * i, &aim);
    for (int share = 2; share <= 4; share *= 2) {
        double around = aim.heading;
        try_heading(game, wells, tower, target, around - 0.36 / share, &aim);
        try_heading(game, wells, tower, target, around + 0.36 / share, &aim);
    }

    struct shot *shot = gcore_pool_acquire(game->shots, NULL);
    if (!shot) return;
    gcore_body body = launch(tower, aim.heading);
    *shot = (struct shot){.body = gcore_nbody_add(game->gravity, &body),
                          .position = {body.position[0], body.position[1]},
                          .damage = tower_types[FIREBALL].damage * power_of_level[tower->level],
                          .fuse = aim.ticks};
    shot->emitter = effects_add_shot(game, shot);
    tower->heading = aim.heading;
    tower->reload = reload_seconds;
}

static void spray(struct game *game, const struct tower *tower, double range) {
    vec way = vec_from_angle(tower->heading);
    GCORE_POOL_FOR_EACH (struct enemy, enemy, game->enemies) {
        vec offset = vec_between(tower->position, enemy->position);
        double ahead = offset.x * way.x + offset.y * way.y, aside = fabs(offset.x * way.y - offset.y * way.x);
        if (ahead < 0 || ahead > range + 0.2 || aside > 0.25 + 0.2 * ahead) continue;
        enemies_hurt(enemy, tower_types[FLAMETHROWER].damage * power_of_level[tower->level] * TICK);
        enemy->burning = 2;
    }
}

static void update_gun(struct game *game, const struct wells *wells, struct tower *tower) {
    double range = tower_range((enum tower_kind)tower->kind, tower->level);
    const struct enemy *target = game_is_over(game) ? NULL : pick_target(game, tower->position, range);
    tower->reload = fmax(tower->reload - TICK, 0);
    tower->firing = target != NULL;
    if (!target) return;
    double bearing = vec_angle(vec_between(tower->position, target->position));
    tower->heading += 0.15 * remainder(bearing - tower->heading, 2 * PI);
    if (tower->kind == FLAMETHROWER) spray(game, tower, range);
    if (tower->kind == FIREBALL && tower->reload == 0 && gcore_pool_count(game->shots) < MAX_SHOTS)
        fire(game, wells, tower, target);
}

static void burst(struct game *game, struct shot *shot) {
    GCORE_POOL_FOR_EACH (struct enemy, enemy, game->enemies) {
        if (vec_distance(shot->position, enemy->position) > blast_radius) continue;
        enemies_hurt(enemy, shot->charged ? 1.5 * shot->damage : shot->damage);
        if (shot->charged) enemies_stun(game, enemy);
    }
    shot_burst_post(game->shot_burst, &(struct blast){.position = shot->position, .charged = shot->charged});
    gcore_nbody_remove(game->gravity, shot->body);
    effects_remove(game, shot->emitter);
    gcore_pool_release_item(game->shots, shot);
}

static void update_shot(struct game *game, const struct wells *wells, struct shot *shot) {
    gcore_body body;
    if (gcore_nbody_get(game->gravity, shot->body, &body) != GCORE_OK) return;
    shot->position = (vec){body.position[0], body.position[1]};
    if (!shot->charged && near_a_well(wells, shot->position)) {
        shot->charged = true;
        effects_remove(game, shot->emitter);
        shot->emitter = effects_add_shot(game, shot);
    }
    if (--shot->fuse <= 0) burst(game, shot);
}

void combat_update(struct game *game) {
    struct wells wells;
    wells.count = 0;
    GCORE_POOL_FOR_EACH (const struct tower, tower, game->towers) {
        if (tower->kind == GRAVITY_WELL) wells.towers[wells.count++] = tower;
    }
    slow_enemies(game, &wells);

    GCORE_POOL_FOR_EACH (struct tower, tower, game->towers) {
        if (tower->kind != GRAVITY_WELL) update_gun(game, &wells, tower);
    }

    gcore_nbody_step(game->gravity, TICK);
    GCORE_POOL_FOR_EACH (struct shot, shot, game->shots) {
        update_shot(game, &wells, shot);
    }
}
