// Draws cells into an SVG file.
#ifndef HEX_SVG_H
#define HEX_SVG_H

#include <gamecore/hex_pixel.h>
#include <stdbool.h>
#include <stdio.h>

// Both say on stderr what went wrong.
FILE *svg_open(const char *name, int width, int height);
bool svg_close(FILE *svg);

void svg_cell(FILE *svg, const gcore_hex_pixel_layout *layout, gcore_hex cell, const char *color);
void svg_line(FILE *svg, gcore_hex_point from, gcore_hex_point to, const char *color, int width);
void svg_text(FILE *svg, gcore_hex_point center, int size, const char *text);

#endif
