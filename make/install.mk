# `make install`, `make uninstall` and `make deb`. See docs/reference.md.

PREFIX ?= /usr/local
# The shell does not expand the tilde in PREFIX=~/.local everywhere.
INSTALL_ROOT = $(DESTDIR)$(if $(filter ~%,$(firstword $(PREFIX))),$(subst ~,$(HOME),$(PREFIX)),$(PREFIX))

.PHONY: install uninstall deb
install: all
	@packaging/install.sh $(PROGRAM) "$(INSTALL_ROOT)"
	@echo "Installed $(INSTALL_ROOT)/bin/lsratune"

uninstall:
	@packaging/uninstall.sh "$(INSTALL_ROOT)"

deb: all
	@scripts/need-packages.sh dpkg-dev
	@packaging/deb.sh $(PROGRAM) $(BUILD)
