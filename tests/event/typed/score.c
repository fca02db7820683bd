// A second source file, with thunks of its own.
#include "events.h"

void add_score(const struct coin *picked, void *score) { *(double *)score += picked->value; }

gcore_handle keep_score(gcore_bus *owner, double *score) {
    return coin_picked_subscribe(coin_picked_find(owner), add_score, score);
}
