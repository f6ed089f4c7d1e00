/* Where the creatures in view will be looking over the next two seconds, judged from how they are
 * moving and turning now. Clients are not told patrol routes, so a bot can be surprised. */
#pragma once

#include "shared/game/view.h"
#include "shared/vision/cone.h"

enum { FORECAST_WATCHERS_MAX = 16, FORECAST_STEPS = 8 };

#define FORECAST_STEP_S 0.25F

typedef struct {
    EntityId id;
    EntityKind kind;
    Vec2 position;
    float facing_deg;
    float suspicion;
    bool is_fixed; /* Its cone will not move on. */
    bool has_focus;
    Vec2 focus;                 /* Where it is going to look. */
    Cone cones[FORECAST_STEPS]; /* After each step, and a little larger than life. */
} Watcher;

typedef struct {
    Tick tick;
    int count;
    Watcher watchers[FORECAST_WATCHERS_MAX]; /* Those whose sight comes nearest. */
} Forecast;

void forecast_update(Forecast *forecast, const View *view, Vec2 position);

/* How bad it would be to be at these places, one after each step. 0 is unseen, and about 1 is
 * being detected. `worst` is optional, and is given the watcher most to blame, or NULL. */
float forecast_risk(const Forecast *forecast, const View *view, const Vec2 places[FORECAST_STEPS],
                    const Watcher **worst);

/* Whether a noise of that radius, made at `place` about now, would reach a creature that hears. */
bool forecast_would_hear(const Forecast *forecast, Vec2 place, float radius_m);

/* How many metres of detour it is worth to avoid one metre at `place`. */
float forecast_danger(const Forecast *forecast, const View *view, Vec2 place);
