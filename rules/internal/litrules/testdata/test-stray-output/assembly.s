// RUN: %clang -S %s
// RUN: %clang -c %s // want test-stray-output warning suggestion
