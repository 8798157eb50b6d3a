/* Ticks and commands. engine/orders.py says how a command is carried out. */

/* List the systems whose features are on and in use. Only a command brings one into use. */
static int review_schedule(wk_world *world) {
    int *next = world->schedule;
    for (const Turn *turn = TICK; turn < TICK + COUNT(TICK); turn++) {
        if (!world->host.runs.at[turn->system]) continue;
        world->result.whole = 0;
        if (turn->is_in_use && KERNEL(world, turn->is_in_use, &world->state)) return broken(world);
        if (!turn->is_in_use || world->result.whole) *next++ = turn->system;
    }
    *next = WK_NONE;
    return WK_OK;
}

/* After kernels have changed the world. */
static int check_counts(wk_world *world) {
    for (int owner = 0; owner < OWNERS; owner++)
        if (rows_in_use(world, owner) != counted(world, owner)) return broken(world);
    return WK_OK;
}

/* How many characters there are, or WK_NONE unless they are UTF-8, with no control characters. */
static int letters(const uint8_t *text, int size) {
    int count = 0;
    for (int place = 0; place < size && text[place]; count++) {
        uint32_t first = text[place++];
        int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
        uint32_t code = more ? first & 0x3f >> more : first;
        uint32_t least = (uint32_t[]){0x20, 0xa0, 0x800, 0x10000}[more];
        if (first >= 0xf8 || (!more && first >= 0x7f)) return WK_NONE;
        for (; more; more--, place++) {
            if (place == size || text[place] >> 6 != 2) return WK_NONE;
            code = code << 6 | (text[place] & 0x3f);
        }
        if (code < least || code > 0x10ffff || code >> 11 == 0xd800 >> 11) return WK_NONE;
    }
    return count;
}

static bool is_valid(const wk_world *world, const Field *field, const Word *words) {
    if (field->type == TEXT) {
        int count = letters((const uint8_t *)words, field->words * sizeof *words);
        return count >= !field->is_optional && count <= MAX_NAME_LETTERS;
    }
    for (int place = 0; place < field->words; place++) {
        double value = field->type == F8 ? words[place].real : (double)words[place].whole;
        if (field->is_optional && (field->type == F8 ? value != value : value == WK_NONE)) continue;
        if (!(field->low <= value && value <= field->high)) return false;
        if (field->places != WK_NONE && place >= wk_name_count(world, field->places)) return false;
        if (field->codes != WK_NONE && (value < 0 || value >= wk_name_count(world, field->codes)))
            return false;
    }
    return true;
}

/* These three put an argument in an order, if it fits. */

static bool put_text(Word *words, int room, const char *text) {
    clear(words, room * sizeof *words);
    for (size_t place = 0; text && text[place]; place++) {
        if (place == room * sizeof *words) return false;
        ((char *)words)[place] = text[place];
    }
    return true;
}

static bool put_reals(Word *words, int room, const double *items, int count) {
    if (count < 0 || count > room || (count && !items)) return false;
    while (room--) words[room].real = room < count ? items[room] : NOT_A_NUMBER;
    return true;
}

static bool put_wholes(Word *words, int room, const int *items, int count) {
    if (count < 0 || count > room || (count && !items)) return false;
    while (room--) words[room].whole = room < count ? items[room] : WK_NONE;
    return true;
}

static int run_steps(wk_world *world, const int *steps, const Word *order, int words) {
    Outcome *outcome = world->scratch.outcome.at;
    copy(world->scratch.order.at, order, words * sizeof *order);
    clear(outcome, sizeof *outcome);
    EACH(step, steps)
        if (outcome->code == GO_ON && world->host.runs.at[*step]) TRY(run(world, *step));
    TRY(check_counts(world));
    for (const Refusal *it = REFUSALS; it < REFUSALS + COUNT(REFUSALS); it++)
        if (it->code == outcome->code) return fail(world, it->status, it->message);
    return outcome->code > GO_ON ? broken(world) : WK_OK;
}

/* Or NULL, if all are valid. */
static const Field *bad_field(const wk_world *world, const Command *command, const Word *order) {
    for (const Field *it = command->fields; it < command->fields + command->field_count; it++)
        if (!is_valid(world, it, order + it->word)) return it;
    return NULL;
}

/* Count the rows that a command adds to each owner. It refuses any more than so many creatures. */
static void count_newcomers(const Command *command, const Word *order, int64_t most_creatures,
                            int64_t *newcomers) {
    for (int owner = 0; owner < OWNERS; owner++) {
        int word = command->adds[owner].word;
        int64_t rows = word == WK_NONE ? command->adds[owner].rows : order[word].whole;
        newcomers[owner] += owner == OWNER_CREATURES ? smaller(rows, most_creatures) : rows;
    }
}

