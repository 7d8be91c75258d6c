# Regex inference. REI_DATA is a folder with Paresy's problems; what needs it is skipped without it.

REI_DATA ?= ../shared/rei
export REI_DATA
