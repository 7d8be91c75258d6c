# The CUDA backend is built if nvcc is on PATH; `make NVCC=` leaves it out.

ifeq ($(origin NVCC),undefined)
NVCC := $(patsubst nvcc=%,%,$(or $(call last_choice,cuda),$(shell command -v nvcc)))
endif
CUDA_ARCHITECTURES ?= -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 \
	-gencode arch=compute_90,code=compute_90
CUDA_CHOICE := $(BUILD)/cuda.choice

ifneq ($(NVCC),)
CUDA_HOME ?= $(abspath $(dir $(realpath $(shell command -v $(NVCC))))..)
CUDA_OBJECTS := $(BUILD)/rei/cuda/device.o
# The static runtime loads the driver only when asked, so the program starts without one. The
# little that it needs of C++ is static too, since loading that would slow every command.
CUDA_LIBS := -L$(CUDA_HOME)/lib64 -L$(CUDA_HOME)/lib -lcudart_static -l:libstdc++.a -static-libgcc \
	-ldl -lrt
EXTRA_OBJECTS += $(CUDA_OBJECTS)
FEATURE_LIBS += $(CUDA_LIBS)
%/rei/cuda/device_absent.o: FEATURE_FLAGS += -DHAVE_CUDA
$(BUILD)/cli/version.o: FEATURE_FLAGS += -DHAVE_CUDA
endif

# Its headers are listed here, since ccache cannot cache nvcc when that writes dependencies.
$(BUILD)/rei/cuda/device.o: rei/cuda/device.cu $(wildcard rei/cuda/*.h) rei/language.h \
		rei/rules/recipe.h base/diag.h
	@echo "  CC  $<"
	@mkdir -p $(@D)
	@$(filter %ccache,$(CC)) $(NVCC) -std=c++17 -O2 -I. $(CUDA_ARCHITECTURES) -c -o $@ $<

# Installing or removing nvcc rebuilds the C files that know of it.
$(BUILD)/rei/cuda/device_absent.o $(BUILD)/cli/version.o: $(CUDA_CHOICE)
ifneq ($(file <$(CUDA_CHOICE)),nvcc=$(NVCC))
.PHONY: $(CUDA_CHOICE)
endif
$(CUDA_CHOICE):
	@mkdir -p $(@D)
	@echo 'nvcc=$(NVCC)' > $@
