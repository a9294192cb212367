package missing

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// ways are the means by which LLVM's code asks for a precondition.
type ways struct {
	// usual are named to the author, and any match of all counts.
	usual []string
	// all is compiled on first use, as most reviews need none of these.
	all func() *regexp.Regexp
}

func anyOf(pattern string, usual ...string) ways {
	return ways{usual, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

// Value tracking reads flags and attributes on behalf of the code that calls it.
const (
	tracksInts   = `|[cC]omputeKnownBits|isKnown[A-Z]|[cC]omputeConstantRange|[cC]omputeNumSignBits|MaskedValueIsZero|[wW]illNotOverflow|computeOverflow|isImplied|getConstantRange`
	tracksFloats = `|FMF|[fF]astMathFlags|isFast\b|[cC]omputeKnownFPClass|isKnownNever|[cC]annotBe[A-Z]|canIgnore|IRFlags|CopiedFlags`
	tracksPoison = `Poison|[nN]oUndef|[fF]reeze|WellDefined`
	tracksMemory = `|isSafeToLoad|isSafeToSpeculat|[dD]ereferenceable`
)

var waysForPromises = map[string]ways{
	"nsw":             anyOf(`NSW|NoSignedWrap|NoWrap|IRFlags|CopiedFlags`+tracksInts, "m_NSWAdd", "hasNoSignedWrap"),
	"nuw":             anyOf(`NUW|NoUnsignedWrap|NoWrap|IRFlags|CopiedFlags`+tracksInts, "m_NUWAdd", "hasNoUnsignedWrap"),
	"exact":           anyOf(`Exact\b|IRFlags|CopiedFlags`+tracksInts, "m_Exact", "isExact"),
	"disjoint":        anyOf(`Disjoint|AddLike|XorLike|NoCommonBits|IRFlags|CopiedFlags`+tracksInts, "m_DisjointOr", "isDisjoint"),
	"nneg":            anyOf(`NNeg|NonNeg|SExtLike|IRFlags`+tracksInts, "m_NNegZExt", "hasNonNeg"),
	"samesign":        anyOf(`SameSign|getMatching|getPreferredSigned|m_Specific\w*Cmp`+tracksInts, "hasSameSign"),
	"inbounds":        anyOf(`In[bB]ounds|NoWrap|NoUnsignedSignedWrap`+tracksInts, "isInBounds", "getNoWrapFlags"),
	"nnan":            anyOf(`[nN]oNaNs`+tracksFloats, "hasNoNaNs"),
	"ninf":            anyOf(`[nN]oInfs`+tracksFloats, "hasNoInfs"),
	"nsz":             anyOf(`[nN]oSignedZeros`+tracksFloats, "hasNoSignedZeros"),
	"reassoc":         anyOf(`Reassoc|isAssociative`+tracksFloats, "hasAllowReassoc"),
	"arcp":            anyOf(`Reciprocal`+tracksFloats, "hasAllowReciprocal"),
	"contract":        anyOf(`Contract`+tracksFloats, "hasAllowContract"),
	"afn":             anyOf(`[aA]pproxFunc`+tracksFloats, "hasApproxFunc"),
	allFastMath:       anyOf(`[nN]o(NaNs|Infs|SignedZeros)|Reassoc|isAssociative|Reciprocal|Contract|[aA]pproxFunc`+tracksFloats, "hasAllowReassoc", "getFastMathFlags"),
	"noundef":         anyOf(tracksPoison+`|NotToBeUndef`, "isGuaranteedNotToBePoison"),
	"range":           anyOf(`Range`+tracksInts, "computeConstantRange"),
	"nofpclass":       anyOf(`FPClass`+tracksFloats, "computeKnownFPClass"),
	"nonnull":         anyOf(`NonNull`+tracksInts, "isKnownNonZero"),
	"align":           anyOf(`Align`+tracksInts+tracksMemory, "getKnownAlignment"),
	"dereferenceable": anyOf(`NonNull`+tracksInts+tracksMemory, "isDereferenceablePointer"),
	"noalias":         anyOf(`[aA]lias|ModRef|AA\b|isIdentified`, "isNoAlias"),
}

var (
	dropsFlags = anyOf(`drop(Poison|UB|SameSign)|andIRFlags|[cC]learSubclass|`+
		`(implies|[cC]anCreate\w*|NotToBe\w*)Poison|[fF]reeze|remove(Ret|Param)Attr|hasPoisonGenerating`, "dropPoisonGeneratingFlags")
	dropsAttributes = anyOf(
		`dropPoisonGenerating(Annot|Ret|Meta|FlagsAndMeta)|dropUB|dropUnknownNonDebug|remove(Ret|Param)Attr|combineMetadata|copyMetadataFor|`+
			`(implies|[cC]anCreate\w*|NotToBe\w*)Poison|isSafeToSpeculat|[aA]lignment\(`,
		"dropPoisonGeneratingAnnotations", "dropUBImplyingAttrsAndMetadata")

	waysForKinds = map[rank]ways{
		bitwiseLogic: anyOf(`[iI]sLogical|isa<SelectInst>|`+tracksPoison, "isGuaranteedNotToBePoison", "impliesPoison"),
		plainAccess:  anyOf(`[vV]olatile|isSimple|isUnordered|mayHaveSideEffects|isRemovable|FindAvailable`, "isSimple", "isVolatile"),
		singleUse:    anyOf(`OneUse|hasNUses|getNumUses|use_empty|[fF]reeToInvert|FreelyInvert|OneUndroppableUse|hasOneLiveUse`, "m_OneUse", "hasOneUse"),
		definedLanes: anyOf(`Poison|Undef|m_APInt\(|m_APFloat\(|m_ConstantInt\(|Constant(Int|FP)?::get`, "containsPoisonElement", "m_APInt"),
		sameOperands: anyOf(`m_Deferred|m_Specific\(|[=!]=|is_contained`, "m_Deferred", "m_Specific"),
		signedness:   anyOf(`ICMP_[SU]|[sS]igned|ICmpRegion|m_[SU]M(in|ax)|[mM]atchSelectPattern|isImplied|decompose|ICmpCode`, "isSigned", "ICMP_SLT"),
	}

	// statedInPattern matches what puts a precondition in plain sight, in the pattern that the change adds.
	statedInPattern = map[rank]*regexp.Regexp{
		sameOperands: regexp.MustCompile(`m_Deferred|m_Specific\(|(\b[A-Z]\w*|Operand\(\d\)) [=!]= ([A-Z]\w*[\s);]|\S*Operand\()`),
		signedness:   regexp.MustCompile(`ICMP_[SU]|is(Uns|S)igned`),
	}
	matchesLogical = regexp.MustCompile(`Logical|Select`)
	matchesBitwise = regexp.MustCompile(`m_(c_)?(And|Or)\(|Instruction::(And|Or)\b`)
	reusesOld      = regexp.MustCompile(`replaceOperand|setOperand|replaceUse\b|setArgOperand|setPredicate|swapOperands|swapValues|setCalledFunction|` +
		`mutateType|clone\(|copy(IR|FastMath)Flags|CopiedFlags|FMF|FastMathFlags|NoWrapFlags|moveBefore`)
)

// waysFor returns how code asks for a precondition.
func waysFor(p *precondition) ways {
	switch p.kind {
	case neededPromise, passedPromise:
		return waysForPromises[p.detail]
	case leakedPromise, stalePromise:
		if slices.Contains(valueFacts, p.detail) {
			return dropsAttributes
		}
		return dropsFlags
	}
	return waysForKinds[p.kind]
}

// standing is what the C++ says about a precondition that no test has.
type standing int

const (
	// beyondDoubt: the added lines show that it holds, or that it does not arise.
	beyondDoubt standing = iota
	// maybeAsked: the code has some way of asking for it, or too little of the code is known.
	maybeAsked
	// neverAsked: the code that does the fold has none.
	neverAsked
)

func (c *code) standingOf(p *precondition) standing {
	switch {
	case c.showsPlainly(p):
		return beyondDoubt
	case c.isPartial || len(c.edited) == 0 || !c.holdsFold(p) || c.mayAsk(p):
		return maybeAsked
	}
	return neverAsked
}

func (c *code) showsPlainly(p *precondition) bool {
	switch p.kind {
	case bitwiseLogic:
		return matchesBitwise.MatchString(c.added) && !matchesLogical.MatchString(c.added)
	case stalePromise:
		// The new code matches the instruction, and has no means to carry its flags over.
		return speaksOf(c.added, p.at.(*ir.Instruction)) && !reusesOld.MatchString(c.added)
	}
	stated := statedInPattern[p.kind]
	return stated != nil && stated.MatchString(c.added)
}

// holdsFold reports whether the fold happens in this code, and not in some that is unread. The
// shape of a pattern is checked where it is matched, so for that only the added lines count.
func (c *code) holdsFold(p *precondition) bool {
	text := c.around
	if p.kind == sameOperands || p.kind == signedness || p.kind == bitwiseLogic {
		text = c.added
	}
	place := instructionsBelow(p.root)
	if p.kind == singleUse {
		place = place[1:]
	} else if inst, ok := p.at.(*ir.Instruction); ok {
		place = []*ir.Instruction{inst}
	}
	return speaksOf(c.around, p.root) && speaksOf(text, place...)
}

func (c *code) mayAsk(p *precondition) bool {
	switch {
	case p.kind == bitwiseLogic && !matchesLogical.MatchString(c.around),
		p.kind == stalePromise && !reusesOld.MatchString(c.added),
		p.kind <= stalePromise && !slices.Contains(valueFacts, p.detail) && namesFlag.MatchString(c.around):
		return true
	}
	return waysFor(p).all().MatchString(c.around)
}

// namesFlag matches code that sets or tests flags one by one, which is another way to keep them from going stale.
var namesFlag = regexp.MustCompile(`(set|has|is|m_)\w*(NSW|NUW|No\w*Wrap|Exact\b|Disjoint|NonNeg|SameSign|In[bB]ounds|No(NaNs|Infs|SignedZeros))`)

// otherNames are those under which C++ knows an operation.
var otherNames = map[string]string{
	"xor": "not", "sub": "neg", "icmp": "cmp", "fcmp": "cmp", "getelementptr": "gep|ptradd", "select": "logical(and|or)",
	"lshr": "shr", "ashr": "shr", "extractelement": "extractelt", "insertelement": "insertelt", "shufflevector": "shuffle",
}

// speaksOf reports whether C++ names the operation of any of the instructions.
func speaksOf(text string, insts ...*ir.Instruction) bool {
	var names []string
	for _, inst := range insts {
		name := strings.TrimPrefix(mutate.Operation(inst), "llvm.")
		names = append(names, regexp.QuoteMeta(strings.ReplaceAll(name, ".", "_")))
		if other := otherNames[name]; other != "" {
			names = append(names, other)
		}
	}
	operation := `(?i:` + strings.Join(names, "|") + `)`
	return regexp.MustCompile(`((m_|fold|simplify)\w*|Instruction::|Intrinsic::|visit)` + operation + `|\b` + operation + `(Inst|Node)\b`).MatchString(text)
}
