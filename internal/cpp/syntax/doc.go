// Package syntax reads C++ without a compiler.
//
// [Parse] chooses one branch of each #if, blanks the others, the comments, the
// directives and LLVM's macros with text of equal length, parses the rest with
// tree-sitter and copies the result into a tree of [Node]. Offsets are
// therefore those of the source. Names are linked to the file's own declarations.
//
// Every method of Node accepts a nil node and answers "no" or "unknown", so
// that a chain of questions needs no checks between them.
package syntax
