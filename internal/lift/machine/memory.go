package machine

import (
	"strings"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// frame is the stack: one local of the lifted function, which costs only the bytes that are touched.
type frame struct {
	// arguments is the address of the first argument on the stack. It is aligned to 16 bytes and no more.
	arguments Value
	// reserved counts the bytes of the caller's buffers.
	reserved int64
	// volatile says that the source has a volatile access, which any of the machine's may stand for.
	volatile bool
}

// The stack has the function's own frame, then the arguments, then the caller's buffers.
const (
	frameBytes    = 1<<20 + 16
	argumentBytes = 1 << 16
	bufferBytes   = 1 << 20
	stackAlign    = 4096
	bufferAlign   = 256
)

func (b *Builder) makeStack() {
	stack := ir.NewInstruction(ir.OpAlloca, ir.Ptr)
	stack.ElemType, stack.Align = ir.ArrayType(frameBytes+argumentBytes+bufferBytes, ir.I8), stackAlign
	b.arguments = b.Emit(stack).Int().Plus(frameBytes)
}

// buffer returns the address of new memory in the caller's frame.
func (b *Builder) buffer(bytes int64) Value {
	start := (frameBytes + argumentBytes + b.reserved + bufferAlign - 1) &^ (bufferAlign - 1)
	b.reserved = start + bytes - frameBytes - argumentBytes
	return b.arguments.Plus(start - frameBytes)
}

// Load reads whole bytes at an address, in the type that [build.Bits] gives.
func (b *Builder) Load(address Value, bits int) Value { return b.load(address, build.Bits(bits)) }

func (b *Builder) load(address Value, t *ir.Type) Value {
	return b.access(ir.NewLoad(t, address.As(ir.Ptr).IR, 1)).Freeze() // the stack starts out undef
}

// Store writes a value at an address.
func (b *Builder) Store(address, v Value) { b.access(ir.NewStore(v.IR, address.As(ir.Ptr).IR, 1)) }

func (b *Builder) access(in *ir.Instruction) Value {
	if b.volatile {
		in.Flags |= ir.Volatile
	}
	return b.Emit(in)
}

// symbols finds what the assembly's names stand for.
type symbols struct {
	// pools holds the bytes at each label of data that the listing shows.
	pools map[string][]byte
	// constants holds the globals that were made for pools and for entries of the GOT.
	constants map[string]*ir.Global
}

// Symbol returns the address of a global, a function or a constant pool, with any offset: "g+4".
func (b *Builder) Symbol(text string) Value {
	name, offset := text, int64(0)
	if i := strings.LastIndexAny(text, "+-"); i > 0 {
		if n, ok := ParseInteger(text[i:]); ok {
			name, offset = text[:i], n
		}
	}
	return b.Of(b.symbol(name)).Int().Plus(offset)
}

func (b *Builder) symbol(name string) ir.Constant {
	if bytes, ok := b.pools[name]; ok {
		return b.constant(name, &ir.ConstString{Typ: ir.ArrayType(len(bytes), ir.I8), Bytes: string(bytes)})
	}
	v := b.lifted.Target.Module.Lookup(b.demangle(name))
	switch {
	case v != nil && v.Sym().ThreadLocal == "":
		return v
	case strings.Contains(name, "CPI"):
		Refuse("the CHECK lines do not show the constant pool")
	case strings.Contains(name, "JTI"):
		Refuse("jump tables are not modelled")
	case strings.Contains(name, "{{"):
		Refuse("a pattern hides a symbol")
	}
	Refuse("the symbol %s is not modelled", name)
	return nil
}

// demangle returns the name in the IR of a symbol of the object file.
func (b *Builder) demangle(symbol string) string {
	module := b.lifted.Target.Module
	name := strings.TrimSuffix(strings.Trim(symbol, `"`), "$local")
	if isMachO(module.Layout.String()) {
		_, name, _ = strings.Cut(name, "_") // after any prefix that makes it private
		return name
	}
	return strings.TrimPrefix(name, ".L")
}

// GOT returns the address of a word that holds a symbol's address.
func (b *Builder) GOT(name string) Value {
	return b.Of(b.constant(name+"@GOT", b.symbol(name))).Int()
}

func (b *Builder) constant(name string, init ir.Constant) *ir.Global {
	if b.constants[name] == nil {
		g := &ir.Global{Symbol: ir.Symbol{Name: name, Linkage: "private"}, ValueType: init.Type(), Init: init, Constant: true}
		b.lifted.Target.Module.Add(g)
		b.constants[name] = g
	}
	return b.constants[name]
}
