package syntax

import "strings"

// resolver links each name to the nearest visible declaration in the file.
type resolver struct {
	file    *File
	visible map[string][]*Var // innermost last
	order   []string          // the visible names, in the order of their declaration
	scope   *Node
	members map[string]map[string]*Var // by class, then by name
	class   map[string]*Var            // the members of the class that the code is in
}

func resolveNames(file *File) {
	r := resolver{file: file, visible: map[string][]*Var{}, scope: file.Root, members: map[string]map[string]*Var{}}
	r.visit(file.Root)
}

func (r *resolver) visit(n *Node) {
	switch n.Kind {
	case Identifier:
		r.use(n)
	case Qualified:
		for _, argument := range n.TypeArgs() {
			r.visit(argument)
		}
	case Member:
		if n.Operand().Is(This) {
			r.bind(n, r.class[n.Name()])
		}
		r.visitChildren(n)
	case ClassBody:
		r.visitClass(n)
	case Declaration, Param, OptionalParam:
		r.visitDeclaration(n)
	case captureInitializer:
		r.visitField(n, "right")
		r.declare(&Var{Name: n.Field("left"), Storage: Binding, Decl: n})
	case Function:
		r.visitFunction(n)
	case Block, DebugBlock, If, For, RangeFor, While, Switch, Lambda, Template, "catch_clause":
		r.inScope(n)
	default:
		r.visitChildren(n)
	}
}

func (r *resolver) visitChildren(n *Node) {
	for _, child := range n.Children {
		r.visit(child)
	}
}

func (r *resolver) visitField(n *Node, role string) {
	if child := n.Field(role); child != nil {
		r.visit(child)
	}
}

func (r *resolver) inScope(n *Node) {
	outer, mark := r.scope, len(r.order)
	r.scope = n
	switch n.Kind {
	case RangeFor:
		r.visitField(n, "initializer")
		r.visitField(n, "right")
		r.declareAll(n, n.Field("declarator"), LoopVariable)
		r.visitField(n, "body")
	case Function:
		if list := n.Field("declarator").Find(func(node *Node) bool { return node.Fills("parameters") }); list != nil {
			r.visitChildren(list)
		}
		for _, child := range n.Children {
			if child.Fills("body") || child.Is("field_initializer_list", "try_statement") {
				r.visit(child)
			}
		}
	default:
		r.visitChildren(n)
	}
	for _, name := range r.order[mark:] {
		r.visible[name] = r.visible[name][:len(r.visible[name])-1]
	}
	r.scope, r.order = outer, r.order[:mark]
}

func (r *resolver) visitFunction(n *Node) {
	outer := r.class
	if qualifier := n.Qualifier(); qualifier != "" {
		r.class = r.members[qualifier[strings.LastIndexByte(qualifier, ':')+1:]]
	}
	r.inScope(n)
	r.class = outer
}

// visitClass declares the data members first, as methods see those declared after them.
func (r *resolver) visitClass(body *Node) {
	outer := r.class
	r.class = map[string]*Var{}
	r.members[body.Parent.Name()] = r.class
	for _, member := range body.Children {
		for _, declarator := range member.Children {
			name := declarator.NameNode()
			if member.Is(MemberDeclaration) && declarator.Fills("declarator") &&
				name != nil && !name.Parent.Is(FunctionDeclarator) {
				name.variable = &Var{Name: name, Storage: DataMember, Decl: member, Spelled: member.SpelledFor(declarator), scope: body}
				r.class[name.Text()] = name.variable
				r.file.Vars = append(r.file.Vars, name.variable)
			}
		}
	}
	for _, member := range body.Children {
		if member.Is(MemberDeclaration) {
			r.visitField(member, "type")
		} else {
			r.visit(member)
		}
	}
	r.class = outer
}

func (r *resolver) visitDeclaration(n *Node) {
	storage := Local
	switch {
	case n.Kind != Declaration:
		storage = Parameter
	case n.Parent.Is(Condition), n.Parent.Is("init_statement"):
		storage = InCondition
	case n.Parent.Is("declaration_list", "translation_unit", Template):
		storage = Global
	case n.HasSpecifier("static"), n.HasSpecifier("constexpr"), n.HasSpecifier("extern"), n.HasSpecifier("thread_local"):
		storage = Static
	}
	// The initialiser comes first, so that no variable is its own value.
	r.visitField(n, "type")
	r.visitField(n, "value")
	for _, declarator := range n.Children {
		if declarator.Fills("declarator") {
			r.visitField(declarator, "size")
			r.visitField(declarator, "value")
			r.declareAll(n, declarator, storage)
		}
	}
}

// HasSpecifier reports whether a declaration has a keyword such as static or const.
func (n *Node) HasSpecifier(keyword string) bool {
	for _, child := range n.Children {
		if child.Is("storage_class_specifier", "type_qualifier") && child.Text() == keyword {
			return true
		}
	}
	return false
}

func (r *resolver) declareAll(declaration, declarator *Node, storage Storage) {
	inner := declarator
	for inner.Is(InitDeclarator, "reference_declarator") {
		inner, _ = inner.towardsName()
	}
	if inner.Is(bindingDeclarator) {
		for _, name := range inner.Children {
			r.declare(&Var{Name: name, Storage: Binding, Decl: declaration})
		}
		return
	}
	name := declarator.NameNode()
	if !name.Is(Identifier) || name.Parent.Is(FunctionDeclarator, Qualified) {
		return
	}
	v := &Var{Name: name, Storage: storage, Decl: declaration, Spelled: declaration.SpelledFor(declarator)}
	if v.Init = declarator.Field("value"); v.Init == nil && storage == InCondition {
		v.Init = declaration.Field("value")
	}
	r.declare(v)
}

func (r *resolver) declare(v *Var) {
	if v.Name == nil {
		return
	}
	name := v.Name.Text()
	v.Name.variable, v.scope = v, r.scope
	r.visible[name] = append(r.visible[name], v)
	r.order = append(r.order, name)
	r.file.Vars = append(r.file.Vars, v)
}

func (r *resolver) use(name *Node) {
	var v *Var
	if candidates := r.visible[name.Text()]; len(candidates) > 0 {
		v = candidates[len(candidates)-1]
	}
	if member := r.class[name.Text()]; member != nil && (v == nil || v.Storage == Global) {
		v = member
	}
	r.bind(name, v)
}

func (r *resolver) bind(name *Node, v *Var) {
	if v != nil {
		name.variable = v
		v.Uses = append(v.Uses, name)
	}
}