/* Its order has been checked, and there is room for it. */
static int carry_out(wk_world *world, const Command *command, const Word *order) {
    int allocated[COUNT(BLANKS)], count = 0, status = WK_OK;
    EACH(table, command->allocates)
        if (!array(world, *table)->shape[1] &&
            !set_demanded(world, allocated[count++] = *table, true))
            status = no_memory(world);
    if (status || (status = run_steps(world, command->steps, order, command->words))) {
        while (count--) set_demanded(world, allocated[count], false);
        return status;
    }
    TRY(review_schedule(world));
    TRY(run(world, ADD_UP));
    TRY(check_counts(world));
    return file_logs(world);
}

static int give(wk_world *world, const Command *command, const Word *order) {
    TRY(usable(world));
    const Field *bad = bad_field(world, command, order);
    if (bad) return fail(world, WK_INVALID, bad->rule);
    int64_t first = world->state.counters.at->next_id, newcomers[OWNERS] = {0};
    count_newcomers(command, order, wk_capacity(world) - wk_population(world), newcomers);
    TRY(make_room(world, newcomers, true));
    TRY(make_scratch(world));
    TRY(carry_out(world, command, order));
    world->added = world->state.counters.at->next_id - first;
    world->first_added = world->added ? first : WK_NONE;
    world->taken = command->takes ? world->scratch.outcome.at->taken : NOTHING_TAKEN;
    return WK_OK;
}

/* As Series.next_from, in scenario/timetable.py. */
static bool is_due(const Due *it, int64_t tick) {
    if (tick < it->first || tick > it->last) return false;
    int64_t since = tick - it->first, repeats = (int64_t)(since / it->period), ticks;
    while ((ticks = (int64_t)(repeats * it->period + 0.5)) < since) repeats++;
    return ticks == since;
}

/* The order of an intervention, if it is valid and due at this tick, or else NULL. */
static const Word *order_at(const wk_world *world, const Due *due, int64_t tick) {
    const Word *order = (Word *)world->host.orders.at + due->order;
    return is_due(due, tick) && !bad_field(world, &COMMANDS[due->command], order) ? order : NULL;
}

#define EACH_DUE(due, world) \
    for (const Due *due = world->host.timetable.at; \
         due < world->host.timetable.at + world->host.timetable.shape[0]; due++)

/* A tick can't be taken back, so first get all the memory that it and its interventions need.
 * Its own room allows for every creature's death, which covers theirs too. */
static int prepare_tick(wk_world *world) {
    int64_t newcomers[OWNERS] = {0}, next = wk_tick(world) + 1;
    const Word *order;
    EACH_DUE(due, world)
        if ((order = order_at(world, due, next)))
            count_newcomers(&COMMANDS[due->command], order, wk_capacity(world), newcomers);
    TRY(make_room(world, newcomers, false));
    TRY(make_scratch(world));
    EACH_DUE(due, world)
        EACH(table, COMMANDS[due->command].allocates) {
            if (array(world, *table)->shape[1] || !order_at(world, due, next)) continue;
            bool has_memory = set_demanded(world, *table, true);
            set_demanded(world, *table, false);
            if (!has_memory) return no_memory(world);
        }
    return WK_OK;
}

/* One that is refused is left out, as in Python. */
static int intervene(wk_world *world) {
    const char *message = world->message;
    EACH_DUE(due, world) {
        const Word *order = order_at(world, due, wk_tick(world));
        if (order) carry_out(world, &COMMANDS[due->command], order);
        TRY(usable(world));
    }
    world->message = message;
    return WK_OK;
}

static int run_tick(wk_world *world) {
    TRY(prepare_tick(world));
    EACH(system, world->schedule) TRY(run(world, *system));
    TRY(check_counts(world));
    TRY(file_logs(world));
    return intervene(world);
}

WK_API int wk_step(wk_world *world, int ticks) {
    TRY(usable(world));
    if (ticks < 0) return fail(world, WK_INVALID, "ticks must be 0 or more.");
    for (; ticks; ticks--) {
        TRY(run_tick(world));
        world->share = 1;
    }
    return WK_OK;
}

/* Returns the ticks that are still due. */
static int64_t keep_pace(wk_world *world, double seconds, int64_t ticks, bool is_done) {
    Timing timing = {.debt = {.at = &world->debt, .shape = {1}}};
    world->debt.tick_seconds = world->model.dt;
    bool has_failed = KERNEL(world, engine_keep_pace, &timing, seconds, ticks, is_done);
    world->share = world->debt.share;
    return has_failed ? 0 : world->result.whole;
}

WK_API int wk_advance(wk_world *world, double seconds, int most_ticks) {
    TRY(usable(world));
    if (!(0 <= seconds && seconds <= MAX_SECONDS))
        return fail(world, WK_INVALID, "seconds must be from 0 to " IN_WORDS(MAX_SECONDS) ".");
    if (most_ticks < 0) return fail(world, WK_INVALID, "most_ticks must be 0 or more.");
    int status = WK_OK;
    int64_t due = keep_pace(world, seconds, 0, false);
    for (world->ticks_run = 0; due && (!most_ticks || world->ticks_run < most_ticks);) {
        if ((status = run_tick(world))) break;
        due = keep_pace(world, 0, 1, false);
        world->ticks_run++;
    }
    keep_pace(world, 0, 0, true);
    return status;
}
