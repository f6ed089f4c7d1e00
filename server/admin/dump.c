#include "server/admin/dump.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/io/json_line.h"
#include "shared/base/memory.h"
#include "shared/sim/inspect.h"

typedef struct {
    EntityReport report;
    char name[NAME_BYTES]; /* The report's own is the world's, which moves on. */
    int first_seen;
    int seen_count;
} Entry;

struct Dump {
    Tick tick;
    uint64_t hash;
    Entry *entries;
    int count;
    EntityId *seen;
};

Dump *dump_create(const World *world)
{
    const int slot_count = world_slot_count(world);
    Dump *dump = NEW(Dump);
    dump->tick = world_tick(world);
    dump->hash = world_hash(world);
    dump->entries = NEW_ARRAY(Entry, slot_count + 1);
    int seen_count = 0;
    int seen_capacity = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        Entry *entry = &dump->entries[dump->count];
        if (!world_report(world, slot, &entry->report)) {
            continue;
        }
        dump->count++;
        if (entry->report.name != NULL) {
            (void)snprintf(entry->name, sizeof entry->name, "%s", entry->report.name);
            entry->report.name = entry->name;
        }
        if (entry->report.has_eyes) {
            dump->seen = memory_reserve(dump->seen, &seen_capacity, seen_count + slot_count,
                                        sizeof(EntityId));
            entry->first_seen = seen_count;
            entry->seen_count = world_sees(world, slot, dump->seen + seen_count, slot_count);
            seen_count += entry->seen_count;
        }
    }
    return dump;
}

void dump_destroy(Dump *dump)
{
    free(dump->entries);
    free(dump->seen);
    free(dump);
}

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

void dump_write(const Dump *dump, Buffer *out)
{
    json_t *entities = json_array();
    for (int i = 0; i < dump->count; i++) {
        const Entry *entry = &dump->entries[i];
        json_t *entity = entity_json(&entry->report);
        if (entry->report.has_eyes) {
            json_object_set_new(entity, "sees",
                                ids_json(dump->seen + entry->first_seen, entry->seen_count));
        }
        json_array_append_new(entities, entity);
    }
    json_t *whole = json_object();
    json_object_set_new(whole, "tick", json_count(dump->tick));
    json_object_set_new(whole, "hash", json_sprintf("%016" PRIx64, dump->hash));
    json_object_set_new(whole, "entities", entities);
    json_line_write_exactly(whole, out);
}
