// Turns a stream of bytes into decisions.
#include "choices.h"

choices choices_from_seed(uint64_t seed, size_t length) {
    choices source = {.left = length};
    gcore_random_seed(&source.random, seed, 0);
    return source;
}

choices choices_from_bytes(const uint8_t *bytes, size_t length) { return (choices){.bytes = bytes, .left = length}; }

static uint8_t next_byte(choices *source) {
    if (source->left == 0) return 0;
    source->left--;
    return source->bytes != NULL ? *source->bytes++ : (uint8_t)gcore_random_next(&source->random);
}

uint32_t choose_below(choices *source, uint32_t bound) {
    if (bound <= 1) return 0;
    uint32_t value = 0;
    for (uint32_t span = bound - 1; span > 0; span >>= 8) value = value << 8 | next_byte(source);
    return value % bound;
}

int32_t choose_between(choices *source, int32_t low, int32_t high) {
    return (int32_t)((uint32_t)low + choose_below(source, (uint32_t)high - (uint32_t)low + 1));
}

bool choose_one_in(choices *source, uint32_t odds) { return choose_below(source, odds) == odds - 1; }

double choose_real(choices *source, double low, double high) {
    return low + (high - low) * (choose_below(source, 1U << 24) * 0x1p-24);
}

uint64_t choose_bits(choices *source) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++) bits = bits << 8 | next_byte(source);
    return bits;
}
