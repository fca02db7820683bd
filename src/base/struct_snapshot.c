// Snapshots of the user's own plain data.
#include "snapshot.h"

enum { FORMAT_VERSION = 1 };

typedef struct user_struct {
    const void *data;
    size_t size;
    uint32_t version;
} user_struct;

static void write_payload(const void *object, snapshot_writer *writer) {
    const user_struct *saved = object;
    write_u32(writer, saved->version);
    write_u64(writer, saved->size);
    write_array(writer, saved->data, saved->size, 1);
}

size_t gcore_struct_save(const void *data, size_t data_size, uint32_t data_version, void *buffer, size_t capacity) {
    REQUIRE_OR(0, data != NULL, "data is NULL");
    ENSURE_OR(0, data_size <= PTRDIFF_MAX, GCORE_ERR_LIMIT, "data_size is more than this platform can address");
    user_struct saved = {data, data_size, data_version};
    return gcore_snapshot_write(GCORE_MODULE_STRUCT, FORMAT_VERSION, write_payload, &saved, buffer, capacity);
}

gcore_status gcore_struct_check(size_t data_size, uint32_t data_version, const void *buffer, size_t size) {
    snapshot_reader reader;
    TRY(gcore_snapshot_open(&reader, GCORE_MODULE_STRUCT, FORMAT_VERSION, buffer, size));
    uint32_t saved_version = read_u32(&reader);
    uint64_t saved_size = read_u64(&reader);
    read_array(&reader, saved_size, 1);
    TRY(gcore_snapshot_close(&reader));
    SNAPSHOT_REQUIRE(saved_version == data_version, "the snapshot was saved with another data_version");
    SNAPSHOT_REQUIRE(saved_size == data_size, "the snapshot was saved with another data_size");
    return GCORE_OK;
}

gcore_status gcore_struct_load(void *data, size_t data_size, uint32_t data_version, const void *buffer, size_t size) {
    REQUIRE(data != NULL, "data is NULL");
    TRY(gcore_struct_check(data_size, data_version, buffer, size));
    memcpy(data, (const uint8_t *)buffer + (size - data_size), data_size);
    return GCORE_OK;
}
