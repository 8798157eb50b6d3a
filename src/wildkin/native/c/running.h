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
        if (counted(world, owner) < 0 || counted(world, owner) > world->host.room.at[owner])
            return broken(world);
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

static int carry_out(wk_world *world, const Command *command, const Word *order) {
    for (const Field *it = command->fields; it < command->fields + command->field_count; it++)
        if (!is_valid(world, it, order + it->word)) return fail(world, WK_INVALID, it->rule);
    int64_t newcomers[OWNERS], left = world->model.population_limit - wk_population(world);
    for (int owner = 0; owner < OWNERS; owner++) {
        int word = command->adds[owner].word;
        newcomers[owner] = word == WK_NONE ? command->adds[owner].rows : order[word].whole;
    }
    newcomers[OWNER_CREATURES] = smaller(newcomers[OWNER_CREATURES], left); /* more are refused */
    TRY(make_room(world, newcomers));
    TRY(make_scratch(world));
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
    int64_t first = world->state.counters.at->next_id;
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

/* One that is refused is left out, as in Python. */
static int intervene(wk_world *world) {
    const char *message = world->message;
    for (int64_t row = 0; row < world->host.timetable.shape[0]; row++) {
        Due due = world->host.timetable.at[row];
        if (!is_due(&due, wk_tick(world))) continue;
        const Word *order = (Word *)world->host.orders.at + due.order;
        int status = carry_out(world, &COMMANDS[due.command], order);
        if (status == WK_BROKEN || status == WK_NO_MEMORY) {
            world->is_broken = true; /* as the tick can't be taken back */
            return WK_BROKEN;
        }
    }
    world->message = message;
    return WK_OK;
}

static int run_tick(wk_world *world) {
    TRY(make_room(world, NULL));
    TRY(make_scratch(world));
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
