/* The little that the library needs of a C runtime, and what it must bring for itself. */

void *calloc(size_t count, size_t size);
void free(void *bytes);
#define copy __builtin_memcpy
#define move __builtin_memmove
#define clear(bytes, size) __builtin_memset(bytes, 0, size)
#define INFINITE __builtin_inf()
#define NOT_A_NUMBER __builtin_nan("")
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define QUOTED(text) #text
#define IN_WORDS(macro) QUOTED(macro)

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

/* For the kernels' `%`. Each subtraction is exact, so this gives what any libm does. */
double fmod(double x, double y) {
    double rest = __builtin_fabs(x), unit = __builtin_fabs(y), part = unit;
    if (!(rest < INFINITE && unit > 0)) return NOT_A_NUMBER;
    if (rest < unit) return x;
    while (part <= rest - part) part *= 2;
    for (; part >= unit; part /= 2)
        if (rest >= part) rest -= part;
    return __builtin_copysign(rest, x);
}

float fmodf(float x, float y) { return (float)fmod(x, y); }

#if defined(_WIN32)

/* A function with a large frame calls this to touch each of its pages. The size is in rax. */
__asm__(".text\n.globl ___chkstk_ms\n___chkstk_ms:\n"
        "push %rcx\npush %rax\nlea 24(%rsp), %rcx\n"
        "1: cmp $4096, %rax\njb 2f\nsub $4096, %rcx\ntest %rcx, (%rcx)\nsub $4096, %rax\njmp 1b\n"
        "2: sub %rax, %rcx\ntest %rcx, (%rcx)\npop %rax\npop %rcx\nret\n");

#elif defined(__wasm__)

/* A heap, as the module imports none. Free blocks are listed in order of address. */
typedef struct Block {
    _Alignas(16) size_t size; /* with this header */
    struct Block *next;
} Block;

enum { PAGE = 1 << 16 };
extern uint8_t __heap_base;
static Block *free_blocks;
static uint64_t top, untouched; /* the end of the blocks, and where memory has always been zero */

void *calloc(size_t count, size_t size) {
    uint64_t wanted = ((uint64_t)count * size + 2 * sizeof(Block) - 1) & -(uint64_t)sizeof(Block);
    for (Block **link = &free_blocks, *block; (block = *link); link = &block->next) {
        if (block->size < wanted) continue;
        if (block->size > wanted) {
            Block *rest = (Block *)((uint8_t *)block + wanted);
            *rest = (Block){block->size - wanted, block->next};
            *block = (Block){wanted, rest};
        }
        *link = block->next;
        return clear(block + 1, wanted - sizeof(Block));
    }
    if (!top) top = untouched = ((uintptr_t)&__heap_base + sizeof(Block) - 1) & -sizeof(Block);
    uint64_t pages = (top + wanted + PAGE - 1) / PAGE, now = __builtin_wasm_memory_size(0);
    if (pages >= PAGE || (pages > now && __builtin_wasm_memory_grow(0, pages - now) == SIZE_MAX))
        return NULL;
    Block *block = (Block *)(uintptr_t)top;
    clear(block, smaller(wanted, untouched - top));
    block->size = wanted;
    untouched = larger(untouched, top += wanted);
    return block + 1;
}

void free(void *bytes) {
    if (!bytes) return;
    Block *block = (Block *)bytes - 1, **link = &free_blocks;
    while (*link && (uint8_t *)*link + (*link)->size < (uint8_t *)block) link = &(*link)->next;
    if (*link && *link < block) { /* it ends where this begins */
        (*link)->size += block->size;
        block = *link;
    } else {
        block->next = *link;
        *link = block;
    }
    if ((uint8_t *)block + block->size == (uint8_t *)block->next)
        *block = (Block){block->size + block->next->size, block->next->next};
    if ((uintptr_t)block + block->size == top) {
        top = (uintptr_t)block;
        *link = NULL;
    }
}

WK_API void *wk_allocate(size_t size) { return calloc(size, 1); }
WK_API void wk_free(void *bytes) { free(bytes); }

#endif
