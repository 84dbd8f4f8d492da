test-helpers: build/helpers/loopback_server

build/helpers/loopback_server: tests/corpus/loopback_server.c
	@mkdir -p $(@D); echo "cc   $@"
	@$(CC) $(C_DIALECT) $(INCLUDES) $(CFLAGS) $< -o $@
