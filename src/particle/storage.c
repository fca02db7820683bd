// Lends blocks to the lists of particles, and takes them back.
#include "storage.h"

void gcore_particles_zero_block(const storage *store, uint32_t block) {
    memset(&store->center[block], 0, sizeof(vector_rows));
    memset(&store->velocity[block], 0, sizeof(vector_rows));
    memset(&store->timing[block], 0, sizeof(timing_rows));
    memset(&store->size[block], 0, sizeof(size_row));
    memset(&store->color[block], 0, sizeof(word_row));
    memset(&store->detail[block], 0, sizeof(detail_rows));
    if (store->swirl != NULL) memset(&store->swirl[block], 0, sizeof(swirl_rows));
    if (store->serials != NULL) memset(&store->serials[block], 0, sizeof(word_row));
    store->next[block] = store->previous[block] = STAGE;
}

// Blocks come out in ascending order again, which is the order that the processor prefetches best.
void gcore_particles_reset_storage(storage *store) {
    store->first_free = STAGE;
    for (uint32_t block = store->used - 1; block > STAGE; block--) {
        store->next[block] = store->first_free;
        store->first_free = block;
    }
}

uint32_t gcore_particles_add_block(storage *store, chain *list) {
    uint32_t block = store->first_free;
    if (block != STAGE) {
        store->first_free = store->next[block];
    } else {
        block = store->used++;
        gcore_particles_zero_block(store, block);
    }
    if (list->count == 0)
        list->head = block;
    else
        store->next[list->tail] = block;
    store->previous[block] = list->count == 0 ? STAGE : list->tail;
    list->tail = block;
    return block;
}

void gcore_particles_empty_chain(storage *store, chain *list) {
    if (list->count > 0) {
        store->next[list->tail] = store->first_free;
        store->first_free = list->head;
    }
    *list = (chain){0};
}

void gcore_particles_begin_swirl(const storage *store, chain *list) {
    if (list->swirls) return;
    list->swirls = true;
    for (uint32_t done = 0, block = list->head; done < list->count; done += BLOCK, block = store->next[block])
        memset(&store->swirl[block], 0, sizeof(swirl_rows));
}
