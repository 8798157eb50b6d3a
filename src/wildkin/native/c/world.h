/* A world, and the memory of its tables. */

#define MAX_LENGTH (1 << 28) /* of any axis */
#define LAPS_A_BYTE 128      /* of the tables: far more than a sound world's kernels make */
#define LAPS_A_PAIR 32       /* and in a crowd, each creature may look at all for every action */
#define LINE 64              /* bytes that a processor fetches at once */
#define LARGE (1 << 17)      /* bytes, of a table */
#define EACH(it, list) for (const int *it = (list); *it != WK_NONE; it++)
#define TRY(call) do { int status_ = (call); if (status_) return status_; } while (0)

static const char NO_MEMORY[] = "The world needs more memory than is free, or over 2 GiB.";
static const Haul NOTHING_TAKEN = {.type_id = WK_NONE, .creature = WK_NONE, .kind = WK_NONE};

typedef struct { uint8_t *at; int64_t size; } Space;

struct wk_world {
    HEADERS
    Entry entries[COUNT(MEMBERS)];
    uint8_t *blocks[COUNT(MEMBERS)]; /* the memory that each table lies in */
    int64_t sizes[COUNT(MEMBERS)];   /* the bytes of it that the table may use */
    int schedule[COUNT(TICK) + 1];
    int64_t held[COUNT(LOGS)];
    int64_t unread_events, missed_events, has_lost_events;
    int64_t ticks_run, added, first_added;
    Haul taken;
    Debt debt;
    double share;
    Sheet sheets[COUNT(VIEWS)];
    Space spaces[COUNT(VIEWS)], listed;
    char actor_name[sizeof(((Actor *)0)->name) + 1];
    const char *message;
    bool has_scratch, is_broken;
    Word result;             /* of a kernel */
    int64_t laps;            /* that its loops may still make */
    int64_t table_laps;      /* those that the size of the tables allows */
};

static int64_t word_at(const void *record, int offset) {
    int64_t word;
    copy(&word, (const uint8_t *)record + offset, sizeof word);
    return word;
}

static int64_t counted(const wk_world *world, int owner) {
    return word_at(world->state.counters.at, OWNER_COUNTS[owner]);
}

/* A forged file may count more rows than it has room for, or fewer than none. */
static int64_t rows_in_use(const wk_world *world, int owner) {
    int64_t rows = counted(world, owner);
    return rows < 0 || rows > world->host.room.at[owner] ? 0 : rows;
}

static int64_t most_laps(const wk_world *world) {
    int64_t creatures = rows_in_use(world, OWNER_CREATURES);
    int64_t pairs = creatures * (creatures + rows_in_use(world, OWNER_THINGS));
    return world->table_laps + LAPS_A_PAIR * pairs;
}

#define KERNEL(world, kernel, ...) \
    (world->laps = most_laps(world), (kernel)(&world->result, &world->laps, __VA_ARGS__) >= FAULT)
#define TABLES(world) &world->model, &world->state, &world->scratch

static int fail(wk_world *world, int status, const char *message) {
    if (world && !world->is_broken) world->message = message;
    return status;
}

static int no_memory(wk_world *world) { return fail(world, WK_NO_MEMORY, NO_MEMORY); }

static int broken(wk_world *world) {
    fail(world, WK_BROKEN, "The world broke a rule, so its file was not sound. Open another copy.");
    world->is_broken = true;
    return WK_BROKEN;
}

static int usable(wk_world *world) {
    return !world ? WK_INVALID : world->is_broken ? WK_BROKEN : WK_OK;
}

static int run(wk_world *world, int system) {
    return KERNEL(world, SYSTEMS[system], TABLES(world)) ? broken(world) : WK_OK;
}

static Array *array(const wk_world *world, int member) {
    return (Array *)((uint8_t *)world + MEMBERS[member].offset);
}

/* A number lies in its header. */
static uint8_t *data(const wk_world *world, int member) {
    return MEMBERS[member].axes ? array(world, member)->at : (uint8_t *)array(world, member);
}

/* It stops just past MAX_BYTES, so that no product overflows. */
static int64_t row_bytes(const wk_world *world, int member) {
    int64_t bytes = MEMBERS[member].item_size;
    for (int axis = 1; axis < MEMBERS[member].axes; axis++)
        bytes = smaller(bytes * array(world, member)->shape[axis], MAX_BYTES + 1);
    return bytes;
}

