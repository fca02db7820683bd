// Stands in for an engine's renderer: soft dots on a canvas, saved as a PNG file.
#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>

// Light adds up, so a channel may pass 1; very bright places burn out to white.
typedef struct picture_color {
    float r, g, b;
} picture_color;

typedef struct picture picture;

// NULL when out of memory.
picture *picture_create(int width, int height, picture_color background);
void picture_destroy(picture *canvas);

// Positions and radii are in pixels, from the top left. A dot fades from its centre to nothing at its radius.
void picture_glow(picture *canvas, float x, float y, float radius, picture_color light);
void picture_paint(picture *canvas, float x, float y, float radius, picture_color color, float opacity);

bool picture_save(const picture *canvas, const char *png_path);

#endif
