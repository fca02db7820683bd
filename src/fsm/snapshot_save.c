// Writes a machine's snapshot.
#include "snapshot_format.h"

static void write_states(const gcore_fsm *fsm, snapshot_writer *writer) {
    for (uint32_t i = 0; i < fsm->state_count; i++) {
        const state_info *state = &fsm->states[i];
        write_string(writer, state->name);
        write_u32(writer, state->version);
        write_u32(writer, state->locals_size);
        write_u32(writer, body_kind(state));
    }
}

// `first_of` gives the address of a slot's item, and those of a block lie side by side.
static void write_blocks(const gcore_fsm *fsm, snapshot_writer *writer,
                         uint8_t *(*first_of)(const gcore_fsm *, uint32_t), size_t item_size) {
    uint8_t *span = write_span(writer, fsm->slot_count, item_size);
    if (span == NULL || item_size == 0) return;
    for (uint32_t slot = 0; slot < fsm->slot_count; slot += WORD_SLOTS)
        memcpy(span + slot * item_size, first_of(fsm, slot), min_u32(WORD_SLOTS, fsm->slot_count - slot) * item_size);
}

// Frames go out in the order of their agents, with every link zeroed: where a frame lay in the pool is not history.
static void write_frames(const gcore_fsm *fsm, snapshot_writer *writer, uint8_t *saved_records) {
    size_t saved_size = sizeof(frame) + fsm->locals_stride;
    uint8_t *next = write_span(writer, fsm->frames.used, saved_size);
    if (next == NULL) return;
    for (uint32_t slot = 0, left = fsm->frames.used; left > 0; slot++) {
        const frame *aside = innermost_frame(fsm, slot);
        if (aside != NULL) store_u32(saved_records + slot * sizeof(record) + offsetof(record, frame), 0);
        for (; aside != NULL; aside = frame_below(fsm, aside), next += saved_size, left--) {
            memcpy(next, aside, saved_size);
            store_u32(next + offsetof(frame, below), 0);
        }
    }
}

static void write_machine(const void *object, snapshot_writer *writer) {
    const gcore_fsm *fsm = object;
    uint32_t notice_count = fsm->queue.end - fsm->queue.first;
    write_u64(writer, fsm->now);
    const uint32_t counts[] = {(uint32_t)fsm->data_size, (uint32_t)fsm->locals_stride,
                               fsm->state_count,         fsm->slot_count,
                               fsm->frames.used,         notice_count};
    write_array(writer, counts, COUNT_OF(counts), sizeof *counts);
    write_states(fsm, writer);
    write_array(writer, fsm->slots.places, fsm->slot_count, sizeof(place));
    write_array(writer, fsm->slots.wheels.timers, fsm->slot_count, sizeof(uint64_t));
    uint8_t *saved_records = write_span(writer, fsm->slot_count, sizeof(record));
    if (saved_records != NULL) copy_bytes(saved_records, fsm->slots.records, fsm->slot_count * sizeof(record));
    write_blocks(fsm, writer, data_of, fsm->data_size);
    write_blocks(fsm, writer, locals_of, fsm->locals_stride);
    write_frames(fsm, writer, saved_records);
    if (notice_count > 0) write_array(writer, fsm->queue.notices + fsm->queue.first, notice_count, sizeof(notice));
}

size_t gcore_fsm_save(const gcore_fsm *fsm, void *buffer, size_t capacity) {
    REQUIRE_OR(0, fsm != NULL, "fsm is NULL");
    ENSURE_OR(0, is_quiet(fsm), GCORE_ERR_BUSY, "a machine cannot be saved from a callback or during an update");
    return gcore_snapshot_write(GCORE_MODULE_FSM, FORMAT_VERSION, write_machine, fsm, buffer, capacity);
}
