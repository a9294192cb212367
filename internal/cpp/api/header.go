package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Header holds the declarations of one file.
type Header struct {
	// Path is the one by which it is included.
	Path    string
	Members []*Member

	// partial is set if part of it did not parse, so that it cannot show a declaration to be gone.
	partial bool
	byName  map[memberKey][]*Member
}

type memberKey struct{ scope, name string }

// ParseHeader reads the declarations of the file at a path in its repository.
func ParseHeader(path, source string) (*Header, error) {
	file, err := syntax.Parse(source, func(int, int) bool { return false })
	if err != nil {
		return nil, err
	}
	return readHeader(path, file), nil
}

// IncludePath returns the path by which a file of a repository is included.
func IncludePath(path string) string {
	if _, inside, ok := strings.Cut("/"+path, "/include/"); ok {
		return inside
	}
	return path
}

func readHeader(path string, file *syntax.File) *Header {
	h := &Header{Path: IncludePath(path), partial: len(file.Gaps()) > 0, byName: map[memberKey][]*Member{}}
	for n := range file.Root.All(syntax.Namespace, syntax.ClassBody, syntax.Enum, syntax.Alias, syntax.Typedef, syntax.MemberDeclaration, syntax.FunctionDeclarator) {
		switch n.Kind {
		case syntax.Namespace:
			for scope := scopeOf(n.Field("body")); scope != ""; scope, _ = split(scope) {
				outer, name := split(scope)
				h.add(&Member{Kind: Namespace, Scope: outer, Name: name})
			}
		case syntax.ClassBody:
			h.addClass(n.Parent)
		case syntax.Enum:
			h.add(&Member{Kind: Enum, Scope: scopeOf(n), Name: n.Name()})
		case syntax.Alias:
			h.add(&Member{Kind: Alias, Scope: scopeOf(n), Name: n.Field("name").Text(), Type: generic(n.Field("type").Spelled(), n)})
		case syntax.Typedef:
			h.add(&Member{Kind: Alias, Scope: scopeOf(n), Name: n.Field("declarator").Name(), Type: generic(n.Spelled(), n)})
		case syntax.FunctionDeclarator:
			h.addFunction(n)
		}
	}
	for _, v := range file.Vars {
		if v.Is(syntax.DataMember) {
			h.add(&Member{Kind: Field, Scope: scopeOf(v.Decl), Name: v.Name.Text(), Type: generic(v.Spelled, v.Decl)})
		}
	}
	return h
}

func (h *Header) add(m *Member) {
	key := memberKey{m.Scope, m.Name}
	if m.Name == "" || m.Kind == Namespace && len(h.byName[key]) > 0 {
		return
	}
	m.Header = h.Path
	h.Members = append(h.Members, m)
	h.byName[key] = append(h.byName[key], m)
}

func (h *Header) addClass(class *syntax.Node) {
	if len(class.TypeArgs()) > 0 {
		return // A specialisation adds its members to the template's.
	}
	m := &Member{Kind: Class, Scope: join(scopeOf(class), class.Qualifier()), Name: class.Name()}
	for _, clause := range class.Children {
		for _, base := range clause.Children {
			if clause.Is("base_class_clause") && base.Name() != "" {
				m.Params = append(m.Params, Param{Type: generic(base.Spelled(), class)})
			}
		}
	}
	m.readMarker(class)
	h.add(m)
}

