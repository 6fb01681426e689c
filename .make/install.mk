# cgrade carries all that it needs, so an installation is the program and its manuals.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/cgrade
# They keep their folders, so that the links between them hold.
GUIDES := $(wildcard README.md docs/*.md docs/*.png student_template/TESTING.md)
DIST := cgrade-$(VERSION)

# make leaves a leading ~ alone, and so do dash and zsh in `make PREFIX=~/.local`.
installed = "$(DESTDIR)$(if $(filter ~/%,$(firstword $(1))),$(patsubst ~/%,$(HOME)/%,$(1)),$(1))"

.PHONY: install uninstall dist
install: $(BUILD)/cgrade
	install -D -m 755 $(BUILD)/cgrade $(call installed,$(BINDIR)/cgrade)
	install -D -m 644 docs/cgrade.1 $(call installed,$(MANDIR)/man1/cgrade.1)
	@for guide in $(GUIDES); do install -D -m 644 $$guide $(call installed,$(DOCDIR))/$$guide || exit; done

uninstall:
	rm -f $(call installed,$(BINDIR)/cgrade) $(call installed,$(MANDIR)/man1/cgrade.1)
	@for guide in $(GUIDES); do rm -f $(call installed,$(DOCDIR))/$$guide; done
	@[ ! -d $(call installed,$(DOCDIR)) ] || find $(call installed,$(DOCDIR)) -type d -empty -delete

# In a clone only tracked files go in, so that no stray class list or private seed does.
DIST_FILES = $(if $(wildcard .git),git ls-files -z,\
	find . \( -path ./build -o -path ./$(BUILD) \) -prune -o ! -type d -printf '%P\0')

dist:
	@mkdir -p $(BUILD)
	@$(DIST_FILES) >$(BUILD)/dist-files
	@tar --create --gzip --file $(BUILD)/$(DIST).tar.gz --transform 's|^|$(DIST)/|S' \
		--owner=0 --group=0 --numeric-owner --mode=go=rX --null --files-from $(BUILD)/dist-files
	@echo $(BUILD)/$(DIST).tar.gz
