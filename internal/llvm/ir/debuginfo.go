package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const (
	// operandList is the kind of the braces in a GenericDINode, which are no node of their own.
	operandList   = "{}"
	flagSeparator = " | "
)

// nodeSchema says how LLVM prints one kind of specialised node.
type nodeSchema struct {
	fields map[string]fieldRule
	// required holds the fields that print even when they are not given.
	required []MDField
	// storedFirst ranks the fields that LLVM stores, and so numbers, before the others.
	storedFirst map[string]int
}

type fieldRule struct {
	rank int
	// omitted lists the spellings in which the field does not print.
	omitted []string
}

// newSchema reads fields in printing order. A plain name is left out when null, empty, 0 or
// false; name?X only when null or X; name=X always prints, as X by default.
func newSchema(fields, storedFirst string) *nodeSchema {
	schema := &nodeSchema{fields: map[string]fieldRule{}, storedFirst: ranks(storedFirst)}
	for i, spec := range strings.Fields(fields) {
		rule := fieldRule{rank: i + 1, omitted: []string{"null", `""`, "0", "false"}}
		if name, usual, ok := strings.Cut(spec, "?"); ok {
			spec, rule.omitted = name, []string{"null", usual}
		} else if name, usual, ok := strings.Cut(spec, "="); ok {
			spec, rule.omitted = name, nil
			schema.required = append(schema.required, MDField{Name: name, Text: strings.TrimPrefix(usual, "null")})
		}
		schema.fields[spec] = rule
	}
	return schema
}

var nodeSchemas = map[string]*nodeSchema{
	"DILocation":        newSchema("line=0 column scope=null inlinedAt isImplicitCode atomGroup atomRank", ""),
	"GenericDINode":     newSchema("tag header operands", ""),
	"DISubrange":        newSchema("count? lowerBound? upperBound? stride?", ""),
	"DIGenericSubrange": newSchema("count? lowerBound? upperBound? stride?", ""),
	"DIEnumerator":      newSchema("name? value? isUnsigned", ""),
	"DIBasicType":       newSchema("tag?DW_TAG_base_type name size align dataSize encoding num_extra_inhabitants flags", ""),
	"DIStringType": newSchema(`tag?DW_TAG_string_type name stringLength stringLengthExpression
		stringLocationExpression size align encoding`, ""),
	"DIDerivedType": newSchema(`tag name scope file line baseType=null size align offset flags extraData
		dwarfAddressSpace? annotations`, "file scope size offset"),
	"DISubrangeType": newSchema("name scope file line size align flags baseType lowerBound? upperBound? stride? bias?", "file scope"),
	"DICompositeType": newSchema(`tag name scope file line baseType size align offset num_extra_inhabitants flags
		elements runtimeLang vtableHolder templateParams identifier discriminator dataLocation associated
		allocated rank? annotations specification enumKind bitStride?`, "file scope size offset"),
	"DISubroutineType": newSchema("flags cc types=null", ""),
	"DIFile":           newSchema("filename? directory? checksumkind checksum source?", ""),
	"DICompileUnit": newSchema(`language sourceLanguageName sourceLanguageVersion file=null producer
		isOptimized=false flags runtimeVersion=0 splitDebugFilename emissionKind=NoDebug enums retainedTypes globals
		imports macros dwoId splitDebugInlining?true debugInfoForProfiling nameTableKind?Default
		rangesBaseAddress sysroot sdk`, ""),
	"DISubprogram": newSchema(`name linkageName scope=null file line type scopeLine containingType virtualIndex?
		thisAdjustment flags spFlags=0 unit templateParams declaration retainedNodes thrownTypes annotations
		targetFuncName keyInstructions`, "file scope type unit declaration retainedNodes"),
	"DILexicalBlock":           newSchema("scope=null file line column", "file"),
	"DILexicalBlockFile":       newSchema("scope=null file discriminator=0", "file"),
	"DINamespace":              newSchema("name scope=null exportSymbols", ""),
	"DICommonBlock":            newSchema("scope=null declaration=null name file line", ""),
	"DIMacro":                  newSchema("type line name value", ""),
	"DIMacroFile":              newSchema("type?DW_MACINFO_start_file line file=null nodes", ""),
	"DIModule":                 newSchema("scope=null name configMacros includePath apinotes file line isDecl", "file"),
	"DITemplateTypeParameter":  newSchema("name type=null defaulted", ""),
	"DITemplateValueParameter": newSchema("tag?DW_TAG_template_value_parameter name type defaulted value=null", ""),
	"DIGlobalVariable": newSchema(`name linkageName scope=null file line type isLocal=false isDefinition=true
		declaration templateParams align annotations`, ""),
	"DILocalVariable":            newSchema("name arg scope=null file line type flags align annotations", ""),
	"DILabel":                    newSchema("scope=null name file line column isArtificial coroSuspendIdx?", ""),
	"DIGlobalVariableExpression": newSchema("var expr", ""),
	"DIObjCProperty":             newSchema("name file line setter getter attributes type", ""),
	"DIImportedEntity":           newSchema("tag name scope=null entity file line elements", ""),
}

