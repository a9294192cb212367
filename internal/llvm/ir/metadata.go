package ir

// Metadata is an MDString, *MDValue or *MDNode. A nil Metadata is null.
type Metadata interface{ isMetadata() }

// MDString is !"text".
type MDString string

// MDValue is a constant or a function's value, used as metadata.
type MDValue struct{ Value Value }

// MDNode is a tuple or a specialised node. The printer numbers nodes, and merges equal ones.
type MDNode struct {
	// Kind is empty for a tuple, else "DILocation" and so on.
	Kind     string
	Distinct bool
	// Operands are the members of a tuple or a DIArgList.
	Operands []Metadata
	// Fields are those of any other node. A DIExpression's have no names.
	Fields []MDField
}

// MDField is a field of a specialised node.
type MDField struct {
	Name string
	// Text is a number, enumerator or set of flags. Where it is empty, the field is MD.
	Text string
	MD   Metadata
}

func (MDString) isMetadata() {}
func (*MDValue) isMetadata() {}
func (*MDNode) isMetadata()  {}

// Int returns operand i if it is an integer, as those of !range and !align are.
func (n *MDNode) Int(i int) (*ConstInt, bool) {
	if i < len(n.Operands) {
		if v, ok := n.Operands[i].(*MDValue); ok {
			c, ok := v.Value.(*ConstInt)
			return c, ok
		}
	}
	return nil, false
}

// Attachment is metadata on an instruction or global, such as `!range !0`.
type Attachment struct {
	// Kind is the name without its "!".
	Kind string
	Node *MDNode
}

// Attachments is all the metadata on one instruction or global; the printer orders it.
type Attachments []Attachment

// Get returns the node of one kind, or nil.
func (as Attachments) Get(kind string) *MDNode {
	for _, a := range as {
		if a.Kind == kind {
			return a.Node
		}
	}
	return nil
}

// NamedMetadata is a list such as !llvm.module.flags.
type NamedMetadata struct {
	Name  string
	Nodes []*MDNode
}

// Flag returns the value of a module flag such as "uwtable", or nil.
func (m *Module) Flag(key string) Metadata {
	for _, named := range m.NamedMetadata {
		if named.Name != "llvm.module.flags" {
			continue
		}
		for _, flag := range named.Nodes {
			if len(flag.Operands) == 3 && flag.Operands[1] == MDString(key) {
				return flag.Operands[2]
			}
		}
	}
	return nil
}
