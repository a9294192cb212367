// Package cpp reads C++ without a compiler and answers the questions that
// rules ask about it.
//
// [Parse] blanks comments, directives and LLVM's macros with text of equal
// length, parses the rest with tree-sitter and copies the result into a tree of
// [Node]. Offsets are therefore those of the source.
//
// The questions are methods of Node: what a name is declared as ([Node.Type],
// [Node.Var]), what is known where it is used ([Node.Facts], [Node.Guarded]),
// what runs after it ([Node.Following]), which builder is in scope
// ([Node.BuilderInScope]) and where an instruction is put ([File.Positions]).
// Every method accepts a nil node and answers "no" or "unknown", so that a
// chain of questions needs no checks between them.
package cpp
