/* The viewer's run at one of the range's challenges: its clock, its targets and its medals. */
#pragma once

#include "client/hud/hud_context.h"

void challenge_follow(ChallengeProgress *progress, HudLog *log, const HudFrame *frame,
                      float elapsed_s);
void challenge_draw(const HudContext *hud);
