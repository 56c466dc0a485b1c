{version: 1, dialect: 19, rules: [rules]}
