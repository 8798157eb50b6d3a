/* The library's plumbing: memory, files, checks and errors. Every rule of the world is in the
 * kernels, and all that this knows of them is in the tables that glue.py writes to engine.h.
 *
 * The kernels check every index that could leave a table's memory, and count their loops' laps. So
 * a forged file can at worst make one return FAULT, and the C need check only what it uses. */
#if defined(_WIN32)
#define WK_API __declspec(dllexport)
#else
#define WK_API __attribute__((visibility("default")))
#endif

#include <stdbool.h>

#include "wildkin.h"

#include "system.h"
#include "hashes.h"
#include "types.h"
#include "engine.h"
#include "world.h"
#include "logs.h"
#include "running.h"
#include "file.h"
#include "reading.h"
#include "calls.h"
