// Finds the timers that are due.
#include "timers.h"

static uint32_t nodes_above(uint32_t count) { return (count + TIMER_FANOUT - 1) / TIMER_FANOUT; }
static uint32_t padded(uint32_t count) { return nodes_above(count) * TIMER_FANOUT; }

static uint32_t node_count(uint32_t capacity) {
    uint32_t total = 0;
    for (uint32_t count = capacity; count > 1; count = nodes_above(count)) total += padded(nodes_above(count));
    return total;
}

uint32_t gcore_fsm_timers_size(uint32_t capacity) {
    uint32_t nodes = node_count(capacity);
    return capacity + nodes + padded(nodes / 2);
}

timer_tree gcore_fsm_timers_at(uint64_t *memory, uint32_t capacity) {
    uint32_t size = capacity + node_count(capacity);
    for (uint32_t i = 0; i < size; i++) memory[i] = DISARMED;
    timer_tree tree = {.levels = {memory}, .visits = (uint32_t *)(memory + size), .capacity = capacity};
    for (uint32_t count = capacity; count > 1; count = nodes_above(count)) {
        memory += padded(count);
        tree.levels[++tree.root] = memory;
    }
    return tree;
}

static ALWAYS_INLINE uint64_t earliest_of(const uint64_t *c) {
    return earlier(earlier(earlier(c[0], c[1]), earlier(c[2], c[3])),
                   earlier(earlier(c[4], c[5]), earlier(c[6], c[7])));
}

void gcore_fsm_timers_rebuild(timer_tree *tree) {
    uint32_t count = tree->capacity;
    for (uint32_t level = 1; level <= tree->root; level++) {
        const uint64_t *children = tree->levels[level - 1];
        uint64_t *nodes = tree->levels[level];
        count = nodes_above(count);
        for (size_t node = 0; node < count; node++) nodes[node] = earliest_of(children + node * TIMER_FANOUT);
    }
}

// A bit for each of eight children that is due. Which they are cannot be predicted, so there is no branch.
static ALWAYS_INLINE uint32_t due_children(const uint64_t *children, uint64_t limit) {
    uint32_t due = 0;
    for (int i = TIMER_FANOUT - 1; i >= 0; i--) due = 2 * due + (children[i] <= limit);
    return due;
}

// Appends the due children of visits[first .. last) to the list, and returns its new end.
static uint32_t list_due_children(const uint64_t *children, uint64_t limit, uint32_t *visits, uint32_t first,
                                  uint32_t last) {
    uint32_t end = last;
    for (uint32_t i = first; i < last; i++) {
        uint32_t eldest = visits[i] * TIMER_FANOUT;
        for (uint32_t child = eldest; child != eldest + TIMER_FANOUT; child++) {
            visits[end] = child;
            end += children[child] <= limit;
        }
    }
    return end;
}

// The walk is breadth first, so that the cache misses of one level overlap.
void gcore_fsm_timers_expire(timer_tree *tree, uint64_t limit, slot_set *due) {
    if (tree->levels[tree->root][0] > limit) return;
    uint32_t *visits = tree->visits;
    uint32_t first[TIMER_MAX_LEVELS] = {0}; // the visits of a level end where those of the level below begin
    visits[0] = 0;
    first[tree->root - 1] = 1;
    for (uint32_t level = tree->root; level > 1; level--)
        first[level - 2] = list_due_children(tree->levels[level - 1], limit, visits, first[level], first[level - 1]);

    for (uint32_t i = first[1]; i < first[0]; i++) {
        uint32_t slot = visits[i] * TIMER_FANOUT;
        uint64_t *timers = tree->levels[0] + slot;
        uint64_t expired = due_children(timers, limit);
        slot_set_add_word(due, slot / WORD_SLOTS, expired << slot % WORD_SLOTS);
        for (; expired != 0; expired &= expired - 1) timers[lowest_bit(expired)] |= DISARMED;
    }

    for (uint32_t level = 1; level <= tree->root; level++) {
        const uint64_t *children = tree->levels[level - 1];
        uint64_t *nodes = tree->levels[level];
        for (uint32_t i = first[level]; i < first[level - 1]; i++)
            nodes[visits[i]] = earliest_of(children + (size_t)visits[i] * TIMER_FANOUT);
    }
}
