// All that moves in the arena, from the ground up.
#include "drawing.h"

#include <stddef.h>
#include <stdlib.h>

static const color portal = {1, 0.2f, 0.5f, 1};

static float seconds(const struct game *game) { return (float)(game->state.tick * TICK); }

// Arrowheads that drift along the route.
static void draw_route(struct canvas *canvas, const struct route *route, float time, float width, color ink) {
    for (uint32_t i = 1; i + 1 < route->length; i++) {
        vec start = arena_point(route->cells[i - 1]), way = vec_between(start, arena_point(route->cells[i]));
        vec tip = vec_along(start, way, fmodf(0.8f * time, 1)), back = vec_along(tip, way, -0.13);
        vec across = {-way.y, way.x};
        point ends[4] = {project(vec_along(back, across, 0.13), 0), project(tip, 0), project(tip, 0),
                         project(vec_along(back, across, -0.13), 0)};
        draw_strokes(canvas, ends, 2, width, ink);
    }
}

static void draw_routes(struct canvas *canvas, const struct plan *plan, float time) {
    for (int i = 0; i < plan->route_count; i++) {
        const struct route *now = &plan->routes[i], *then = &plan->new_routes[i];
        bool changes = then->length != now->length;
        for (uint32_t step = 0; step < now->length; step++) changes |= gcore_hex_equal(now->cells[step], plan->cell);
        if (plan->verdict == CUTS_ROUTE && then->length == 0) {
            draw_route(canvas, now, 0, 3.2f, shaded(red, 1.4f));
        } else if (changes && (plan->verdict == ALLOWED || plan->verdict == TOO_DEAR)) {
            draw_route(canvas, now, time, 2, faded(portal, 0.25f));
            draw_route(canvas, then, time, 3.2f, shaded(cyan, 1.3f));
        } else {
            draw_route(canvas, now, time, 2, faded((color){1, 0.75f, 0.7f, 1}, 0.75f));
        }
    }
}

// A clock's hand of light, from the core to a spawner. It is also the way that wasps fly.
static void draw_hand(struct canvas *canvas, vec tip) {
    enum { PIECES = 12 };
    vec core = {0, 0}, across = {-tip.y / 9, tip.x / 9};
    for (int i = 1; i < PIECES; i++) {
        vec near_end = vec_along(core, tip, (double)i / PIECES), far_end = vec_along(core, tip, (i + 0.8) / PIECES);
        draw_line(canvas, project(near_end, 0.3f), project(far_end, 0.3f), 1.6f, as_light(portal, 0.3f));
        light_add(canvas, project(near_end, 0.3f), 0.9f * SCALE, as_light(portal, 0.1f));
    }
    vec rim = vec_along(core, tip, 10.6 / vec_length(tip)), base = vec_along(core, rim, 0.92);
    point arrow[3] = {project(rim, 0), project(vec_along(base, across, 0.3), 0),
                      project(vec_along(base, across, -0.3), 0)};
    draw_polygon(canvas, arrow, 3, as_light(portal, 0.42f), as_light(portal, 0.42f), 1.5f);
}

// Between waves the spawners slide to the next hour.
static void draw_spawner(struct canvas *canvas, double hour, float time) {
    vec gate = arena_point(arena_gate((int)hour));
    vec place = vec_along(gate, vec_between(gate, arena_point(arena_gate((int)hour + 1))), hour - floor(hour));
    point center = project(place, 0);
    draw_hand(canvas, place);
    draw_spot(canvas, center, 1.1f * SCALE, SQUASH, as_light(portal, 0.5f));
    for (int i = 0; i < 3; i++) draw_spot(canvas, center, 0.72f * SCALE, SQUASH, black(1));
    draw_ring(canvas, center, 0.56f * SCALE, SQUASH, 3, shaded(portal, 2));
    for (int i = 0; i < 3; i++) {
        float phase = fmodf(0.6f * time + (float)i / 3, 1);
        draw_ring(canvas, project(place, 0.9f * phase), (0.56f - 0.2f * phase) * SCALE, SQUASH, 1.6f,
                  as_light(portal, 1.1f * (1 - phase)));
    }
    draw_spot(canvas, project(place, 0.6f), 0.6f * SCALE, 1.7f, as_light(portal, 0.25f));
    light_add(canvas, center, 2.8f * SCALE, as_light(portal, 0.25f));
}

