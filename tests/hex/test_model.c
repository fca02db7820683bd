// Seeded random calls against the model, and the same calls on maps restored from a snapshot.
#include "calls.h"

TEST(random_calls_agree_with_the_model) {
    for (uint64_t seed = 1; seed <= 500; seed++) {
        choices source = choices_from_seed(seed, 2000);
        play_calls(&source);
    }
}

static void play_some(world *game, choices *source, uint32_t moves) {
    while (moves-- > 0) world_play(game, source);
}

// A game that loads a map also begins its sliced searches again, and tells its flow field its goals.
static void carry_on_from(world *game, const world *saved, choices source) {
    if (game != saved) {
        assert_ok(gcore_hex_map_load(game->map, saved->snapshot, saved->snapshot_size));
        game->model = saved->remembered;
        world_remember(game);
    }
    game->is_slicing = false;
    game->results = 0;
    play_flow_goals(game, &source);
    play_some(game, &source, 150);
    world_remember(game);
}

TEST(a_loaded_map_carries_on_as_the_saved_one_does) {
    static world original, fresh, used;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        choices source = choices_from_seed(seed, SIZE_MAX), for_fresh = source, for_used = source;
        choices other_history = choices_from_seed(~seed, SIZE_MAX);
        world_create(&original, &source);
        world_create(&fresh, &for_fresh);
        world_create(&used, &for_used);
        play_some(&used, &other_history, 100);
        play_some(&original, &source, choose_below(&source, 200));
        world_remember(&original);

        carry_on_from(&fresh, &original, source);
        carry_on_from(&used, &original, source);
        carry_on_from(&original, &original, source);
        for (world *copy = &fresh; copy != NULL; copy = copy == &fresh ? &used : NULL) {
            assert_int_equal(copy->results, original.results);
            assert_int_equal(copy->snapshot_size, original.snapshot_size);
            assert_memory_equal(copy->snapshot, original.snapshot, original.snapshot_size);
            world_destroy(copy);
        }
        world_destroy(&original);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_agree_with_the_model),
        cmocka_unit_test(a_loaded_map_carries_on_as_the_saved_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
