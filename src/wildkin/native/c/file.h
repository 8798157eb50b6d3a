/* Opens and saves a world, trusting nothing in the file. */

static size_t padded(int64_t bytes) { return (size_t)(bytes + 7) & ~(size_t)7; }

/* Put so much of some text at the end of a message. What is not plain ASCII becomes '?'. */
static void tell(char *message, const char *text, int most) {
    int length = 0;
    while (message && message[length]) length++;
    for (; message && most-- && *text && length < WK_MESSAGE_BYTES - 1; text++) {
        message[length++] = *text >= ' ' && *text <= '~' ? *text : '?';
        message[length] = 0;
    }
}

static int damaged(char *message, const char *subject, const char *fault) {
    const char *parts[] = {"The file is damaged, or is not a baked world: ", subject, fault, "."};
    for (int part = 0; part < COUNT(parts); part++) tell(message, parts[part], WK_MESSAGE_BYTES);
    return WK_DAMAGED;
}

static int other_version(char *message, const Head *head, const char *mend) {
    tell(message, "The file is for another build of Wildkin ", WK_MESSAGE_BYTES);
    tell(message, head->release, sizeof head->release);
    tell(message, ", whose tables are not those of this library, " WK_VERSION ". ",
         WK_MESSAGE_BYTES);
    tell(message, mend, WK_MESSAGE_BYTES);
    return WK_OTHER_VERSION;
}

static int check_head(const uint8_t *bytes, size_t size, char *message) {
    Head head, ours = {.mark = MARK};
    if (size < sizeof head) return damaged(message, "it", " is too short");
    copy(&head, bytes, sizeof head);
    if (word_at(head.mark, 0) != word_at(ours.mark, 0))
        return damaged(message, "it", " does not begin as one");
    if (head.format > FORMAT) return other_version(message, &head, "It needs a later library.");
    if (head.size != size)
        return damaged(message, "it", head.size > size ? " is cut short" : " is too long");
    size_t skipped = offsetof(Head, size);
    if (!head.format || head.checksum != crc32(bytes + skipped, size - skipped))
        return damaged(message, "its checksum", " is wrong");
    if (head.format != FORMAT || head.layout != LAYOUT)
        return other_version(message, &head, "If it is older, run: wildkin bake OLD --out NEW");
    return WK_OK;
}

/* Take an entry's shape, if it is one that the member may have. */
static bool take_shape(wk_world *world, int member) {
    const Member *it = &MEMBERS[member];
    const Entry *entry = &world->entries[member];
    int64_t cells = 1; /* An empty table takes no memory, but a kernel may loop over its axes. */
    int64_t longest = it->is_padded ? MAX_PADDED_LENGTH : MAX_LENGTH;
    for (int axis = 0; axis < MAX_AXES; axis++)
        if (entry->shape[axis] < 0 || entry->shape[axis] > longest ||
            (cells *= larger(1, entry->shape[axis])) > MAX_BYTES)
            return false;
    for (int axis = 1; axis < it->axes; axis++)
        array(world, member)->shape[axis] = entry->shape[axis];
    int64_t rows = length(world, member, world->host.room.at);
    bool has_rows = it->sort == STORED || it->sort == OWNED || it->sort == LOGGED;
    if (it->rows != WK_NONE && rows != it->rows) return false;
    if (it->like != WK_NONE && rows != array(world, it->like)->shape[0]) return false;
    if (entry->rows < (it->sort == STORED ? rows : 0) || entry->rows > rows * has_rows)
        return false;
    return entry->bytes == entry->rows * row_bytes(world, member);
}

static int read_tables(wk_world *world, const uint8_t *bytes, size_t size, char *message) {
    int64_t total = 0;
    for (int member = 0; member < COUNT(MEMBERS); member++) {
        Entry *entry = &world->entries[member];
        if (size < sizeof *entry) return damaged(message, "it", " lacks a table");
        copy(entry, bytes, sizeof *entry);
        bytes += sizeof *entry, size -= sizeof *entry;
        if (!take_shape(world, member) || (uint64_t)entry->bytes > size ||
            padded(entry->bytes) > size)
            return damaged(message, "a table", " has the wrong shape");
        if (MEMBERS[member].sort == ALIAS) continue;
        if (MEMBERS[member].axes) {
            Array *table = array(world, member);
            table->shape[0] = length(world, member, world->host.room.at);
            if (MEMBERS[member].sort == WORKING) continue;
            if (!set_rows(world, member, table->shape[0], 0, &total)) return no_memory(world);
        }
        copy(data(world, member), bytes, entry->bytes);
        bytes += padded(entry->bytes), size -= padded(entry->bytes);
        for (int owner = 0; member == MEMBER_ROOM && owner < ROOMS; owner++)
            if (world->host.room.at[owner] < 0 || world->host.room.at[owner] > MAX_LENGTH)
                return damaged(message, "host.room", " is out of its range");
    }
    return size ? damaged(message, "it", " has too many tables") : WK_OK;
}

