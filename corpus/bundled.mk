# make test-bundled   remakes every bundled set in full and compares it; mining takes many minutes

.PHONY: test-bundled
test-bundled: build/gridbench
	@REMAKE=all tests/cli/bundled_test.sh | tee build/bundled.log; ! grep -q '^not ok' build/bundled.log
