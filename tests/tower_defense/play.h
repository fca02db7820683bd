// What the game's tests share.
#ifndef TESTS_PLAY_H
#define TESTS_PLAY_H

#include "check.h"
#include "simulation/snapshot.h"

#define assert_no_failure(call) assert_string_equal(or_none(call), "none")
#define assert_says(text, words) check_says(text, words, __FILE__, __LINE__)

const char *or_none(failure problem);
void check_says(const char *text, const char *words, const char *file, int line);

uint64_t checksum_of(const struct game *game);
void play_script(struct game *game, int ticks);
// A scripted game in its first wave, with enemies, shots and particles under way.
struct game *game_in_battle(void);

// The three roads into the core's yard.
static const gcore_hex inner_roads[3] = {{2, 0}, {0, -2}, {-2, 2}};

#endif
