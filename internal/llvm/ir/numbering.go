package ir

import "slices"

// numbering gives attribute groups and metadata nodes the numbers that LLVM gives them.
type numbering struct {
	printer *Printer
	// groups holds the text of each group.
	groups       []string
	groupNumbers map[string]int
	setNumbers   map[sharedSet]int
	nodes        []*MDNode
	// nodeNumbers is keyed by identity.
	nodeNumbers map[int]int
	// Equal nodes share an identity, unless they are distinct.
	identities map[*MDNode]int
	byContent  map[string]int
	depth      int
}

// maxMergeDepth bounds the stack: nodes are compared no deeper than this.
const maxMergeDepth = 10_000

// sharedSet identifies a slice of attributes, which the uses of one group share.
type sharedSet struct {
	first *Attribute
	count int
}

func (p *Printer) numbering() *numbering {
	if p.numbers == nil {
		p.numbers = &numbering{
			printer: p, groupNumbers: map[string]int{}, setNumbers: map[sharedSet]int{}, nodeNumbers: map[int]int{},
			identities: map[*MDNode]int{}, byContent: map[string]int{},
		}
		if p.module != nil {
			p.numbers.module(p.module)
		}
	}
	return p.numbers
}

func (n *numbering) module(m *Module) {
	for v := range m.allSymbols {
		if attrs := v.Sym().Attrs; len(attrs) > 0 {
			n.group(attrs)
		}
		if g, ok := v.(*Global); ok {
			n.attachments(g.Metadata)
		}
	}
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			n.visit(node)
		}
	}
	for _, f := range m.Functions {
		n.attachments(f.Metadata)
		for inst := range f.Instructions {
			n.instruction(inst)
		}
	}
}

func (n *numbering) instruction(inst *Instruction) {
	for _, record := range inst.Records {
		for _, arg := range record.Args {
			n.visit(arg)
		}
	}
	if inst.Call != nil && len(inst.Call.Attrs) > 0 {
		n.group(inst.Call.Attrs)
	}
	for _, operand := range inst.Operands {
		if wrapper, ok := operand.(*MetadataValue); ok {
			n.visit(wrapper.MD)
		}
	}
	n.attachments(inst.Metadata)
}

func (n *numbering) attachments(attachments Attachments) {
	for _, a := range attachments.ordered(n.printer.module) {
		n.visit(a.Node)
	}
}

func (n *numbering) group(attrs Attributes) int {
	set := sharedSet{&attrs[0], len(attrs)}
	if number, ok := n.setNumbers[set]; ok {
		return number
	}
	text := n.printer.capture(func() { n.printer.attributes(attrs, true) })
	number, ok := n.groupNumbers[text]
	if !ok {
		number = len(n.groups)
		n.groupNumbers[text], n.groups = number, append(n.groups, text)
	}
	n.setNumbers[set] = number
	return number
}

func (n *numbering) node(node *MDNode) int {
	n.visit(node)
	return n.nodeNumbers[n.identity(node)]
}

// visit numbers a node and all below it.
func (n *numbering) visit(root Metadata) {
	walkMetadata(root, func(md Metadata) bool {
		node, ok := md.(*MDNode)
		if !ok || node.printsInline() {
			return ok
		}
		identity := n.identity(node)
		_, seen := n.nodeNumbers[identity]
		if !seen {
			n.nodeNumbers[identity], n.nodes = len(n.nodes), append(n.nodes, node)
		}
		return !seen
	})
}

// walkMetadata goes in preorder, and below a node only if enter says so.
// It keeps its own stack, as a chain of nodes can be very long.
func walkMetadata(root Metadata, enter func(Metadata) bool) {
	for stack := []Metadata{root}; len(stack) > 0; {
		md := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if enter(md) {
			for _, child := range slices.Backward(md.(*MDNode).children()) {
				stack = append(stack, child)
			}
		}
	}
}

func (n *numbering) identity(node *MDNode) int {
	if id, ok := n.identities[node]; ok {
		return id
	}
	// A node stands for itself while its content is read, which ends any cycle.
	id := len(n.identities)
	n.identities[node] = id
	if node.Distinct || n.depth == maxMergeDepth {
		return id
	}
	n.depth++
	defer func() { n.depth-- }()
	p := n.printer
	content := p.capture(func() { p.nodeBody(node, func(child Metadata) { p.metadataWith(child, n.identity) }) })
	if equal, ok := n.byContent[content]; ok {
		id = equal
	}
	n.identities[node], n.byContent[content] = id, id
	return id
}

func (p *Printer) numberSymbols() {
	p.symbolNumbers = map[*Symbol]int{}
	for v := range p.module.allSymbols {
		if v.Sym().Name == "" {
			p.symbolNumbers[v.Sym()] = len(p.symbolNumbers)
		}
	}
}

// numberTypes returns the identified structs that the module uses, the numbered ones first.
func (p *Printer) numberTypes() []*Type {
	var numbered, named []*Type
	p.typeNumbers = map[*Type]int{}
	for _, t := range usedStructs(p.module) {
		if t.Numbered {
			p.typeNumbers[t], numbered = len(numbered), append(numbered, t)
		} else {
			named = append(named, t)
		}
	}
	return append(numbered, named...)
}
