# Builds build/cgrade and build/reference. The other targets are in .make/*.mk.
VERSION := 1.0.0
BUILD ?= build

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wvla $(WERROR)
LANGUAGE := -std=c17 -D_GNU_SOURCE -DCGRADE_VERSION='"$(VERSION)"' -Iharness -I. \
	-include harness/base/banned.h
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -MMD -MP
# What `check` needs, then what the instructor's commands add.
CHECK_LIBS := -ljansson -linih -lexpat -lseccomp -lmd -lm -pthread
LIBS := -larchive -lcsv $(CHECK_LIBS)

LAYERS := grade grade/store audit package intake lms report report/text report/hosts report/page \
	judge explain source run compile sandbox assignment model base
# reference/2048.c is a student's program, and reference/main.c is build/reference.
LIBRARY_SOURCES := $(wildcard $(LAYERS:%=harness/%/*.c)) \
	$(filter-out reference/2048.c reference/main.c,$(wildcard reference/*.c)) \
	$(wildcard reference/game/*.c reference/suite/*.c reference/diagnose/*.c) \
	$(filter-out harness/cli/main%.c harness/cli/main.c,$(wildcard harness/cli/*.c))
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o)
LIBRARY := $(BUILD)/libcgrade.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
all: $(BUILD)/cgrade $(BUILD)/reference

# $(call embed,SYMBOL,FOLDER,FILES) carries FILES inside the program as
# `const struct embedded_file SYMBOL[]`, named by their paths below FOLDER.
define embed
LIBRARY_OBJECTS += $(BUILD)/embedded/$(1).o
$(BUILD)/embedded/$(1).c: .make/embed.sh $(3) $(sort $(dir $(filter-out $(BUILD)/%,$(3))))
	@mkdir -p $$(@D)
	@sh .make/embed.sh $(1) $(2) $(sort $(3)) >$$@
endef

include $(wildcard harness/*/module.mk reference/module.mk .make/*.mk)

$(BUILD)/cgrade: $(BUILD)/obj/harness/cli/main.o $(LIBRARY)
$(BUILD)/reference: $(BUILD)/obj/reference/main.o $(LIBRARY)
$(BUILD)/cgrade $(BUILD)/reference:
	@echo "  LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBS)

$(LIBRARY): $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c | build-packages
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@$(COMPILE) $(CFLAGS) -c -o $@ $<

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c | build-packages
	@$(CC) $(LANGUAGE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
