// Draws cells into an SVG file.
#include "svg.h"

FILE *svg_open(const char *name, int width, int height) {
    FILE *svg = fopen(name, "w");
    if (svg == NULL) {
        perror(name);
        return NULL;
    }
    printf("Drawing %s\n", name);
    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
            "text-anchor='middle' stroke-linecap='round'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
            width, height);
    return svg;
}

bool svg_close(FILE *svg) {
    bool written = fputs("</svg>\n", svg) >= 0 && !ferror(svg);
    written &= fclose(svg) == 0;
    if (!written) perror("writing a picture");
    return written;
}

void svg_cell(FILE *svg, const gcore_hex_pixel_layout *layout, gcore_hex cell, const char *color) {
    gcore_hex_point corners[6];
    uint32_t count = gcore_hex_corners(layout, cell.q, cell.r, corners, 6);
    fprintf(svg, "<polygon fill='%s' stroke='white' points='", color);
    for (uint32_t i = 0; i < count; i++) fprintf(svg, "%.1f,%.1f ", corners[i].x, corners[i].y);
    fputs("'/>\n", svg);
}

void svg_line(FILE *svg, gcore_hex_point from, gcore_hex_point to, const char *color, int width) {
    fprintf(svg, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='%d'/>\n", from.x, from.y, to.x, to.y, color,
            width);
}

void svg_text(FILE *svg, gcore_hex_point center, int size, const char *text) {
    fprintf(svg, "<text x='%.1f' y='%.1f' font-size='%d'>%s</text>\n", center.x, center.y + size * 0.35, size, text);
}
