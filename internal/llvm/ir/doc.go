// Package ir models, reads, prints and verifies textual LLVM IR.
//
// [Parse] reads a file into a [Module], and [ParseIn] reads further text in the
// context of one. [Verify] and [VerifyFunction] check it. [Module.String] and
// [Printer] spell it as `opt -S` does.
//
// The model is plain data. Types and constants are immutable and shared: compare
// them with [Type.Equal] and [SameValue], never with ==. Nothing keeps use lists,
// so an operand is changed by assigning to it. Names, and the lists of
// instructions, blocks and globals, are changed through the methods, which
// resolve name collisions as LLVM does. A module that nobody changes may be read
// from many goroutines.
package ir
