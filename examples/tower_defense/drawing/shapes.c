// Shapes, smoothed by each pixel's distance from their edge.
#include "canvas.h"

static float length(float x, float y) { return sqrtf(x * x + y * y); }

static int within(float value, int limit) { return (int)lesser(positive(value), (float)limit); }

// Rows come in fours of pixels, so that a vectorised loop leaves none over.
struct bounds canvas_bounds(point a, point b, float margin) {
    return (struct bounds){within(lesser(a.x, b.x) - margin, WIDTH) & ~3, within(lesser(a.y, b.y) - margin, HEIGHT),
                           within(greater(a.x, b.x) + margin + 5, WIDTH) & ~3,
                           within(greater(a.y, b.y) + margin + 2, HEIGHT)};
}

static struct bounds bounds_of(const point *points, int count, float margin) {
    point low = points[0], high = points[0];
    for (int i = 1; i < count; i++) {
        low = (point){lesser(low.x, points[i].x), lesser(low.y, points[i].y)};
        high = (point){greater(high.x, points[i].x), greater(high.y, points[i].y)};
    }
    return canvas_bounds(low, high, margin);
}

void draw_box(struct canvas *canvas, point corner, point size, float radius, color fill, color border) {
    struct bounds box = canvas_bounds(corner, offset(corner, size.x, size.y), 1);
    point center = offset(corner, size.x / 2 - 0.5f, size.y / 2 - 0.5f);
    for (int y = box.top; y < box.bottom; y++) {
        float dy = fabsf((float)y - center.y) - size.y / 2 + radius;
        for (int x = box.left; x < box.right; x++) {
            float dx = fabsf((float)x - center.x) - size.x / 2 + radius;
            float inside = radius - (dx > 0 && dy > 0 ? length(dx, dy) : greater(dx, dy));
            if (inside > 2)
                canvas_blend(canvas, x, y, fill);
            else
                canvas_blend(canvas, x, y,
                             faded(mixed(border, fill, unit_clamp(inside - 0.8f)), unit_clamp(inside + 0.5f)));
        }
    }
}

void draw_strokes(struct canvas *canvas, const point *ends, int count, float width, color ink) {
    struct bounds box = bounds_of(ends, 2 * count, width / 2);
    float nearest[WIDTH]; // squared
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) nearest[x] = 1e9f;
        for (const point *end = ends; end < ends + 2 * count; end += 2) {
            point way = {end[1].x - end[0].x, end[1].y - end[0].y};
            float scale = 1 / (way.x * way.x + way.y * way.y + 1e-6f), dy = (float)y - end->y;
            for (int x = box.left; x < box.right; x++) {
                float dx = (float)x - end->x, t = unit_clamp((dx * way.x + dy * way.y) * scale);
                float off_x = dx - t * way.x, off_y = dy - t * way.y;
                nearest[x] = lesser(nearest[x], off_x * off_x + off_y * off_y);
            }
        }
        for (int x = box.left; x < box.right; x++)
            canvas_blend(canvas, x, y, faded(ink, unit_clamp(width / 2 + 0.5f - sqrtf(nearest[x]))));
    }
}

void draw_line(struct canvas *canvas, point a, point b, float width, color ink) {
    draw_strokes(canvas, (point[]){a, b}, 1, width, ink);
}

void draw_polygon(struct canvas *canvas, const point *corners, int count, color top, color bottom, float bevel) {
    point inward[8];
    float area = 0;
    for (int i = 0; i < count; i++) {
        point a = corners[i], b = corners[(i + 1) % count];
        float side = length(b.x - a.x, b.y - a.y) + 1e-6f;
        inward[i] = (point){(a.y - b.y) / side, (b.x - a.x) / side};
        area += (a.x - corners->x) * (b.y - corners->y) - (b.x - corners->x) * (a.y - corners->y);
    }
    for (int i = 0; i < count && area < 0; i++) inward[i] = (point){-inward[i].x, -inward[i].y};

    struct bounds box = bounds_of(corners, count, 0.5f);
    float inside[WIDTH], shine[WIDTH];
    for (int y = box.top; y < box.bottom; y++) {
        color fill = mixed(top, bottom, (float)(y - box.top) / (float)(box.bottom - box.top));
        for (int x = box.left; x < box.right; x++) inside[x] = 1e3f, shine[x] = 0;
        for (int i = 0; i < count; i++) {
            float start = ((float)y - corners[i].y) * inward[i].y - corners[i].x * inward[i].x;
            float facing = 0.15f + 0.35f * inward[i].x + 0.3f * inward[i].y;
            for (int x = box.left; x < box.right; x++) {
                float depth = start + (float)x * inward[i].x;
                inside[x] = lesser(inside[x], depth);
                shine[x] += facing * unit_clamp(bevel - positive(depth));
            }
        }
        for (int x = box.left; x < box.right; x++) // a little large, to close seams
            canvas_blend(canvas, x, y, faded(shaded(fill, 1 + shine[x]), unit_clamp(inside[x] + 0.7f)));
    }
}

