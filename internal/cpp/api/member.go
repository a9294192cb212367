// Package api knows what LLVM, clang and MLIR declare, and what their functions do.
//
// What headers can tell is in declarations.txt, which the command in generate
// writes: classes and their bases, overloads, parameters and deprecations, each
// with its releases. A [Library] is one release of that, with the headers that a
// change edits laid over it. [Bind] resolves a source's names against a library.
//
// What headers cannot tell, such as that a result may be null, is in the tables
// of effects.go, results.go and containers.go, which are asked through a [Call].
package api

import (
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Kind says what a member is. Its value starts the member's line in declarations.txt.
type Kind byte

// The kinds of member.
const (
	Namespace Kind = 'n'
	Class     Kind = 'c'
	Enum      Kind = 'e'
	Alias     Kind = 'a'
	Field     Kind = 'v'
	Function  Kind = 'f'
)

// Member is one declaration in a class or a namespace.
type Member struct {
	Kind Kind
	// Scope is qualified, but not by llvm, which counts as the global namespace.
	Scope, Name string
	// Header is the path by which it is included.
	Header string
	// Type is a function's result, a field's type or an alias's target, as it is written in Scope.
	Type syntax.Type
	// Params holds a function's parameters, or a class's bases.
	Params     []Param
	Variadic   bool
	Deprecated bool
	// Advice is what a deprecation says to use instead. It may be empty.
	Advice string
	// Since and Until are the first and the last release that have it, or 0 for no limit.
	Since, Until int

	// tabled is set for a member of a release, and not of a header that was read.
	tabled bool
	// outOfLine marks a definition outside its class, which lacks the declaration's defaults and markers.
	outOfLine bool
}

// Param is a parameter of a function.
type Param struct {
	Name     string
	Type     syntax.Type
	Optional bool
}

// firstTypeArgument is the type of a result that the call's first template argument gives.
const firstTypeArgument = "$"

// Qualified returns the member's name with its scope.
func (m *Member) Qualified() string { return join(m.Scope, m.Name) }

func (m *Member) isIn(release int) bool {
	return m.Since <= release && (m.Until == 0 || release <= m.Until)
}

func (m *Member) takes(arguments int) bool {
	if arguments > len(m.Params) {
		return m.Variadic
	}
	return arguments == len(m.Params) || m.Params[arguments].Optional
}

// IsOutput reports whether the function may assign to the argument.
func (p Param) IsOutput() bool { return p.Type.Reference && (!p.Type.Const || p.Type.Pointer) }

func join(scope, name string) string {
	if scope == "" || name == "" {
		return scope + name
	}
	return scope + "::" + name
}

// split returns the scope around a qualified name, and the last part of the name.
func split(qualified string) (scope, name string) {
	if i := strings.LastIndex(qualified, "::"); i >= 0 {
		return qualified[:i], qualified[i+2:]
	}
	return "", qualified
}