func (h *Header) addFunction(declarator *syntax.Node) {
	declaration, name := declarator.Enclosing(syntax.Function, syntax.Declaration, syntax.MemberDeclaration, syntax.Param, syntax.Typedef), declarator.Name()
	isOperator := strings.HasPrefix(name, "operator") && name != "operator->" || strings.HasPrefix(name, "~")
	if isOperator || !declaration.Is(syntax.Function, syntax.Declaration, syntax.MemberDeclaration) || declaration.Parent.Is(syntax.Block) {
		return
	}
	m := &Member{Kind: Function, Scope: join(scopeOf(declaration), declarator.Qualifier()), Name: name, outOfLine: declarator.Qualifier() != ""}
	if declaration.Field("type") != nil {
		m.Type = generic(declaration.Spelled(), declaration)
	}
	list := declarator.Field("parameters")
	m.Variadic = strings.Contains(list.Code(), "...")
	for p := list.Child(0); p.Is(syntax.Param, syntax.OptionalParam); p = p.Next() {
		// The parser has blanked the * of an unnamed pointer with a default.
		t := generic(p.Spelled(), p)
		t.Pointer = t.Pointer || p.Field("default_value").Is(syntax.Null) && p.Field("declarator") == nil
		m.Params = append(m.Params, Param{p.Field("declarator").Name(), t, p.Is(syntax.OptionalParam) || m.outOfLine})
	}
	m.readMarker(declaration)
	if earlier := h.byName[memberKey{m.Scope, name}]; !m.outOfLine || len(earlier) == 0 || earlier[0].outOfLine {
		h.add(m)
	}
}

// scopeOf returns the namespaces and classes that n is written in.
func scopeOf(n *syntax.Node) string {
	scope := ""
	for outer := n.Enclosing(syntax.Namespace, syntax.ClassBody); outer != nil; outer = outer.Enclosing(syntax.Namespace, syntax.ClassBody) {
		name := outer.Field("name").Text()
		if outer.Is(syntax.ClassBody) {
			name = join(outer.Parent.Qualifier(), cmp.Or(outer.Parent.Name(), "unnamed"))
		}
		scope = join(name, scope)
	}
	return withoutLLVM(scope)
}

func withoutLLVM(scope string) string {
	if scope == "llvm" {
		return ""
	}
	return strings.TrimPrefix(scope, "llvm::")
}

// generic takes the parameters of the templates around a declaration out of a type.
func generic(t syntax.Type, declaration *syntax.Node) syntax.Type {
	t.Args = slices.Clone(t.Args)
	for i, argument := range t.Args {
		t.Args[i] = generic(argument, declaration)
	}
	head, _, _ := strings.Cut(join(t.Qualifier, t.Name), "::")
	for template := declaration.Enclosing(syntax.Template); template != nil; template = template.Enclosing(syntax.Template) {
		for parameter := template.Field("parameters").Child(0); parameter != nil; parameter = parameter.Next() {
			if parameter.Child(0).Text() != head {
				continue
			}
			name := ""
			if template == declaration.Parent && parameter.Position() == 0 && t.Qualifier == "" {
				name = firstTypeArgument
			}
			return syntax.Type{Name: name, Pointer: t.Pointer, Reference: t.Reference, Const: t.Const}
		}
	}
	return t
}

var (
	deprecationMarker = regexp.MustCompile(`^(?:LLVM_DEPRECATED|\[\[\s*deprecated)`)
	// adjacentStrings matches adjacent literals, which are one string.
	adjacentStrings = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"\s*)+`)
	stringSeam      = regexp.MustCompile(`"\s+"`)
	plainName       = regexp.MustCompile(`^[\w:]+(\(\))?$`)
)

// readMarker reads LLVM_DEPRECATED(message, fix) or [[deprecated(message)]]. The fix is the better advice, if it is another name.
func (m *Member) readMarker(declaration *syntax.Node) {
	for _, attribute := range declaration.Attributes() {
		if !deprecationMarker.MatchString(attribute) {
			continue
		}
		m.Deprecated = true
		for i, literal := range adjacentStrings.FindAllString(attribute, 2) {
			text := strings.Trim(stringSeam.ReplaceAllString(strings.TrimSpace(literal), ""), `"`)
			if i == 0 || plainName.MatchString(text) && text != m.Name {
				m.Advice = text
			}
		}
	}
}

// Declares reports whether the header has a member of a class or a namespace. A nil header has none.
func (h *Header) Declares(scope, name string) bool {
	return h != nil && len(h.byName[memberKey{scope, name}]) > 0
}
