/* A UDP datagram, which may be one of those that go round ENet. */
#include <string.h>

#include "protocol/transport/enet/fast_path.h"
#include "shared/base/require.h"
#include "tests/fuzz/target.h"

bool target_run(Bytes input)
{
    FastDatagram read;
    if (!fast_path_read(input.data, (size_t)input.size, &read)) {
        return false;
    }
    const size_t header_size = (size_t)(read.packet - input.data);
    REQUIRE(read.packet_size > 0);
    REQUIRE(header_size + read.packet_size + read.rider_size == (size_t)input.size);
    uint8_t header[FAST_HEADER_BYTES_WITH_RIDER];
    REQUIRE(fast_path_write_header(header, read.header, read.packet_size,
                                   header_size > FAST_HEADER_BYTES) == header_size);
    REQUIRE(memcmp(header, input.data, header_size) == 0);
    return true;
}

void target_make_seeds(SeedSink *sink)
{
    for (int has_rider = 0; has_rider <= 1; has_rider++) {
        uint8_t bytes[32] = {0};
        fast_path_write_header(bytes, (FastHeader){7, 1000, 0xC0FFEE}, 12, has_rider);
        sink((Bytes){bytes, sizeof bytes});
    }
}
