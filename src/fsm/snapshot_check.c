// Reads a snapshot and checks every number in it, so that whatever loads is a state that calls could have reached.
#include "snapshot_format.h"

#define CUT_SHORT "the snapshot's counts ask for more bytes than it holds"
#define MAX_SCALE ((uint32_t)GCORE_FSM_MAX_TIME_SCALE * UNIT_SCALE)

static state_fate fate_in(const gcore_fsm *fsm, uint32_t id, uint32_t version, uint32_t locals_size, uint32_t body) {
    if (id == NO_STATE) return FATE_MISSING;
    const state_info *state = &fsm->states[id];
    if (state->leaf != id) return FATE_PARENT;
    if (state->version != version || state->locals_size != locals_size) return FATE_RESTART;
    if (body == BODY_UNSAVABLE || state->unsavable) return FATE_FROM_THE_TOP;
    return body == BODY_RESUMABLE && !state->hosted ? FATE_GAINED_A_BODY : FATE_KEPT;
}

static gcore_status read_states(const gcore_fsm *fsm, snapshot_reader *reader, saved_machine *saved) {
    saved->same_states = true;
    for (uint32_t i = 0; i < saved->state_count; i++) {
        uint32_t length = 0;
        const char *name = read_string(reader, &length);
        uint32_t version = read_u32(reader);
        uint32_t locals_size = read_u32(reader);
        uint32_t body = read_u32(reader);
        SNAPSHOT_REQUIRE(!reader->overrun, CUT_SHORT);
        SNAPSHOT_REQUIRE(length >= 1 && length <= GCORE_FSM_MAX_NAME, "a saved state's name is empty or too long");
        SNAPSHOT_REQUIRE(locals_size <= saved->locals_stride, "a saved state's locals are larger than their room");
        SNAPSHOT_REQUIRE(body <= BODY_RESUMABLE, "a saved state has an unknown kind of body");
        bool unmoved = i < fsm->state_count && has_name(&fsm->states[i], name, length);
        uint32_t id = unmoved ? i : gcore_fsm_state_named(fsm, name, length);
        state_fate fate = fate_in(fsm, id, version, locals_size, body);
        saved->ids[i] = (uint16_t)id;
        saved->fates[i] = (uint8_t)fate;
        saved->same_states &= unmoved && (fate == FATE_KEPT || fate == FATE_PARENT);
    }
    return GCORE_OK;
}

static gcore_status read_sections(const gcore_fsm *fsm, snapshot_reader *reader, saved_machine *saved) {
    saved->now = read_u64(reader);
    saved->data_size = read_u32(reader);
    saved->locals_stride = read_u32(reader);
    saved->state_count = read_u32(reader);
    saved->slot_count = read_u32(reader);
    saved->frame_count = read_u32(reader);
    saved->notice_count = read_u32(reader);
    SNAPSHOT_REQUIRE(!reader->overrun, CUT_SHORT);
    SNAPSHOT_REQUIRE(saved->now <= MAX_CLOCK, "the saved clock is past its limit");
    SNAPSHOT_REQUIRE(saved->data_size == fsm->data_size, "the snapshot is of a machine with another data_size");
    SNAPSHOT_REQUIRE(saved->locals_stride <= GCORE_FSM_MAX_DATA_SIZE, "the saved locals are past their limit");
    SNAPSHOT_REQUIRE(saved->state_count >= 1 && saved->state_count <= GCORE_FSM_MAX_STATES,
                     "the saved count of states is 0 or past its limit");
    SNAPSHOT_REQUIRE(saved->slot_count <= GCORE_FSM_MAX_AGENTS, "the saved count of slots is past its limit");
    SNAPSHOT_REQUIRE(saved->notice_count <= 2 * GCORE_FSM_MAX_EVENTS, "the saved count of events is past its limit");
    TRY(read_states(fsm, reader, saved));
    saved->places = read_array(reader, saved->slot_count, sizeof(place));
    saved->timers = read_array(reader, saved->slot_count, sizeof(uint64_t));
    saved->records = read_array(reader, saved->slot_count, sizeof(record));
    saved->data = read_array(reader, saved->slot_count, saved->data_size);
    saved->locals = read_array(reader, saved->slot_count, saved->locals_stride);
    saved->frames = read_array(reader, saved->frame_count, sizeof(frame) + saved->locals_stride);
    saved->notices = read_array(reader, saved->notice_count, sizeof(notice));
    SNAPSHOT_REQUIRE(!reader->overrun, CUT_SHORT);
    return gcore_snapshot_close(reader);
}

// What an agent and a frame have in common.
static ALWAYS_INLINE gcore_status check_open_state(const saved_machine *saved, place where, uint64_t entered_at,
                                                   uint64_t word, uint32_t signal) {
    SNAPSHOT_REQUIRE(where.state < saved->state_count, "a saved agent is in a state that the snapshot does not list");
    SNAPSHOT_REQUIRE(saved->fates[where.state] < FATE_PARENT,
                     "a saved agent is in a state that this machine lacks, or has as a parent");
    SNAPSHOT_REQUIRE(where.wait > WAIT_VACANT && where.wait < WAIT_LEAVING, "a saved agent has an unknown wait");
    SNAPSHOT_REQUIRE(entered_at <= saved->now, "a saved agent entered its state in the future");
    SNAPSHOT_REQUIRE((signal <= GCORE_FSM_MAX_SIGNAL) & !(awaits_signals(where.wait) & word),
                     "a saved agent has an unknown signal");
    return GCORE_OK;
}