static bool are_logs_sound(wk_world *world) {
    for (int log = 0; log < COUNT(LOGS); log++) {
        const int first = *LOGS[log].held, *waiting = LOGS[log].waiting;
        world->held[log] = world->entries[first].rows;
        EACH(table, LOGS[log].held)
            if (array(world, *table)->shape[0] != array(world, first)->shape[0] ||
                row_bytes(world, *table) != row_bytes(world, *waiting++))
                return false;
    }
    return true;
}

static bool are_counts_sound(const wk_world *world) {
    for (int member = 0; member < COUNT(MEMBERS); member++)
        if (world->entries[member].rows != stored_rows(world, member)) return false;
    for (int blank = 0; blank < COUNT(BLANKS); blank++)
        if (array(world, BLANKS[blank].from)->shape[1] > 1) return false;
    return wk_population(world) <= world->model.population_limit;
}

static bool are_names_sound(const wk_world *world) {
    int64_t names = world->host.names.shape[0], text = world->host.text.shape[0];
    for (int list = 0; list < world->host.lists.shape[0]; list++) {
        Span span = world->host.lists.at[list];
        if (span.first < 0 || span.count < 0 || span.count > names - span.first) return false;
    }
    for (int64_t name = 0; name < names; name++)
        if (world->host.names.at[name] < 0 || world->host.names.at[name] >= text) return false;
    return text && !world->host.text.at[text - 1];
}

/* The range of each command's code has been checked. */
static bool is_timetable_sound(const wk_world *world) {
    for (int64_t row = 0; row < world->host.timetable.shape[0]; row++) {
        Due due = world->host.timetable.at[row];
        if (due.order < 0 || due.order > world->host.orders.shape[0] - COMMANDS[due.command].words)
            return false;
    }
    return true;
}

static bool is_in_range(wk_world *world, const Range *range) {
    double limits[2] = {range->low, range->high};
    Slate slate = {.limits = {.at = limits, .shape = {2}}};
    if (range->limiter && KERNEL(world, range->limiter, &world->model, &world->state, &slate))
        return false;
    const uint8_t *first = data(world, range->member);
    int64_t bytes = world->entries[range->member].bytes, stride = MEMBERS[range->member].item_size;
    double low = limits[0], high = limits[1];
    if (range->type == F4) low = (float)low, high = (float)high; /* as NumPy compares them */
    bool holds = true;
#define CHECK(code, type)                                                                 \
    case code:                                                                            \
        for (int place = 0; place < range->count; place++)                                \
            for (int64_t item = 0; item < bytes; item += stride) {                        \
                type value;                                                               \
                copy(&value, first + item + range->offset + place * sizeof value, sizeof value); \
                holds &= (low <= value) & (value <= high) & (value - value == 0 || is_open); \
            }                                                                             \
        break;
    bool is_open = !MEMBERS[range->member].is_state; /* only the state must be finite */
    switch (range->type) {
        CHECK(F4, float) CHECK(F8, double)
        CHECK(I1, int8_t) CHECK(I2, int16_t) CHECK(I4, int32_t) CHECK(I8, int64_t)
        CHECK(U1, uint8_t) CHECK(U2, uint16_t) CHECK(U4, uint32_t)
    case TEXT: break;
    }
#undef CHECK
    return holds;
}

/* A range may be the length of a table, by which it means the rows in use. */
static void show_spare_rows(wk_world *world, bool are_shown) {
    for (int member = 0; member < COUNT(MEMBERS); member++)
        if (MEMBERS[member].sort == OWNED)
            array(world, member)->shape[0] =
                are_shown ? length(world, member, world->host.room.at) : stored_rows(world, member);
}