static void draw_cursor(struct canvas *canvas, const struct game *game, const struct plan *plan) {
    if (plan->verdict == NOT_A_SITE) return;
    const struct tower *tower = tower_at(game, plan->cell);
    color ink = plan->verdict == ALLOWED ? cyan : plan->verdict == TOP_LEVEL ? gold : red;
    point center = project(arena_point(plan->cell), ground_height(game, plan->cell)), corners[6];
    hexagon_corners(center, 0.56f * SCALE, corners);
    draw_polygon(canvas, corners, 6, faded(ink, 0.35f), faded(ink, 0.35f), 0);
    for (int i = 0; i < 6; i++) draw_line(canvas, corners[i], corners[(i + 1) % 6], 2, shaded(ink, 1.3f));
    double range = tower ? tower_range((enum tower_kind)tower->kind, tower->level) : tower_range(plan->kind, 1);
    draw_ring(canvas, center, (float)range * SCALE, SQUASH, 1.6f, faded(ink, 0.7f));
    if (tower || plan->verdict == ALLOWED || plan->verdict == TOO_DEAR) return;
    draw_strokes(canvas,
                 (point[]){offset(center, -9, -7), offset(center, 9, 7), offset(center, 9, -7), offset(center, -9, 7)},
                 2, 3.5f, white);
}

// A tower, an enemy or the core.
struct figure {
    vec place;
    const struct tower *tower;
    const struct enemy *enemy;
};

static float depth(const struct figure *figure) {
    bool flies = figure->enemy && figure->enemy->kind == WASP;
    return (float)(figure->place.y + figure->place.x / 1000) + (flies ? 2.0f : 0);
}

static int farthest_first(const void *a, const void *b) { return (depth(a) > depth(b)) - (depth(a) < depth(b)); }

static void draw_figure(struct canvas *canvas, const struct game *game, const struct figure *figure) {
    const struct tower *tower = figure->tower;
    const struct enemy *enemy = figure->enemy;
    struct pose pose = {project(figure->place, tower ? ground_height(game, tower->cell) : 0), SCALE, 0, seconds(game)};
    if (tower) {
        pose.heading = (float)tower->heading;
        pose.scale *= 0.98f + 0.07f * (float)tower->level;
        draw_spot(canvas, offset(pose.foot, 9, 4), 0.8f * SCALE, SQUASH, black(0.75f));
        draw_tower(canvas, pose, (enum tower_kind)tower->kind, tower->level,
                   unit_clamp(4 * (float)tower->reload - 3.4f));
        if (tower->kind == GRAVITY_WELL) light_add(canvas, pose.foot, 2.4f * SCALE, as_light(violet, 0.2f));
    } else if (enemy) {
        pose = (struct pose){pose.foot, 1.2f * SCALE, (float)enemy->heading, (float)enemy->walked};
        draw_spot(canvas, offset(pose.foot, 3, 1), (enemy->kind == QUEEN ? 0.95f : 0.48f) * SCALE, SQUASH, black(0.7f));
        draw_enemy(canvas, pose, (enum enemy_kind)enemy->kind);
        if (!enemy->shielded) return;
        draw_spot(canvas, offset(pose.foot, 0, -12), 0.8f * SCALE, 0.9f, as_light(cyan, 0.2f));
        draw_ring(canvas, offset(pose.foot, 0, -12), 0.56f * SCALE, 0.9f, 1.5f, as_light(cyan, 0.7f));
    } else {
        draw_core(canvas, pose, (float)game->state.score.lives / START_LIVES);
    }
}

