#include "server/io/histogram_json.h"

/* Far beyond any run, and small enough that sums cannot overflow. */
#define BUCKET_COUNT_MAX (INT64_C(1) << 40)

json_t *histogram_json_make(const Histogram *histogram)
{
    json_t *buckets = json_array();
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
        if (histogram->buckets[i] > 0) {
            json_array_append_new(buckets, json_pack("[iI]", i, (json_int_t)histogram->buckets[i]));
        }
    }
    return json_pack("{sIsIso}", "sum", (json_int_t)histogram->sum, "max",
                     (json_int_t)histogram->max, "buckets", buckets);
}

bool histogram_json_read(const json_t *json, Histogram *histogram)
{
    json_int_t sum = 0;
    json_int_t max = 0;
    json_t *buckets = NULL;
    if (json_unpack((json_t *)json, "{sIsIso}", "sum", &sum, "max", &max, "buckets", &buckets) !=
            0 ||
        sum < 0 || max < 0 || !json_is_array(buckets)) {
        return false;
    }
    *histogram = (Histogram){.sum = (uint64_t)sum, .max = (uint64_t)max};
    json_int_t last = -1;
    for (size_t i = 0; i < json_array_size(buckets); i++) {
        json_int_t index = 0;
        json_int_t count = 0;
        if (json_unpack(json_array_get(buckets, i), "[II!]", &index, &count) != 0 ||
            index <= last || index >= HISTOGRAM_BUCKETS || count < 0 || count > BUCKET_COUNT_MAX) {
            return false;
        }
        histogram->buckets[index] = (uint64_t)count;
        histogram->count += (uint64_t)count;
        last = index;
    }
    return true;
}
