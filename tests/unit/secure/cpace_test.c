/* The draft's test vectors. They are not ours to ship, so this is skipped unless they lie beside
 * the project. */
#include <jansson.h>
#include <sodium.h>
#include <string.h>

#include "protocol/secure/cpace.h"
#include "tests/support/check.h"

enum { EXIT_SKIPPED = 77 };

static json_t *vectors;

/* Valid for the next fifteen calls. */
static CpaceString field(const json_t *object, const char *key)
{
    static uint8_t room[16][64];
    static int next;
    uint8_t *bytes = room[next++ % 16];
    const char *hex = json_string_value(json_object_get(object, key));
    size_t size = 0;
    assert_int_equal(sodium_hex2bin(bytes, sizeof room[0], hex, strlen(hex), NULL, &size, NULL), 0);
    return (CpaceString){bytes, size};
}

TEST(an_exchange_gives_the_drafts_generator_shares_secret_and_key)
{
    const json_t *run = json_object_get(vectors, "G_Coffee25519");
    const CpaceString session = field(run, "sid");
    const CpacePoint generator = cpace_generator(field(run, "PRS"), field(run, "CI"), session);
    assert_memory_equal(generator.bytes, field(run, "g").data, CPACE_POINT_BYTES);

    CpaceMessage a = {.associated_data = field(run, "ADa")};
    CpaceMessage b = {.associated_data = field(run, "ADb")};
    const CpaceScalar *ya = field(run, "ya").data;
    const CpaceScalar *yb = field(run, "yb").data;
    assert_true(cpace_multiply(ya, &generator, &a.share) &&
                cpace_multiply(yb, &generator, &b.share));
    assert_memory_equal(a.share.bytes, field(run, "Ya").data, CPACE_POINT_BYTES);
    assert_memory_equal(b.share.bytes, field(run, "Yb").data, CPACE_POINT_BYTES);

    CpacePoint secret;
    assert_true(cpace_multiply(ya, &b.share, &secret));
    assert_memory_equal(secret.bytes, field(run, "K").data, CPACE_POINT_BYTES);
    assert_true(cpace_multiply(yb, &a.share, &secret));
    assert_memory_equal(cpace_session_key(session, &secret, &a, &b).bytes,
                        field(run, "ISK_IR").data, CPACE_KEY_BYTES);
}

TEST(the_valid_point_is_taken_and_both_invalid_ones_are_refused)
{
    const json_t *points = json_object_get(vectors, "G_Coffee25519_points");
    const json_t *valid = json_object_get(points, "Valid");
    const CpaceScalar *scalar = field(valid, "s").data;
    CpacePoint product;
    assert_true(cpace_multiply(scalar, field(valid, "X").data, &product));
    assert_memory_equal(product.bytes, field(valid, "G.scalar_mult_vfy(s,X)").data,
                        CPACE_POINT_BYTES);
    assert_false(cpace_multiply(scalar, field(points, "Invalid Y1").data, &product));
    assert_false(cpace_multiply(scalar, field(points, "Invalid Y2").data, &product));
}

int main(void)
{
    vectors = json_load_file("../shared/cpace/ristretto255.json", 0, NULL);
    if (vectors == NULL) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exchange_gives_the_drafts_generator_shares_secret_and_key),
        cmocka_unit_test(the_valid_point_is_taken_and_both_invalid_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