static int64_t stored_rows(const wk_world *world, int member) {
    switch (MEMBERS[member].sort) {
    case STORED: return world->entries[member].rows;
    case OWNED: return counted(world, MEMBERS[member].source);
    case LOGGED: return world->held[MEMBERS[member].source];
    default: return 0;
    }
}

/* The rows of a table, if each owner has so much room. */
static int64_t length(const wk_world *world, int member, const int64_t *room) {
    const Entry *entry = &world->entries[member];
    if (MEMBERS[member].sort == OWNED) return room[MEMBERS[member].source];
    int64_t rows = entry->shape[0], power = 1;
    if (MEMBERS[member].sort != WORKING || MEMBERS[member].rows != WK_NONE) return rows;
    for (int owner = 0; owner < ROOMS; owner++) rows += entry->slopes[owner] * room[owner];
    while (power < rows) power *= 2;
    return entry->is_power_of_two ? power : rows;
}

static void drop_rows(wk_world *world, int member) {
    free(world->blocks[member]);
    array(world, member)->at = world->blocks[member] = NULL;
}

/* The spare bytes on each side of a table, so that no index of one byte on any axis can leave it. */
static int64_t padding(const wk_world *world, int member) {
    int64_t stride = MEMBERS[member].item_size, bytes = 0;
    for (int axis = MEMBERS[member].axes - 1; MEMBERS[member].is_padded && axis >= 0; axis--) {
        bytes += MAX_PADDED_LENGTH * stride;
        stride *= array(world, member)->shape[axis];
    }
    return bytes;
}

/* Give a table so many bytes of zeros in place of its own, of which it keeps the first few.
 * A large one begins where a cache line does. A small one has no slack to hide a fault in. */
static bool renew(wk_world *world, int member, int64_t bytes, int64_t kept) {
    uintptr_t slack = bytes < LARGE ? 0 : LINE - 1, spare = padding(world, member);
    uint8_t *block = calloc(larger(1, bytes) + slack + 2 * spare, 1);
    if (!block) return false;
    uint8_t *fresh = block + spare + (-(uintptr_t)(block + spare) & slack);
    if (kept) copy(fresh, array(world, member)->at, kept);
    drop_rows(world, member);
    world->blocks[member] = block, world->sizes[member] = bytes;
    array(world, member)->at = fresh;
    return true;
}

/* Whether so many more rows leave a total within the limits. */
static bool fits(int64_t rows, int64_t bytes, int64_t *total) {
    return rows <= MAX_LENGTH && (*total += rows * bytes) <= MAX_BYTES;
}

/* Give a table so many rows, unless they would take the total past the limit. */
static bool set_rows(wk_world *world, int member, int64_t rows, int64_t kept, int64_t *total) {
    int64_t bytes = row_bytes(world, member);
    return fits(rows, bytes, total) && renew(world, member, rows * bytes, kept * bytes);
}

static void link_aliases(wk_world *world) {
    for (int member = 0; member < COUNT(MEMBERS); member++) {
        if (MEMBERS[member].sort != ALIAS) continue;
        Array *alias = array(world, member), *table = array(world, MEMBERS[member].source);
        alias->at = table->at;
        alias->shape[0] = table->shape[0];
        alias->shape[1] = row_bytes(world, MEMBERS[member].source);
    }
}

static void drop_scratch(wk_world *world) {
    for (int member = 0; member < COUNT(MEMBERS); member++)
        if (MEMBERS[member].sort == WORKING) drop_rows(world, member);
    world->has_scratch = false;
}

/* Every system and view needs the working tables. A world that lacks them can still be saved.
 * Opening leaves them to the first call, by when a host may have freed its copy of the file. */
static int make_scratch(wk_world *world) {
    int64_t total = 0;
    for (int member = 0; !world->has_scratch && member < COUNT(MEMBERS); member++) {
        if (MEMBERS[member].sort != WORKING) continue;
        Array *table = array(world, member);
        table->shape[0] = length(world, member, world->host.room.at);
        if (!set_rows(world, member, table->shape[0], 0, &total)) {
            drop_scratch(world);
            return no_memory(world);
        }
    }
    world->has_scratch = true;
    return WK_OK;
}

