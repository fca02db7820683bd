// Towers, enemies and the core: little solid models of columns and rods.
#include "drawing.h"

enum paint { END, BODY, ACCENT, DARK, GLOW, GLASS };
enum { MAX_RODS = 40 };

// A rod between two balls, each given as forward, sideways, up and radius. One off the middle has a mirror image.
struct part {
    enum paint paint;
    float a[4], b[4];
    float stride, flap; // how far end b swings forward, and up
};

struct model {
    color body, accent, glow;
    struct part parts[14];
};

// clang-format off
static const struct model enemy_models[ENEMY_KINDS] = {
    [CRAWLER] = {{.55f, .9f, .16f, 1}, {.2f, .42f, .1f, 1}, {2.2f, 2, .6f, 1}, {
        {BODY,   {-.12f, 0, .22f, .19f},  {.0f, 0, .21f, .17f},     0, 0},
        {ACCENT, {.2f, 0, .18f, .11f},    {.23f, 0, .18f, .1f},     0, 0},
        {GLOW,   {.29f, .06f, .23f, .03f}, {.29f, .06f, .23f, .03f}, 0, 0},
        {ACCENT, {.08f, .13f, .16f, .035f}, {.22f, .3f, 0, .02f},   .09f, 0},
        {ACCENT, {-.04f, .14f, .16f, .035f}, {-.04f, .35f, 0, .02f}, -.09f, 0},
        {ACCENT, {-.15f, .13f, .16f, .035f}, {-.3f, .3f, 0, .02f},  .09f, 0}}},
    [RUNNER] = {{1, .3f, .62f, 1}, {.55f, .12f, .36f, 1}, {2.2f, 1.6f, 2, 1}, {
        {BODY,   {.08f, 0, .24f, .125f},  {-.36f, 0, .3f, .025f},   0, .04f},
        {BODY,   {.2f, 0, .28f, .09f},    {.36f, 0, .24f, .03f},    0, 0},
        {GLOW,   {.24f, .06f, .33f, .025f}, {.24f, .06f, .33f, .025f}, 0, 0},
        {ACCENT, {.08f, .08f, .2f, .04f}, {.16f, .2f, 0, .02f},     .14f, 0},
        {ACCENT, {-.08f, .06f, .22f, .04f}, {-.18f, .2f, 0, .02f},  -.14f, 0}}},
    [BRUTE] = {{.3f, .52f, 1, 1}, {.9f, .88f, .8f, 1}, {2.4f, .6f, .4f, 1}, {
        {BODY,   {-.14f, 0, .3f, .26f},   {.02f, 0, .33f, .28f},    0, 0},
        {DARK,   {.3f, 0, .24f, .14f},    {.33f, 0, .23f, .13f},    0, 0},
        {ACCENT, {.34f, .11f, .22f, .055f}, {.56f, .17f, .38f, .012f}, 0, 0},
        {ACCENT, {.04f, .13f, .55f, .05f}, {.04f, .2f, .72f, .01f}, 0, 0},
        {ACCENT, {-.17f, .12f, .51f, .05f}, {-.23f, .18f, .66f, .01f}, 0, 0},
        {GLOW,   {.42f, .06f, .3f, .03f}, {.42f, .06f, .3f, .03f},  0, 0},
        {DARK,   {.12f, .22f, .2f, .08f}, {.16f, .32f, .02f, .06f}, .08f, 0},
        {DARK,   {-.2f, .2f, .2f, .08f},  {-.24f, .3f, .02f, .06f}, -.08f, 0}}},
    [WASP] = {{1, .85f, .15f, 1}, {.2f, .15f, .1f, 1}, {2.4f, .5f, .3f, 1}, {
        {BODY,   {-.14f, 0, .98f, .125f}, {-.36f, 0, .88f, .02f},   0, 0},
        {ACCENT, {.03f, 0, 1.02f, .1f},   {.05f, 0, 1.02f, .1f},    0, 0},
        {BODY,   {.18f, 0, 1.02f, .085f}, {.2f, 0, 1.01f, .08f},    0, 0},
        {GLOW,   {.24f, .05f, 1.05f, .028f}, {.24f, .05f, 1.05f, .028f}, 0, 0},
        {GLASS,  {.04f, .06f, 1.1f, .025f}, {.02f, .36f, 1.2f, .085f}, 0, .1f},
        {GLASS,  {0, .06f, 1.08f, .02f},  {-.16f, .26f, 1.14f, .06f}, 0, .08f}}},
    [QUEEN] = {{.95f, .14f, .2f, 1}, {1, .75f, .3f, 1}, {2.4f, 1.8f, .5f, 1}, {
        {BODY,   {-.42f, 0, .48f, .36f},  {-.26f, 0, .45f, .33f},   0, 0},
        {DARK,   {.1f, 0, .42f, .22f},    {.16f, 0, .44f, .2f},     0, 0},
        {BODY,   {.38f, 0, .52f, .17f},   {.44f, 0, .5f, .14f},     0, 0},
        {GLOW,   {.53f, .08f, .56f, .04f}, {.53f, .08f, .56f, .04f}, 0, 0},
        {GLOW,   {-.36f, .17f, .77f, .05f}, {-.36f, .17f, .77f, .05f}, 0, 0},
        {ACCENT, {.38f, 0, .66f, .055f},  {.38f, 0, .98f, .01f},    0, 0},
        {ACCENT, {.36f, .1f, .64f, .05f}, {.34f, .22f, .9f, .01f},  0, 0},
        {ACCENT, {.2f, .18f, .4f, .055f}, {.52f, .52f, 0, .02f},    .12f, 0},
        {ACCENT, {.06f, .2f, .4f, .055f}, {.04f, .64f, 0, .02f},    -.12f, 0},
        {ACCENT, {-.12f, .26f, .36f, .055f}, {-.46f, .6f, 0, .02f}, .12f, 0}}},
};

