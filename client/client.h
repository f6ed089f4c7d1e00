/* The whole client, as a platform runs it: hand it events, and call client_frame once a frame. What
 * it asks of the platform is in the headers of client/platform. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/settings/settings.h"

typedef struct ClientProgram ClientProgram;

/* The canvas, and the text in `launch`, must outlive it. */
ClientProgram *client_create(const LaunchOptions *launch, Canvas *canvas, uint64_t now_ns);

/* Leaves the match, and stops its server if it is ours. */
void client_destroy(ClientProgram *client);

void client_handle_event(ClientProgram *client, const PlatformEvent *event);

/* Plays on to this moment, and draws it if `visible`, unless a menu at rest would look the same.
 * Returns whether it drew. It never waits. */
bool client_frame(ClientProgram *client, uint64_t now_ns, bool visible);

/* If not, two frames a second are enough until the next event. */
bool client_wants_frame(const ClientProgram *client);

/* The last frame again. */
void client_draw(ClientProgram *client);

bool client_has_quit(const ClientProgram *client);
int client_exit_status(const ClientProgram *client);
