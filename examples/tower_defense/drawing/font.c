// A font of strokes, smooth at any size.
#include "canvas.h"

#include <ctype.h>

// A glyph is a list of points, each a column of 0 to 4 and a row of 0 to 6 from the top. A space lifts the pen.
// clang-format off
static const char *const glyphs[128] = {
    ['A'] = "060110304146 0444",  ['B'] = "3342413000063645443303", ['C'] = "4130100105163645",
    ['D'] = "00304145360600",     ['E'] = "40000646 0333",          ['F'] = "400006 0333",
    ['G'] = "41301001051636454323", ['H'] = "0006 4046 0343",       ['I'] = "0020 1016 0626",
    ['J'] = "4045361605",         ['K'] = "0006 401346 0313",       ['L'] = "000646",
    ['M'] = "0600234046",         ['N'] = "06004640",               ['O'] = "103041453616050110",
    ['P'] = "06003041423303",     ['Q'] = "103041453616050110 2447", ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605", ['T'] = "0040 2026",        ['U'] = "000516364540",
    ['V'] = "002640",             ['W'] = "0006234640",             ['X'] = "0046 4006",
    ['Y'] = "002340 2326",        ['Z'] = "00400646",
    ['0'] = "103041453616050110", ['1'] = "011016 0626",            ['2'] = "0110304142050646",
    ['3'] = "01103041423323 334445361605", ['4'] = "36300444",      ['5'] = "400002324345361605",
    ['6'] = "30100105163645443303", ['7'] = "004016",               ['8'] = "13020110304142331304051636454433",
    ['9'] = "16364541301001021343",
    ['.'] = "0606", [','] = "1607", [':'] = "0202 0505", ['!'] = "0004 0606", ['\''] = "0001", ['-'] = "0333",
    ['+'] = "0343 2125", ['/'] = "0630", ['%'] = "0640 0101 4545", ['('] = "10010516", [')'] = "00111506",
    ['_'] = "0646",
};
// clang-format on

static const char *glyph_of(char letter) {
    const char *glyph = glyphs[toupper(letter & 127)];
    return glyph ? glyph : "";
}

static float advance(const char *glyph, float size) {
    char widest = *glyph ? '0' : '1';
    for (; *glyph; glyph += glyph[2] == ' ' ? 3 : 2)
        if (*glyph > widest) widest = *glyph;
    return roundf((float)(widest - '0') * size / 6.5f) + roundf(0.36f * size);
}

float text_width(float size, const char *text) {
    float width = -roundf(0.36f * size);
    for (; *text; text++) width += advance(glyph_of(*text), size);
    return width;
}

// Points are rounded to whole pixels, which keeps small text sharp.
static point place(const char *digits, point at, float size) {
    return offset(at, roundf((float)(digits[0] - '0') * size / 6.5f), roundf((float)(digits[1] - '0') * size / 6));
}

void draw_text(struct canvas *canvas, point at, enum align align, float size, color ink, const char *text) {
    at = (point){roundf(at.x - text_width(size, text) * (float)align / 2), roundf(at.y)};
    for (; *text; text++) {
        point ends[32];
        int count = 0;
        for (const char *pen = glyph_of(*text); *pen && pen[2]; pen += 2) {
            if (pen[2] == ' ') pen += 3;
            ends[count++] = place(pen, at, size);
            ends[count++] = place(pen + 2, at, size);
        }
        if (count > 0) draw_strokes(canvas, ends, count / 2, 0.2f + 0.135f * size, ink);
        at.x += advance(glyph_of(*text), size);
    }
}
