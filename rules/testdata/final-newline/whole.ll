; RUN: opt %s
