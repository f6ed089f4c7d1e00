/* The server's core: a world, the clients who play in it, and the rounds that follow one another.
 * It has no clock, loop or socket of its own, so the same code runs on a real network and a
 * simulated one. */
#pragma once

#include "protocol/messages/refusal.h"
#include "protocol/messages/social.h"
#include "protocol/snapshot/frame.h"
#include "protocol/transport/transport.h"
#include "server/match/match_types.h"
#include "shared/bot/bot.h"
#include "shared/sim/inspect.h"
#include "shared/sim/world.h"

typedef struct Match Match;

/* The default map, 32 clients, no bots, with votes, and with spectators 15 s late. */
MatchOptions match_options_defaults(void);

/* Loads the first setup. The options are copied, with their text. The transport is borrowed: give
 * it match_peer_limit slots. NULL if the map cannot be played or the brain is unknown. */
Match *match_create(const MatchOptions *options, Transport *transport, Error *error);
void match_destroy(Match *match);

/* Serves clients on one more, up to MATCH_TRANSPORTS_MAX. */
void match_add_transport(Match *match, Transport *transport);

/* Enough connections for every client, and for those who are being refused or coming back. */
int match_peer_limit(int max_clients);

/* Running it. */

/* Serves the network without stepping: joins, downloads, chat and time-outs. While the match is
 * paused or idle, call it when datagrams arrive, and every 100 ms if match_has_connections. */
void match_poll(Match *match, uint64_t now_ns);

/* Serves the network, steps the world once and sends every client a snapshot. It steps even while
 * paused, which is what `step` needs: the caller's loop decides. */
void match_tick(Match *match, uint64_t now_ns);

/* Clients stay connected, and are told. */
void match_set_paused(Match *match, bool paused);
bool match_is_paused(const Match *match);

/* Nobody is playing or watching, and nothing was spawned by hand, so ticks may stop. */
bool match_is_idle(const Match *match);

/* Some client is connected, or a seat is being held. */
bool match_has_connections(const Match *match);

/* Tells every client that the server is closing, and flushes. */
void match_close(Match *match, uint64_t now_ns);

/* For spawning, wind, tuning and inspection. Clients hear of any change by themselves. */
World *match_world(Match *match);

/* Administration. A failure changes nothing. */

/* Each of these starts one round as soon as the worker has prepared it, and the rotation goes on
 * afterwards. A later call fails one that is still under way. */

/* With no mode named, the present one goes on if the map can be played in it. */
void match_change_map(Match *match, const RoundSetup *setup, Completion completion);

/* If this map is the whole rotation, the mode holds for later rounds too. */
void match_change_mode(Match *match, ModeId mode, Completion completion);
void match_restart(Match *match, Completion completion);
void match_play_next(Match *match, Completion completion);

/* The round goes on, and the first of them follows it. */
void match_set_rotation(Match *match, const RoundSetup *setups, int count);

/* In the order in which they will be played. Their text lasts until the rotation is set. */
int match_upcoming(const Match *match, RoundSetup setups[MATCH_ROTATION_MAX]);

/* Takes the name, the message, the password, the number of clients, and whether they may watch and
 * vote. Nobody who is here is put out. */
bool match_set_terms(Match *match, const MatchOptions *options, Error *error);

/* Logs every admin out. NULL turns admin from afar off. */
void match_set_admin_password(Match *match, const char *password);
void match_answer_admin(Match *match, uint64_t id, const char *text, size_t length, bool is_last);

/* Takes no more newcomers. It is drained once the round is over, or if none is being played. */
void match_drain(Match *match);
bool match_is_draining(const Match *match);
bool match_is_drained(const Match *match);

/* Ends any round at once. */
void match_call_lobby(Match *match);

void match_set_skill(Match *match, SkillId skill);

/* Tops the match up to this many players. */
bool match_set_bots(Match *match, int players, Error *error);

/* For every client to show. */
void match_set_invitation(Match *match, const Invitation *invitation);

void match_say(Match *match, const char *text);

/* Whoever has that name, or else the last to have left under it. NULL for neither. Letter case and
 * invisible characters do not count. Valid until the next call into the match. */
const MatchPlayer *match_find_player(Match *match, const char *name);

/* A kicked player's seat is not held. */
bool match_kick(Match *match, const char *name, Refusal reason, Error *error);

/* For that player to be shown, if they are removed next. */
void match_give_reason(Match *match, int id, const char *reason);

/* These take a MatchPlayer's id, and tell the player. `reason` may be empty. */
bool match_mute(Match *match, int id, bool muted, const char *reason, Error *error);
bool match_set_team(Match *match, int id, Team team, Error *error);
bool match_make_spectator(Match *match, int id, Error *error);

/* Returns how many it removed. */
int match_kick_host(Match *match, Host host, Refusal reason);

/* Watching it. */

/* As it was named: a shipped map, a path or `random:48`. */
const char *match_map_name(const Match *match);

/* The map in play, as a recording stores it. */
const MapBlob *match_stored_map(const Match *match);

/* Everyone, in seat order and then the spectators. Valid until the next call into the match. */
const MatchPlayer *match_players(Match *match, int *count);

MatchCounters match_counters(const Match *match);

enum { MATCH_VIOLATIONS_KEPT = 32 };

/* The first ones found under `check_invariants`. */
const Violation *match_violations(const Match *match, int *count);
