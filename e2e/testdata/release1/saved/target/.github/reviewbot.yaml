rules: {ternary-statement: warning}
