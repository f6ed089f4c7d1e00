#include <string.h>

#include "server/web/host_allowlist.h"
#include "server/web/links.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

TEST(only_our_own_page_or_a_listed_name_is_an_allowed_origin)
{
    const OptionList listed = {{"games.example.org"}, 1};
    const char *const host = "192.168.1.5:28715";
    assert_true(host_allowlist_origin_is_allowed("http://192.168.1.5:28715", host, &listed));
    assert_true(host_allowlist_origin_is_allowed("https://Games.example.org", host, &listed));
    const char *const others[] = {"http://192.168.1.6:28715",
                                  "http://192.168.1.5:8080",
                                  "http://192.168.1.5",
                                  "http://localhost:28715",
                                  "http://games.example.org.evil.test",
                                  "null",
                                  ""};
    for (int i = 0; i < COUNT_OF(others); i++) {
        assert_false(host_allowlist_origin_is_allowed(others[i], host, &listed));
    }
}

static AddressText client_of(const char *remote, const char *forwarded)
{
    const OptionList proxies = {{"127.0.0.1", "10.0.0.1"}, 2};
    Host host;
    assert_true(host_parse(remote, &host));
    return host_text(host_behind_proxies(host, forwarded, &proxies));
}

TEST(only_a_trusted_proxy_may_name_the_client)
{
    assert_string_equal(client_of("10.0.0.9", "1.2.3.4").text, "10.0.0.9");
    assert_string_equal(client_of("127.0.0.1", NULL).text, "127.0.0.1");
    assert_string_equal(client_of("127.0.0.1", "6.6.6.6, 1.2.3.4").text, "1.2.3.4");
    assert_string_equal(client_of("127.0.0.1", "6.6.6.6,2001:db8::1 , 10.0.0.1").text,
                        "2001:db8::1");
    assert_string_equal(client_of("127.0.0.1", "1.2.3.4, nonsense").text, "127.0.0.1");
}

TEST(a_password_in_a_link_is_escaped_and_the_longest_link_has_a_code)
{
    Link link = {"http://10.0.0.2:28715/"};
    assert_string_equal(link_invitation(&link, "a b&é").link,
                        "http://10.0.0.2:28715/#password=a%20b%26%C3%A9");
    memset(link.text, 'x', LINK_BYTES - 1);
    const Invitation longest = link_invitation(&link, "left out");
    assert_string_equal(longest.link, link.text);
    assert_int_equal(longest.side, QR_SIDE_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_our_own_page_or_a_listed_name_is_an_allowed_origin),
        cmocka_unit_test(only_a_trusted_proxy_may_name_the_client),
        cmocka_unit_test(a_password_in_a_link_is_escaped_and_the_longest_link_has_a_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
