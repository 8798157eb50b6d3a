/* The types of the tables in engine.h. A list of numbers ends in WK_NONE. */

/* An array's words in a bundle's header, as runtime/backend/bundle.py lays them out. */
#define ARRAY(type, axes) struct { union { type *at; int64_t word; }; int64_t shape[axes]; }
enum { MAX_AXES = 4, MAX_OWNERS = 15 };
typedef struct { union { uint8_t *at; int64_t word; }; int64_t shape[]; } Array;

/* A kernel takes a place for its result, one with the laps that it may make, and its arguments. */
typedef int32_t System(void *, void *, void *model, void *state, void *scratch);
typedef int32_t Test(void *, void *, void *state);
typedef int32_t Limiter(void *, void *, void *model, void *state, void *slate);
typedef int32_t Painter(void *, void *, void *model, void *state, void *scratch, void *sheet);
int32_t engine_add_a_tick(void *, void *, void *model, void *state, void *slate, int64_t command);
int32_t engine_keep_pace(void *, void *, void *timing, double seconds, int64_t ticks, int64_t done);
typedef System *SystemPointer;

typedef enum { F4, F8, I1, I2, I4, I8, U1, U2, U4, TEXT } Type;
typedef union { int64_t whole; double real; } Word;
typedef struct { int from, to; } Link;

typedef struct {
    int offset, item_size;
    int axes;         /* 0 for a number */
    int sort, source; /* as in members.py */
    int rows, like;   /* the rows that it must have, or a member with as many, or WK_NONE */
    bool is_state, is_padded;
} Member;

typedef struct {
    int member, offset;
    Type type;
    int count;
    double low, high;
    Limiter *limiter; /* if they depend on the world */
    const char *name;
} Range;

typedef struct { int system; Test *is_in_use; } Turn;

typedef struct {
    const int *held, *waiting; /* members: its tables, and those that the kernels fill */
    int count, tick;           /* offsets: in Counts, and in a row of its first table */
    bool is_sampled;
} Log;

typedef struct { Painter *find, *fill; int numbers, integers, codes; } View;
typedef struct { int view, block, line /* WK_NONE for a whole matrix */, item_size; } Column;

typedef struct {
    int word, words;
    Type type;
    bool is_optional;
    double low, high;
    int codes, places; /* lists of names, or WK_NONE */
    const char *rule;
} Field;

typedef struct {
    int words;
    const Field *fields;
    int field_count;
    const int *steps, *allocates;
    struct { int rows, word; } adds[MAX_OWNERS]; /* so many, or as a word of its order says */
    bool takes;
} Command;

typedef struct { int64_t code; int status; const char *message; } Refusal;

/* A file, as storage/baked.py has it. */
typedef struct {
    uint8_t mark[8];
    uint32_t format, checksum;
    uint64_t size, layout;
    char release[32];
} Head;

typedef struct {
    int64_t shape[MAX_AXES]; /* the first is the base of its length */
    int64_t rows, bytes;     /* that are stored */
    uint16_t slopes[MAX_OWNERS], is_power_of_two;
} Entry;
