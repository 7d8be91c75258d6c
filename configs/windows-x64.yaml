# For a config to edit, with its keys spelled out: lsratune init windows-x64
target: windows-x64
search: {budget: 3000}
