#include "tests/sim/recording/studio/studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "protocol/transport/virtual_network.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

static void on_map(void *context, const World *world, const MapBlob *packed)
{
    (void)world;
    recorder_on_map(((Studio *)context)->recorder, packed);
}

static void on_chat(void *context, const ChatLine *line)
{
    recorder_on_chat(((Studio *)context)->recorder, line);
}

static void on_tick(void *context, const World *world)
{
    Studio *studio = context;
    recorder_on_tick(studio->recorder, world);
    assert_true(studio->ticks < STUDIO_TICKS_MAX);
    Truth *truth = &studio->truths[studio->ticks++];
    frame_capture(&truth->frame, world);
    world_events(world, &truth->event_count);
    truth->map_width = world_map(world)->tiles.width;
    for (int seat = 0; seat < STUDIO_BOTS; seat++) {
        truth->own[seat] = world_own_state(world, seat);
        truth->scores[seat] = world_standings(world)[seat].score;
    }
}

static void make_folder(Studio *studio)
{
    size_t size = sizeof studio->path;
    assert_int_equal(uv_os_tmpdir(studio->path, &size), 0);
    snprintf(studio->folder, sizeof studio->folder, "%s/sightline-XXXXXX", studio->path);
    assert_non_null(mkdtemp(studio->folder));
    snprintf(studio->path, sizeof studio->path, "%s/match.slrec", studio->folder);
}

Studio *studio_create(Tick first_tick)
{
    Studio *studio = NEW(Studio);
    make_folder(studio);
    Error error;
    studio->recorder = recorder_open(studio->path, &error);
    assert_non_null(studio->recorder);
    MatchOptions options = match_options_defaults();
    options.seed = 1;
    options.first_tick = first_tick;
    options.bots = STUDIO_BOTS;
    options.enemies = 2;
    options.tuning.round_warmup = 0.5F;
    options.rotation[0] = (RoundSetup){"random:32", true, MODE_DEATHMATCH};
    options.rotation_count = 1;
    options.hooks =
        (MatchHooks){.context = studio, .on_map = on_map, .on_tick = on_tick, .on_chat = on_chat};
    studio->network = virtual_network_create(1);
    studio->transport = virtual_transport_create(
        studio->network, (TransportOptions){.peer_limit = match_peer_limit(options.max_clients)});
    studio->match = match_create(&options, studio->transport, &error);
    assert_non_null(studio->match);
    return studio;
}

void studio_destroy(Studio *studio)
{
    studio_stop_recording(studio);
    match_destroy(studio->match);
    transport_destroy(studio->transport);
    virtual_network_destroy(studio->network);
    for (int i = 0; i < studio->ticks; i++) {
        frame_release(&studio->truths[i].frame);
    }
    remove(studio->path);
    remove(studio->folder);
    free(studio);
}

void studio_play(Studio *studio, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        match_tick(studio->match, (uint64_t)(studio->ticks + 1) * 1000000000 / TICK_HZ);
    }
}

void studio_stop_recording(Studio *studio)
{
    recorder_close(studio->recorder);
    studio->recorder = NULL;
}

FileData studio_read_file(const Studio *studio)
{
    FileData data;
    Error error;
    assert_true(file_read(studio->path, 1 << 24, &data, &error));
    return data;
}

void studio_replace_file(const Studio *studio, const void *bytes, size_t size)
{
    remove(studio->path);
    FILE *file = fopen(studio->path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}
