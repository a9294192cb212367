package ir

import "slices"

// TypeKind tells types apart.
type TypeKind uint8

// The kinds of type.
const (
	VoidKind TypeKind = iota
	HalfKind
	BFloatKind
	FloatKind
	DoubleKind
	X86FP80Kind
	FP128Kind
	PPCFP128Kind
	IntKind
	PointerKind
	VectorKind
	ArrayKind
	StructKind
	FunctionKind
	LabelKind
	MetadataKind
	TokenKind
	X86AMXKind
	TargetKind
	// ByteKind is raw memory, of which each bit may be poison or part of a pointer. LLVM has it after release 22.
	ByteKind
)

// Type is an LLVM type. Compare types with Equal.
type Type struct {
	Kind TypeKind
	// Bits is the width of an integer, byte or floating-point type.
	Bits int
	// Len counts an array's or vector's elements; times vscale if Scalable.
	Len       int
	AddrSpace int
	// Elem is an array's or vector's element, or a typed pointer's pointee (nil for ptr).
	Elem *Type
	// Fields are a struct's members.
	Fields []*Type
	// Result is a function type's return type.
	Result *Type
	// Params are a function's or target extension type's parameters.
	Params    []*Type
	IntParams []uint64
	// Name is that of an identified struct or a target extension type.
	Name string
	// Numbered marks a struct that is identified by a number, held in Name.
	Numbered bool

	Scalable, Packed, Opaque, Variadic bool
}

// The types that have no parts, and the usual integers.
var (
	Void         = &Type{Kind: VoidKind}
	Half         = &Type{Kind: HalfKind, Bits: 16}
	BFloat       = &Type{Kind: BFloatKind, Bits: 16}
	Float        = &Type{Kind: FloatKind, Bits: 32}
	Double       = &Type{Kind: DoubleKind, Bits: 64}
	X86FP80      = &Type{Kind: X86FP80Kind, Bits: 80}
	FP128        = &Type{Kind: FP128Kind, Bits: 128}
	PPCFP128     = &Type{Kind: PPCFP128Kind, Bits: 128}
	Label        = &Type{Kind: LabelKind}
	MetadataType = &Type{Kind: MetadataKind}
	Token        = &Type{Kind: TokenKind}
	Ptr          = &Type{Kind: PointerKind}
	I1           = &Type{Kind: IntKind, Bits: 1}
	I8           = &Type{Kind: IntKind, Bits: 8}
	I16          = &Type{Kind: IntKind, Bits: 16}
	I32          = &Type{Kind: IntKind, Bits: 32}
	I64          = &Type{Kind: IntKind, Bits: 64}
)

// IntType returns iN.
func IntType(bits int) *Type {
	for _, t := range [...]*Type{I32, I64, I8, I1, I16} {
		if t.Bits == bits {
			return t
		}
	}
	return &Type{Kind: IntKind, Bits: bits}
}

// PointerType returns the opaque pointer of an address space. See also [Module.PointerTo].
func PointerType(addrSpace int) *Type {
	if addrSpace == 0 {
		return Ptr
	}
	return &Type{Kind: PointerKind, AddrSpace: addrSpace}
}

// ArrayType returns [n x elem].
func ArrayType(n int, elem *Type) *Type { return &Type{Kind: ArrayKind, Len: n, Elem: elem} }

// VectorType returns <n x elem>.
func VectorType(n int, elem *Type) *Type { return &Type{Kind: VectorKind, Len: n, Elem: elem} }

// StructType returns a literal struct.
func StructType(fields ...*Type) *Type { return &Type{Kind: StructKind, Fields: fields} }

// FunctionType returns the type of a function with a fixed number of parameters.
func FunctionType(result *Type, params ...*Type) *Type {
	return &Type{Kind: FunctionKind, Result: result, Params: params}
}

// IsVoid reports whether t is void.
func (t *Type) IsVoid() bool { return t.Kind == VoidKind }

// IsInt reports whether t is a scalar integer.
func (t *Type) IsInt() bool { return t.Kind == IntKind }

// IsByte reports whether t is a scalar of a byte type, such as b32.
func (t *Type) IsByte() bool { return t.Kind == ByteKind }

// IsFloat reports whether t is a scalar of any floating-point format.
func (t *Type) IsFloat() bool { return t.Kind >= HalfKind && t.Kind <= PPCFP128Kind }

// IsPointer reports whether t is a scalar pointer.
func (t *Type) IsPointer() bool { return t.Kind == PointerKind }

// IsVector reports whether t is a fixed or scalable vector.
func (t *Type) IsVector() bool { return t.Kind == VectorKind }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == ArrayKind || t.Kind == StructKind }

// Scalar returns a vector's element type, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.Kind == VectorKind {
		return t.Elem
	}
	return t
}

// WithScalar returns scalar in t's shape: a vector of it if t is a vector.
func (t *Type) WithScalar(scalar *Type) *Type {
	if t.Kind == VectorKind {
		return &Type{Kind: VectorKind, Len: t.Len, Scalable: t.Scalable, Elem: scalar}
	}
	return scalar
}

// NumElements counts the members of a struct, array or vector.
func (t *Type) NumElements() int {
	if t.Kind == StructKind {
		return len(t.Fields)
	}
	return t.Len
}

// Element returns the type of member i. It is nil if t has no members or a struct lacks that one.
func (t *Type) Element(i int) *Type {
	switch {
	case t.Kind == ArrayKind || t.Kind == VectorKind:
		return t.Elem
	case i >= 0 && i < len(t.Fields):
		return t.Fields[i]
	}
	return nil
}

// Equal reports whether two types are the same. Identified structs are compared
// by name, so the types may come from different modules.
func (t *Type) Equal(u *Type) bool {
	if t == u {
		return true
	}
	if t == nil || u == nil || t.Kind != u.Kind || t.Name != u.Name || t.Numbered != u.Numbered {
		return false
	}
	if t.isIdentified() {
		return true
	}
	return t.Bits == u.Bits && t.Len == u.Len && t.AddrSpace == u.AddrSpace &&
		t.Scalable == u.Scalable && t.Packed == u.Packed && t.Variadic == u.Variadic &&
		t.Elem.Equal(u.Elem) && t.Result.Equal(u.Result) &&
		slices.EqualFunc(t.Fields, u.Fields, (*Type).Equal) &&
		slices.EqualFunc(t.Params, u.Params, (*Type).Equal) &&
		slices.Equal(t.IntParams, u.IntParams)
}

func (t *Type) isIdentified() bool { return t.Kind == StructKind && t.Name != "" }

// parts yields the types that t is directly made of.
func (t *Type) parts(yield func(*Type) bool) {
	for _, list := range [...][]*Type{{t.Elem, t.Result}, t.Fields, t.Params} {
		for _, part := range list {
			if part != nil && !yield(part) {
				return
			}
		}
	}
}
