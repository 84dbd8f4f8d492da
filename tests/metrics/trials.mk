# `make race-trivialization` times the metric against the plain version that the tests keep.

build/release/tests/metrics/trivialization_race: build/release/tests/metrics/trivialization_race.o \
    build/release/libgridbench.a
	@$(call link,release,-lcmocka)

.PHONY: race-trivialization
race-trivialization: build/release/tests/metrics/trivialization_race
	$< tests/metrics/data/trivialization.tsv
