/* The tables that a host reads, and the names behind their codes. Each table has memory of its
 * own, which only filling it again can move, so a host may give commands as it reads. */

enum { LISTED_FOR_ONE = 4096 }; /* more than a creature's genes or terms, or a world's actors */

static bool has_space(Space *space, int64_t size) {
    if (size > MAX_BYTES) return false;
    if (space->at && size <= space->size) return true;
    size = smaller(size + size / 2 + 1, MAX_BYTES);
    uint8_t *fresh = calloc(size, 1);
    if (!fresh) return false;
    free(space->at);
    *space = (Space){fresh, size};
    return true;
}

static Viewport whole_map(const wk_world *world) {
    const Setting *it = world->host.setting.at;
    return (Viewport){
        .left = -INFINITE, .top = -INFINITE, .right = INFINITE, .bottom = INFINITE,
        .share = world->share, .scale = it->scale, .origin_x = it->origin_x,
        .origin_y = it->origin_y, .for_browser = true, .count = 1,
    };
}

/* A table with no kernel to find its rows has those that the viewport counts. */
static int fill(wk_world *world, int table, Viewport viewport, int64_t looks, int64_t genes) {
    TRY(make_scratch(world));
    const View *view = &VIEWS[table];
    int64_t most = larger(wk_population(world), world->state.counters.at->things) + LISTED_FOR_ONE;
    if (!has_space(&world->listed, most * sizeof(int64_t))) return no_memory(world);
    Event *unread = world->host_logs.events.at + world->held[LOG_EVENTS] - world->unread_events;
    Sheet sheet = {
        .viewport = {.at = &viewport, .shape = {1}},
        .rows = {.at = (int64_t *)world->listed.at, .shape = {most}},
        .events = {.at = unread, .shape = {world->unread_events}},
    };
    if (view->find) {
        if (KERNEL(world, view->find, TABLES(world), &sheet)) return broken(world);
        viewport.count = world->result.whole;
    }
    int64_t rows = viewport.count;
    int64_t bytes = 8 * (view->numbers + view->integers + looks) + 4 * genes + view->codes;
    if (rows < 0 || rows > MAX_LENGTH || !has_space(&world->spaces[table], rows * bytes))
        return no_memory(world);
    uint8_t *next = world->spaces[table].at;
#define LAY(block, down, across)                                               \
    sheet.block.at = (void *)next, next += (down) * (across) * sizeof *sheet.block.at; \
    sheet.block.shape[0] = (down), sheet.block.shape[1] = (across)
    LAY(numbers, view->numbers, rows);
    LAY(integers, view->integers, rows);
    LAY(looks, rows, looks);
    LAY(genes, rows, genes);
    LAY(codes, view->codes, rows);
#undef LAY
    world->sheets[table] = sheet;
    return KERNEL(world, view->fill, TABLES(world), &sheet) ? broken(world) : WK_OK;
}

WK_API int wk_frame(wk_world *world, double left, double top, double right, double bottom,
                    int extras) {
    TRY(usable(world));
    if (!(left <= right && top <= bottom))
        return fail(world, WK_INVALID, "The area must have left <= right and top <= bottom.");
    if (extras & ~(WK_WITH_LOOKS | WK_WITH_ANATOMY | WK_WITH_GENES))
        return fail(world, WK_INVALID, "extras must be 0, or a sum of WK_WITH_*.");
    Viewport viewport = whole_map(world);
    viewport.left = left, viewport.top = top, viewport.right = right, viewport.bottom = bottom;
    int64_t looks = extras & WK_WITH_ANATOMY ? ANATOMY : extras & WK_WITH_LOOKS ? LOOKS : 0;
    int64_t genes = extras & WK_WITH_GENES ? world->state.genes.shape[1] : 0;
    TRY(fill(world, WK_MOMENT, viewport, 0, 0));
    TRY(fill(world, WK_CREATURES, viewport, looks, genes));
    TRY(fill(world, WK_THINGS, viewport, 0, 0));
    viewport.count = world->unread_events;
    TRY(fill(world, WK_EVENTS, viewport, 0, 0));
    world->missed_events = world->has_lost_events;
    world->unread_events = world->has_lost_events = 0;
    return WK_OK;
}

static int list(wk_world *world, int table) {
    TRY(usable(world));
    return fill(world, table, whole_map(world), 0, 0);
}

WK_API int wk_inspect(wk_world *world, int64_t id) {
    TRY(usable(world));
    TRY(make_scratch(world));
    TRY(run_steps(world, (const int[]){FIND_CREATURE, WK_NONE}, &(Word){id}, 1));
    EACH(table, ((const int[]){WK_GENES, WK_NEEDS, WK_OPTIONS, WK_TERMS, WK_NONE}))
        TRY(list(world, *table));
    return WK_OK;
}

WK_API int wk_list_species(wk_world *world) { return list(world, WK_SPECIES); }
WK_API int wk_list_actors(wk_world *world) { return list(world, WK_ACTORS); }
WK_API int wk_list_tiles(wk_world *world) { return list(world, WK_TILES); }
WK_API int wk_list_spawners(wk_world *world) { return list(world, WK_SPAWNERS); }

WK_API int64_t wk_rows(const wk_world *world, int table) {
    bool is_known = world && !world->is_broken && table >= 0 && table < COUNT(VIEWS);
    return is_known ? world->sheets[table].looks.shape[0] : 0;
}

static const Array *block_of(const wk_world *world, int column) {
    if (!world || column < 0 || column >= COUNT(COLUMNS)) return NULL;
    return (Array *)((uint8_t *)&world->sheets[COLUMNS[column].view] + COLUMNS[column].block);
}

WK_API int wk_width(const wk_world *world, int column) {
    const Array *block = block_of(world, column);
    return !block ? 0 : COLUMNS[column].line == WK_NONE ? block->shape[1] : 1;
}

WK_API const void *wk_column(const wk_world *world, int column) {
    if (!wk_width(world, column)) return NULL;
    const Column *it = &COLUMNS[column];
    int64_t rows = wk_rows(world, it->view);
    return rows ? block_of(world, column)->at + larger(0, it->line) * rows * it->item_size : NULL;
}

WK_API int wk_name_count(const wk_world *world, int list) {
    bool is_known = world && list >= 0 && list < world->host.lists.shape[0];
    return is_known ? world->host.lists.at[list].count : 0;
}

WK_API const char *wk_name(const wk_world *world, int list, int code) {
    if (code < 0 || code >= wk_name_count(world, list)) return NULL;
    int start = world->host.names.at[world->host.lists.at[list].first + code];
    return (char *)world->host.text.at + start;
}

WK_API int wk_code(const wk_world *world, int list, const char *name) {
    for (int code = 0; name && code < wk_name_count(world, list); code++) {
        const char *ours = wk_name(world, list, code), *theirs = name;
        while (*ours && *ours == *theirs) ours++, theirs++;
        if (*ours == *theirs) return code;
    }
    return WK_NO_SUCH_NAME; /* not WK_NONE, which would leave out a filter such as a cull's kind */
}

WK_API const char *wk_actor_name(wk_world *world, int64_t actor) {
    if (usable(world) || actor < 1 || actor > world->state.counters.at->actors) return NULL;
    const Actor *it = &world->state.actors.at[actor - 1];
    return copy(world->actor_name, it->name, sizeof it->name);
}
