package cpprules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var swappedFlag = &rule{
	ID:       "swapped-flag",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "One flag passed in another's parameter",
		Why: "Flags are all `bool`, so the compiler takes `hasNoSignedWrap()` for `IsNUW`, or `IsVolatile` for " +
			"`IsNonTemporal`. This reports an argument, or its `/*Name=*/` comment, that names another `bool` parameter " +
			"of the function than the one that it fills. One flag set from another, as in " +
			"`setHasNoUnsignedWrap(I->hasNoSignedWrap())`, can be meant, and goes to the summary.",
		Silent: "Arguments that name their own parameter too, the same flag passed to both parameters, and functions whose declaration is not at hand.",
		Bad:    "Builder.CreateTrunc(V, Ty, \"\", Op->hasNoSignedWrap());",
		Good:   "Builder.CreateTrunc(V, Ty, \"\", /*IsNUW=*/false, Op->hasNoSignedWrap());",
	},
	Run: func(p *pass) {
		for n := range p.nodes(syntax.Call, syntax.New, syntax.InitDeclarator) {
			call := p.call(n)
			for position, arg := range n.Args() {
				// A call that does not fit is written for another release's declaration.
				if len(call.Overloads) > 0 && call.Accepts(call.Overloads[0]) {
					p.checkFlag(call, position, arg)
				}
			}
			set, from := flagOf(n.Name()), flagOf(n.Arg(0).Name())
			if strings.HasPrefix(n.Name(), "set") && len(n.Args()) == 1 && opposites[set] == from && from != "" {
				p.report(n.Arg(0), "%s is set from %s, which is another flag. If that does not imply it here, pass the matching one.", n.Name(), n.Arg(0).Code()).InSummary()
			}
		}
	},
}

func (p *pass) checkFlag(call *api.Call, position int, arg *syntax.Node) {
	params := call.Overloads[0].Params
	if position >= len(params) || call.Param(position).Name == "" {
		return
	}
	own := params[position].Name
	given, written := flagOf(arg.Name()), arg.Code()
	if call.Class.IsA("MachineInstrBuilder") && strings.EqualFold(own, "flags") && arg.Is(syntax.Call) && registerStates[given] != "" && strings.HasPrefix(arg.Name(), "is") {
		p.report(arg, "%s is a `bool`, and %s takes a mask of `RegState`. Pass it through %s.", written, call.Name, registerStates[given])
	}
	if !params[position].Type.Is("bool") {
		return
	}
	if isWrapFlag(flagOf(own)) && !isWrapFlag(given) {
		given = cmp.Or(wrapFlagIn(arg, p.value(arg)), given)
	}
	if comment := p.argumentComment(arg); comment != "" {
		given, written = flagOf(comment), "/*"+comment+"=*/"
	}
	meant := slices.IndexFunc(params, func(param api.Param) bool { return param.Type.Is("bool") && flagOf(param.Name) == given })
	switch {
	case given == "" || given == flagOf(own):
	case meant >= 0 && flagOf(call.Node.Arg(meant).Name()) != given && !arg.Same(call.Node.Arg(meant)):
		p.report(arg, "%s is passed as %s of %s, which also has %s. Check the order of the arguments.", written, own, call.Name, params[meant].Name)
	case meant < 0 && slices.Contains(poisonFlags, given) && slices.Contains(poisonFlags, flagOf(own)):
		p.report(arg, "%s is passed as %s of %s, which is another flag. If it does not imply that one here, pass the matching one.", written, own, call.Name).InSummary()
	}
}

var registerStates = map[string]string{"kill": "getKillRegState", "dead": "getDeadRegState", "undef": "getUndefRegState"}

func isWrapFlag(flag string) bool { return flag == "nuw" || flag == "nsw" }

// wrapFlagIn returns nuw or nsw if a value is that flag and nothing else: by the end of its name, or of several instructions together.
func wrapFlagIn(n *syntax.Node, v *flow.Value) string {
	for _, name := range []string{n.Name(), v.Node.Name()} {
		flag := flagOf(name)
		if nuw, nsw := strings.Contains(flag, "nuw"), strings.Contains(flag, "nsw"); nuw != nsw && isWrapFlag(flag[len(flag)-3:]) {
			return flag[len(flag)-3:]
		}
	}
	if v.Is(syntax.Binary) && v.Node.Op == "&&" {
		if left := wrapFlagIn(v.Node.Field("left"), v.Arg(0)); left == wrapFlagIn(v.Node.Field("right"), v.Arg(1)) {
			return left
		}
	}
	return ""
}

var poisonFlags = strings.Fields("nuw nsw exact disjoint nneg inbounds")

var namedArgument = regexp.MustCompile(`/\*\s*(\w+)\s*=?\s*\*/\s*$`)

// argumentComment returns the name in a /*Name=*/ comment before an argument.
func (p *pass) argumentComment(arg *syntax.Node) string {
	start := arg.Parent.Start
	if previous := arg.Previous(); previous != nil {
		start = previous.End
	}
	_, afterComma, _ := strings.Cut(p.code.Source[start:arg.Outer().Start], map[bool]string{true: ",", false: "("}[arg.Previous() != nil])
	if match := namedArgument.FindStringSubmatch(afterComma); match != nil {
		return match[1]
	}
	return ""
}

var (
	flagPrefix = regexp.MustCompile(`^(?:[sg]et|[iI]s|[hH]as)+_?`)
	flagNames  = strings.NewReplacer("nounsignedwrap", "nuw", "nosignedwrap", "nsw", "nonneg", "nneg", "implicit", "imp")
	// opposites pairs the flags that are easily taken for each other.
	opposites = map[string]string{"nuw": "nsw", "nsw": "nuw", "nonans": "noinfs", "noinfs": "nonans", "kill": "dead", "dead": "kill"}
)

// flagOf returns the flag that the name of a parameter, a variable, a getter or a setter stands for.
func flagOf(name string) string {
	return flagNames.Replace(strings.ToLower(flagPrefix.ReplaceAllString(name, "")))
}
