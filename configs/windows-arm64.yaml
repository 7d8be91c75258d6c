# For a config to edit, with its keys spelled out: lsratune init windows-arm64
target: windows-arm64
search: {budget: 3000}
