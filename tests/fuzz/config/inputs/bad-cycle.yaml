search:
  precedences: [A before B, B before C, C before A]
