// A canvas of floating-point pixels, written with stb_image_write.
#include "picture.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>

struct picture {
    int width, height;
    picture_color pixels[];
};

static size_t pixel_count(const picture *canvas) { return (size_t)canvas->width * (size_t)canvas->height; }

picture *picture_create(int width, int height, picture_color background) {
    picture *canvas = malloc(sizeof *canvas + (size_t)width * (size_t)height * sizeof background);
    if (canvas == NULL) return NULL;
    canvas->width = width;
    canvas->height = height;
    for (size_t i = 0; i < pixel_count(canvas); i++) canvas->pixels[i] = background;
    return canvas;
}

void picture_destroy(picture *canvas) { free(canvas); }

static int clamp_to(float position, int size) { return (int)fminf(fmaxf(position, 0), (float)size); }

// Adds `light` and hides `cover` of what was there, both scaled by the dot's falloff.
static void draw_dot(picture *canvas, float x, float y, float radius, picture_color light, float cover) {
    // A dot smaller than a pixel could fall between pixels, so it is drawn wider and fainter.
    float drawn = fmaxf(radius, 1.2F), strength = radius * radius / (drawn * drawn);
    int left = clamp_to(x - drawn, canvas->width), right = clamp_to(x + drawn + 1, canvas->width);
    int top = clamp_to(y - drawn, canvas->height), bottom = clamp_to(y + drawn + 1, canvas->height);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            float dx = (float)column + 0.5F - x, dy = (float)row + 0.5F - y;
            float inside = 1 - (dx * dx + dy * dy) / (drawn * drawn);
            if (inside <= 0) continue;
            float weight = inside * inside * strength, kept = 1 - cover * weight;
            picture_color *pixel = &canvas->pixels[row * canvas->width + column];
            *pixel = (picture_color){pixel->r * kept + light.r * weight, pixel->g * kept + light.g * weight,
                                     pixel->b * kept + light.b * weight};
        }
    }
}

void picture_glow(picture *canvas, float x, float y, float radius, picture_color light) {
    draw_dot(canvas, x, y, radius, light, 0);
}

void picture_paint(picture *canvas, float x, float y, float radius, picture_color color, float opacity) {
    draw_dot(canvas, x, y, radius, (picture_color){color.r * opacity, color.g * opacity, color.b * opacity}, opacity);
}

// Linear up to a knee, then easing towards full brightness.
static unsigned char expose(float light) {
    const float knee = 0.6F;
    float shown = light < knee ? fmaxf(light, 0) : 1 - (1 - knee) * expf((knee - light) / (1 - knee));
    return (unsigned char)lroundf(255 * shown);
}

bool picture_save(const picture *canvas, const char *png_path) {
    unsigned char *bytes = malloc(3 * pixel_count(canvas));
    if (bytes == NULL) return false;
    for (size_t i = 0; i < pixel_count(canvas); i++) {
        picture_color pixel = canvas->pixels[i];
        float spill = 0.04F * fmaxf(pixel.r + pixel.g + pixel.b - 3, 0);
        bytes[3 * i] = expose(pixel.r + spill);
        bytes[3 * i + 1] = expose(pixel.g + spill);
        bytes[3 * i + 2] = expose(pixel.b + spill);
    }
    bool saved = stbi_write_png(png_path, canvas->width, canvas->height, 3, bytes, 3 * canvas->width) != 0;
    free(bytes);
    return saved;
}
