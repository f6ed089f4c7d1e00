/* Checks what the batched vision found against the textbook rule: range, angle, then a ray. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "server/soak/report/findings.h"

/* Call after every step. Each tick takes one creature, in turn. */
void vision_check(const World *world, const Frame *frame, Findings *findings);
