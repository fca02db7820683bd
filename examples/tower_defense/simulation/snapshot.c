// A snapshot of the game: a header, then snapshots of its own state and of the library's objects, end to end.
#include "snapshot.h"

#include <stdlib.h>
#include <string.h>

// The flow field is not among them, since it follows from the map.
#define EACH_PART(DO)                                                                                                  \
    DO(gcore_pool, enemies)                                                                                            \
    DO(gcore_pool, towers)                                                                                             \
    DO(gcore_pool, shots)                                                                                              \
    DO(gcore_pool, coins)                                                                                              \
    DO(gcore_hex_map, map)                                                                                             \
    DO(gcore_fsm, scripts)                                                                                             \
    DO(gcore_nbody, gravity)                                                                                           \
    DO(gcore_particles, particles)                                                                                     \
    DO(gcore_bus, bus)

enum { PART_COUNT = 10, VERSION = 1 }; // raise the version when a saved struct or a script changes

struct header {
    char magic[12];
    uint32_t version;
    uint64_t checksum; // of the parts' checksums, so that parts of two saves cannot pass for one
};
static const struct header current = {"TwelveGates", VERSION, 0};

struct parts {
    const unsigned char *bytes[PART_COUNT];
    size_t sizes[PART_COUNT];
};

static failure find_parts(const struct snapshot *snapshot, struct parts *parts) {
    size_t offset = sizeof(struct header);

    for (int i = 0; i < PART_COUNT; i++) {
        gcore_snapshot_header part;
        if (gcore_snapshot_info(snapshot->bytes + offset, snapshot->size - offset, &part) != GCORE_OK)
            return "the save is cut short or damaged";
        parts->bytes[i] = snapshot->bytes + offset;
        parts->sizes[i] = (size_t)part.length;

        offset += parts->sizes[i];
    }
    return offset == snapshot->size ? NULL : "the save is damaged: other bytes follow its end";
}

static gcore_status checksum_parts(const struct snapshot *snapshot, uint64_t *checksum) {
    return gcore_snapshot_checksum(snapshot->bytes + sizeof current, snapshot->size - sizeof current, checksum);
}

bool snapshot_reserve(struct snapshot *snapshot, size_t capacity) {
    if (capacity <= snapshot->capacity) return true;
    unsigned char *bytes = realloc(snapshot->bytes, capacity);
    if (!bytes) return false;
    snapshot->bytes = bytes;
    snapshot->capacity = capacity;
    return true;
}

void snapshot_free(struct snapshot *snapshot) {
    free(snapshot->bytes);
    *snapshot = (struct snapshot){0};
}

failure snapshot_take(struct snapshot *snapshot, const struct game *game) {
    gcore_clear_error();
    size_t offset = sizeof(struct header);
    size_t size = offset + gcore_struct_save(&game->state, sizeof game->state, VERSION, NULL, 0);
#define MEASURE(module, object) size += module##_save(game->object, NULL, 0);
    EACH_PART(MEASURE)
    if (!snapshot_reserve(snapshot, size)) return "out of memory";
    offset += gcore_struct_save(&game->state, sizeof game->state, VERSION, snapshot->bytes + offset, size - offset);
#define SAVE(module, object) offset += module##_save(game->object, snapshot->bytes + offset, size - offset);
    EACH_PART(SAVE)
    snapshot->size = offset;

    struct header header = current;
    if (gcore_last_status() != GCORE_OK || checksum_parts(snapshot, &header.checksum) != GCORE_OK)
        return gcore_last_error();
    memcpy(snapshot->bytes, &header, sizeof header);
    return NULL;
}

uint64_t snapshot_checksum(const struct snapshot *snapshot) {
    struct header header;
    memcpy(&header, snapshot->bytes, sizeof header);
    return header.checksum;
}

// Every part is checked before any is loaded. After that only a lack of memory can stop the load.
failure snapshot_restore(const struct snapshot *snapshot, struct game *game) {
    struct header header;
    if (snapshot->size < sizeof header) return "the file is too short to be a save";
    memcpy(&header, snapshot->bytes, sizeof header);
    if (memcmp(header.magic, current.magic, sizeof header.magic) != 0) return "the file is not a save of this game";
    if (header.version != current.version) return "the save is from another version of the game";
    struct parts parts;
    failure problem = find_parts(snapshot, &parts);
    if (problem) return problem;
    uint64_t checksum;
    if (checksum_parts(snapshot, &checksum) != GCORE_OK || checksum != header.checksum)
        return "the save is damaged: its checksum is wrong";

    gcore_clear_error();
    int checked = 1, loaded = 1;
    gcore_struct_check(sizeof game->state, VERSION, parts.bytes[0], parts.sizes[0]);
#define CHECK(module, object) module##_check(game->object, parts.bytes[checked], parts.sizes[checked]), checked++;
    EACH_PART(CHECK)
    if (gcore_last_status() != GCORE_OK) return gcore_last_error();
    gcore_struct_load(&game->state, sizeof game->state, VERSION, parts.bytes[0], parts.sizes[0]);
#define LOAD(module, object) module##_load(game->object, parts.bytes[loaded], parts.sizes[loaded]), loaded++;
    EACH_PART(LOAD)
    gcore_hex_flow_update(game->flow);
    score_changed_emit(game->score_changed, &game->state.score);
    return gcore_last_status() == GCORE_OK ? NULL : gcore_last_error();
}