static const struct model tower_models[TOWER_KINDS] = {
    [FIREBALL] = {{1, .52f, .14f, 1}, {.8f, .82f, .9f, 1}, {2.6f, 1.1f, .25f, 1}, {
        {BODY,   {-.06f, 0, .66f, .25f},  {-.02f, 0, .66f, .25f},   0, 0},
        {DARK,   {.17f, 0, .72f, .125f},  {.44f, 0, .8f, .11f},     -.14f, 0},
        {GLOW,   {.49f, 0, .82f, .06f},   {.5f, 0, .82f, .06f},     0, 0},
        {ACCENT, {-.12f, .24f, .62f, .08f}, {.04f, .24f, .62f, .08f}, 0, 0}}},
    [FLAMETHROWER] = {{.95f, .18f, .14f, 1}, {.8f, .82f, .9f, 1}, {.6f, 1.4f, 2.6f, 1}, {
        {BODY,   {-.17f, .15f, .55f, .135f}, {-.17f, .15f, .88f, .135f}, 0, 0},
        {ACCENT, {-.17f, .15f, 1.02f, .045f}, {-.17f, .15f, 1.03f, .045f}, 0, 0},
        {DARK,   {.04f, 0, .62f, .17f},   {.1f, 0, .64f, .16f},     0, 0},
        {ACCENT, {.18f, 0, .7f, .075f},   {.48f, 0, .75f, .05f},    0, 0},
        {GLOW,   {.53f, 0, .75f, .035f},  {.54f, 0, .75f, .035f},   0, 0}}},
    [GRAVITY_WELL] = {{.34f, .24f, .62f, 1}, {.8f, .82f, .9f, 1}, {1.4f, .8f, 2.6f, 1}, {
        {BODY,   {.17f, .17f, .42f, .075f}, {.27f, .27f, .68f, .02f}, 0, 0},
        {BODY,   {-.17f, .17f, .42f, .075f}, {-.27f, .27f, .68f, .02f}, 0, 0}}},
};
// clang-format on

static point place(struct pose pose, float x, float y, float z) {
    return offset(pose.foot, pose.scale * x, pose.scale * (SQUASH * y - LIFT * z));
}

