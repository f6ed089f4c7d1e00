/* Workers on threads that sleep between jobs. */
#pragma once

#include "shared/base/workers.h"

/* Up to WORKERS_MAX, the caller among them. NULL for one, which needs no pool. */
Workers *thread_pool_create(int count);

/* Accepts NULL. */
void thread_pool_destroy(Workers *workers);
