# The students' build, which `cgrade package` writes out. It is for this machine and, after
# `make cross`, for the other of x86-64 and arm64 too.
MACHINE := $(shell uname -m)
OTHER_MACHINE := $(if $(filter x86_64,$(MACHINE)),aarch64,x86_64)
SYSROOT := $(BUILD)/sysroot
STUDENT_PACKAGES := libc6-dev libjansson-dev libexpat1-dev libseccomp-dev libmd-dev libdw-dev
STUDENT_OBJECTS := $(BUILD)/obj/harness/cli/main_student.o $(STUDENT_LIBRARY)

.PHONY: cross cross-tools student-objects try-again
cross: run-packages cross-tools
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@! cat $(BUILD)/student/lacking* 2>/dev/null

cross-tools:
	@sh .make/packages.sh install $(OTHER_MACHINE)
	@sh .make/sysroot.sh $(OTHER_MACHINE) $(SYSROOT) $(STUDENT_PACKAGES)

student-objects: $(STUDENT_OBJECTS)

# A build that failed is tried again at each make, since what it lacked may be there now.
$(BUILD)/student.sum: $(STUDENT_OBJECTS) .make/student-build.sh harness/package/cgrade.sh \
		$(wildcard $(SYSROOT)/packages) $(if $(wildcard $(BUILD)/student.failed),try-again)
	@echo "  LINK $(BUILD)/student"
	@CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' LIBS='$(STUDENT_LIBS)' JOBS=$(JOBS) \
		sh .make/student-build.sh $(BUILD) $(MACHINE) $(OTHER_MACHINE) $(SYSROOT)

$(BUILD)/cgrade: $(BUILD)/embedded/student_build.o
$(BUILD)/embedded/student_build.c: $(BUILD)/student.sum .make/embed.sh
	@mkdir -p $(@D)
	@sh .make/embed.sh student_build $(BUILD)/student $$(find $(BUILD)/student -type f | sort) >$@
