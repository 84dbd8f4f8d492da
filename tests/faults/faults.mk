test-helpers: build/failing_malloc.so

build/failing_malloc.so: tests/faults/failing_malloc.c | build/generated/packages
	@$(CC) $(C_DIALECT) $(INCLUDES) -shared -fPIC $< -o $@
