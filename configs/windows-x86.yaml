# For a config to edit, with its keys spelled out: lsratune init windows-x86
target: windows-x86
search: {budget: 3000}
