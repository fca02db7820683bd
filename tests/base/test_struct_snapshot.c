// Snapshots of the user's own data, and one checksum for several snapshots.
#include "check.h"
#include "forgery.h"

#include <string.h>

enum { SIZE = 47 };

// Format 1, written out from the manual: "abc" at version 9.
static void make_fixture(uint8_t snapshot[SIZE]) {
    const uint8_t header[16] = {0x89, 'G', 'C', 'O', 'R', 'E', '\r', '\n', 7, 0, 0, 0, 1};
    const uint8_t payload[] = {9, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 'a', 'b', 'c'};
    memcpy(snapshot, header, sizeof header);
    memcpy(snapshot + GCORE_SNAPSHOT_HEADER_SIZE, payload, sizeof payload);
    snapshot_repair(snapshot, SIZE);
}

TEST(a_struct_saves_as_the_manual_says_and_loads_back) {
    uint8_t fixture[SIZE], saved[SIZE];
    make_fixture(fixture);
    assert_int_equal(gcore_struct_save("abc", 3, 9, NULL, 0), SIZE);
    assert_int_equal(gcore_struct_save("abc", 3, 9, saved, SIZE), SIZE);
    assert_memory_equal(saved, fixture, SIZE);
    char loaded[] = "....";
    assert_ok(gcore_struct_load(loaded, 3, 9, fixture, SIZE));
    assert_string_equal(loaded, "abc.");
}

TEST(another_layout_or_a_forged_size_is_refused_and_changes_nothing) {
    uint8_t snapshot[SIZE];
    char loaded[] = "....";
    make_fixture(snapshot);
    assert_fails(gcore_struct_load(loaded, 3, 8, snapshot, SIZE), GCORE_ERR_FORMAT, "data_version");
    assert_fails(gcore_struct_load(loaded, 4, 9, snapshot, SIZE), GCORE_ERR_FORMAT, "data_size");
    assert_fails(gcore_struct_load(NULL, 3, 9, snapshot, SIZE), GCORE_ERR_ARGUMENT, "data");
    assert_refused(gcore_struct_save(NULL, 3, 9, snapshot, SIZE), GCORE_ERR_ARGUMENT, "data");
    assert_refused(gcore_struct_save(loaded, SIZE_MAX, 9, snapshot, SIZE), GCORE_ERR_LIMIT, "data_size");
    const uint64_t forged_sizes[] = {2, 4, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(forged_sizes); i++) {
        snapshot_forge_u64(snapshot, SIZE, 4, forged_sizes[i]);
        assert_fails(gcore_struct_load(loaded, (size_t)forged_sizes[i], 9, snapshot, SIZE), GCORE_ERR_FORMAT, "counts");
    }
    for (size_t size = GCORE_SNAPSHOT_HEADER_SIZE; size < SIZE; size++) {
        make_fixture(snapshot);
        snapshot_repair(snapshot, size);
        assert_fails(gcore_struct_load(loaded, 3, 9, snapshot, size), GCORE_ERR_FORMAT, "counts");
    }
    assert_string_equal(loaded, "....");
}

static uint64_t checksum_of_pair(const char *first, const char *second) {
    uint8_t file[2 * SIZE];
    uint64_t checksum;
    gcore_struct_save(first, 3, 0, file, SIZE);
    gcore_struct_save(second, 3, 0, file + SIZE, SIZE);
    assert_fails(gcore_snapshot_checksum(file, sizeof file - 1, &checksum), GCORE_ERR_FORMAT, "cut short");
    assert_fails(gcore_snapshot_checksum(file, 0, &checksum), GCORE_ERR_FORMAT, "cut short");
    assert_fails(gcore_snapshot_checksum(file, sizeof file, NULL), GCORE_ERR_ARGUMENT, "checksum");
    assert_ok(gcore_snapshot_checksum(file, sizeof file, &checksum));
    return checksum;
}

TEST(the_checksum_of_several_snapshots_depends_on_each_and_on_their_order) {
    uint64_t checksum = checksum_of_pair("abc", "xyz");
    assert_int_equal(checksum_of_pair("abc", "xyz"), checksum);
    assert_int_not_equal(checksum_of_pair("abd", "xyz"), checksum);
    assert_int_not_equal(checksum_of_pair("abc", "xyy"), checksum);
    assert_int_not_equal(checksum_of_pair("xyz", "abc"), checksum);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_saves_as_the_manual_says_and_loads_back),
        cmocka_unit_test(another_layout_or_a_forged_size_is_refused_and_changes_nothing),
        cmocka_unit_test(the_checksum_of_several_snapshots_depends_on_each_and_on_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
