/* Checks, before a run, that what it will write can be written and will destroy nothing. */
#pragma once

#include "server/soak/plan/settings.h"

/* False if an output would replace an input or another output. The --out folder must exist. */
bool outputs_are_apart(const Settings *settings, Error *error);

/* Whether the page of --html, if there is one, can be saved. */
bool outputs_can_write_page(const Settings *settings, Error *error);
