// Rewinding. The game is deterministic, so any past tick is a snapshot from before it plus the commands since.
#include "snapshot.h"

static int keyframe_before(const struct timeline *timeline, int32_t tick) {
    return (tick - timeline->origin) / KEYFRAME_TICKS % KEYFRAME_COUNT;
}

void timeline_restart(struct timeline *timeline, const struct game *game) {
    timeline->origin = timeline->oldest = game->state.tick;
}

failure timeline_step(struct timeline *timeline, struct game *game, struct command command) {
    int32_t tick = game->state.tick;
    if ((tick - timeline->origin) % KEYFRAME_TICKS == 0) {
        if (tick - timeline->oldest == TIMELINE_TICKS) timeline->oldest += KEYFRAME_TICKS;
        failure problem = snapshot_take(&timeline->keyframes[keyframe_before(timeline, tick)], game);
        if (problem) return problem;
    }
    timeline->commands[tick % TIMELINE_TICKS] = command;
    return game_step(game, command) == GCORE_OK ? NULL : gcore_last_error();
}

failure timeline_rewind(const struct timeline *timeline, struct game *game, int32_t ticks) {
    int32_t now = game->state.tick, target = ticks < now - timeline->oldest ? now - ticks : timeline->oldest;
    if (target >= now) return NULL;
    failure problem = snapshot_restore(&timeline->keyframes[keyframe_before(timeline, target)], game);
    while (!problem && game->state.tick < target)
        if (game_step(game, timeline->commands[game->state.tick % TIMELINE_TICKS]) != GCORE_OK)
            problem = gcore_last_error();
    return problem;
}

void timeline_free(struct timeline *timeline) {
    for (int i = 0; i < KEYFRAME_COUNT; i++) snapshot_free(&timeline->keyframes[i]);
}