/* Whether the tables would be within the limits. If so, it sets the kernels' laps to suit them. */
static bool admit(wk_world *world, const int64_t *room) {
    int64_t total = 0;
    for (int member = 0; member < COUNT(MEMBERS); member++) {
        int64_t rows = MEMBERS[member].sort == ALIAS ? 0 : length(world, member, room);
        if (!fits(rows, row_bytes(world, member), &total)) return false;
    }
    world->table_laps = LAPS_A_BYTE * total;
    return true;
}

static void set_room(wk_world *world, const int64_t *room) {
    copy(world->host.room.at, room, ROOMS * sizeof *room);
    for (int member = 0; member < COUNT(MEMBERS); member++)
        if (MEMBERS[member].sort == OWNED)
            array(world, member)->shape[0] = room[MEMBERS[member].source];
    link_aliases(world);
}

/* The scratch goes first, and then each table moves alone, so that the old and the new are never
 * all held at once. If memory is refused midway, some tables have more of it than they use. */
static int grow(wk_world *world, const int64_t *room) {
    int64_t old[ROOMS], total = 0;
    bool had_scratch = world->has_scratch;
    int status = WK_OK;
    if (!admit(world, room)) return no_memory(world);
    copy(old, world->host.room.at, sizeof old);
    drop_scratch(world);
    for (int member = 0; member < COUNT(MEMBERS); member++) {
        int owner = MEMBERS[member].source;
        if (MEMBERS[member].sort != OWNED || room[owner] == old[owner]) continue;
        if (!set_rows(world, member, room[owner], counted(world, owner), &total)) {
            status = no_memory(world);
            break;
        }
    }
    set_room(world, room);
    if (status || (had_scratch && (status = make_scratch(world)))) set_room(world, old);
    return status;
}

/* Make room for so many more rows of each owner, and for what a command or the next tick adds. */
static int make_room(wk_world *world, const int64_t *newcomers, bool is_command) {
    int64_t wanted[ROOMS];
    Slate slate = {.wanted = {.at = wanted, .shape = {ROOMS}}};
    bool is_short = false;
    clear(wanted, sizeof wanted);
    for (int owner = 0; owner < OWNERS; owner++)
        wanted[owner] = counted(world, owner) + newcomers[owner];
    if (KERNEL(world, engine_add_a_tick, &world->model, &world->state, &slate, is_command))
        return broken(world);
    for (int owner = 0; owner < ROOMS; owner++) {
        int64_t room = world->host.room.at[owner];
        if (wanted[owner] > MAX_LENGTH) return no_memory(world);
        is_short |= wanted[owner] > room;
        /* With few rows to spare, as WebAssembly never gives memory back. */
        int64_t rows = larger(0, wanted[owner]);
        wanted[owner] = larger(room, rows + rows / 8 + smaller(rows / 2, 64));
    }
    return is_short ? grow(world, wanted) : WK_OK;
}

/* Replace a matrix by one of zeros that is so wide. It keeps its memory as it shrinks, so neither
 * that nor widening it again can fail. */
static bool set_width(wk_world *world, int member, int64_t width) {
    Array *table = array(world, member);
    int64_t rows = table->shape[0], bytes = width * MEMBERS[member].item_size, total = 0;
    if (!fits(rows, bytes, &total)) return false;
    if (rows * bytes <= world->sizes[member])
        clear(table->at, rows * bytes);
    else if (!renew(world, member, rows * bytes, 0))
        return false;
    table->shape[1] = width;
    return true;
}

/* Give each creature its row in a table that is made on demand, or take those rows away. */
static bool set_demanded(wk_world *world, int member, bool is_wanted) {
    bool is_done = set_width(world, member, is_wanted);
    for (int blank = 0; blank < COUNT(BLANKS); blank++)
        if (BLANKS[blank].from == member)
            is_done &= set_width(world, BLANKS[blank].to, row_bytes(world, member));
    link_aliases(world);
    return is_done;
}

WK_API void wk_close(wk_world *world) {
    if (!world) return;
    for (int member = 0; member < COUNT(MEMBERS); member++) free(world->blocks[member]);
    for (int view = 0; view < COUNT(VIEWS); view++) free(world->spaces[view].at);
    free(world->listed.at);
    free(world);
}

WK_API const char *wk_message(const wk_world *world) {
    return !world ? "The world is NULL." : world->message ? world->message : "";
}

WK_API const char *wk_version(void) { return WK_VERSION; }
