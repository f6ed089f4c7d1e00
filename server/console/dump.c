#include "server/console/dump.h"

#include <inttypes.h>
#include <stdlib.h>

#include "server/io/json_line.h"
#include "shared/base/memory.h"
#include "shared/game/inspect.h"

static json_t *entity_json(const EntityReport *report)
{
    json_t *entity = json_object();
    json_object_set_new(entity, "id", json_count(report->id));
    json_object_set_new(entity, "kind", json_string(kind_name(report->kind)));
    json_object_set_new(entity, "x", json_float(report->position.x));
    json_object_set_new(entity, "y", json_float(report->position.y));
    json_object_set_new(entity, "z", json_float(report->position.z));
    json_object_set_new(entity, "vx", json_float(report->velocity.x));
    json_object_set_new(entity, "vy", json_float(report->velocity.y));
    json_object_set_new(entity, "vz", json_float(report->velocity.z));
    json_object_set_new(entity, "facing", json_float(report->facing_deg));
    if (report->name != NULL) {
        json_object_set_new(entity, "name", json_text(report->name));
    }
    if (report->has_health) {
        json_object_set_new(entity, "health", json_integer(report->health));
    }
    if (report->state != NULL) {
        json_object_set_new(entity, "state", json_string(report->state));
    }
    return entity;
}

static json_t *ids_json(const EntityId *ids, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, json_count(ids[i]));
    }
    return list;
}

void dump_write(const World *world, Buffer *out)
{
    const int slot_count = world_slot_count(world);
    EntityId *seen = NEW_ARRAY(EntityId, slot_count + 1);
    json_t *entities = json_array();
    for (int slot = 0; slot < slot_count; slot++) {
        EntityReport report;
        if (!world_report(world, slot, &report)) {
            continue;
        }
        json_t *entity = entity_json(&report);
        if (report.has_eyes) {
            const int seen_count = world_sees(world, slot, seen, slot_count);
            json_object_set_new(entity, "sees", ids_json(seen, seen_count));
        }
        json_array_append_new(entities, entity);
    }
    free(seen);
    json_t *dump = json_object();
    json_object_set_new(dump, "tick", json_count(world_tick(world)));
    json_object_set_new(dump, "hash", json_sprintf("%016" PRIx64, world_hash(world)));
    json_object_set_new(dump, "entities", entities);
    json_line_write_exactly(dump, out);
}
