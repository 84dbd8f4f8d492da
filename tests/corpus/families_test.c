#include "corpus/families.h"

#include <string.h>

#include "tests/support/solving.h"
#include "tests/support/unit.h"

static gb_arena arena;

static int free_arena(void **state) {
    (void)state;
    gb_arena_free(&arena);
    return 0;
}

static void expect_count(const gb_cover *cover, uint64_t count) {
    assert_int_equal(count_cover_with("dlx", cover), count);
    assert_int_equal(count_cover_with("bitset", cover), count);
}

static void queens_have_the_published_counts(void **state) {
    (void)state;
    static const int counts[] = {1, 0, 0, 2, 10, 4, 40, 92, 352, 724};
    gb_cover cover;
    for (int order = 1; order <= 10; order++) {
        assert_true(gb_queens_cover(&arena, order, &cover, NULL));
        expect_count(&cover, counts[order - 1]);
    }
}

static void langford_pairs_have_the_published_counts(void **state) {
    (void)state;
    static const int counts[] = {0, 0, 2, 2, 0, 0, 52, 300};
    gb_cover cover;
    for (int order = 1; order <= 8; order++) {
        assert_true(gb_langford_cover(&arena, order, &cover, NULL));
        expect_count(&cover, counts[order - 1]);
    }
}

static void pentominoes_have_the_published_counts(void **state) {
    (void)state;
    gb_cover cover;
    assert_true(gb_pentomino_cover(&arena, 20, 3, &cover, NULL));
    expect_count(&cover, 8);
    assert_true(gb_pentomino_cover(&arena, 8, 8, &cover, NULL));
    assert_int_equal(count_cover_with("bitset", &cover), 520);
    assert_true(gb_pentomino_cover(&arena, 6, 10, &cover, NULL));
    assert_int_equal(cover.option_count, 2056);
}

static void sizes_out_of_range_are_errors(void **state) {
    (void)state;
    gb_cover cover;
    gb_error error;
    assert_false(gb_queens_cover(&arena, 0, &cover, &error));
    assert_false(gb_langford_cover(&arena, GB_MAX_FAMILY_ORDER + 1, &cover, &error));
    assert_false(gb_pentomino_cover(&arena, -6, -10, &cover, &error));
    assert_false(gb_pentomino_cover(&arena, 7, 9, &cover, &error));
    assert_non_null(strstr(error.text, "not 7x9"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queens_have_the_published_counts),
        cmocka_unit_test(langford_pairs_have_the_published_counts),
        cmocka_unit_test(pentominoes_have_the_published_counts),
        cmocka_unit_test(sizes_out_of_range_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
