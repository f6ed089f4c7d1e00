/* A file, read as the server's config and as its list of bans. */
#include <stdlib.h>

#include "server/admin/bans.h"
#include "server/config/match_config.h"
#include "server/config/settings_json.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/scratch.h"
#include "tests/fuzz/target.h"

#define FILE_NAME "server.ini"

static void use_settings(const ServerSettings *settings)
{
    json_t *json = settings_json(settings);
    char *text = json_dumps(json, 0);
    REQUIRE(text != NULL);
    free(text);
    json_decref(json);

    MatchConfig *plan = match_config_create(settings);
    expect_clean_text(plan->name);
    REQUIRE(plan->options.max_clients > 0 && plan->options.max_clients <= MATCH_CLIENTS_MAX);
    REQUIRE(plan->options.bots >= 0 && plan->options.bots <= MATCH_BOTS_MAX);
    free(plan);
}

static bool read_config(void)
{
    char program[] = "sightline-server";
    char flag[] = "--config=" FILE_NAME;
    char *argv[] = {program, flag, NULL};
    setenv("HOME", "", 1); /* An expanded path is never freed, so millions of runs would add up. */
    ServerSettings settings;
    bool accepted = settings_read(&settings, COUNT_OF(argv) - 1, argv) == PROGRAM_CONTINUE;
    if (accepted) {
        use_settings(&settings);
    }
    settings_release(&settings);
    return accepted;
}

static bool read_bans(void)
{
    Bans bans = {0};
    Error error;
    bool accepted = bans_open(&bans, FILE_NAME, &error);
    Buffer list = {0};
    bans_write(&bans, &list);
    if (list.length > 0) {
        expect_clean_lines(list.bytes);
    }
    buffer_release(&list);
    bans_close(&bans);
    return accepted;
}

bool target_run(Bytes input)
{
    scratch_write(FILE_NAME, input);
    bool is_config = read_config();
    bool are_bans = read_bans();
    return input.size > 0 && (is_config || are_bans);
}

void target_make_seeds(SeedSink *sink)
{
    Buffer seed = {0};
    buffer_printf(&seed, "[tuning]\n");
    for (int row = 0; row < TUNING_COUNT; row += 8) {
        buffer_printf(&seed, "%s = %g\n", tuning_row(row)->key, tuning_row(row)->standard);
    }
    sink(script_bytes(&seed));
    buffer_release(&seed);
}
