package cpp

import (
	"regexp"
	"slices"
	"strings"
)

// Method is a function that a header declares.
type Method struct {
	// Owner is the class, or else the innermost namespace.
	Owner, Name string
	Result      string
	// Parameters holds each parameter's source.
	Parameters []string
	// Required is the number of parameters without a default.
	Required int
	Marker
}

// Marker is what LLVM_DEPRECATED or [[deprecated]] says of a declaration.
type Marker struct {
	Deprecated bool
	// Message may be empty.
	Message string
}

// Accepts reports whether the method can be called with that many arguments.
func (m Method) Accepts(arguments int) bool {
	return m.Required <= arguments && arguments <= len(m.Parameters)
}

// Header is the index of a header's functions.
type Header struct {
	methods map[string][]Method
	classes map[string]Marker
}

// ParseHeader indexes the functions that a header declares or defines.
func ParseHeader(source string) (*Header, error) {
	file, err := Parse(source, func(int, int) bool { return false })
	if err != nil {
		return nil, err
	}
	h := &Header{methods: map[string][]Method{}, classes: map[string]Marker{}}
	for body := range file.Root.All(classBody) {
		h.classes[body.Parent.Name()] = marker(body.Parent)
	}
	for declarator := range file.Root.All(functionDeclarator) {
		declaration := declarator.Enclosing(Function, Declaration, memberDeclaration, parameter)
		if declaration == nil || declaration.Is(parameter) || declarator.Qualifier() != "" {
			continue
		}
		m := method(declaration, declarator)
		h.methods[m.Owner] = append(h.methods[m.Owner], m)
	}
	return h, nil
}

var (
	deprecationMarker = regexp.MustCompile(`^(?:LLVM_DEPRECATED|\[\[\s*deprecated)`)
	// firstStrings matches adjacent literals, which are one string.
	firstStrings = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"\s*)+`)
	stringSeam   = regexp.MustCompile(`"\s+"`)
)

func method(declaration, declarator *Node) Method {
	m := Method{Name: declarator.Name(), Result: declaration.Field("type").Name(), Marker: marker(declaration)}
	if owner := declaration.Enclosing(classBody, Namespace); owner.Is(classBody) {
		m.Owner = owner.Parent.Name()
	} else {
		name := owner.Field("name").Text()
		m.Owner = name[strings.LastIndexByte(name, ':')+1:]
	}
	for p := declarator.Field("parameters").Child(0); p != nil; p = p.Next() {
		m.Parameters = append(m.Parameters, p.Code())
		if p.Is(parameter) {
			m.Required++
		}
	}
	return m
}

func marker(declaration *Node) Marker {
	for _, attribute := range declaration.Attributes() {
		if deprecationMarker.MatchString(attribute) {
			literal := stringSeam.ReplaceAllString(strings.TrimSpace(firstStrings.FindString(attribute)), "")
			return Marker{true, strings.Trim(literal, `"`)}
		}
	}
	return Marker{}
}

// Class returns the marker of a class as a whole.
func (h *Header) Class(name string) Marker {
	if h == nil {
		return Marker{}
	}
	return h.classes[name]
}

// Defines reports whether the header has functions of a class or namespace.
func (h *Header) Defines(owner string) bool { return h != nil && len(h.methods[owner]) > 0 }

// Overloads returns the functions of one name in a class or namespace.
func (h *Header) Overloads(owner, name string) []Method {
	if h == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(h.methods[owner]), func(m Method) bool { return m.Name != name })
}