func (n *MDNode) field(name string) (MDField, bool) {
	for _, f := range n.Fields {
		if f.Name == name {
			return f, true
		}
	}
	return MDField{}, false
}

// children returns the metadata that n holds, in the order in which LLVM stores it.
func (n *MDNode) children() []Metadata {
	if n.Fields == nil {
		return n.Operands
	}
	fields := n.Fields
	if schema := nodeSchemas[n.Kind]; schema != nil && len(schema.storedFirst) > 0 {
		rank := func(f MDField) int { return cmp.Or(schema.storedFirst[f.Name], len(schema.storedFirst)+1) }
		fields = slices.SortedStableFunc(slices.Values(fields), func(a, b MDField) int { return rank(a) - rank(b) })
	}
	var children []Metadata
	for _, f := range fields {
		if f.MD != nil {
			children = append(children, f.MD)
		}
	}
	return children
}

// canonicalizeFields orders fields, and drops or adds defaults, as LLVM's printer does.
// Unknown fields come last, and unknown nodes stay as written.
func canonicalizeFields(n *MDNode) {
	schema := nodeSchemas[n.Kind]
	if schema == nil {
		return
	}
	if n.Kind == "DISubprogram" {
		upgradeSubprogram(n)
	}
	for _, usual := range schema.required {
		if _, ok := n.field(usual.Name); !ok {
			n.Fields = append(n.Fields, usual)
		}
	}
	for i, f := range n.Fields {
		n.Fields[i].Text = canonicalText(f)
	}
	n.Fields = slices.DeleteFunc(n.Fields, func(f MDField) bool {
		spelling := f.Text
		switch {
		case f.MD == MDString(""):
			spelling = `""`
		case f.MD != nil:
			return false
		case spelling == "":
			spelling = "null"
		}
		return slices.Contains(schema.fields[f.Name].omitted, spelling)
	})
	rank := func(f MDField) int { return cmp.Or(schema.fields[f.Name].rank, len(schema.fields)+1) }
	slices.SortStableFunc(n.Fields, func(a, b MDField) int { return rank(a) - rank(b) })
}

// upgradeSubprogram turns the booleans of LLVM 7 into spFlags. Only a virtual method keeps an index of 0.
func upgradeSubprogram(n *MDNode) {
	text := func(name string) string {
		f, _ := n.field(name)
		return f.Text
	}
	if text("spFlags") == "" {
		flags := []string{"0"}
		for flag, set := range map[string]bool{
			"Virtual":     text("virtuality") == "DW_VIRTUALITY_virtual",
			"PureVirtual": text("virtuality") == "DW_VIRTUALITY_pure_virtual",
			"LocalToUnit": text("isLocal") == "true",
			"Definition":  text("isDefinition") != "false",
			"Optimized":   text("isOptimized") == "true",
		} {
			if set {
				flags = append(flags, "DISPFlag"+flag)
			}
		}
		n.Fields = append(n.Fields, MDField{Name: "spFlags", Text: strings.Join(flags, flagSeparator)})
	}
	isVirtual, index := strings.Contains(text("spFlags"), "Virtual"), cmp.Or(text("virtualIndex"), "0")
	n.Fields = slices.DeleteFunc(n.Fields, func(f MDField) bool {
		return slices.Contains([]string{"virtuality", "isLocal", "isDefinition", "isOptimized", "virtualIndex"}, f.Name)
	})
	if isVirtual || index != "0" {
		n.Fields = append(n.Fields, MDField{Name: "virtualIndex", Text: index})
	}
}

var (
	debugFlagRanks = ranks(`Private Protected Public SingleInheritance MultipleInheritance VirtualInheritance
		IndirectVirtualBase FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped ObjcClassComplete
		ObjectPointer Vector StaticMember LValueReference RValueReference ExportSymbols IntroducedVirtual BitField
		NoReturn TypePassByValue TypePassByReference EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed`)
	subprogramFlagRanks = ranks(`Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive
		MainSubprogram Deleted ObjCDirect`)
	emissionKinds = []string{"NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"}
)

func canonicalText(f MDField) string {
	switch {
	case f.Text == "":
	case f.Name == "flags":
		return sortFlags(f.Text, "DIFlag", debugFlagRanks)
	case f.Name == "spFlags":
		return sortFlags(f.Text, "DISPFlag", subprogramFlagRanks)
	case f.Name == "emissionKind":
		if n, err := strconv.Atoi(f.Text); err == nil && n >= 0 && n < len(emissionKinds) {
			return emissionKinds[n]
		}
	}
	return f.Text
}

func sortFlags(text, prefix string, order map[string]int) string {
	flags := slices.DeleteFunc(strings.Split(text, flagSeparator), func(flag string) bool {
		return flag == "0" || flag == prefix+"Zero"
	})
	rank := func(flag string) int { return cmp.Or(order[strings.TrimPrefix(flag, prefix)], len(order)+1) }
	slices.SortStableFunc(flags, func(a, b string) int { return rank(a) - rank(b) })
	return cmp.Or(strings.Join(slices.Compact(flags), flagSeparator), "0")
}
