/* Debian's Box2D is 2.4, which has only a C++ interface. */
#include <box2d/box2d.h>

#include <cstdio>
#include <vector>

extern "C" {
#include "tests/bench/speed/engine.h"
}

namespace
{

struct Setting {
    int velocity_iterations;
    int position_iterations;
};

const Setting settings[] = {{8, 3}, {2, 1}};

struct Box2d {
    b2World world{b2Vec2(0, 0)};
    std::vector<b2Body *> bodies;
    Setting setting{};
};

void add_wall(b2Body *ground, EngineWall wall)
{
    const b2Vec2 half((wall.max.x - wall.min.x) / 2, (wall.max.y - wall.min.y) / 2);
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y, b2Vec2(wall.min.x, wall.min.y) + half, 0);
    ground->CreateFixture(&box, 0)->SetFriction(0);
}

b2Body *add_body(b2World &world, EnginePoint position)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position.Set(position.x, position.y);
    b2Body *body = world.CreateBody(&definition);
    b2CircleShape circle;
    circle.m_radius = ENGINE_RADIUS_M;
    body->CreateFixture(&circle, 1)->SetFriction(0);
    return body;
}

void *create(const EngineScene *scene, int setting, char *description)
{
    auto *box2d = new Box2d;
    box2d->setting = settings[setting];
    std::snprintf(description, 64, "%d and %d iterations", box2d->setting.velocity_iterations,
                  box2d->setting.position_iterations);
    box2d->world.SetAllowSleeping(false);
    box2d->world.SetContinuousPhysics(false);
    const b2BodyDef fixed;
    for (int i = 0; i < scene->wall_count; i++) {
        add_wall(box2d->world.CreateBody(&fixed), scene->walls[i]);
    }
    for (int i = 0; i < scene->body_count; i++) {
        box2d->bodies.push_back(add_body(box2d->world, scene->bodies[i]));
    }
    return box2d;
}

void step(void *engine, const EnginePoint *velocities, EnginePoint *positions)
{
    auto *box2d = static_cast<Box2d *>(engine);
    for (size_t i = 0; i < box2d->bodies.size(); i++) {
        box2d->bodies[i]->SetLinearVelocity(b2Vec2(velocities[i].x, velocities[i].y));
    }
    box2d->world.Step(ENGINE_STEP_S, box2d->setting.velocity_iterations,
                      box2d->setting.position_iterations);
    for (size_t i = 0; i < box2d->bodies.size(); i++) {
        const b2Vec2 position = box2d->bodies[i]->GetPosition();
        positions[i] = {position.x, position.y};
    }
}

void destroy(void *engine)
{
    delete static_cast<Box2d *>(engine);
}

} // namespace

const Engine engine_box2d = {sizeof settings / sizeof settings[0], create, step, destroy};
