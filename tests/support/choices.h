// A stream of decisions, drawn from a seed in a property test and from libFuzzer's input in a fuzzer.
#ifndef TESTS_CHOICES_H
#define TESTS_CHOICES_H

#include <gamecore/base.h>
#include <stdbool.h>

// Plain data: a copy replays the same decisions.
typedef struct choices {
    const uint8_t *bytes; // NULL: from `random`
    size_t left;          // bytes still to come
    gcore_random random;
} choices;

// `length` is in bytes: a choice takes one for each 8 bits of its bound.
choices choices_from_seed(uint64_t seed, size_t length);
choices choices_from_bytes(const uint8_t *bytes, size_t length);

// Once this is false every choice is 0, or false, so let that be the one that does nothing more.
static inline bool choices_left(const choices *source) { return source->left > 0; }

uint32_t choose_below(choices *source, uint32_t bound);
int32_t choose_between(choices *source, int32_t low, int32_t high); // both included
bool choose_one_in(choices *source, uint32_t odds);
double choose_real(choices *source, double low, double high);
uint64_t choose_bits(choices *source); // any 64, for hostile numbers and handles

// Each module defines this in its calls.c: it makes calls until the choices run out, and checks them against a model.
void play_calls(choices *source);

#endif
