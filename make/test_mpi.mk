# The cluster tests start ranks on this machine. This file sorts after test.mk.

TEST_PACKAGES += libopenmpi-dev openmpi-bin
