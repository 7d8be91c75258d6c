# For a config to edit, with its keys spelled out: lsratune init linux-x86
target: linux-x86
search: {budget: 3000}
