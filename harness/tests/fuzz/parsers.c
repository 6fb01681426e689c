/* A libFuzzer target for the parsers that we wrote. The first byte picks the parser.
 * What it finds goes in harness/tests/fixtures/fuzz, which test_parsers.c replays. */
#include "tests/support/parsers.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size);

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    parsers_feed((struct bytes){data, size});
    return 0;
}
