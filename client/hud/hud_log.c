#include "client/hud/hud_log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "client/render/palette.h"
#include "client/render/viewer.h"
#include "shared/base/text.h"

#define LONG_AGO_S 1000.0F
#define HEALTH_LAG_S 0.4F
#define HEALTH_FALL_PER_S 90.0F

HudLog hud_log_make(void)
{
    return (HudLog){.toast.age_s = LONG_AGO_S,
                    .since_hurt_s = LONG_AGO_S,
                    .since_hit_s = LONG_AGO_S,
                    .since_alarm_s = LONG_AGO_S,
                    .since_death_s = LONG_AGO_S};
}

/* Moves a list along, to free its first place. */
static void make_room(void *items, size_t item_size, int *count, int capacity)
{
    *count = min_int(*count + 1, capacity);
    memmove((char *)items + item_size, items, item_size * (size_t)(*count - 1));
}

void hud_log_add_chat(HudLog *log, const ChatLine *line)
{
    make_room(log->chat, sizeof *log->chat, &log->chat_count, HUD_LOG_CHAT_MAX);
    log->chat[0] = (HeardLine){*line, 0};
}

static Mention mention(const View *view, Party party)
{
    const PlayerInfo *standing = view_player_info(view, party.seat);
    Mention named = {.color = standing != NULL ? palette_seat(view, party.seat) : PALETTE_DANGER};
    if (standing != NULL || party.kind != KIND_NONE) {
        text_copy(named.text, sizeof named.text,
                  standing != NULL ? standing->name : kind_name(party.kind));
    }
    return named;
}

static void add_feed_line(HudLog *log, const View *view, const Event *event)
{
    make_room(log->feed, sizeof *log->feed, &log->feed_count, HUD_LOG_FEED_MAX);
    log->feed[0] = (FeedLine){
        .kind = event->kind,
        .weapon = event->weapon,
        .backstab = event_is_backstab(event),
        .own = viewer_is(view, event->actor) || viewer_is(view, event->subject),
        .actor = mention(view, event->actor),
        .amount = event->amount,
    };
    if (event->subject.kind != KIND_TREASURE) {
        log->feed[0].subject = mention(view, event->subject);
    }
}

void hud_log_announce(HudLog *log, Color color, const char *format, ...)
{
    log->toast = (Toast){.color = color};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(log->toast.text, sizeof log->toast.text, format, values);
    va_end(values);
}

static void describe_death(char *out, size_t capacity, const View *view, const Event *death)
{
    Mention killer = mention(view, death->actor);
    bool by_player = view_player_info(view, death->actor.seat) != NULL;
    if (viewer_is(view, death->actor)) {
        text_copy(out, capacity, "Caught in your own blast");
    } else if (killer.text[0] == '\0') {
        text_copy(out, capacity, "Caught in a blast");
    } else if (event_is_backstab(death)) {
        snprintf(out, capacity, "%s stabbed you in the back", killer.text);
    } else if (!by_player) {
        snprintf(out, capacity, "A %s got you", killer.text);
    } else if (death->weapon >= 0 && death->weapon < WEAPON_COUNT) {
        snprintf(out, capacity, "%s got you with a %s", killer.text, weapon_name(death->weapon));
    } else {
        snprintf(out, capacity, "%s got you", killer.text);
    }
}

static void note_death(HudLog *log, const View *view, const Event *death)
{
    bool own_kill = viewer_is(view, death->actor);
    if (death->subject.kind == KIND_PLAYER || (own_kill && kind_is_creature(death->subject.kind))) {
        add_feed_line(log, view, death);
    }
    if (viewer_is(view, death->subject)) {
        log->since_death_s = 0;
        describe_death(log->death_cause, sizeof log->death_cause, view, death);
    } else if (own_kill && death->subject.kind == KIND_PLAYER) {
        hud_log_announce(log, PALETTE_TEXT, "You %s %s",
                         event_is_backstab(death) ? "backstabbed" : "got",
                         mention(view, death->subject).text);
    }
}

static void note_sighting(HudLog *log, const View *view, const Event *event)
{
    const EntityView *body = viewer_body(view);
    if (viewer_is(view, event->subject) && body != NULL) {
        static const char *const ways[] = {"the right", "below", "the left", "above"};
        const Vec2 offset = vec2_sub(event->position, body->position);
        log->seen_from = event->position;
        log->seen_at = body->position;
        snprintf(log->seen_by, sizeof log->seen_by, "A %s had spotted you from %s, %.0f m away",
                 kind_name(event->actor.kind),
                 ways[floor_to_int((vec2_angle(offset) + 405) / 90) % 4],
                 (double)vec2_length(offset));
    }
    /* A flock, or a whole squad, is one piece of news. */
    const FeedLine *last = &log->feed[0];
    const bool is_repeat = log->feed_count > 0 && last->kind == EVENT_SPOTTED && last->age_s < 3 &&
                           strcmp(last->subject.text, mention(view, event->subject).text) == 0;
    if (event->subject.kind == KIND_PLAYER && !is_repeat &&
        mode_info(view->round.mode)->sides == SIDES_ALL_TOGETHER) {
        add_feed_line(log, view, event);
    }
}

