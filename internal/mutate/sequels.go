package mutate

var (
	// A new instruction is plain. What makes a fold go wrong on it is usually one more edit.
	afterInstruction = []Kind{AddFlag, AddAttribute, "operand", "operation", "constant", "make-constant", "extra-use", "question"}
	// A select or phi may ignore an operand, so a pass must not trust that one.
	afterMerge = []Kind{AddFlag, "operand", "predicate", "make-constant", "constant", "poison", Undef}
	// Vectors bring lanes that differ.
	afterVectors = []Kind{"poison", "poison-lane", "mixed-lanes", Undef, "make-constant", "insert", "derive"}
	// Another type has other boundaries, and few bits let constants meet by chance.
	afterType = []Kind{"constant", "all-constants", "make-constant", "operation", "predicate", "logic", "question"}
	afterLoop = []Kind{"induction", "operation", "operand", "return", "recurrence", "width", AddFlag}
	// An access that is new, or moved, can overlap the others in new ways.
	afterAccess = []Kind{"address", "access-type", "alignment", "ordering", "add-metadata", "effects", "conditional"}
)

var sequels = map[Kind][]Kind{
	"insert": afterInstruction, "insert-at-use": afterInstruction, "insert-in-all": afterInstruction, "derive": afterInstruction,
	"operation": afterInstruction, "duplicate": afterInstruction, "question": afterInstruction, "splice": afterInstruction,

	"select": afterMerge, "phi": afterMerge, "conditional": afterMerge, "both-arms": afterMerge,
	"select-to-branch": afterMerge, "join-condition": afterMerge, "logic": afterMerge,

	"vectorise": afterVectors, "vectorise-part": afterVectors, "lane-count": afterVectors,
	"width": afterType, "float-type": afterType,
	"induction": afterLoop, "trip-count": afterLoop, "recurrence": afterLoop, "counter": afterLoop, "repeat": afterLoop,
	"interfere": afterAccess, "through-memory": afterAccess, "owner": afterAccess,
}

// Sequels lists the kinds of edit that one of this kind opens the way for.
func (k Kind) Sequels() []Kind { return sequels[k] }
