evaluator: command
command: {run: [sh, "{ordering}"], letters: 3}
search: {strategy: article, pattern: 'AA.*'}
