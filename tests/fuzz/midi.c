#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_recording((Document){"take.mid", bytes, size});
    return 0;
}
