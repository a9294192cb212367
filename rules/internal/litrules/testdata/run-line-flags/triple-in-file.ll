; RUN: llc -march=hexagon < %s
target triple = "hexagon"