struct rod {
    point ends[2];
    float radii[2], nearness;
    color paint;
};

static struct rod pose_part(struct pose pose, const struct part *part, float side, float swing) {
    struct rod rod = {.radii = {part->a[3] * pose.scale, part->b[3] * pose.scale}};
    float cosine = cosf(pose.heading), sine = sinf(pose.heading);
    for (int end = 0; end < 2; end++) {
        const float *ball = end ? part->b : part->a;
        float forward = ball[0] + (float)end * part->stride * swing * side, sideways = ball[1] * side;
        float y = forward * sine + sideways * cosine, z = ball[2] + (float)end * part->flap * sinf(3 * pose.beat);
        rod.ends[end] = place(pose, forward * cosine - sideways * sine, y, z);
        rod.nearness += LIFT * y + SQUASH * z;
    }
    return rod;
}

// Rods are painted from the farthest.
static void draw_model(struct canvas *canvas, struct pose pose, const struct model *model, float swing) {
    const color paints[] = {[BODY] = model->body,
                            [ACCENT] = model->accent,
                            [DARK] = {0.22f, 0.24f, 0.32f, 1},
                            [GLOW] = model->glow,
                            [GLASS] = {0.5f, 0.6f, 0.7f, 0.45f}};
    struct rod rods[MAX_RODS];
    int count = 0;
    for (const struct part *part = model->parts; part->paint != END; part++) {
        for (int side = part->a[1] == 0 ? 1 : -1; side <= 1; side += 2) {
            struct rod rod = pose_part(pose, part, (float)side, swing);
            rod.paint = paints[part->paint];
            int at = count++;
            for (; at > 0 && rods[at - 1].nearness > rod.nearness; at--) rods[at] = rods[at - 1];
            rods[at] = rod;
        }
    }
    for (const struct rod *rod = rods; rod < rods + count; rod++)
        draw_rod(canvas, rod->ends[0], rod->radii[0], rod->ends[1], rod->radii[1], rod->paint);
}

void hexagon_corners(point center, float radius, point corners[6]) {
    static const point unit[6] = {{0.866f, 0.5f}, {0, 1}, {-0.866f, 0.5f}, {-0.866f, -0.5f}, {0, -1}, {0.866f, -0.5f}};
    for (int i = 0; i < 6; i++) corners[i] = offset(center, radius * unit[i].x, radius * SQUASH * unit[i].y);
}

void draw_column(struct canvas *canvas, struct pose pose, float low, float low_radius, float high, float high_radius,
                 color paint) {
    static const struct {
        int corner;
        float light;
    } faces[] = {{5, 0.35f}, {2, 0.85f}, {0, 0.42f}, {1, 0.68f}};
    point below[6], above[6];
    hexagon_corners(place(pose, 0, 0, low), low_radius * pose.scale, below);
    hexagon_corners(place(pose, 0, 0, high), high_radius * pose.scale, above);
    for (int i = 0; i < 4; i++) {
        int a = faces[i].corner, b = (a + 1) % 6;
        draw_polygon(canvas, (point[]){above[a], above[b], below[b], below[a]}, 4, shaded(paint, faces[i].light),
                     shaded(paint, 0.65f * faces[i].light), 0);
    }
    draw_polygon(canvas, above, 6, shaded(paint, 1.06f), shaded(paint, 0.94f), 2);
}

static void draw_black_hole(struct canvas *canvas, struct pose pose) {
    point center = place(pose, 0, 0, 0.92f + 0.04f * sinf(2 * pose.beat));
    float radius = 0.19f * pose.scale;
    draw_spot(canvas, center, 3.2f * radius, 1, as_light(violet, 0.45f));
    draw_ring(canvas, center, 1.9f * radius, 0.34f, 2, shaded(violet, 1.4f));
    draw_line(canvas, center, center, 2 * radius + 2.5f, (color){1, 0.8f, 1.6f, 1});
    draw_line(canvas, center, center, 2 * radius, (color){0.01f, 0, 0.03f, 1});
}

