#include "tests/fuzz/kit/expect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/sim/inspect.h"

void expect_clean_lines(const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        size_t size = text_decode(text, left, &code);
        bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
        REQUIRE(size > 0 && (code == '\n' || !is_control));
        text += size;
        left -= size;
    }
}

void expect_clean_text(const char *text)
{
    expect_clean_lines(text);
    REQUIRE(strchr(text, '\n') == NULL);
}

void expect_sound_world(const World *world)
{
    Violation violation;
    if (world_check(world, &violation, 1) > 0) {
        (void)fprintf(stderr, "%s: %s\n", violation.invariant, violation.detail);
        abort();
    }
}

static bool is_finite(Vec2 vector)
{
    return isfinite(vector.x) && isfinite(vector.y);
}

static void expect_sound_entity(const EntityView *entity)
{
    REQUIRE(is_finite(entity->position) && isfinite(entity->z));
    REQUIRE(is_finite(entity->velocity) && isfinite(entity->vz));
    REQUIRE(is_finite(entity->focus) && is_finite(entity->size));
    REQUIRE(isfinite(entity->facing_deg) && isfinite(entity->action_ticks));
    REQUIRE(isfinite(entity->fov_deg) && isfinite(entity->range_m));
    REQUIRE(entity->suspicion >= 0 && entity->suspicion <= 1);
    REQUIRE(entity->progress >= 0 && entity->progress <= 1);
    REQUIRE((unsigned)entity->team < TEAM_COUNT);
}

static void expect_sound_standing(const PlayerInfo *standing)
{
    expect_clean_text(standing->name);
    REQUIRE((unsigned)standing->team < TEAM_COUNT);
}

void expect_sound_view(const View *view)
{
    REQUIRE(view->map != NULL && view->terrain != NULL && is_finite(view->round.wind));
    REQUIRE(view->seat >= SEAT_NONE && view->seat < view->seat_count);
    expect_clean_text(view->map->name);
    for (int seat = 0; seat < view->seat_count; seat++) {
        expect_sound_standing(&view->player_infos[seat]);
    }
    for (int i = 0; i < view->entity_count; i++) {
        expect_sound_entity(&view->entities[i]);
    }
    for (int i = 0; i < view->event_count; i++) {
        const Event *event = &view->events[i];
        REQUIRE(is_finite(event->position) && isfinite(event->amount));
        REQUIRE(event->weapon >= WEAPON_NONE && event->weapon < WEAPON_COUNT);
    }
}

void expect_clean_log_line(void *context, const char *line, size_t length)
{
    (void)context;
    char text[LOG_LINE_BYTES];
    REQUIRE(length > 0 && length <= sizeof text);
    memcpy(text, line, length);
    text[length - 1] = '\0';
    expect_clean_text(text);
}
