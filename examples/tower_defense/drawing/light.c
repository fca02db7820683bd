// Light, kept on a coarse grid: lamps and bloom add to it, and it brightens whatever lies beneath.
#include "canvas.h"

void light_add(struct canvas *canvas, point center, float radius, color light) {
    struct bounds box = canvas_bounds(center, center, radius);
    for (int y = box.top / LIGHT_CELL; y <= box.bottom / LIGHT_CELL; y++) {
        for (int x = box.left / LIGHT_CELL; x <= box.right / LIGHT_CELL; x++) {
            float dx = ((float)(x * LIGHT_CELL) - center.x) / radius,
                  dy = ((float)(y * LIGHT_CELL) - center.y) / radius;
            float fall = positive(1 - dx * dx - 1.7f * dy * dy);
            fall *= fall * fall;
            canvas->light[0][y][x] += light.r * fall;
            canvas->light[1][y][x] += light.g * fall;
            canvas->light[2][y][x] += light.b * fall;
        }
    }
}

// A running average each way, which together fall off smoothly on both sides.
static void blur(float *grid, int steps, int step, int lines, int line) {
    for (int i = 1; i < 2 * steps - 1; i++) {
        float *cells = grid + step * (i < steps ? i : 2 * steps - 2 - i), *before = cells + (i < steps ? -step : step);
        for (int at = 0; at < lines * line; at += line) cells[at] += 0.58f * (before[at] - cells[at]);
    }
}

void light_bloom(struct canvas *canvas) {
    for (int channel = 0; channel < 3; channel++) {
        float glow[LIGHT_HEIGHT * LIGHT_WIDTH] = {0};
        for (int y = 1; y < LIGHT_HEIGHT - 1; y++) {
            const float *upper = canvas->pixels[y * LIGHT_CELL - 2][channel],
                        *lower = canvas->pixels[y * LIGHT_CELL + 2][channel];
            float bright[WIDTH];
            for (int x = 0; x < WIDTH; x++) bright[x] = unit_clamp(upper[x] - 0.8f) + unit_clamp(lower[x] - 0.8f);
            for (int x = 1; x < LIGHT_WIDTH - 1; x++)
                for (int i = -3; i <= 3; i += 2) glow[y * LIGHT_WIDTH + x] += bright[x * LIGHT_CELL + i] / 8;
        }
        blur(glow, LIGHT_WIDTH, 1, LIGHT_HEIGHT, LIGHT_WIDTH);
        blur(glow, LIGHT_HEIGHT, LIGHT_WIDTH, LIGHT_WIDTH, 1);
        for (int y = 0; y < LIGHT_HEIGHT; y++)
            for (int x = 0; x < LIGHT_WIDTH; x++) canvas->light[channel][y][x] += 0.9f * glow[y * LIGHT_WIDTH + x];
    }
}

static void light_row(const struct canvas *canvas, int channel, int y, float tint, float *restrict lit) {
    static const float across[LIGHT_CELL] = {0, 0.125f, 0.25f, 0.375f, 0.5f, 0.625f, 0.75f, 0.875f};
    const float *above = canvas->light[channel][y / LIGHT_CELL], *below = canvas->light[channel][y / LIGHT_CELL + 1];
    float down = across[y % LIGHT_CELL], right = above[0] + (below[0] - above[0]) * down;
    for (int cell = 0; cell < LIGHT_WIDTH - 1; cell++) {
        float left = right;
        right = above[cell + 1] + (below[cell + 1] - above[cell + 1]) * down;
        for (int i = 0; i < LIGHT_CELL; i++) lit[cell * LIGHT_CELL + i] = left + (right - left) * across[i];
    }
    const float *pixels = canvas->pixels[y][channel];
    for (int x = 0; x < WIDTH; x++) lit[x] = tint * pixels[x] + lit[x] * (0.25f + 1.3f * lesser(pixels[x], 0.35f));
}

static uint32_t byte_of(float value) { return (uint32_t)(int32_t)(255.4f * lesser(value, 1)); }

void light_develop(const struct canvas *canvas, color tint, uint32_t *picture) {
    for (int y = 0; y < HEIGHT; y++) {
        float r[WIDTH], g[WIDTH], b[WIDTH];
        light_row(canvas, 0, y, tint.r, r);
        light_row(canvas, 1, y, tint.g, g);
        light_row(canvas, 2, y, tint.b, b);
        for (int x = 0; x < WIDTH; x++)
            picture[y * WIDTH + x] = 0xFF000000u | byte_of(r[x]) << 16 | byte_of(g[x]) << 8 | byte_of(b[x]);
    }
}
