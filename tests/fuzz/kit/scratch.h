/* The one folder whose files a target can reach, whatever paths its input names. */
#pragma once

#include "protocol/messages/message.h"

/* Makes it, and makes it the working folder. It is removed at exit. */
void scratch_enter(void);

void scratch_write(const char *name, Bytes contents);
