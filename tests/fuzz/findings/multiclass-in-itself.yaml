version: 1
steps:
  - {rename: rr, to: reg}
examples:
  - before: 'multiclass A { multiclass B { multiclass A { def rr; } } }'
    after: ''
