#include "client/render/trajectory.h"

#include "shared/game/weapon_geometry.h"

void trajectory_trace(Trajectory *trajectory, const View *view, WeaponId weapon, Vec2 thrower,
                      Input input)
{
    FlightForces forces = {.gravity = view->tuning->world_gravity, .wind = view->round.wind};
    Flight flight = throw_flight(weapon, thrower, input, view->tuning);
    int last = TRAJECTORY_POINTS_MAX - 1;
    trajectory->launch = flight;
    trajectory->points[0] = flight.position;
    trajectory->contact = last;
    for (int tick = 1; tick <= last; tick++) {
        bool hit = flight_step(&flight, view->terrain, forces, 1.0 / TICK_HZ).hit;
        trajectory->points[tick] = flight.position;
        if (hit && tick < trajectory->contact) {
            trajectory->contact = tick;
            last = min_int(last, tick + ticks_from_seconds(view->tuning->grenade_fuse));
        }
    }
    trajectory->count = last + 1;
}
