# cgrade carries all that it needs, so an installation is the program and its manuals.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/cgrade
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
# They keep their folders, so that the links between them hold.
GUIDES := $(wildcard README.md docs/*.md docs/*.png student_template/*.md \
	testcases/assignment.ini testcases/programs/README.md) \
	$(call files_below,$(wildcard docs/example* docs/tutorial docs/suggester))
DIST := cgrade-$(VERSION)

# make leaves a leading ~ alone, and so do dash and zsh in `make PREFIX=~/.local`.
installed = "$(DESTDIR)$(if $(filter ~/%,$(firstword $(1))),$(patsubst ~/%,$(HOME)/%,$(1)),$(1))"

PROGRAM := $(BUILD)/cgrade

.PHONY: install uninstall dist deb
install: $(PROGRAM)
	install -D -m 755 $(PROGRAM) $(call installed,$(BINDIR)/cgrade)
	install -D -m 644 docs/cgrade.1 $(call installed,$(MANDIR)/man1/cgrade.1)
	install -D -m 644 harness/cli/completion.bash $(call installed,$(COMPLETIONDIR)/cgrade)
	@for guide in $(GUIDES); do install -D -m 644 $$guide $(call installed,$(DOCDIR))/$$guide || exit; done

uninstall:
	rm -f $(call installed,$(BINDIR)/cgrade) $(call installed,$(MANDIR)/man1/cgrade.1)
	rm -f $(call installed,$(COMPLETIONDIR)/cgrade)
	@for guide in $(GUIDES); do rm -f $(call installed,$(DOCDIR))/$$guide; done
	@[ ! -d $(call installed,$(DOCDIR)) ] || find $(call installed,$(DOCDIR)) -type d -empty -delete

# Each release of Debian names ICU's libraries anew, so the package has them linked in. It then
# installs on the release that built it and on later ones.
$(BUILD)/deb/cgrade: LIBS := $(patsubst -licu%,-l:libicu%.a,$(LIBS) -licudata) -l:libstdc++.so.6 \
	-Wl,--exclude-libs,ALL
$(BUILD)/deb/cgrade: $(BUILD)/obj/harness/cli/main.o $(BUILD)/embedded/student_build.o $(LIBRARIES)
	@mkdir -p $(@D)
	@$(LINK)

DEB = $(BUILD)/cgrade_$(VERSION)_$(shell dpkg --print-architecture).deb
DEB_STAGE := $(abspath $(BUILD))/deb/stage
deb: deb-packages
	@$(MAKE) --no-print-directory cross-tools || echo "Going on without the build for $(OTHER_MACHINE)."
	@rm -rf $(DEB_STAGE)
	@$(MAKE) -s -j$(JOBS) install PROGRAM=$(BUILD)/deb/cgrade DESTDIR=$(DEB_STAGE) PREFIX=/usr
	@install -D -m 644 /usr/share/doc/libicu-dev/copyright $(DEB_STAGE)/usr/share/doc/cgrade/licences/icu.txt
	@sh .make/deb.sh $(DEB_STAGE) $(VERSION) $(DEB)
	@echo "Install it with: sudo apt-get install $(abspath $(DEB))"

# In a clone only tracked files go in, so that no stray class list or private seed does.
DIST_FILES = $(if $(wildcard .git),git ls-files -z,\
	find . \( -path ./build -o -path ./$(BUILD) \) -prune -o ! -type d -printf '%P\0')

dist:
	@mkdir -p $(BUILD)
	@$(DIST_FILES) >$(BUILD)/dist-files
	@tar --create --gzip --file $(BUILD)/$(DIST).tar.gz --transform 's|^|$(DIST)/|S' \
		--owner=0 --group=0 --numeric-owner --mode=go=rX --null --files-from $(BUILD)/dist-files
	@echo $(BUILD)/$(DIST).tar.gz