void draw_tower(struct canvas *canvas, struct pose pose, enum tower_kind kind, int level, float recoil) {
    const color stone = {0.5f, 0.54f, 0.66f, 1}, bands[TOWER_KINDS] = {orange, red, violet};
    draw_column(canvas, pose, 0, 0.47f, 0.13f, 0.44f, shaded(stone, 0.72f));
    draw_column(canvas, pose, 0.13f, 0.36f, 0.36f, 0.31f, stone);
    draw_column(canvas, pose, 0.36f, 0.35f, 0.44f, 0.35f,
                level == MAX_LEVEL ? shaded(gold, 0.8f) : shaded(stone, 0.8f));
    for (int pip = 0; pip < level; pip++) {
        point at = place(pose, 0.15f * ((float)pip - (float)(level - 1) / 2), 0.36f, 0.14f);
        draw_line(canvas, at, at, 0.13f * pose.scale, black(0.8f));
        draw_line(canvas, at, at, 0.085f * pose.scale, shaded(bands[kind], 1.7f));
    }
    if (kind == GRAVITY_WELL) pose.heading = pose.beat;
    draw_model(canvas, pose, &tower_models[kind], recoil);
    if (kind == GRAVITY_WELL) draw_black_hole(canvas, pose);
}

void draw_enemy(struct canvas *canvas, struct pose pose, enum enemy_kind kind) {
    pose.beat *= 9;
    draw_model(canvas, pose, &enemy_models[kind], sinf(pose.beat));
}

// A turning crystal on a stepped base. It reddens as lives run out.
void draw_core(struct canvas *canvas, struct pose pose, float health) {
    color glow = mixed(red, cyan, unit_clamp(1.6f * health)), stone = {0.4f, 0.46f, 0.6f, 1};
    draw_column(canvas, pose, 0, 0.85f, 0.14f, 0.8f, shaded(stone, 0.7f));
    draw_column(canvas, pose, 0.14f, 0.6f, 0.36f, 0.52f, stone);
    draw_ring(canvas, place(pose, 0, 0, 0.36f), 0.33f * pose.scale, SQUASH, 2, shaded(glow, 1.5f));
    float waist = 1.3f + 0.07f * sinf(1.7f * pose.beat);
    draw_spot(canvas, place(pose, 0, 0, waist), 1.1f * pose.scale, 1.2f, as_light(glow, 0.35f));
    for (int tip = -1; tip <= 1; tip += 2) {
        for (int face = 0; face < 6; face++) {
            float a = 0.6f * pose.beat + (float)(face * PI / 3), b = a + (float)(PI / 3), middle = (a + b) / 2;
            if (sinf(middle) < (tip > 0 ? -0.3f : 0.2f)) continue;
            point corners[3] = {place(pose, 0, 0, waist + (tip > 0 ? 1.05f : -0.85f)),
                                place(pose, 0.38f * cosf(a), 0.38f * sinf(a), waist),
                                place(pose, 0.38f * cosf(b), 0.38f * sinf(b), waist)};
            color paint = shaded(glow, 0.72f + 0.17f * (float)tip - 0.33f * cosf(middle));
            draw_polygon(canvas, corners, 3, plus(paint, as_light(white, 0.25f)), shaded(paint, 0.8f), 1.5f);
        }
    }
    light_add(canvas, pose.foot, 3.4f * pose.scale, as_light(glow, 0.3f));
}

void draw_coin(struct canvas *canvas, point center, float radius, float turn) {
    float width = 0.25f + 0.75f * fabsf(cosf(turn));
    point corners[8];
    for (int i = 0; i < 8; i++) {
        float angle = (float)((i + 0.5) * PI / 4);
        corners[i] = offset(center, radius * width * cosf(angle), radius * sinf(angle));
    }
    draw_polygon(canvas, corners, 8, shaded(gold, 1.3f), (color){0.9f, 0.5f, 0.08f, 1}, 2);
    draw_line(canvas, offset(center, 0, -radius / 3), offset(center, 0, radius / 3), radius * width / 4,
              (color){0.6f, 0.32f, 0.04f, 1});
}