static ALWAYS_INLINE bool timer_fits(const saved_machine *saved, place where, uint64_t timer) {
    uint64_t reached = saved->now + GRACE_TICKS;
    if (!has_timer(where.wait)) return timer == DISARMED;
    if (where.flags & PLACE_STOPPED) return timer - DISARMED <= MAX_SPAN;
    return (timer <= reached + MAX_SPAN) | (timer - DISARMED <= reached);
}

static ALWAYS_INLINE bool flags_fit(place where, uint32_t scale) {
    uint32_t implied = (scale == 0 ? PLACE_FROZEN : 0) | (scale != UNIT_SCALE ? PLACE_SCALED : 0);
    return scale <= MAX_SCALE && (where.flags & ~(uint32_t)(PLACE_RESTART | PLACE_PAUSED)) == implied;
}

// The fields are read one by one: a copy of the whole record would go through the stack.
#define SAVED(type, field) load_##type(details + offsetof(record, field))

static gcore_status check_agents(const gcore_fsm *fsm, const saved_machine *saved) {
    uint32_t agents = 0, frames = 0;
    for (size_t slot = 0; slot < saved->slot_count; slot++) {
        const uint8_t *details = saved->records + slot * sizeof(record);
        place where;
        memcpy(&where, saved->places + slot * sizeof where, sizeof where);
        uint64_t timer = load_u64(saved->timers + slot * sizeof timer);
        uint32_t generation = SAVED(u32, generation), depth = details[offsetof(record, depth)];
        SNAPSHOT_REQUIRE(generation - 1 < RETIRED_GENERATION, "a saved slot's generation is 0 or past its limit");
        SNAPSHOT_REQUIRE((SAVED(u16, born_in) | SAVED(u32, frame)) == 0, "a saved agent's spare bytes are not zero");
        if (generation % 2 == 0) {
            uint64_t rest = load_u64(&where) | SAVED(u64, entered_at) | SAVED(u64, word) | SAVED(u32, scale) |
                            SAVED(u16, signal) | (timer ^ DISARMED);
            SNAPSHOT_REQUIRE(rest == 0, "a saved slot that has no agent is not blank");
            continue;
        }
        TRY(check_open_state(saved, where, SAVED(u64, entered_at), SAVED(u64, word),
                             details[offsetof(record, signal)]));
        SNAPSHOT_REQUIRE(where.wait != WAIT_CALLING, "a saved agent waits for a call that it has not made");
        SNAPSHOT_REQUIRE(flags_fit(where, SAVED(u32, scale)), "a saved agent's flags or time scale are out of range");
        SNAPSHOT_REQUIRE(timer_fits(saved, where, timer), "a saved agent's timer does not fit its wait");
        SNAPSHOT_REQUIRE(depth <= GCORE_FSM_MAX_DEPTH, "a saved agent has too many calls and interrupts open");
        agents++;
        frames += depth;
    }
    SNAPSHOT_REQUIRE(frames == saved->frame_count, "the saved agents' depths do not add up to the count of frames");
    SNAPSHOT_REQUIRE(fsm->max_agents == 0 || agents <= fsm->max_agents, "the snapshot has more than max_agents agents");
    return GCORE_OK;
}

static gcore_status check_frames(const saved_machine *saved) {
    for (size_t i = 0; i < saved->frame_count; i++) {
        frame aside;
        memcpy(&aside, saved->frames + i * (sizeof aside + saved->locals_stride), sizeof aside);
        TRY(check_open_state(saved, aside.place, aside.entered_at, aside.word, aside.signal));
        SNAPSHOT_REQUIRE(aside.time_left <= (has_timer(aside.place.wait) ? MAX_SPAN : 0),
                         "a saved frame's time left does not fit its wait");
        SNAPSHOT_REQUIRE(aside.place.flags <= PLACE_RESTART && aside.below == 0 && IS_ZEROED(aside.spare),
                         "a saved frame's spare bits are not zero");
    }
    return GCORE_OK;
}

static gcore_status check_notices(const saved_machine *saved) {
    for (size_t i = 0; i < saved->notice_count; i++) {
        notice event;
        memcpy(&event, saved->notices + i * sizeof event, sizeof event);
        uint64_t generation = event.agent >> HANDLE_INDEX_BITS;
        SNAPSHOT_REQUIRE(handle_index(event.agent) < saved->slot_count && generation < RETIRED_GENERATION &&
                             generation % 2 == 1,
                         "a saved event names no agent");
        SNAPSHOT_REQUIRE(event.state < saved->state_count && saved->fates[event.state] != FATE_MISSING,
                         "a saved event names a state that this machine lacks");
        SNAPSHOT_REQUIRE(event.kind >= GCORE_FSM_EVENT_ENTER && event.kind <= GCORE_FSM_EVENT_KILL &&
                             event.depth <= GCORE_FSM_MAX_DEPTH && event.signal <= GCORE_FSM_MAX_SIGNAL &&
                             IS_ZEROED(event.spare),
                         "a saved event's kind, depth or signal is out of range");
    }
    return GCORE_OK;
}

gcore_status gcore_fsm_read_snapshot(const gcore_fsm *fsm, const void *buffer, size_t size, saved_machine *saved) {
    snapshot_reader reader;
    TRY(gcore_snapshot_open(&reader, GCORE_MODULE_FSM, FORMAT_VERSION, buffer, size));
    TRY(read_sections(fsm, &reader, saved));
    TRY(check_agents(fsm, saved));
    TRY(check_frames(saved));
    return check_notices(saved);
}

gcore_status gcore_fsm_check(const gcore_fsm *fsm, const void *buffer, size_t size) {
    REQUIRE(fsm != NULL, "fsm is NULL");
    ENSURE(is_quiet(fsm), GCORE_ERR_BUSY, "a snapshot cannot be checked from a callback or during an update");
    saved_machine saved;
    return gcore_fsm_read_snapshot(fsm, buffer, size, &saved);
}
