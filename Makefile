# Builds build/cgrade and build/reference. The other targets are in .make/*.mk.
VERSION := 1.2.0
BUILD ?= build

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wvla $(WERROR)
LANGUAGE := -std=c17 -fsigned-char -D_GNU_SOURCE -DCGRADE_VERSION='"$(VERSION)"' -Iharness -I. \
	-include harness/base/banned.h
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -MMD -MP
# What `check` needs, then what the instructor's commands add.
STUDENT_LIBS := -ljansson -lexpat -lseccomp -lmd -ldw -lelf -lm -pthread
LIBS := -larchive -lcsv -licuuc $(STUDENT_LIBS)

# The folders of harness/, from the top down: each may include only those that follow it.
INSTRUCTOR_LAYERS := grade audit package
STUDENT_LAYERS := intake lms report examine diagnose judge explain inspect run compile source sandbox assignment model base

# The code is in two archives. The students' build links only the second, so it cannot hold the
# instructor's commands or the model answer.
INSTRUCTOR_LIBRARY := $(BUILD)/libinstructor.a
STUDENT_LIBRARY := $(BUILD)/libstudent.a
LIBRARIES := $(INSTRUCTOR_LIBRARY) $(STUDENT_LIBRARY)

# What is linked into students' programs, and not into ours, is built in .make/embedded.mk.
NOT_LINKED := $(addprefix harness/,run/runner/% run/tracer/% compile/frameworks/% run/specimens/%)
sources_below = $(filter-out $(NOT_LINKED),$(wildcard $(1:%=%/*.c) $(1:%=%/*/*.c)))
CLASS_PAGE := $(wildcard harness/report/page/*.c)
STUDENT_SOURCES := $(filter-out $(CLASS_PAGE),$(call sources_below,$(STUDENT_LAYERS:%=harness/%))) \
	$(wildcard $(patsubst %,harness/cli/%*.c,check command doctor setup)) \
	reference/exercise.c $(call sources_below,$(addprefix reference/,game suite diagnose))
INSTRUCTOR_SOURCES := $(call sources_below,$(INSTRUCTOR_LAYERS:%=harness/%)) $(CLASS_PAGE) reference/kit.c \
	$(filter-out harness/cli/main% $(STUDENT_SOURCES),$(wildcard harness/cli/*.c))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
all: $(BUILD)/cgrade $(BUILD)/reference

include $(wildcard .make/*.mk)

LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBS)

$(BUILD)/cgrade: $(BUILD)/obj/harness/cli/main.o $(LIBRARIES)
$(BUILD)/reference: $(BUILD)/obj/reference/main.o $(LIBRARIES)
$(BUILD)/cgrade $(BUILD)/reference:
	@echo "  LINK $@"
	@$(LINK)

$(INSTRUCTOR_LIBRARY): $(INSTRUCTOR_SOURCES:%.c=$(BUILD)/obj/%.o)
$(STUDENT_LIBRARY): $(STUDENT_SOURCES:%.c=$(BUILD)/obj/%.o)
$(LIBRARIES):
	@rm -f $@
	@$(AR) qcs $@ $^

# The version and the flags stand in this file.
$(BUILD)/obj/%.o: %.c Makefile | build-packages
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@$(COMPILE) $(CFLAGS) -c -o $@ $<

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c | build-packages
	@$(CC) $(LANGUAGE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
