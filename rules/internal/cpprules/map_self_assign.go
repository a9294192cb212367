package cpprules

import (
	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var mapSelfAssign = &rule{
	ID:       "map-self-assign",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "One entry of a hash map assigned to another",
		Why: "In `M[A] = M[B]`, inserting `A` can grow the table and free the entry that `M[B]` refers to. It fails " +
			"only when the map is about to grow, which small tests never reach. Copy the value to a local first.",
		Silent: "Values that are numbers or pointers, which C++17 reads before it inserts; arrays, vectors and " +
			"`std::map`; maps whose declaration is not at hand; and a key that was looked up or inserted earlier in the function.",
		Bad:  "DenseMap<Value *, Register> Regs;\nRegs[New] = Regs[Old];",
		Good: "DenseMap<Value *, Register> Regs;\nRegister Reg = Regs[Old];\nRegs[New] = Reg;",
	},
	Run: func(p *pass) {
		for assignment := range p.nodes(syntax.Assignment) {
			to, from := assignment.Field("left"), assignment.Field("right")
			if from.IsCall("move") {
				from = from.Arg(0)
			}
			table, key := to.Operand(), to.Field("indices").Child(0)
			if !to.Is(syntax.Subscript) || !from.Is(syntax.Subscript) || !table.Same(from.Operand()) || to.Same(from) ||
				!movesObjectsOnGrowth(table.Type()) {
				continue
			}
			keyExists := assignment.Body().Has(func(n *syntax.Node) bool {
				return n.End <= assignment.Start && (n.Same(to) || n.Receiver().Same(table) && n.Field("arguments").Mentions(key))
			})
			if !keyExists {
				p.reportFlaw(assignment, "Inserting %s can grow %s and free the entry that %s refers to. Copy the value to a local first.", key.Code(), table.Code(), from.Code())
			}
		}
	},
}

// movesObjectsOnGrowth tells whether a map moves values whose operator= takes a reference.
func movesObjectsOnGrowth(table syntax.Type) bool {
	value := table.Arg(1)
	container := api.ContainerOf(table)
	return container.IsMap && container.Moves && value.Known() && !value.Pointer && !value.Builtin
}
