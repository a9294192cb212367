package release

// What the parser's upgrades write. Before these, the intrinsics were named "experimental".
const (
	// Subvectors are llvm.vector.insert and llvm.vector.extract.
	Subvectors Feature = 15
	// MemoryAttribute replaced a function's readonly, argmemonly and their kin.
	MemoryAttribute Feature = 16
	// VectorReverse came with llvm.vector.interleave2 and llvm.vector.deinterleave2.
	VectorReverse Feature = 19
	// StepVector is llvm.stepvector.
	StepVector Feature = 20
	// Captures replaced nocapture.
	Captures Feature = 21
)

// Intrinsics maps those that came after LLVM 13, and that reviewbot writes, to their releases.
// Here and below, what is missing gives Feature 0, which every release has.
var Intrinsics = map[string]Feature{
	"llvm.is.fpclass": 15, "llvm.ldexp": 17, "llvm.vector.reduce.fminimum": 17, "llvm.vector.reduce.fmaximum": 17,
	"llvm.scmp": 19, "llvm.ucmp": 19, "llvm.minimumnum": 20, "llvm.maximumnum": 20,
}

// Attributes does the same for attributes.
var Attributes = map[string]Feature{"nofpclass": 17, "writable": 18, "dead_on_unwind": 18, "range": 19}

// Flags does the same for the flags of an opcode. Only getelementptr had one before: inbounds.
var Flags = map[string]Feature{
	"or": 18, "zext": 18, "uitofp": 19, "trunc": 19, "getelementptr": 19, "icmp": 20, "fptrunc": 20, "fpext": 20,
}
