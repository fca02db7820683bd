// The whole game as bytes: in memory, in a file, and as a history to rewind through.
#ifndef SNAPSHOT_H
#define SNAPSHOT_H

#include "game.h"

// NULL, or a sentence that says what went wrong. It lasts until the next failure.
typedef const char *failure;

// Zero it to start. It keeps its memory from one save to the next.
struct snapshot {
    unsigned char *bytes;
    size_t size, capacity;
};

// ---- snapshot.c ----

failure snapshot_take(struct snapshot *snapshot, const struct game *game);
// Bytes that are refused leave the game as it was.
failure snapshot_restore(const struct snapshot *snapshot, struct game *game);
// Of a snapshot that was taken: equal for equal games, on any machine.
uint64_t snapshot_checksum(const struct snapshot *snapshot);
bool snapshot_reserve(struct snapshot *snapshot, size_t capacity);
void snapshot_free(struct snapshot *snapshot);

// ---- save_file.c ----

// Whenever it is cut short, by an error or by a crash, `path` holds the old save or the new one, whole.
failure save_file_write(const char *path, const struct game *game);
failure save_file_read(const char *path, struct game *game);

// ---- timeline.c ----

enum { KEYFRAME_TICKS = 30, KEYFRAME_COUNT = 120, TIMELINE_TICKS = KEYFRAME_TICKS * KEYFRAME_COUNT };

// The last minute of play. Zero it to start at tick 0.
struct timeline {
    struct snapshot keyframes[KEYFRAME_COUNT];
    struct command commands[TIMELINE_TICKS];
    int32_t origin, oldest; // the ticks of the first keyframe, and of the first that is still kept
};

// Forgets the past, as after a load.
void timeline_restart(struct timeline *timeline, const struct game *game);
// game_step(), recorded.
failure timeline_step(struct timeline *timeline, struct game *game, struct command command);
// Goes back by that many ticks, or as far as it can.
failure timeline_rewind(const struct timeline *timeline, struct game *game, int32_t ticks);
void timeline_free(struct timeline *timeline);

#endif
