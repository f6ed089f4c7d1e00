/* Everything that clients send: read, checked against its phase and rate limit, and acted on. */
#pragma once

#include "server/match/admission.h"

/* Takes all that the transports have received. */
void client_messages_receive(const MatchModules *match, Admission *admission);
