// Plays one random script on the library and on the model, and requires that they see the same.
#include "check.h"
#include "heap.h"
#include "script.h"

#include <stdlib.h>

static void compare_and_clear_logs(script *ours, script *plain) {
    size_t same = 0;
    while (same < ours->log_size && same < plain->log_size && ours->log[same] == plain->log[same]) same++;
    if (same < ours->log_size && same < plain->log_size) assert_int_equal(ours->log[same], plain->log[same]);
    assert_int_equal(ours->log_size, plain->log_size);
    ours->log_size = plain->log_size = 0;
}

void play_calls(choices *source) {
    test_heap heap = {0};
    setup chosen = choose_setup(source);
    script ours = {.setup = chosen, .source = *source}, plain = ours;
    library_start(&ours, heap_allocator(&heap));
    model_start(&plain);
    // Crowds use up no choices, so the work is bounded too.
    for (size_t logged = 0; logged < 60000 && choices_left(&ours.source);) {
        script_step(&ours);
        script_step(&plain);
        logged += ours.log_size;
        compare_and_clear_logs(&ours, &plain);
    }
    library_end(&ours);
    model_end(&plain);
    compare_and_clear_logs(&ours, &plain);
    assert_int_equal(heap.live_blocks, 0);
    *source = ours.source;
    free(ours.log);
    free(plain.log);
}
