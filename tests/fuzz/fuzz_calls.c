// Lets libFuzzer choose the calls that a module's model test makes.
#include "choices.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    choices source = choices_from_bytes(data, size);
    play_calls(&source);
    return 0;
}
