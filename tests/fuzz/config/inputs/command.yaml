evaluator: command
command:
  run: [sh, "{ordering}", "{corpus}"]
  letters: 5
  timeout: 60
  retries: 0
  environment: {NAME: value}
corpora: [a]
search: {strategy: local, stagnation: 20, pattern: '(?=.*E.*D)[^A].*'}
