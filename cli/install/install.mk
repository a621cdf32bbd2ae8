# Installing and packaging.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.* RC_VERSION "\(.*\)"/\1/p' core/base/version.h)
DISTRIBUTED = cli core docs golden hdl scenes tests LICENSE Makefile README.md \
	.ci .clang-format .clang-tidy .gitattributes .github .gitignore

.PHONY: install uninstall dist deb

install: $(BUILD)/rendercli
	cli/install/files.sh add "$(DESTDIR)" "$(PREFIX)" $<

uninstall:
	cli/install/files.sh remove "$(DESTDIR)" "$(PREFIX)"

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/rendercli-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
		--transform='s,^,rendercli-$(VERSION)/,S' $(DISTRIBUTED)

deb: $(BUILD)/rendercli
	cli/install/deb.sh $< $(VERSION) $(BUILD)
