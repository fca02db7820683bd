// Ready effects. They are only descs: nothing else in the module knows one effect from another.
#include "../base/error.h"
#include <gamecore/particle.h>

static const gcore_emitter_desc PRESETS[] = {
    [GCORE_PRESET_FIREBALL] = {.flags = GCORE_EMITTER_LOCAL | GCORE_EMITTER_WEIGHTLESS,
                               .rate = 500,
                               .bursts = {{.count = 80}},
                               .swirl = GCORE_SWIRL_SHELL,
                               .radius = {0.1F, 0.38F},
                               .circle_speed = {1.5F, 3},
                               .lifetime = {0.35F, 0.7F},
                               .size = {0.2F, 0.4F},
                               .color_curve = {3,
                                               {{0, GCORE_RGBA(255, 230, 150, 255)},
                                                {0.4F, GCORE_RGBA(255, 120, 20, 255)},
                                                {1, GCORE_RGBA(150, 20, 0, 0)}}}},
    [GCORE_PRESET_FLAMETHROWER] = {.rate = 700,
                                   .speed = {7, 9},
                                   .radius = {0.02F, 0.05F},
                                   .side_fraction = {0.02F, 0.14F},
                                   .circle_speed = {1, 2},
                                   .lifetime = {0.6F, 1},
                                   .size = {0.5F, 0.8F}},
    [GCORE_PRESET_SPARKS] =
        {.rate = 300, .speed = {3, 8}, .spread = 0.6F, .lifetime = {0.5F, 1.2F}, .size = {0.03F, 0.06F}},
    [GCORE_PRESET_SMOKE] = {.rate = 40, .direction = {0, 1, 0}, .speed = {0.8F, 1.2F}, .lifetime = {3, 4}},
};

gcore_status gcore_particles_preset(uint32_t preset, gcore_emitter_desc *desc) {
    REQUIRE(preset < COUNT_OF(PRESETS), "preset is not a GCORE_PRESET_ constant");
    REQUIRE(desc != NULL, "desc is NULL");
    *desc = PRESETS[preset];
    return GCORE_OK;
}
