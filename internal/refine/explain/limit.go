package explain

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/refine/limit"
)

var limits = map[limit.Kind]string{
	limit.Construct:          "%s is not modelled",
	limit.Form:               "this form of %s is not modelled",
	limit.Flag:               "the flag %s is not modelled",
	limit.Attribute:          "the attribute %s is not modelled",
	limit.Metadata:           "the metadata %s is not modelled",
	limit.Layout:             "the data layout specification %s is not modelled",
	limit.Type:               "values of type %s are not modelled",
	limit.Arithmetic:         "this arithmetic on %s is not modelled",
	limit.LoopHint:           "hints let the loop vectoriser reorder floating-point sums",
	limit.Subnormals:         "flushing subnormal numbers to zero is not modelled",
	limit.ConstantExpression: "a constant expression cannot be evaluated",
	limit.ShuffleMask:        "a shuffle mask that is a constant expression is not modelled",
	limit.PoisonMask:         "a poison lane in a mask is not modelled",
	limit.Assumption:         "this form of the assumption %s is not modelled",
	limit.Intrinsic:          "the intrinsic %s is not modelled",
	limit.InlineAssembly:     "inline assembly is not modelled",
	limit.Bundle:             "the operand bundle %s is not modelled",
	limit.DefinedCallee:      "%s is defined here, and reasoning across functions is not modelled",
	limit.MismatchedCall:     "a call does not match the declaration of %s",
	limit.LibraryFunction:    "the library function %s is not modelled",
	limit.LibraryForm:        "this form of the library function %s is not modelled",
	limit.PoisonString:       "poison in a string function is not modelled",
	limit.CallAttribute:      "a call with the attribute %s is not modelled",
	limit.NewCallee:          "nothing is known of %s, which only the output calls",
	limit.NewCallResult:      "the result of a call that only the output makes is not modelled",
	limit.KnownAddressCall:   "an indirect call to a known address is not modelled",
	limit.ReturnedType:       "a `returned` argument of another type is not modelled",
	limit.DifferentCalls:     "the functions make different calls",
	limit.ReplacedObject:     "a callee's writes to an object that the output replaces are not modelled",
	limit.NonIntegralAddress: "the address of a non-integral pointer is not modelled",
	limit.IntegerAddress:     "memory at an integer address is not modelled",
	limit.FreedAddress:       "freeing an integer address is not modelled",
	limit.LifetimeOfOther:    "a lifetime marker on other than an `alloca` is not modelled",
	limit.LifetimeOfPart:     "a lifetime marker on part of an `alloca` is not modelled",
	limit.ForeignStack:       "restoring a stack pointer that the function did not save is not modelled",
	limit.BigEndianPadding:   "where a big-endian target puts the padding of %s is not modelled",
	limit.AbsoluteSymbol:     "the address of the absolute symbol %s is not modelled",
	limit.Alias:              "the alias %s is not modelled",
	limit.ChangedGlobal:      "the global %s has changed",
	limit.WeakerOrdering:     "the output weakens an atomic ordering, and other threads are not modelled",
	limit.LargeValue:         "a value of type %s is too large",
	limit.LargeConstant:      "a constant of type %s is too large",
	limit.ManyValues:         "the function's values exceed the memory budget",
	limit.LargeObjects:       "the objects do not fit in the address space",
	limit.ManyGlobals:        "the function uses too many globals",
	limit.Steps:              "no input on which the source is defined finished within the budget",
	limit.Unchecked:          "every input tried leaves the part that the CHECK lines show",
	limit.Unknowable:         "on every input tried, the output depends on a case that is not modelled",
	limit.SourceChoices:      "the source's choices (undef, `freeze`, fast-math, addresses, aliasing) could not be exhausted",
	limit.AlwaysUndefined:    "the source has undefined behaviour on every input tried",
	limit.NoTarget:           "it has no target to compare with",
	limit.Unreadable:         "%s could not be read: %s",
	limit.Declaration:        "%s is only declared",
	limit.Invalid:            "%s is not valid: %s",
	limit.DifferentTypes:     "the functions have different types",
	limit.DifferentLayouts:   "the functions have different data layouts",
	limit.Crash:              "reviewbot failed on it: %s",
	limit.Interrupted:        "the check was interrupted",
}

// Limit says why a pair of functions is not modelled.
func Limit(r limit.Reason) finding.Text {
	var args []any
	if r.Subject != "" {
		args = append(args, r.Subject)
	}
	if r.Err != nil {
		args = append(args, r.Err)
	}
	return finding.Textf(limits[r.Kind], args...)
}
