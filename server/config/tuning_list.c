#include "server/config/tuning_list.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "server/io/json_line.h"

int tuning_list_write(const Tuning *tuning, const char *prefix, Buffer *out)
{
    int count = 0;
    for (int i = 0; i < TUNING_COUNT; i++) {
        const TuningRow *row = tuning_row(i);
        if (strncasecmp(row->key, prefix, strlen(prefix)) == 0) {
            char assignment[80];
            (void)snprintf(assignment, sizeof assignment, "%s=%g", row->key, tuning_get(tuning, i));
            buffer_printf(out, "%-32s %-7s %s (%g to %g)\n", assignment, row->unit, row->meaning,
                          row->least, row->most);
            count++;
        }
    }
    return count;
}

json_t *tuning_list_json(const Tuning *tuning)
{
    json_t *rows = json_object();
    for (int i = 0; i < TUNING_COUNT; i++) {
        const TuningRow *row = tuning_row(i);
        json_object_set_new(rows, row->key,
                            json_pack("{so ss so so ss}", "value",
                                      json_float(tuning_get(tuning, i)), "unit", row->unit, "least",
                                      json_float(row->least), "most", json_float(row->most),
                                      "meaning", row->meaning));
    }
    return rows;
}
