// One timer for each slot, under a tree of minima: a tournament tree (Knuth, The Art of Computer Programming, vol. 3,
// 5.2.3) with eight children, a cache line, to a node. Unlike a heap or a timing wheel it has no links, so it finds due
// timers in slot order, cancels with one store, and is rebuilt from a snapshot in one pass.
#ifndef GCORE_FSM_TIMERS_H
#define GCORE_FSM_TIMERS_H

#include "slot_set.h"

// A timer with this bit is later than any time. Its other bits are free to keep a number.
#define DISARMED (UINT64_C(1) << 63)
enum { TIMER_FANOUT = 8, TIMER_MAX_LEVELS = 9 };

typedef struct timer_tree {
    // levels[0] holds the timers. A node above is at most the earliest of its children: cancelling leaves it too early,
    // which costs one visit.
    uint64_t *levels[TIMER_MAX_LEVELS];
    uint32_t *visits; // room to list every node
    uint32_t capacity;
    uint32_t root; // the level with one node
} timer_tree;

// How many words of memory a tree takes; `capacity` is a positive multiple of 64.
uint32_t gcore_fsm_timers_size(uint32_t capacity);

// A tree whose timers are all disarmed.
timer_tree gcore_fsm_timers_at(uint64_t *memory, uint32_t capacity);

// Recomputes the nodes, after levels[0] was written directly.
void gcore_fsm_timers_rebuild(timer_tree *tree);

// Disarms every timer that is at or before `limit`, keeping its deadline, and adds its slot to `due`.
void gcore_fsm_timers_expire(timer_tree *tree, uint64_t limit, slot_set *due);

static inline void timer_arm(timer_tree *tree, uint32_t slot, uint64_t deadline) {
    tree->levels[0][slot] = deadline;
    uint32_t node = slot / TIMER_FANOUT;
    for (uint32_t level = 1; level <= tree->root && deadline < tree->levels[level][node]; level++) {
        tree->levels[level][node] = deadline;
        node /= TIMER_FANOUT;
    }
}

static inline void timer_disarm(timer_tree *tree, uint32_t slot, uint64_t kept) {
    tree->levels[0][slot] = DISARMED | kept;
}

// The deadline, or the number that a disarmed timer keeps.
static inline uint64_t timer_value(const timer_tree *tree, uint32_t slot) { return tree->levels[0][slot] & ~DISARMED; }

static inline uint64_t earlier(uint64_t a, uint64_t b) { return a < b ? a : b; }

#endif
