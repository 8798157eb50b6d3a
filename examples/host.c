/* A game's loop around the native library, with text in place of drawing.
 *
 *     wildkin native --out lib
 *     wildkin bake woodland --seed 1 --out woodland.baked
 *     cc host.c -Ilib -Llib -lwildkin -Wl,-rpath,'$ORIGIN/lib' -o host && ./host woodland.baked
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wildkin.h"

static wk_world *open_world(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) return perror(path), NULL;
    size_t size = (size_t)ftell(file);
    void *bytes = malloc(size);
    rewind(file);
    size = bytes ? fread(bytes, 1, size, file) : 0;
    fclose(file);
    wk_world *world;
    char message[WK_MESSAGE_BYTES];
    if (wk_try_open(bytes, size, &world, message)) fprintf(stderr, "%s: %s\n", path, message);
    free(bytes);
    return world;
}

static void check(wk_world *world, int status) {
    if (status == WK_OK) return;
    fprintf(stderr, "%s\n", wk_message(world));
    exit(1);
}

int main(int count, char **words) {
    if (strcmp(wk_version(), WK_VERSION)) /* another release may number its columns differently */
        return fprintf(stderr, "The library is %s, not " WK_VERSION ".\n", wk_version()), 1;
    wk_world *world = open_world(count > 1 ? words[1] : "woodland.baked");
    if (!world) return 1;
    double scale = wk_map_scale(world), sight = 20 * scale;
    double y = wk_map_top(world) + wk_map_height(world) * scale / 2;

    for (int frame = 0; frame < 3600; frame++) { /* a minute, in which the player crosses the map */
        double x = wk_map_left(world) + wk_map_width(world) * scale * frame / 3600;
        check(world, wk_place_actor(world, "player", x, y, NULL, 0, NAN, WK_NONE));
        check(world, wk_advance(world, 1.0 / 60, 0));
        check(world, wk_frame(world, x - sight, y - sight, x + sight, y + sight, 0));
        if (frame % 600 || !wk_rows(world, WK_CREATURES)) continue;

        /* Draw each row here. This tells of the nearest, and of why it does what it does. */
        const double *xs = wk_creatures_x(world), *ys = wk_creatures_y(world);
        int best = 0;
        for (int row = 1; row < wk_rows(world, WK_CREATURES); row++)
            if (fabs(xs[row] - x) + fabs(ys[row] - y) < fabs(xs[best] - x) + fabs(ys[best] - y))
                best = row;
        int64_t id = wk_creatures_id(world)[best];
        printf("%.0f s: %lld in sight. The %s at (%.1f, %.1f):\n", wk_moment_time(world)[0],
               (long long)wk_rows(world, WK_CREATURES),
               wk_name(world, WK_NAMES_KINDS, wk_creatures_kind(world)[best]), xs[best], ys[best]);
        check(world, wk_inspect(world, id));
        for (int row = 0; row < wk_rows(world, WK_OPTIONS); row++)
            printf("  %s scores %.2f\n",
                   wk_name(world, WK_NAMES_ACTIONS, wk_options_action(world)[row]),
                   wk_options_score(world)[row]);
    }

    size_t size = wk_save_size(world); /* wk_open takes these bytes, and so does wildkin.load */
    void *save = malloc(size);
    check(world, wk_save(world, save, size));
    printf("%lld alive, saved in %zu bytes.\n", (long long)wk_population(world), size);
    free(save);
    wk_close(world);
    return 0;
}
