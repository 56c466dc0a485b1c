version: 1
rules: [rules]
