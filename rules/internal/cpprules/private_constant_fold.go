package cpprules

import (
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var publicFolds = map[string]string{
	"ConstantFoldBinaryInstruction":  foldBinary,
	"ConstantFoldUnaryInstruction":   "ConstantFoldUnaryOpOperand",
	"ConstantFoldCastInstruction":    foldCast,
	"ConstantFoldCompareInstruction": foldCompare,
}

var privateConstantFold = &rule{
	ID:       "private-constant-fold",
	Group:    engine.API,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Call of the IR library's own constant folder",
		Why: "`llvm/IR/ConstantFold.h` knows no data layout and folds less. Passes use the helpers of " +
			"`llvm/Analysis/ConstantFolding.h`.",
		Silent: "The IR library and the folders, and the select, aggregate, vector and GEP helpers, which have no " +
			"public counterpart.",
		Bad:  "Constant *Sum = ConstantFoldBinaryInstruction(Instruction::Add, L, R);",
		Good: "Constant *Sum = ConstantFoldBinaryOpOperands(Instruction::Add, L, R, DL);",
	},
	Run: func(p *pass) {
		if p.isUnder("lib/IR/", "llvm/IR/", "unittests/IR/", "ConstantFolding.", "TargetFolder.", "InstSimplifyFolder.") {
			return
		}
		for call := range p.nodes(syntax.Call) {
			if public, ok := publicFolds[call.Name()]; ok {
				p.report(call, "%s is the IR library's own folder, which knows no data layout. Use %s from `llvm/Analysis/ConstantFolding.h`.", call.Name(), public)
			}
		}
	},
}
