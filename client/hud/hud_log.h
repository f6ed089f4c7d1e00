/* What the HUD remembers of the events that have passed. It knows nothing of drawing. */
#pragma once

#include "client/canvas/color.h"
#include "protocol/messages/social.h"
#include "shared/game/view.h"

enum {
    HUD_LOG_FEED_MAX = 5,
    HUD_LOG_CHAT_MAX = 8,
    HUD_LOG_SOUNDS_MAX = 12,
    HUD_LOG_TEXT_BYTES = 128
};

/* A name as it was at the time, because a seat may since have changed hands. */
typedef struct {
    char text[NAME_BYTES];
    Color color;
} Mention;

typedef struct {
    EventKind kind;
    WeaponId weapon;
    bool backstab;
    bool own; /* The viewer took part. */
    Mention actor, subject;
    float amount;
    float age_s;
} FeedLine;

typedef struct {
    ChatLine line;
    float age_s;
} HeardLine;

typedef struct {
    char text[HUD_LOG_TEXT_BYTES];
    Color color;
    float age_s;
} Toast;

typedef struct {
    Event event;
    float age_s;
} HeardSound;

/* Lists have the newest first. */
typedef struct {
    FeedLine feed[HUD_LOG_FEED_MAX];
    int feed_count;
    HeardLine chat[HUD_LOG_CHAT_MAX];
    int chat_count;
    HeardSound sounds[HUD_LOG_SOUNDS_MAX];
    int sound_count;
    Toast toast;
    char death_cause[HUD_LOG_TEXT_BYTES]; /* Of the viewer's last death, as a sentence. */
    char seen_by[HUD_LOG_TEXT_BYTES];     /* Who last spotted them in this life, or empty. */
    Vec2 seen_from;
    Vec2 seen_at;
    float since_hurt_s;
    float since_hit_s; /* Since the viewer hit someone. */
    float since_alarm_s;
    float since_death_s;
    float phase_s;        /* How long the viewer has seen this phase of this round. */
    float lagging_health; /* Falls slowly, to show what a blow cost. */
    Phase phase;
    int round_number;
} HudLog;

HudLog hud_log_make(void);
void hud_log_update(HudLog *log, const View *view, float elapsed_s);
void hud_log_add_chat(HudLog *log, const ChatLine *line);
__attribute__((format(printf, 3, 4))) void hud_log_announce(HudLog *log, Color color,
                                                            const char *format, ...);
