# Real programs, each a library from a Debian package with a workload of ours around it. In any
# folder, `make -f PATH/programs.mk NAME=lua` builds ./workload with $(CC) and $(CXX), and the goal
# `run` runs it for over 100 million instructions. The goal `sources` only fetches the library.

CORPUS := $(patsubst %/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST)))))
SOURCE := $(CORPUS)/real/sources/$(NAME)
CFLAGS ?= -O2
CXXFLAGS ?= $(CFLAGS)
.DELETE_ON_ERROR:

# For each: its source package, what prepares that, its files, its flags, and the rounds to run.
# Flags also take out what would differ between runs: random seeds, and choices by processor.
lua.package := lua5.4
lua.files = $(filter-out %/lua.c %/luac.c,$(wildcard $(SOURCE)/src/*.c))
lua.flags := -I$(SOURCE)/src -DLUA_USE_POSIX '-Dluai_makeseed(L)=1'

sqlite.package := sqlite3
sqlite.prepare := ./configure --disable-tcl && make sqlite3.c
sqlite.files := $(SOURCE)/sqlite3.c
sqlite.flags := -I$(SOURCE) -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_TEMP_STORE=3

libxml2.package := libxml2
libxml2.prepare := ./configure $(addprefix --without-,python zlib lzma iconv threads http ftp modules)
libxml2.files = $(filter-out $(addprefix $(SOURCE)/,test% run% trio% xmllint.c xmlcatalog.c), \
	$(wildcard $(SOURCE)/*.c))
libxml2.flags := -I$(SOURCE) -I$(SOURCE)/include -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION

zlib.package := zlib
zlib.files = $(filter-out $(SOURCE)/gz%,$(wildcard $(SOURCE)/*.c))
zlib.flags := -I$(SOURCE)

bzip2.package := bzip2
bzip2.files := $(patsubst %,$(SOURCE)/%.c,blocksort bzlib compress crctable decompress huffman randtable)
bzip2.flags := -I$(SOURCE)

zstd.package := libzstd
zstd.files = $(wildcard $(patsubst %,$(SOURCE)/lib/%/*.c,common compress decompress))
zstd.flags := -I$(SOURCE)/lib -DZSTD_DISABLE_ASM -DZSTD_NO_INTRINSICS -DDYNAMIC_BMI2=0 -DZSTD_NO_INLINE

mbedtls.package := mbedtls
mbedtls.files = $(wildcard $(SOURCE)/library/*.c)
mbedtls.flags := -I$(SOURCE)/include

pugixml.package := pugixml
pugixml.files := $(SOURCE)/src/pugixml.cpp
pugixml.flags := -I$(SOURCE)/src

jsoncpp.package := libjsoncpp
jsoncpp.files = $(wildcard $(SOURCE)/src/lib_json/*.cpp)
jsoncpp.flags := -I$(SOURCE)/include

muparser.package := muparser
muparser.files = $(filter-out %Test.cpp,$(wildcard $(SOURCE)/src/*.cpp))
muparser.flags := -I$(SOURCE)/include

# These are installed as source by duktape-dev and libstb-dev, and their workloads include them.
duktape.rounds := 2
image.rounds := 5
truetype.rounds := 10

FLAGS := -w -DNDEBUG -ffp-contract=off -I/usr/share/duktape -I/usr/include/stb $($(NAME).flags)
FILES := $($(NAME).files) $(wildcard $(CORPUS)/workloads/$(NAME).c*)
OBJECTS := $(patsubst $(CORPUS)/%,objects/%.o,$(FILES))

workload: $(OBJECTS)
	$(if $(filter-out %.c,$(FILES)),$(CXX) $(CXXFLAGS),$(CC) $(CFLAGS)) -o $@ $^ -lm -pthread

objects/%.c.o: $(CORPUS)/%.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(FLAGS) -c -o $@ $<

objects/%.o: $(CORPUS)/%
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(FLAGS) -c -o $@ $<

.PHONY: run command sources import
run: workload
	./workload $($(NAME).rounds)

command:
	@echo ./workload $($(NAME).rounds)

sources: $(if $($(NAME).package),$(SOURCE)/.prepared)

$(SOURCE)/.prepared:
	rm -rf $(SOURCE)
	$(CORPUS)/../scripts/fetch-source.sh $($(NAME).package) $(SOURCE)
	cd $(SOURCE) && (unset MAKEFLAGS NAME; $(or $($(NAME).prepare),true)) >prepare.log 2>&1 || \
		{ tail prepare.log; false; }
	touch $@

# Needs LSRATUNE, TARGET and OUTPUT. The workload is ours, so it stays out of the corpus.
import:
	$(LSRATUNE) import $(sort $($(NAME).files)) --target $(TARGET) -o $(OUTPUT) -- $(FLAGS)
