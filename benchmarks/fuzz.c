/* A host for fuzz.py. It reads files from its input, plays each, and prints a status for each.
 * It aborts if the library breaks a promise, and SIGPROF ends it if a file takes too long. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "wildkin.h"

enum { MOST_BYTES = 1 << 24, NOT_OPENED = 100 };
static struct { int64_t size, seed, milliseconds, refuses_from, refuses_until; } given;
static int64_t allocations;
static wk_world *world;
static volatile unsigned char sink;

/* The library finds this before glibc's. */
void *__libc_calloc(size_t, size_t);
void *calloc(size_t count, size_t size) {
    allocations++;
    int is_refused = given.refuses_from <= allocations && allocations < given.refuses_until;
    return is_refused || count * size > MOST_BYTES ? NULL : __libc_calloc(count, size);
}

static void require(int holds, const char *promise) {
    if (holds) return;
    fprintf(stderr, "It is not true that %s.\n", promise);
    abort();
}

#define ONE_OF(type, ...) \
    ((type[]){__VA_ARGS__})[rand() % (sizeof((type[]){__VA_ARGS__}) / sizeof(type))]

static double real(double most) {
    return rand() % 16 ? most * rand() / RAND_MAX
                       : ONE_OF(double, 0, -1, 16, 1e-300, 1e6, 1e300, -1e300, INFINITY, NAN);
}

static int whole(int end) { return rand() % 16 ? rand() % end : ONE_OF(int, -1, 99, INT_MIN, INT_MAX); }
static const char *name(void) { return ONE_OF(const char *, "a", "a", "a", "b", "", "\xff", NULL); }

static int64_t id_in(int table) {
    const int64_t *ids = table == WK_THINGS ? wk_things_id(world) : wk_creatures_id(world);
    return ids && rand() % 16 ? ids[rand() % wk_rows(world, table)] : whole(9);
}

static int give_a_command(void) {
    int64_t id = id_in(WK_CREATURES), other = id_in(WK_CREATURES), thing = id_in(WK_THINGS);
    double x = real(14), y = real(14), some = real(4), share = real(1);
    switch (rand() % 34) {
    case 0: return wk_block(world, x, y, some, real(4));
    case 1: return wk_unblock(world, x, y, some, real(4));
    case 2: return wk_build_fence(world, whole(1), x, y, x, real(14));
    case 3: return wk_remove_fences(world, x, y, some, real(4));
    case 4: return wk_feed(world, id, some);
    case 5: return wk_follow(world, id);
    case 6: return wk_give_back(world, id);
    case 7: return wk_harvest(world, thing, some);
    case 8: return wk_hurt(world, id, share, name());
    case 9: return wk_join_pack(world, id, other);
    case 10: return wk_make_noise(world, x, y, some, name());
    case 11: return wk_move(world, id, x, y);
    case 12: return wk_move_in(world, id, thing);
    case 13: return wk_place_actor(world, name(), x, y, (int[]){whole(3)}, 1, share, WK_NONE);
    case 14: return wk_place_food(world, whole(3), x, y, some, whole(2));
    case 15: return wk_remove(world, id, WK_NONE, WK_NONE);
    case 16: return wk_remove(world, WK_NONE, whole(3), WK_NONE);
    case 17: return wk_remove_actor(world, name());
    case 18: return wk_remove_thing(world, thing);
    case 19: return wk_set_abundance(world, some);
    case 20: return wk_set_free(world, id);
    case 21: return wk_spawn(world, whole(3), x, y, whole(40), NAN, &share, rand() % 2, NULL, 0,
                             &share, rand() % 2, whole(2));
    case 22: return wk_stay(world, id);
    case 23: return wk_steer(world, id, x, y, share);
    case 24: return wk_take_control(world, id);
    case 25: return wk_paint_terrain(world, x, y, some, real(4), whole(5));
    case 26: return wk_raise_land(world, x, y, some, real(2) - 1);
    case 27: return wk_set_sea_level(world, share);
    case 28: return wk_place_object(world, whole(7), x, y);
    case 29: return wk_place_spawner(world, whole(1), x, y);
    case 30: return wk_remove_spawners(world, x, y, some);
    case 31: return wk_set_date(world, WK_NONE, WK_NONE, WK_NONE, real(23));
    case 32: return wk_set_date(world, whole(3), whole(2), whole(3), NAN);
    default: return wk_tame(world, id, name(), share);
    }
}

static int spawn(void) {
    return wk_spawn(world, 0, 8, 7, 30, NAN, NULL, 0, NULL, 0, NULL, 0, WK_NONE);
}
static int hurt(void) { return wk_hurt(world, id_in(WK_CREATURES), 0.1, "a"); }
static int step(void) { return wk_step(world, 1); }
static int frame(void) { return wk_frame(world, -INFINITY, -INFINITY, INFINITY, INFINITY, 7); }

/* Digests are slow, so they are compared only when memory is being refused. */
static void call(int (*function)(void)) {
    char before[WK_DIGEST_BYTES], after[WK_DIGEST_BYTES];
    if (given.refuses_from) wk_digest(world, before);
    int status = function();
    require(!status || *wk_message(world), "an error has a message");
    if (!given.refuses_from || !status) return;
    require(!wk_digest(world, after) && !strcmp(before, after), "a refused call changes nothing");
}

static void read_all(void) {
    wk_inspect(world, id_in(WK_CREATURES));
    wk_list_species(world), wk_list_actors(world), wk_list_tiles(world), wk_list_spawners(world);
#define READ(table, column, bytes)                                                     \
    for (int64_t at = 0; at < wk_rows(world, table) * wk_width(world, column) * bytes; at += 16) \
        sink = ((const unsigned char *)wk_column(world, column))[at];
#include "columns.h"
    for (int list = 0; wk_name_count(world, list); list++)
        sink = wk_code(world, list, wk_name(world, list, wk_name_count(world, list) - 1));
    const char *actor = wk_actor_name(world, 1);
    sink = actor && strlen(actor);
}

static int play(const void *bytes) {
    char message[WK_MESSAGE_BYTES];
    int status = wk_try_open(bytes, given.size, &world, message);
    require(!status == !!world && !status == !*message, "only a failure to open has a message");
    if (status) return NOT_OPENED + status;
    call(frame), call(step), call(hurt), call(spawn);
    for (int lap = 0; lap < 12; lap++) call(give_a_command), call(step);
    wk_advance(world, real(0.3), 2);
    call(frame);
    read_all();
    size_t size = wk_save_size(world);
    void *saved = malloc(size);
    status = wk_save(world, saved, size);
    wk_close(world);
    world = status ? NULL : wk_open(saved, size);
    if (!status && given.refuses_from && allocations < given.refuses_from)
        require(!!world, "a sound world's save opens");
    wk_close(world);
    free(saved);
    return status;
}

int main(void) {
    while (fread(&given, sizeof given, 1, stdin)) {
        void *bytes = malloc(given.size);
        if (fread(bytes, 1, given.size, stdin) != (size_t)given.size) return 1;
        struct timeval allowed = {given.milliseconds / 1000, given.milliseconds % 1000 * 1000};
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value = allowed}, NULL);
        srand(given.seed), allocations = 0;
        int status = play(bytes);
        given.refuses_until = 0;
        printf("%d %lld\n", status, (long long)allocations), fflush(stdout);
        free(bytes);
    }
}
