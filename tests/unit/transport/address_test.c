#include "protocol/transport/address.h"

#include <string.h>

#include "shared/base/memory.h"
#include "tests/support/check.h"

static void assert_parses_to(const char *text, const char *expected)
{
    Address address;
    Error error;
    assert_true(address_parse(text, DEFAULT_PORT, &address, &error));
    assert_string_equal(address_text(address).text, expected);
}

TEST(the_port_is_optional)
{
    assert_parses_to("10.1.2.3", "10.1.2.3:28715");
    assert_parses_to(" 255.255.255.255:65535\r\n", "255.255.255.255:65535");
    assert_parses_to("localhost:9", "127.0.0.1:9");
}

TEST(an_ip_is_in_host_order)
{
    uint32_t ip = 0;
    assert_true(address_parse_ip("10.0.0.1", &ip));
    assert_int_equal(ip, 0x0A000001);
    assert_false(address_parse_ip("localhost", &ip));
}

TEST(a_mistyped_address_is_refused_with_its_cause)
{
    const char *cases[][2] = {
        {"", "not a host"},          {":80", "not a host"},  {"192.168.1", "not a host"},
        {"1.2.3.256", "not a host"}, {"1.2.3.4:", "port"},   {"1.2.3.4:65536", "port"},
        {"1.2.3.4:-1", "port"},      {"1.2.3.4:8o", "port"}, {"[::1]:80", "IPv6"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Address address;
        Error error;
        assert_false(address_parse(cases[i][0], DEFAULT_PORT, &address, &error));
        assert_non_null(strstr(error.text, cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_port_is_optional),
        cmocka_unit_test(an_ip_is_in_host_order),
        cmocka_unit_test(a_mistyped_address_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
