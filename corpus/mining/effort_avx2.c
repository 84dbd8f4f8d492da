#include "corpus/mining/model_effort.h"

void gb_measure_efforts_avx2(const gb_grid *puzzles, size_t count, uint32_t bar, gb_random *random,
                             uint32_t *efforts) {
    measure_efforts(puzzles, count, bar, random, efforts);
}
