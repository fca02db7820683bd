// Light, kept on a coarse grid: lamps and bloom add to it, and it brightens whatever lies beneath.
#include "canvas.h"

#include <math.h>

void light_add(struct canvas *canvas, point center, float radius, color light) {
    struct bounds box = canvas_bounds(center, center, radius);
    for (int y = box.top / LIGHT_CELL; y <= box.bottom / LIGHT_CELL; y++) {
        for (int x = box.left / LIGHT_CELL; x <= box.right / LIGHT_CELL; x++) {
            float dx = ((float)(x * LIGHT_CELL) - center.x) / radius,
                  dy = ((float)(y * LIGHT_CELL) - center.y) / radius;
            float fall = greater(1 - dx * dx - 1.7f * dy * dy, 0);
            fall *= fall * fall;
            canvas->light[0][y][x] += light.r * fall;
            canvas->light[1][y][x] += light.g * fall;
            canvas->light[2][y][x] += light.b * fall;
        }
    }
}

// A running average each way, which together fall off smoothly on both sides.
static void blur(float *values, int count, int stride) {
    float carried = 0;
    for (int i = 0; i < count; i++) values[i * stride] = carried += 0.42f * (values[i * stride] - carried);
    for (int i = count - 1; i >= 0; i--) values[i * stride] = carried += 0.42f * (values[i * stride] - carried);
}

void light_bloom(struct canvas *canvas) {
    for (int channel = 0; channel < 3; channel++) {
        float glow[LIGHT_HEIGHT * LIGHT_WIDTH] = {0};
        for (int y = 1; y < HEIGHT; y += 2) {
            const float *row = canvas->pixels[channel][y];
            float *cells = &glow[(y + LIGHT_CELL / 2) / LIGHT_CELL * LIGHT_WIDTH];
            for (int x = 1; x < WIDTH; x += 2)
                if (row[x] > 0.8f) cells[(x + LIGHT_CELL / 2) / LIGHT_CELL] += lesser(row[x] - 0.8f, 1.5f) / 16;
        }
        for (int y = 0; y < LIGHT_HEIGHT; y++) blur(&glow[y * LIGHT_WIDTH], LIGHT_WIDTH, 1);
        for (int x = 0; x < LIGHT_WIDTH; x++) blur(&glow[x], LIGHT_HEIGHT, LIGHT_WIDTH);
        for (int y = 0; y < LIGHT_HEIGHT; y++)
            for (int x = 0; x < LIGHT_WIDTH; x++) canvas->light[channel][y][x] += 0.8f * glow[y * LIGHT_WIDTH + x];
    }
}

static void light_row(const struct canvas *canvas, int channel, int y, float tint, float *restrict lit) {
    const float *above = canvas->light[channel][y / LIGHT_CELL], *below = canvas->light[channel][y / LIGHT_CELL + 1];
    float down = (float)(y % LIGHT_CELL) / LIGHT_CELL, right = above[0] + (below[0] - above[0]) * down;
    for (int cell = 0; cell < LIGHT_WIDTH - 1; cell++) {
        float left = right;
        right = above[cell + 1] + (below[cell + 1] - above[cell + 1]) * down;
        for (int i = 0; i < LIGHT_CELL; i++)
            lit[cell * LIGHT_CELL + i] = left + (right - left) * ((float)i / LIGHT_CELL);
    }
    for (int x = 0; x < WIDTH; x++) {
        float pixel = canvas->pixels[channel][y][x];
        lit[x] = tint * (pixel + lit[x] * (0.3f + 1.6f * pixel / (1 + 2 * pixel * pixel)));
    }
}

// These two have no branch, so that compilers vectorise the loop below.
static float excess(float value) { return 0.5f * (value - 1 + fabsf(value - 1)); }
static uint32_t byte_of(float value) { return (uint32_t)(int32_t)(255.4f * (value - excess(value))); }

void light_develop(const struct canvas *canvas, color tint, uint32_t *picture) {
    for (int y = 0; y < HEIGHT; y++) {
        float r[WIDTH], g[WIDTH], b[WIDTH];
        light_row(canvas, 0, y, tint.r, r);
        light_row(canvas, 1, y, tint.g, g);
        light_row(canvas, 2, y, tint.b, b);
        for (int x = 0; x < WIDTH; x++) {
            float spill = 0.07f * (excess(r[x]) + excess(g[x]) + excess(b[x])); // the brightest colors burn to white
            picture[y * WIDTH + x] =
                0xFF000000u | byte_of(r[x] + spill) << 16 | byte_of(g[x] + spill) << 8 | byte_of(b[x] + spill);
        }
    }
}
