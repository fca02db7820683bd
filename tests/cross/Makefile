# Builds the golden scene into OUT with any compiler, the way a foreign build would. Run from the project's root.
SOURCES := $(wildcard src/*/*.c src/*/*/*.c) $(filter-out tests/golden/test_%,$(wildcard tests/golden/*.c)) tests/support/workers.c
OBJECTS := $(SOURCES:%.c=$(OUT)/%.o)
FLAGS := $(CFLAGS) -std=c11 -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Werror -MMD \
	-Iinclude -Itests/support

$(OUT)/golden.exe: $(OBJECTS)
	$(CC) $(CFLAGS) $^ -lm -o $@

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -c $< -o $@

-include $(OBJECTS:.o=.d)
