/* The whole client, as a platform runs it: hand it events, and call client_frame once a frame. What
 * it asks of the platform is in the headers of client/platform. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/settings/settings.h"

typedef struct Client Client;

/* The canvas, and the text in `launch`, must outlive it. */
Client *client_create(const LaunchOptions *launch, Canvas *canvas, uint64_t now_ns);

/* Leaves the match, and stops its server if it is ours. */
void client_destroy(Client *client);

void client_handle_event(Client *client, const PlatformEvent *event);

/* Plays on to this moment, and draws it if `visible`. Returns whether it drew. It never waits. */
bool client_frame(Client *client, uint64_t now_ns, bool visible);

/* The last frame again. */
void client_draw(Client *client);

bool client_has_quit(const Client *client);
int client_exit_status(const Client *client);
