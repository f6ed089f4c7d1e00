#include "server/app/match_hooks.h"

#include <time.h>

#include "server/app/campaign_file.h"
#include "server/config/options.h"
#include "server/io/json_line.h"
#include "server/status/names.h"
#include "shared/platform/log.h"

enum { REFUSAL_QUIET_NS = 100 * 1000 * 1000 };

static bool admits(void *context, Address address)
{
    const MatchObserver *observer = context;
    bans_sync(observer->bans, NULL, NULL);
    return !bans_include(observer->bans, address.host);
}

static void on_map(void *context, const World *world, const MapBlob *packed)
{
    const MatchObserver *observer = context;
    if (world_round(world)->phase == PHASE_LOBBY) {
        log_info("lobby: %s on %s", mode_name(world_round(world)->mode), world_map(world)->name);
    }
    recorder_on_map(observer->recorder, packed);
}

static void log_rounds(const World *world)
{
    const Round *round = world_round(world);
    int count = 0;
    const Event *events = world_events(world, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].kind == EVENT_ROUND_START) {
            log_info("round %d: %s on %s", round->number, mode_name(round->mode),
                     world_map(world)->name);
        } else if (events[i].kind == EVENT_ROUND_END) {
            const char *winner = name_of_winner(round, world_standings(world));
            log_info("round %d: %s%s%s", round->number, name_of_outcome(round->outcome),
                     winner != NULL ? " by " : "", winner != NULL ? winner : "");
        }
    }
}

static void on_tick(void *context, const World *world)
{
    MatchObserver *observer = context;
    /* Here and at each join: to save what could not be, and for a file that sends no notices. */
    if (world_tick(world) % TICK_HZ == 0) {
        bans_sync(observer->bans, NULL, NULL);
    }
    log_rounds(world);
    event_file_tick(&observer->events, world);
    json_t *result = results_follow(&observer->results, world);
    if (result != NULL) {
        event_file_add(&observer->events, "result", json_incref(result));
    }
    if (observer->recorder != NULL && !observer->recording_has_date) {
        observer->recording_has_date = true;
        recorder_add_date(observer->recorder, time(NULL));
    }
    recorder_on_tick(observer->recorder, world);
}

static void on_round_cut_short(void *context, const World *world)
{
    MatchObserver *observer = context;
    log_info("round %d: cut short", world_round(world)->number);
    event_file_add(&observer->events, "result",
                   json_incref(results_end_round(&observer->results, world)));
}

/* Each line starts with our own words, so that no name can pass for another kind of line. */
static void on_join(void *context, const MatchPlayer *player, bool returning)
{
    MatchObserver *observer = context;
    log_info("%s: %s, from %s%s", returning ? "came back" : "joined", player->name,
             address_text(player->address).text, player->seat == SEAT_NONE ? ", to watch" : "");
    event_file_join(&observer->events, player, returning);
}

static void on_leave(void *context, const MatchPlayer *player, Refusal reason)
{
    MatchObserver *observer = context;
    log_info("left: %s (%s)", player->name, refusal_name(reason));
    event_file_leave(&observer->events, player, reason);
}

/* Anyone can earn a refusal, so these lines are rationed, lest they fill a disk. */
static void on_refusal(void *context, Address address, Refusal reason)
{
    MatchObserver *observer = context;
    const uint64_t now_ns = uv_hrtime();
    if (now_ns < observer->refusal_quiet_until_ns) {
        observer->unlogged_refusals++;
        return;
    }
    if (observer->unlogged_refusals > 0) {
        log_info("refused: %d more, too fast to log", observer->unlogged_refusals);
    }
    log_info("refused: %s (%s)", address_text(address).text, refusal_name(reason));
    observer->refusal_quiet_until_ns = now_ns + REFUSAL_QUIET_NS;
    observer->unlogged_refusals = 0;
}

static void on_chat(void *context, const ChatLine *line)
{
    MatchObserver *observer = context;
    if (line->scope == CHAT_SERVER) {
        log_info("announced: %s", line->text);
    } else {
        log_info("%s: <%s> %s", line->scope == CHAT_TEAM ? "team chat" : "chat", line->name,
                 line->text);
    }
    event_file_chat(&observer->events, line);
    recorder_on_chat(observer->recorder, line);
}

static void on_warning(void *context, const char *text)
{
    (void)context;
    log_warning("%s", text);
}

static void on_campaign(void *context, const Campaign *campaign)
{
    const MatchObserver *observer = context;
    campaign_file_save(observer->campaign_path, campaign, observer->worker);
}

static void on_seat_freed(void *context, const World *world, int seat)
{
    MatchObserver *observer = context;
    results_note_leaver(&observer->results, world, seat);
}

static void on_admin_login(void *context, const AdminCaller *caller, const Refusal *failure)
{
    MatchObserver *observer = context;
    const AddressText address = address_text(caller->address);
    log_info("admin login: %s (%s)", address.text,
             failure != NULL ? refusal_name(*failure) : "accepted");
    event_file_add(&observer->events, "login",
                   json_pack("{so ss sb}", "name",
                             json_text(is_set(caller->name) ? caller->name : NULL), "address",
                             address.text, "accepted", failure == NULL));
}

static bool on_admin_command(void *context, const AdminCaller *caller, const char *line)
{
    const MatchObserver *observer = context;
    return observer->take_command(observer->commands, caller, line);
}

MatchHooks match_hooks_of(MatchObserver *observer)
{
    return (MatchHooks){
        .context = observer,
        .admits = admits,
        .on_map = on_map,
        .on_tick = on_tick,
        .on_round_cut_short = on_round_cut_short,
        .on_join = on_join,
        .on_leave = on_leave,
        .on_refusal = on_refusal,
        .on_chat = on_chat,
        .on_warning = on_warning,
        .on_campaign = on_campaign,
        .on_seat_freed = on_seat_freed,
        .on_admin_login = on_admin_login,
        .on_admin_command = on_admin_command,
    };
}
