/* Moves the rows that kernels have left waiting into the logs, each of which has a fixed size. */

static int64_t tick_of(const wk_world *world, int log, const int *tables, int64_t row) {
    return word_at(data(world, *tables) + row * row_bytes(world, *tables), LOGS[log].tick);
}

/* Note that a log lacks a row of this tick. */
static void lose(wk_world *world, int log, int64_t tick) {
    int64_t *complete_from = &world->host.complete_from.at[log];
    *complete_from = larger(*complete_from, tick + 1);
}

static void move_rows(wk_world *world, int log, int64_t to, const int *from, int64_t first,
                      int64_t rows) {
    EACH(table, LOGS[log].held) {
        int64_t bytes = row_bytes(world, *table);
        move(data(world, *table) + to * bytes, data(world, *from++) + first * bytes, rows * bytes);
    }
}

static void drop_oldest(wk_world *world, int log, int64_t most) {
    int64_t dropped = world->held[log] - most;
    if (dropped <= 0) return;
    lose(world, log, tick_of(world, log, LOGS[log].held, dropped - 1));
    move_rows(world, log, 0, LOGS[log].held, dropped, world->held[log] = most);
}

/* Keep every second sample, then every fourth, and so on, so that the whole span is still shown. */
static void thin(wk_world *world, int log, int64_t most) {
    int64_t period = larger(1, world->model.sample_ticks);
    while (world->held[log] > most && period < 1ll << 62) {
        int64_t kept = 0;
        period *= 2;
        for (int64_t row = 0; row < world->held[log]; row++) {
            int64_t tick = tick_of(world, log, LOGS[log].held, row);
            if (tick % period)
                lose(world, log, tick);
            else
                move_rows(world, log, kept++, LOGS[log].held, row, 1);
        }
        world->held[log] = kept;
    }
    drop_oldest(world, log, world->held[log] > most ? 0 : most); /* as none is kept in part */
}

static int file_logs(wk_world *world) {
    for (int log = 0; log < COUNT(LOGS); log++) {
        int64_t waiting = word_at(world->scratch_buffer.counts.at, LOGS[log].count);
        int64_t limit = array(world, *LOGS[log].held)->shape[0], rows = smaller(waiting, limit);
        if (!waiting) continue;
        EACH(table, LOGS[log].waiting)
            if (waiting < 0 || waiting > array(world, *table)->shape[0]) return broken(world);
        if (rows < waiting) {
            rows = LOGS[log].is_sampled ? 0 : rows;
            lose(world, log, tick_of(world, log, LOGS[log].waiting, waiting - rows - 1));
        }
        if (world->held[log] + rows > limit) {
            int64_t most = smaller(limit / 2, limit - rows);
            (LOGS[log].is_sampled ? thin : drop_oldest)(world, log, most);
        }
        move_rows(world, log, world->held[log], LOGS[log].waiting, waiting - rows, rows);
        world->held[log] += rows;
        if (log == LOG_EVENTS) world->unread_events += waiting;
    }
    clear(world->scratch_buffer.counts.at, sizeof(Counts));
    world->has_lost_events |= world->unread_events > world->held[LOG_EVENTS];
    world->unread_events = smaller(world->unread_events, world->held[LOG_EVENTS]);
    return WK_OK;
}
