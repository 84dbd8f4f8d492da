// Preloaded, this makes allocation number $FAIL_ALLOCATION fail. With 0 none does, and the program
// writes how many it made to the file `allocations`.
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");

static atomic_long made;
static long doomed = -1;

__attribute__((constructor)) static void start(void) {
    const char *number = getenv("FAIL_ALLOCATION");
    made = 0;
    doomed = number ? strtol(number, NULL, 10) : -1;
    unsetenv("LD_PRELOAD"); // children, such as gnuplot, are not under test
}

__attribute__((destructor)) static void finish(void) {
    long count = made;
    FILE *file = doomed == 0 ? fopen("allocations", "w") : NULL;
    if (file) {
        fprintf(file, "%ld\n", count);
        fclose(file);
    }
}

static bool fails(void) {
    if (++made != doomed)
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return fails() ? NULL : real_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return fails() ? NULL : real_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return fails() ? NULL : real_realloc(ptr, size);
}
