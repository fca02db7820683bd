// A small software renderer: smooth shapes and text in floating-point light, with bloom. It stands in for an engine's,
// and gives the same picture in a window and without one. Positions are in pixels, from the top left.
#ifndef CANVAS_H
#define CANVAS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { WIDTH = 1280, HEIGHT = 720 };
enum { LIGHT_CELL = 8, LIGHT_WIDTH = WIDTH / LIGHT_CELL + 1, LIGHT_HEIGHT = HEIGHT / LIGHT_CELL + 1 };

typedef struct point {
    float x, y;
} point;

// Premultiplied by alpha, so a color with no alpha is light, which adds. Channels above 1 glow.
typedef struct color {
    float r, g, b, a;
} color;

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }
static inline float positive(float x) { return greater(x, 0); }
static inline float unit_clamp(float x) { return lesser(positive(x), 1); }

static inline point offset(point p, float x, float y) { return (point){p.x + x, p.y + y}; }
static inline color faded(color c, float k) { return (color){c.r * k, c.g * k, c.b * k, c.a * k}; }
static inline color shaded(color c, float k) { return (color){c.r * k, c.g * k, c.b * k, c.a}; }
static inline color as_light(color c, float k) { return (color){c.r * k, c.g * k, c.b * k, 0}; }
static inline color plus(color c, color d) { return (color){c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a}; }
static inline color mixed(color c, color d, float t) { return plus(faded(c, 1 - t), faded(d, t)); }
static inline color black(float alpha) { return (color){0, 0, 0, alpha}; }

struct canvas {
    float pixels[HEIGHT][3][WIDTH];
    float light[3][LIGHT_HEIGHT][LIGHT_WIDTH]; // falls on the pixels when they are developed
};

static inline void canvas_blend(struct canvas *canvas, int x, int y, color c) {
    canvas->pixels[y][0][x] = canvas->pixels[y][0][x] * (1 - c.a) + c.r;
    canvas->pixels[y][1][x] = canvas->pixels[y][1][x] * (1 - c.a) + c.g;
    canvas->pixels[y][2][x] = canvas->pixels[y][2][x] * (1 - c.a) + c.b;
}

// The pixels of the canvas that a shape between two corners, grown by a margin, may touch.
struct bounds {
    int left, top, right, bottom;
};
struct bounds canvas_bounds(point a, point b, float margin);

// ---- shapes.c ----

void draw_box(struct canvas *canvas, point corner, point size, float radius, color fill, color border);
void draw_line(struct canvas *canvas, point a, point b, float width, color ink);
// Strokes through points, drawn as one shape so that joints do not show. Each pair of `ends` is one stroke.
void draw_strokes(struct canvas *canvas, const point *ends, int count, float width, color ink);
// A convex polygon of up to 8 corners, with a gradient from top to bottom and a lit edge `bevel` wide.
void draw_polygon(struct canvas *canvas, const point *corners, int count, color top, color bottom, float bevel);
// The outline of an ellipse, whose height is `squash` times its width.
void draw_ring(struct canvas *canvas, point center, float radius, float squash, float width, color ink);
// An ellipse that fades from its center to nothing.
void draw_spot(struct canvas *canvas, point center, float radius, float squash, color ink);
// A glossy solid that tapers from one ball to another.
void draw_rod(struct canvas *canvas, point a, float a_radius, point b, float b_radius, color paint);

// ---- font.c ----

enum align { LEFT, CENTER, RIGHT };
// Writes capitals `size` high, whose tops are at `at.y`.
void draw_text(struct canvas *canvas, point at, enum align align, float size, color ink, const char *text);
float text_width(float size, const char *text);

// ---- light.c ----

void light_add(struct canvas *canvas, point center, float radius, color light);
// Lets what is bright so far shine on its surroundings.
void light_bloom(struct canvas *canvas);
// Applies the light, and writes WIDTH x HEIGHT pixels of 0xAARRGGBB.
void light_develop(const struct canvas *canvas, color tint, uint32_t *picture);

#endif
