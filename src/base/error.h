// How a call fails: a status, and a static sentence that names the argument and the rule it broke.
#ifndef GCORE_BASE_ERROR_H
#define GCORE_BASE_ERROR_H

#include "compiler.h"
#include <gamecore/base.h>

COLD void gcore_set_error(gcore_status status, const char *message);

// Records a failure on this thread and returns its status. `message` is a string literal.
static inline gcore_status fail(gcore_status status, const char *message) {
    gcore_set_error(status, message);
    return status;
}

// Unless `condition` holds, records the failure and returns `result`.
#define ENSURE_OR(result, condition, status, message)                                                                  \
    do {                                                                                                               \
        if (UNLIKELY(!(condition))) {                                                                                  \
            gcore_set_error(status, message);                                                                          \
            return result;                                                                                             \
        }                                                                                                              \
    } while (0)
#define ENSURE(condition, status, message) ENSURE_OR(status, condition, status, message)
#define REQUIRE(condition, message) ENSURE(condition, GCORE_ERR_ARGUMENT, message)
#define REQUIRE_OR(result, condition, message) ENSURE_OR(result, condition, GCORE_ERR_ARGUMENT, message)

// Passes on the failure of a call that has already recorded it.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        gcore_status tried = (call);                                                                                   \
        if (UNLIKELY(tried != GCORE_OK)) return tried;                                                                 \
    } while (0)

static inline bool all_zero(const void *bytes, size_t size) {
    unsigned char seen = 0;
    for (size_t i = 0; i < size; i++) seen |= ((const unsigned char *)bytes)[i];
    return seen == 0;
}
// For `reserved` fields.
#define IS_ZEROED(field) all_zero(&(field), sizeof(field))

#endif
