; RUN: opt %s
@g = global i8 0 ; want final-newline nit