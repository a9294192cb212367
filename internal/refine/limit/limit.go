// Package limit names what can keep a pair of functions from being judged. Package explain has the words.
package limit

// Reason is a limit that a check met. The zero Reason is none.
type Reason struct {
	Kind Kind
	// Subject is the name or type in the IR that met it, if any did. Err is what went wrong with that.
	Subject string
	Err     error
}

// Kind is a kind of limit.
type Kind string

// Limits of values and instructions.
const (
	Construct          Kind = "construct"
	Form               Kind = "form"
	Flag               Kind = "flag"
	Attribute          Kind = "attribute"
	Metadata           Kind = "metadata"
	Layout             Kind = "layout"
	Type               Kind = "type"
	Arithmetic         Kind = "arithmetic"
	LoopHint           Kind = "loop-hint"
	Subnormals         Kind = "subnormals"
	ConstantExpression Kind = "constant-expression"
	ShuffleMask        Kind = "shuffle-mask"
	PoisonMask         Kind = "poison-mask"
	Assumption         Kind = "assumption"
)

// Limits of calls.
const (
	Intrinsic        Kind = "intrinsic"
	InlineAssembly   Kind = "inline-assembly"
	Bundle           Kind = "bundle"
	DefinedCallee    Kind = "defined-callee"
	MismatchedCall   Kind = "mismatched-call"
	LibraryFunction  Kind = "library-function"
	LibraryForm      Kind = "library-form"
	PoisonString     Kind = "poison-string"
	CallAttribute    Kind = "call-attribute"
	NewCallee        Kind = "new-callee"
	NewCallResult    Kind = "new-call-result"
	KnownAddressCall Kind = "known-address-call"
	ReturnedType     Kind = "returned-type"
	DifferentCalls   Kind = "different-calls"
	ReplacedObject   Kind = "replaced-object"
)

// Limits of memory.
const (
	NonIntegralAddress Kind = "non-integral-address"
	IntegerAddress     Kind = "integer-address"
	FreedAddress       Kind = "freed-address"
	LifetimeOfOther    Kind = "lifetime-of-other"
	LifetimeOfPart     Kind = "lifetime-of-part"
	ForeignStack       Kind = "foreign-stack"
	BigEndianPadding   Kind = "big-endian-padding"
	AbsoluteSymbol     Kind = "absolute-symbol"
	Alias              Kind = "alias"
	ChangedGlobal      Kind = "changed-global"
	WeakerOrdering     Kind = "weaker-ordering"
)

// Limits of size and of the search.
const (
	LargeValue      Kind = "large-value"
	LargeConstant   Kind = "large-constant"
	ManyValues      Kind = "many-values"
	LargeObjects    Kind = "large-objects"
	ManyGlobals     Kind = "many-globals"
	Steps           Kind = "steps"
	Unchecked       Kind = "unchecked"
	Unknowable      Kind = "unknowable"
	SourceChoices   Kind = "source-choices"
	AlwaysUndefined Kind = "always-undefined"
)

// Limits of the pair itself.
const (
	NoTarget         Kind = "no-target"
	Unreadable       Kind = "unreadable"
	Declaration      Kind = "declaration"
	Invalid          Kind = "invalid"
	DifferentTypes   Kind = "different-types"
	DifferentLayouts Kind = "different-layouts"
	Crash            Kind = "crash"
	Interrupted      Kind = "interrupted"
)