static void note_sound(HudLog *log, const View *view, const Event *event)
{
    const EntityView *maker = view_find(view, event->actor.id);
    const bool is_heard = event->kind == EVENT_NOISE || event->kind == EVENT_CALL ||
                          event->kind == EVENT_SUSPECTED ||
                          (event->kind == EVENT_SHOT && kind_is_creature(event->actor.kind));
    if (is_heard && event->placed && (maker == NULL || !view_is_friendly(view, maker))) {
        make_room(log->sounds, sizeof *log->sounds, &log->sound_count, HUD_LOG_SOUNDS_MAX);
        log->sounds[0] = (HeardSound){*event, 0};
    }
}

static void note_event(HudLog *log, const View *view, const Event *event)
{
    bool by_viewer = viewer_is(view, event->actor);
    bool to_viewer = viewer_is(view, event->subject);
    note_sound(log, view, event);
    if (event->kind == EVENT_DEATH) {
        note_death(log, view, event);
    } else if (event->kind == EVENT_HIT) {
        log->since_hurt_s = to_viewer ? 0 : log->since_hurt_s;
        log->since_hit_s = by_viewer && !to_viewer ? 0 : log->since_hit_s;
    } else if (event->kind == EVENT_SPOTTED) {
        note_sighting(log, view, event);
    } else if ((event->kind == EVENT_SPAWN || event->kind == EVENT_REVIVE) && to_viewer) {
        log->seen_by[0] = '\0';
    } else if (event->kind == EVENT_PICKUP && by_viewer) {
        hud_log_announce(log, PALETTE_GOLD, "Carry it to the exit");
    } else if (event->kind == EVENT_ALARM) {
        hud_log_announce(
            log, PALETTE_DANGER, "Alarm! %s killed in the open, which costs %.0f seconds",
            by_viewer ? "You" : mention(view, event->actor).text, (double)event->amount);
        log->since_alarm_s = 0;
    } else if (event->kind == EVENT_DELIVERY) {
        hud_log_announce(log, PALETTE_GOOD, "Treasure delivered");
    } else if (event->kind == EVENT_UNLOCK) {
        const unsigned lock = (unsigned)floor_to_int(event->amount);
        hud_log_announce(log, palette_lock(lock), "The %s doors are unlocked", lock_name(lock));
    } else if (event->kind == EVENT_VOLLEY) {
        hud_log_announce(log, PALETTE_FIRE, "Fire!");
    } else if (event->kind == EVENT_SETBACK && by_viewer && event->amount == 0) {
        hud_log_announce(log, PALETTE_WARNING, "Seen! No harm done: try again from here");
    } else if (event->kind == EVENT_SETBACK && by_viewer) {
        hud_log_announce(log, PALETTE_WARNING, "That costs %.0f seconds", (double)event->amount);

    } else if (event->kind == EVENT_OBJECTIVE && by_viewer &&
               event->amount >= (float)mode_info(view->round.mode)->objective_count) {
        hud_log_announce(
            log, PALETTE_GOOD,
            "Lesson complete! Win medals down here, or open the menu and join a match");
    }
    if (event->kind == EVENT_PICKUP || event->kind == EVENT_DELIVERY ||
        event->kind == EVENT_REVIVE || event->kind == EVENT_ALARM) {
        add_feed_line(log, view, event);
    }
}

static void grow_older(HudLog *log, float elapsed_s)
{
    for (int i = 0; i < log->feed_count; i++) {
        log->feed[i].age_s += elapsed_s;
    }
    for (int i = 0; i < log->chat_count; i++) {
        log->chat[i].age_s += elapsed_s;
    }
    for (int i = 0; i < log->sound_count; i++) {
        log->sounds[i].age_s += elapsed_s;
    }
    log->toast.age_s += elapsed_s;
    log->since_hurt_s += elapsed_s;
    log->since_hit_s += elapsed_s;
    log->since_alarm_s += elapsed_s;
    log->since_death_s += elapsed_s;
    log->phase_s += elapsed_s;
}

void hud_log_update(HudLog *log, const View *view, float elapsed_s)
{
    grow_older(log, elapsed_s);
    if (log->phase != view->round.phase || log->round_number != view->round.number) {
        log->phase = view->round.phase;
        log->round_number = view->round.number;
        log->phase_s = 0;
    }
    for (int i = 0; i < view->event_count; i++) {
        note_event(log, view, &view->events[i]);
    }
    const EntityView *body = viewer_body(view);
    float fall = log->since_hurt_s > HEALTH_LAG_S ? HEALTH_FALL_PER_S * elapsed_s : 0;
    log->lagging_health = body != NULL ? maxf(log->lagging_health - fall, (float)body->health) : 0;
}
