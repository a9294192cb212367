package digest

import (
	"regexp"
	"slices"
	"strings"
)

// costs counts what makes code slower than its length says.
type costs struct {
	spills, branches int
	callees          []string
}

// costPatterns has, for each language, what a spill, a branch and a call look like. A call's last group is its callee.
var costPatterns = map[language]struct{ spill, branch, call *regexp.Regexp }{
	assembly: {
		regexp.MustCompile(`-byte (Folded )?Spill`),
		regexp.MustCompile(`^[a-z][^#;/@]*\bL?BB\d+_\d+`),
		regexp.MustCompile(`^(?:call[lq]?|blx?|blr|tail|jal|brasl|j\w*|b)\s+(?:[^,#]*, *)?(?:%plt\()?([*%\w$][\w.$]*)`),
	},
	irText: {
		nil,
		regexp.MustCompile(`^(br i1|switch|indirectbr) `),
		regexp.MustCompile(`\b(?:call|invoke) [^@]*?@([-\w.$]+)\(`),
	},
	machineIR: {
		regexp.MustCompile(`store \(.*\) into %stack\.\d+[,)]`),
		regexp.MustCompile(`^[A-Z]\w* .*%bb\.\d`),
		regexp.MustCompile(`\b(?:BL|\w*CALL\w*|TCRETURN\w*) .*?[@&]"?([\w.$]+)`),
	},
}

// notCallee matches a jump's target that is a block, and an intrinsic.
var notCallee = regexp.MustCompile(`^(L?BB\d+_|L?tmp\d|llvm\.|\$BB)`)

func (o output) costs() costs {
	var c costs
	patterns := costPatterns[o.language]
	for _, line := range o.lines {
		if patterns.spill != nil && patterns.spill.MatchString(line) {
			c.spills++
		}
		if patterns.branch.MatchString(line) {
			c.branches++
		} else if call := patterns.call.FindStringSubmatch(line); call != nil && !notCallee.MatchString(call[1]) {
			c.callees = append(c.callees, strings.TrimPrefix(call[1], "*"))
		}
	}
	return c
}

// beyond returns what c has more of than an earlier version.
func (c costs) beyond(earlier costs) costs {
	more := costs{spills: max(c.spills-earlier.spills, 0), branches: max(c.branches-earlier.branches, 0)}
	calls := map[string]int{}
	for _, callee := range earlier.callees {
		calls[callee]++
	}
	for _, callee := range c.callees {
		calls[callee]--
		if calls[callee] < 0 && !slices.Contains(more.callees, callee) {
			more.callees = append(more.callees, callee)
		}
	}
	return more
}
