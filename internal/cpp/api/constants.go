package api

import "reviewbot/internal/cpp/syntax"

// UnsignedConstant is a call that makes a constant of a value which it takes as unsigned.
type UnsignedConstant struct {
	// Type is the argument that gives the type or the width.
	Value, Type *syntax.Node
	// Signed says, in Markdown, what to use for a signed value.
	Signed string
	// Truncates is set if a value that does not fit is cut to the width, up to LLVM 22. The others assert from LLVM 20 on.
	Truncates bool
}

type constantMaker struct {
	value, width int
	signed       string
	truncates    bool
}

var constantMakers = newFacts(map[string]constantMaker{
	"APInt::APInt":                    {1, 0, "`/*isSigned=*/true`", false},
	"ConstantInt::get":                {1, 0, "`ConstantInt::getSigned`", true},
	"ScalarEvolution::getConstant":    {1, 0, "`/*isSigned=*/true`", true},
	"SelectionDAG::getConstant":       {0, 2, "`getSignedConstant`", false},
	"SelectionDAG::getTargetConstant": {0, 2, "`getSignedTargetConstant`", false},
	"IRBuilderBase::getIntN":          {1, 0, "`ConstantInt::getSigned`", true},
})

// UnsignedConstant returns the arguments of a call that makes a constant of a uint64_t.
func (c *Call) UnsignedConstant() (UnsignedConstant, bool) {
	maker, found := constantMakers.lookUp(c)
	constant := UnsignedConstant{c.Node.Arg(maker.value), c.Node.Arg(maker.width), maker.signed, maker.truncates}
	return constant, found && constant.Value != nil && constant.Type != nil
}
