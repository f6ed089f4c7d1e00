#include "protocol/transport/address.h"

#include <string.h>

#include "protocol/transport/enet/resolver.h"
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

static Host host(const char *text)
{
    Host parsed;
    assert_true(host_parse(text, &parsed));
    return parsed;
}

TEST(an_ipv4_number_is_in_host_order)
{
    assert_int_equal(host_to_ipv4(host("10.0.0.1")), 0x0A000001);
    assert_true(host_equal(host_from_ipv4(0x0A000001), host("10.0.0.1")));
    assert_true(host_is_any(host("0.0.0.0")) && host_is_any(host_from_ipv4(0)));
    assert_false(host_parse("localhost", &(Host){{0}}));
}

TEST(an_ipv6_host_is_told_from_the_ipv4_one_that_it_ends_in)
{
    assert_string_equal(address_text((Address){host("FD00:0::a00:1"), 80}).text,
                        "[fd00::a00:1]:80");
    assert_false(host_equal(host("fd00::a00:1"), host("10.0.0.1")));
    assert_true(host_equal(host("::ffff:10.0.0.1"), host("10.0.0.1")));
    assert_true(host_is_loopback(host("::1")) && host_is_loopback(host("127.9.9.9")));
    assert_false(host_is_loopback(host("fd00::7f00:1")) || host_is_loopback(HOST_ANY));
}

TEST(a_subnet_is_its_first_bits)
{
    assert_true(host_in_subnet(host("172.31.255.255"), host("172.16.0.0"), 12));
    assert_false(host_in_subnet(host("172.32.0.0"), host("172.16.0.0"), 12));
    assert_true(host_in_subnet(host("fd00:0:0:1:ffff::"), host("fd00:0:0:1::"), 64));
    assert_false(host_in_subnet(host("fd00::"), host("fd00:0:0:1::"), 64));
    assert_false(host_in_subnet(host("fd00::"), host("10.0.0.0"), 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_port_is_optional),
        cmocka_unit_test(a_mistyped_address_is_refused_with_its_cause),
        cmocka_unit_test(an_ipv4_number_is_in_host_order),
        cmocka_unit_test(an_ipv6_host_is_told_from_the_ipv4_one_that_it_ends_in),
        cmocka_unit_test(a_subnet_is_its_first_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
