// An outside program that uses all six modules. It checks what is easy to know, and prints checksums that must be the
// same however the library was built. It does no floating-point arithmetic, since a host may build it with fast math.
#include <gamecore/gamecore.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition)

static void check(int holds, const char *condition) {
    if (holds) return;
    fprintf(stderr, "%s failed: %s\n", condition, gcore_last_error());
    exit(1);
}

static char snapshot[1 << 20];

static void print_checksum(size_t size) {
    gcore_snapshot_header header;
    CHECK(size <= sizeof snapshot && gcore_snapshot_info(snapshot, size, &header) == GCORE_OK);
    printf("module %" PRIu32 ": %016" PRIx64 "\n", header.module, header.checksum);
}

static void use_pool(void) {
    gcore_pool *pool = gcore_pool_create(&(gcore_pool_desc){.item_size = 8, .prewarm = 4});
    gcore_handle handle;
    CHECK(gcore_pool_acquire(pool, &handle) != NULL && gcore_pool_release(pool, handle) == GCORE_OK);
    CHECK(gcore_pool_get(pool, handle) == NULL);
    print_checksum(gcore_pool_save(pool, snapshot, sizeof snapshot));
    gcore_pool_destroy(pool);
}

GCORE_EVENT(scored, int)

static void add_points(const int *points, void *total) { *(int *)total += *points; }

static void use_events(void) {
    gcore_bus *bus = gcore_bus_create(NULL);
    scored_channel scores = scored_create(bus, "Points were scored");
    int total = 0, points = 7;
    CHECK(scored_subscribe(scores, add_points, &total) != 0 && scored_post(scores, &points) == GCORE_OK);
    print_checksum(gcore_bus_save(bus, snapshot, sizeof snapshot));
    CHECK(gcore_bus_flush(bus) == GCORE_OK && total == 7);
    gcore_bus_destroy(bus);
}

static void use_hexes(void) {
    gcore_hex_map *map = gcore_hex_map_create(&(gcore_hex_map_desc){.shape = GCORE_HEX_HEXAGON, .radius = 4});
    gcore_hex_search *search = gcore_hex_search_create(map);
    gcore_hex_query query = {.start = {-2, 0}, .goal = {2, 0}};
    gcore_hex_route route;
    CHECK(gcore_hex_map_set_cost(map, 0, 0, GCORE_HEX_WALL) == GCORE_OK);
    CHECK(gcore_hex_find_path(search, &query, NULL, 0, &route) == GCORE_OK);
    CHECK(gcore_hex_distance(query.start, query.goal) == 4 && route.cost == 5);
    print_checksum(gcore_hex_map_save(map, snapshot, sizeof snapshot));
    gcore_hex_search_destroy(search);
    gcore_hex_map_destroy(map);
}

static void use_gravity(void) {
    gcore_nbody *world = gcore_nbody_create(&(gcore_nbody_desc){.softening = 0.1});
    gcore_random random = {0};
    for (int i = 0; i < 40; i++) {
        gcore_body body = {.mass = 1};
        for (int axis = 0; axis < 3; axis++) body.position[axis] = gcore_random_range(&random, -3, 3);
        CHECK(gcore_nbody_add(world, &body) != 0);
    }
    for (int i = 0; i < 100; i++) CHECK(gcore_nbody_step(world, 0.01) == GCORE_OK);
    print_checksum(gcore_nbody_save(world, snapshot, sizeof snapshot));
    gcore_nbody_destroy(world);
}

static void use_particles(void) {
    gcore_particles *system = gcore_particles_create(&(gcore_particles_desc){.gravity = {0, -9.8F}, .drag = 0.3F});
    gcore_emitter_desc flames;
    CHECK(gcore_particles_preset(GCORE_PRESET_FLAMETHROWER, &flames) == GCORE_OK);
    CHECK(gcore_particles_add_emitter(system, &flames, NULL, NULL) != 0);
    for (int i = 0; i < 100; i++) CHECK(gcore_particles_step(system, 0.01) == GCORE_OK);
    CHECK(gcore_particles_count(system) > 0);
    print_checksum(gcore_particles_save(system, snapshot, sizeof snapshot));
    gcore_particles_destroy(system);
}

static void count_seconds(gcore_co *co, void *seconds, void *user) {
    (void)user;
    GCORE_CO_BEGIN(co);
    for (;;) {
        GCORE_CO_WAIT(co, 1);
        ++*(int *)seconds;
    }
    GCORE_CO_END(co);
}

static void use_state_machine(void) {
    gcore_state_desc state = {.name = "count", .run = count_seconds};
    gcore_fsm *fsm = gcore_fsm_create(&(gcore_fsm_desc){.states = &state, .state_count = 1, .data_size = sizeof(int)});
    gcore_handle agent = gcore_fsm_spawn(fsm, 0, NULL);
    for (int i = 0; i < 35; i++) CHECK(gcore_fsm_update(fsm, 0.1) == GCORE_OK);
    CHECK(*(int *)gcore_fsm_data(fsm, agent) == 3);
    print_checksum(gcore_fsm_save(fsm, snapshot, sizeof snapshot));
    gcore_fsm_destroy(fsm);
}

int main(void) {
    use_pool();
    use_events();
    use_hexes();
    use_gravity();
    use_particles();
    use_state_machine();
    return 0;
}