void draw_ring(struct canvas *canvas, point center, float radius, float squash, float width, color ink) {
    float margin = (width / 2 + 1) / squash, outer = radius + margin, inner = positive(radius - margin);
    struct bounds box =
        canvas_bounds(offset(center, -outer, -outer * squash), offset(center, outer, outer * squash), 0);
    for (int y = box.top; y < box.bottom; y++) {
        float dy = ((float)y - center.y) / squash, hole = sqrtf(positive(inner * inner - dy * dy));
        float reach = sqrtf(positive(outer * outer - dy * dy));
        for (int x = within(center.x - reach, WIDTH); x < within(center.x + reach + 1, WIDTH); x++) {
            float dx = (float)x - center.x;
            if (fabsf(dx) < hole) continue;
            float out = length(dx, dy), distance = fabsf(out - radius) * out / (length(dx, dy / squash) + 1e-6f);
            canvas_blend(canvas, x, y, faded(ink, unit_clamp(width / 2 + 0.5f - distance)));
        }
    }
}

void draw_spot(struct canvas *canvas, point center, float radius, float squash, color ink) {
    if (radius < 0.1f) return;
    float tall = radius * squash, scale = 1 / radius;
    struct bounds box = canvas_bounds(offset(center, -radius, -tall), offset(center, radius, tall), 0);
    for (int y = box.top; y < box.bottom; y++) {
        float dy = ((float)y - center.y) / tall;
        for (int x = box.left; x < box.right; x++) {
            float dx = ((float)x - center.x) * scale, fall = positive(1 - dx * dx - dy * dy);
            canvas_blend(canvas, x, y, faded(ink, fall * fall));
        }
    }
}

// A warm sun at the upper left, a highlight, and a cool rim of sky.
static inline color lit_surface(color paint, float x, float y) {
    float z = sqrtf(positive(1 - x * x - y * y));
    float sun = positive(-0.45f * x - 0.62f * y + 0.64f * z), rim = (1 - z) * (1 - z) * unit_clamp(0.5f + x - y);
    float gloss = -0.25f * x - 0.34f * y + 0.906f * z;
    gloss = unit_clamp(12 * gloss - 11);
    gloss *= gloss;
    color shine = {0.45f * gloss + 0.1f * rim, 0.45f * gloss + 0.2f * rim, 0.42f * gloss + 0.32f * rim, 0};
    return plus(shaded(paint, 0.26f + 0.82f * sun), faded(shine, paint.a));
}

void draw_rod(struct canvas *canvas, point a, float a_radius, point b, float b_radius, color paint) {
    struct bounds box = canvas_bounds(a, b, greater(a_radius, b_radius));
    point way = {b.x - a.x, b.y - a.y};
    float scale = 1 / (way.x * way.x + way.y * way.y + 1e-6f), growth = b_radius - a_radius;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            float dx = (float)x - a.x, dy = (float)y - a.y;
            float t = unit_clamp((dx * way.x + dy * way.y + a_radius * growth) * scale), radius = a_radius + t * growth;
            dx -= t * way.x, dy -= t * way.y;
            float cover = unit_clamp(radius + 0.5f - length(dx, dy));

            canvas_blend(canvas, x, y, faded(lit_surface(paint, dx / (radius + 0.5f), dy / (radius + 0.5f)), cover));
        }
    }
}
