# For a config to edit, with its keys spelled out: lsratune init linux-arm
target: linux-arm
search: {budget: 3000}
