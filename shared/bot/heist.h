/* What there is to do in a heist. How to get there is up to the brain. */
#pragma once

#include "shared/bot/mind.h"

/* The exit if it carries a treasure, or else a treasure to fetch. */
Vec2 heist_goal(Mind *mind);
