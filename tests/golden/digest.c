// The running hash of a scene's results: 64-bit FNV-1a.
#include "scene.h"

void digest_bytes(digest *hash, const void *bytes, size_t size) {
    uint64_t value = hash->value;
    for (size_t i = 0; i < size; i++) value = (value ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    hash->value = value;
}

void digest_integer(digest *hash, uint64_t value) { digest_bytes(hash, &value, sizeof value); }

void digest_real(digest *hash, double value) { digest_bytes(hash, &value, sizeof value); }
