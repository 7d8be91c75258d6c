# For a config to edit, with its keys spelled out: lsratune init linux-arm64
target: linux-arm64
search: {budget: 3000}
