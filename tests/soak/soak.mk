# `make soak` compares the back ends on random puzzles, options, limits and batches, and shrinks a
# failure to the file CASE, which `make soak-replay` runs again. SOAK_VARIANT=asan is slower.

SOAK_SEED ?= 1
SOAK_CLASSIC ?= 10000000
SOAK_OTHERS ?= 100000
SOAK_VARIANT ?= release
CASE ?= build/soak-case.json
SOAK_PARTS := $(filter-out %/main.c %_test.c,$(wildcard tests/soak/*.c))

define soak_variant
$1_SOAK_INPUTS := $$(call objects,$1,$$(SOAK_PARTS)) build/$1/tests/support.a build/$1/libgridbench.a

build/$1/tests/soak/soak: build/$1/tests/soak/main.o $$($1_SOAK_INPUTS)
	@$$(call link,$1)

build/$1/tests/soak/soak_test: build/$1/tests/soak/soak_test.o $$($1_SOAK_INPUTS)
	@$$(call link,$1,-lcmocka)
endef
$(foreach name,$(VARIANTS),$(eval $(call soak_variant,$(name))))

.PHONY: soak soak-replay
soak: build/$(SOAK_VARIANT)/tests/soak/soak
	GRIDBENCH_HOME='$(CURDIR)' $< $(SOAK_SEED) $(SOAK_CLASSIC) $(SOAK_OTHERS) $(CASE)

soak-replay: build/$(SOAK_VARIANT)/tests/soak/soak
	$< replay $(CASE)