static int load(wk_world *world, const uint8_t *bytes, size_t size, char *message) {
    TRY(read_tables(world, bytes, size, message));
    if (!are_logs_sound(world)) return damaged(message, "a log", " has the wrong shape");
    if (!are_counts_sound(world)) return damaged(message, "its counts", " do not match its rows");
    if (!are_names_sound(world)) return damaged(message, "its names", " are out of place");
    if (!admit(world, world->host.room.at)) return WK_NO_MEMORY;
    show_spare_rows(world, false);
    for (const Range *range = RANGES; range < RANGES + COUNT(RANGES); range++)
        if (!is_in_range(world, range))
            return damaged(message, range->name, " is out of its range");
    show_spare_rows(world, true);
    if (!is_timetable_sound(world)) return damaged(message, "an intervention", " is out of place");
    link_aliases(world);
    world->share = 1, world->first_added = WK_NONE, world->taken = NOTHING_TAKEN;
    int64_t no_newcomers[OWNERS] = {0};
    int status = review_schedule(world) ? WK_BROKEN : make_room(world, no_newcomers, false);
    return status == WK_BROKEN ? damaged(message, "its tables", " do not fit each other") : status;
}

WK_API int wk_try_open(const void *bytes, size_t size, wk_world **opened, char *message) {
    if (message) *message = 0;
    if (opened) *opened = NULL;
    if (!bytes || !opened) {
        tell(message, "bytes and opened must not be NULL.", WK_MESSAGE_BYTES);
        return WK_INVALID;
    }
    TRY(check_head(bytes, size, message));
    wk_world *world = calloc(1, sizeof *world);
    const uint8_t *tables = (const uint8_t *)bytes + sizeof(Head);
    int status = world ? load(world, tables, size - sizeof(Head), message) : WK_NO_MEMORY;
    if (status == WK_NO_MEMORY) tell(message, NO_MEMORY, WK_MESSAGE_BYTES);
    if (status)
        wk_close(world);
    else
        *opened = world;
    return status;
}

WK_API wk_world *wk_open(const void *bytes, size_t size) {
    wk_world *world;
    wk_try_open(bytes, size, &world, NULL);
    return world;
}

WK_API size_t wk_save_size(const wk_world *world) {
    if (!world || world->is_broken) return 0;
    size_t size = sizeof(Head) + sizeof world->entries;
    for (int member = 0; member < COUNT(MEMBERS); member++)
        size += padded(stored_rows(world, member) * row_bytes(world, member));
    return size;
}

WK_API int wk_save(wk_world *world, void *bytes, size_t size) {
    TRY(usable(world));
    Head head = {MARK, FORMAT, 0, wk_save_size(world), LAYOUT, WK_VERSION};
    if (!bytes || size < head.size)
        return fail(world, WK_INVALID, "bytes must have room for wk_save_size of them.");
    uint8_t *start = bytes, *next = start + sizeof head;
    for (int member = 0; member < COUNT(MEMBERS); member++) {
        Entry entry = world->entries[member];
        for (int axis = 1; axis < MEMBERS[member].axes && MEMBERS[member].sort != ALIAS; axis++)
            entry.shape[axis] = array(world, member)->shape[axis];
        entry.rows = stored_rows(world, member);
        entry.bytes = entry.rows * row_bytes(world, member);
        copy(next, &entry, sizeof entry);
        next += sizeof entry;
        copy(next, data(world, member), entry.bytes);
        clear(next + entry.bytes, padded(entry.bytes) - entry.bytes);
        next += padded(entry.bytes);
    }
    size_t skipped = offsetof(Head, size);
    copy(start, &head, sizeof head);
    head.checksum = crc32(start + skipped, head.size - skipped);
    copy(start, &head, sizeof head);
    return WK_OK;
}

/* As storage/snapshot.py does: the seed, and each table of the state with its shape as a tuple. */
WK_API int wk_digest(wk_world *world, char *digest) {
    TRY(usable(world));
    if (!digest) return fail(world, WK_INVALID, "digest must not be NULL.");
    Sha sha = SHA_START;
    sha_add_number(&sha, world->model.seed);
    for (int member = 0; member < COUNT(MEMBERS); member++) {
        if (!MEMBERS[member].is_state) continue;
        int64_t rows = stored_rows(world, member), axes = MEMBERS[member].axes;
        for (int axis = 0; axis < axes; axis++) {
            sha_add(&sha, axis ? ", " : "(", axis ? 2 : 1);
            sha_add_number(&sha, axis ? array(world, member)->shape[axis] : rows);
        }
        sha_add(&sha, axes > 1 ? ")" : ",)", axes > 1 ? 1 : 2);
        sha_add(&sha, data(world, member), rows * row_bytes(world, member));
    }
    sha_finish(&sha);
    for (int place = 0; place < WK_DIGEST_BYTES - 1; place++)
        digest[place] = "0123456789abcdef"[sha.sums[place / 8] >> (28 - place % 8 * 4) & 15];
    digest[WK_DIGEST_BYTES - 1] = 0;
    return WK_OK;
}
