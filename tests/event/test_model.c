// Seeded random calls against the model.
#include "check.h"
#include "choices.h"

TEST(random_calls_agree_with_the_model) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        choices source = choices_from_seed(seed, 5000);
        play_calls(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_agree_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
