/* Menus that nobody uses come to rest: what moves in them slows to a halt, and they are then drawn
 * only when they change. */
#pragma once

#include <stdbool.h>

#define REST_AFTER_S 2.5F

/* All zero is awake. */
typedef struct {
    float still_s; /* Since it was last woken. */
    bool has_stopped;
} Rest;

void rest_wake(Rest *rest);
bool rest_has_begun(const Rest *rest);

/* Returns how much of that time passes for what moves. */
float rest_advance(Rest *rest, float elapsed_s);