static void draw_figures(struct canvas *canvas, const struct game *game, const struct plan *plan) {
    struct figure figures[2 + CELL_COUNT + MAX_ENEMIES] = {0}; // the first is the core
    size_t count = 1;
    GCORE_POOL_FOR_EACH (const struct tower, tower, game->towers) {
        figures[count++] = (struct figure){tower->position, .tower = tower};
    }
    GCORE_POOL_FOR_EACH (const struct enemy, enemy, game->enemies) {
        figures[count++] = (struct figure){enemy->position, .enemy = enemy};
    }
    struct tower planned = {.cell = plan->cell, .kind = (int32_t)plan->kind, .heading = 0.6};
    if (plan->verdict == ALLOWED && !tower_at(game, plan->cell))
        figures[count++] = (struct figure){arena_point(plan->cell), .tower = &planned};
    qsort(figures, count, sizeof *figures, farthest_first);
    for (size_t i = 0; i < count; i++) draw_figure(canvas, game, &figures[i]);
}

static void draw_particles(struct canvas *canvas, const struct game *game, enum layer layer) {
    static struct sprite {
        float position[3], size;
        color tint;
    } sprites[MAX_PARTICLES];
    gcore_particle_layout layout = {
        .stride = sizeof(struct sprite),
        .attributes = GCORE_ATTRIBUTE_POSITION | GCORE_ATTRIBUTE_SIZE | GCORE_ATTRIBUTE_COLOR,
        .flags = GCORE_LAYOUT_FLOAT_COLOR,
        .layers = 1u << layer,
        .position = offsetof(struct sprite, position),
        .size = offsetof(struct sprite, size),
        .color = offsetof(struct sprite, tint),
    };
    uint32_t count = gcore_particles_write(game->particles, &layout, sprites, MAX_PARTICLES);
    for (const struct sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        point center = project((vec){sprite->position[0], sprite->position[1]}, sprite->position[2]);
        color ink = shaded(sprite->tint, sprite->tint.a);
        if (layer == LAYER_GLOW) { // the smaller, the brighter; and it hides a little, so that fire keeps its color
            ink = shaded(ink, 0.3f + 0.13f / (sprite->size + 0.02f));
            ink.a *= 0.3f;
        }
        draw_spot(canvas, center, sprite->size * SCALE / 2, 1, ink);
    }
}

static void draw_shots_and_coins(struct canvas *canvas, const struct game *game) {
    GCORE_POOL_FOR_EACH (const struct shot, shot, game->shots) {
        color ink = shot->charged ? violet : orange;
        draw_spot(canvas, project(shot->position, SHOT_HEIGHT), 0.22f * SCALE, 1, as_light(plus(ink, white), 1.2f));
        light_add(canvas, project(shot->position, 0), 1.6f * SCALE, as_light(ink, 0.3f));
    }
    GCORE_POOL_FOR_EACH (const struct coin, coin, game->coins) {
        float age = (float)(coin->age * TICK), hop = 1.2f * expf(-3 * age) * fabsf(sinf(7 * age));
        draw_spot(canvas, project(coin->position, 0.35f + hop), 13, 1, as_light(gold, 0.25f));
        draw_coin(canvas, project(coin->position, 0.35f + hop), 6.5f, 4 * age);
    }
}

static void draw_health_bars(struct canvas *canvas, const struct game *game) {
    GCORE_POOL_FOR_EACH (const struct enemy, enemy, game->enemies) {
        float share = (float)(enemy->health / enemy->full_health), width = enemy->kind == QUEEN ? 46 : 20;
        if (share > 0.95f) continue;
        point left = offset(project(enemy->position, enemy->kind >= WASP ? 1.7f : 0.95f), -width / 2, 0);
        draw_line(canvas, left, offset(left, width, 0), 5, black(0.8f));
        draw_line(canvas, left, offset(left, width * share, 0), 2.6f, mixed(red, (color){0.4f, 0.95f, 0.4f, 1}, share));
    }
}

void draw_scene(struct canvas *canvas, const struct game *game, const struct plan *plan) {
    draw_routes(canvas, plan, seconds(game));
    for (int i = 0; i < plan->route_count; i++) draw_spawner(canvas, game->state.hand + 4 * i, seconds(game));
    draw_cursor(canvas, game, plan);
    draw_figures(canvas, game, plan);
    draw_particles(canvas, game, LAYER_SMOKE);
    draw_particles(canvas, game, LAYER_GLOW);
    draw_shots_and_coins(canvas, game);
    light_bloom(canvas);
    draw_health_bars(canvas, game);
}
