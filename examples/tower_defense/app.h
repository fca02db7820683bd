// Joins the game to the player: SDL events go in, and pictures come out. It needs no window, so tests can drive it.
#ifndef APP_H
#define APP_H

#include "drawing/drawing.h"
#include "simulation/snapshot.h"

enum { MAX_PENDING = 16 };

struct app {
    struct game *game;
    struct timeline timeline;
    struct snapshot new_game;
    const char *save_path;

    point mouse;
    enum tower_kind chosen;
    struct command pending[MAX_PENDING]; // clicks that wait for a tick each
    int pending_count;
    bool rewinding, hurrying, paused, scripted, quitting;

    struct plan plan;
    struct hud hud;
    bool backdrop_drawn;
    struct canvas backdrop, canvas;
    uint32_t picture[WIDTH * HEIGHT]; // 0xAARRGGBB
};

// NULL when out of memory. Quick-saves go to `save_path`, which must outlive the app.
struct app *app_create(const char *save_path);
void app_destroy(struct app *app);
// Takes all the events in SDL's queue. Mouse positions are in pixels of the picture.
void app_poll(struct app *app);
// A sixtieth of a second passes.
failure app_update(struct app *app);
void app_draw(struct app *app);
failure app_load(struct app *app, const char *path);

#endif
