/* What a browser sends, to each parser of our own: an ICE check, a frame of the link, and the
 * headers that say who is asking. A part is a byte that picks one, and its bytes. */
#include <stdio.h>
#include <stdlib.h>

#include "protocol/transport/web/ice_lite.h"
#include "protocol/transport/web_link.h"
#include "server/web/host_allowlist.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/script.h"
#include "tests/fuzz/target.h"

enum { CHECK, SPOILT_CHECK, STREAM_FRAME, DATAGRAM_FRAME, HEADER, KINDS };

static void ignore_frame(void *context, Carrier carrier, uint8_t header, const void *body,
                         size_t size)
{
    (void)context;
    (void)carrier;
    (void)header;
    REQUIRE(body != NULL && size == sizeof(uint32_t));
}

/* The part is flipped into a good check. Whatever changes its signed bytes must spoil it. */
static bool take_spoilt_check(IceLite *ice, IceCredentials credentials, Address from, Bytes part)
{
    enum { FINGERPRINT_BYTES = 8 };
    char user[sizeof credentials.user + 2];
    (void)snprintf(user, sizeof user, "%s:x", credentials.user);
    StunMessage check = stun_request(user, credentials.password);
    int changes = 0;
    for (size_t i = 0; i < check.size - FINGERPRINT_BYTES; i++) {
        const int flip = script_take_byte(&part);
        check.bytes[i] ^= (uint8_t)flip;
        changes |= flip;
    }
    StunMessage answer;
    const bool answered = ice_lite_answer(ice, from, check.bytes, check.size, 0, &answer);
    REQUIRE(!answered ||
            (changes == 0 && answer.size <= check.size && ice_lite_find(ice, from) == 1));
    return answered;
}

static void take_header(Bytes part)
{
    static const OptionList names = {{"games.example.org"}, 1};
    static const OptionList proxies = {{"127.0.0.1"}, 1};
    char *text = NEW_ARRAY(char, part.size + 1);
    script_take(&part, text, (size_t)part.size);
    host_allowlist_name_is_allowed(text, &names);
    REQUIRE(!host_allowlist_origin_is_allowed(text, "10.0.0.2:1", &(OptionList){0}) ||
            strstr(text, "://10.0.0.2:1") != NULL);
    host_behind_proxies(HOST_LOOPBACK, text, &proxies);
    REQUIRE(host_is_any(host_behind_proxies(HOST_ANY, text, &proxies)));
    free(text);
}

bool target_run(Bytes input)
{
    IceLite *ice = ice_lite_create(2);
    const IceCredentials credentials = ice_lite_open(ice, 1);
    WebLink link = web_link_make(ignore_frame, NULL, 0);
    bool accepted = false;
    for (Bytes part; script_next(&input, &part);) {
        const int pick = script_take_byte(&part);
        const int kind = pick % KINDS;
        const Address from = {HOST_LOOPBACK, (uint16_t)pick};
        StunMessage answer;
        TransportEvent event = {0};
        if (kind == CHECK) {
            REQUIRE(!ice_lite_answer(ice, from, part.data, (size_t)part.size, 0, &answer));
        } else if (kind == SPOILT_CHECK) {
            accepted |= take_spoilt_check(ice, credentials, from, part);
        } else if (kind == HEADER) {
            take_header(part);
        } else if (web_link_take(&link, (uint64_t)pick,
                                 kind == STREAM_FRAME ? CARRIER_STREAM : CARRIER_DATAGRAM,
                                 part.data, (size_t)part.size, &event)) {
            REQUIRE(kind == STREAM_FRAME ||
                    (event.kind == TRANSPORT_RECEIVED && event.channel == CHANNEL_UNRELIABLE));
        }
    }
    ice_lite_destroy(ice);
    return accepted;
}

void target_make_seeds(SeedSink *sink)
{
    const StunMessage check = stun_request("0001abcdabcd:x", "a wrong password");
    static const char header[] = "http://10.0.0.2:1, ::1, 127.0.0.1";
    Buffer seed = {0};
    script_begin(&seed, CHECK);
    script_put(&seed, check.bytes, check.size);
    script_begin(&seed, SPOILT_CHECK);
    script_begin(&seed, STREAM_FRAME);
    script_put(&seed, "\2ping", 5);
    script_begin(&seed, HEADER);
    script_put(&seed, header, sizeof header - 1);
    sink(script_bytes(&seed));
    buffer_release(&seed);
}
