/* Who hears what players, spectators and the host say. */
#pragma once

#include "server/match/client.h"

/* The line as it goes out. Only its scope and text are the speaker's to choose. A spectator who
 * could tip a player off is heard by the other spectators alone. */
ChatLine chat_line_of_client(const World *world, const Client *speaker, const ChatLine *said);
ChatLine chat_line_of_server(const char *text);

void chat_deliver(const ClientTable *clients, const World *world, const ChatLine *line);

/* A line from the server, for this client alone. */
void chat_tell(Client *client, const char *text);
