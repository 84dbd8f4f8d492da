# The analyser's long check: no step on 100,000 new minimal puzzles contradicts the solution.
.PHONY: soundness
soundness: build/release/tests/metrics/soundness_test
	@SOUNDNESS_PUZZLES=$${SOUNDNESS_PUZZLES:-100000} $<
