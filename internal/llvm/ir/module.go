package ir

import "slices"

// Module is one file of IR.
type Module struct {
	SourceFilename string
	Triple         string
	// Layout is never nil in a module from [Parse] or [NewModule].
	Layout *DataLayout
	// TypedPointers says that pointers have pointee types, as before LLVM 15.
	TypedPointers bool
	// Asm holds the lines of module-level assembly.
	Asm []string
	// Globals holds variables, aliases and ifuncs.
	Globals       []*Global
	Functions     []*Function
	NamedMetadata []*NamedMetadata
	// Faults are those of the definitions that could not be read, and are left out. Functions have their own.
	Faults []*Error

	symbols    map[string]GlobalValue
	lastSuffix int
	types      map[identifier]*Type
	// numbered holds the unnamed globals by the numbers that the text gave them.
	numbered map[string]GlobalValue
	// metadataKinds holds the offset at which each attachment kind first appears, which orders them in print.
	metadataKinds map[string]int
}

// identifier keeps %0 apart from %"0".
type identifier struct {
	name     string
	numbered bool
}

// NewModule returns an empty module with the default data layout.
func NewModule() *Module {
	return &Module{
		Layout:        defaultLayout(),
		symbols:       map[string]GlobalValue{},
		types:         map[identifier]*Type{},
		numbered:      map[string]GlobalValue{},
		metadataKinds: map[string]int{},
	}
}

// GlobalValue is a *Global or a *Function.
type GlobalValue interface {
	Constant
	Sym() *Symbol
}

// Symbol is what globals and functions share. Its strings are LLVM's keywords, empty by default.
type Symbol struct {
	Name string
	// Typ is the pointer type of the symbol's address. [Module.Add] sets it.
	Typ       *Type
	AddrSpace int
	// Linkage is empty for external linkage.
	Linkage    string
	Visibility string
	DLLStorage string
	DSOLocal   bool
	// ThreadLocal is the whole phrase, such as "thread_local(localexec)".
	ThreadLocal string
	UnnamedAddr string
	Section     string
	Partition   string
	Comdat      *Comdat
	// Align is 0 where none is given.
	Align uint64
	// Attrs are a function's or variable's own attributes, with those of any group merged in.
	Attrs    Attributes
	Metadata Attachments
	Module   *Module
	Pos      Pos

	// number is what the text called an unnamed symbol.
	number string
}

// Comdat is a COMDAT group.
type Comdat struct{ Name, Selection string }

// GlobalKind tells variables from aliases and ifuncs.
type GlobalKind uint8

// The kinds of global.
const (
	Variable GlobalKind = iota
	Alias
	IFunc
)

// Global is a global variable, alias or ifunc.
type Global struct {
	Symbol
	Kind      GlobalKind
	ValueType *Type
	// Init is the initializer, aliasee or resolver; nil for a declaration.
	Init                  Constant
	Constant              bool
	ExternallyInitialized bool
	CodeModel             string
	// Keywords are trailing ones, such as no_sanitize_address.
	Keywords []string
}

// Function is a function's definition or declaration.
type Function struct {
	Symbol
	Sig    *Type
	Params []*Param
	Blocks []*Block
	// CallConv is empty for the C convention.
	CallConv string
	// PreferredAlign is that of prefalign, which LLVM has after release 22, or 0.
	PreferredAlign uint64
	RetAttrs       Attributes
	GC             string

	Prefix, Prologue, Personality Constant

	// UndefinedGroup says that the function named an attribute group that the text does not define.
	UndefinedGroup bool
	// Implied says that the text calls the function without declaring it.
	Implied bool
	// EndLine is the line of the last token of the function.
	EndLine int
	// Err says why the function could not be read. It then has no blocks, prints as it
	// was written, and has the type void () if even its signature was unreadable.
	Err *Error

	unreadText string
	// names is built by the first change to the function.
	names      map[string]Value
	lastSuffix int
}

// Block is a basic block.
type Block struct {
	Name   string
	Instrs []*Instruction
	Func   *Function
	Pos    Pos
}

// Sym implements [GlobalValue].
func (s *Symbol) Sym() *Symbol { return s }

// Type implements [Value].
func (s *Symbol) Type() *Type { return s.Typ }

// Type implements [Value].
func (*Block) Type() *Type { return Label }

func (*Global) isConstant()   {}
func (*Function) isConstant() {}

// Lookup returns the global or function of this name, or nil.
func (m *Module) Lookup(name string) GlobalValue { return m.symbols[name] }

// Function returns the function of this name, or nil.
func (m *Module) Function(name string) *Function {
	f, _ := m.symbols[name].(*Function)
	return f
}

// Global returns the variable, alias or ifunc of this name, or nil.
func (m *Module) Global(name string) *Global {
	g, _ := m.symbols[name].(*Global)
	return g
}

// PointerTo returns elem* in a module with typed pointers, and ptr in any other.
func (m *Module) PointerTo(elem *Type, addrSpace int) *Type {
	if m.TypedPointers {
		return &Type{Kind: PointerKind, Elem: elem, AddrSpace: addrSpace}
	}
	return PointerType(addrSpace)
}

// IsDeclaration reports whether f is only declared. An unreadable function is not.
func (f *Function) IsDeclaration() bool { return len(f.Blocks) == 0 && f.Err == nil }

// Instructions yields every instruction in the order of the text. Blocks must not change meanwhile.
func (f *Function) Instructions(yield func(*Instruction) bool) {
	for _, b := range f.Blocks {
		for _, inst := range b.Instrs {
			if !yield(inst) {
				return
			}
		}
	}
}

// Terminator returns the block's last instruction if it is a terminator, else nil.
func (b *Block) Terminator() *Instruction {
	if n := len(b.Instrs); n > 0 && b.Instrs[n-1].Op.IsTerminator() {
		return b.Instrs[n-1]
	}
	return nil
}

// Successors returns the terminator's targets in the order of the text, with repeats.
func (b *Block) Successors() []*Block {
	if t := b.Terminator(); t != nil {
		return t.Successors()
	}
	return nil
}

// Phis returns the phis that lead the block.
func (b *Block) Phis() []*Instruction {
	n := slices.IndexFunc(b.Instrs, func(i *Instruction) bool { return i.Op != OpPhi })
	if n < 0 {
		n = len(b.Instrs)
	}
	return b.Instrs[:n:n]
}
