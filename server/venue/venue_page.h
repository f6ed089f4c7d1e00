/* A venue's page: its matches, and which of them a newcomer should be sent to. */
#pragma once

#include "protocol/discovery/server_directory.h"

/* The fullest that is open and has a seat free, so that people meet. NULL if there is none. */
const Listing *venue_choose(const Directory *matches);

/* Free the result. */
char *venue_page_make(const Directory *matches);
