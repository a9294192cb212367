package api

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"reviewbot/internal/cpp/syntax"
)

// declarations.txt has a section for each scope and header, which starts with
// the line "[scope] header". Each other line is a member, in fields between tabs:
//
//	kind and name, type, parameters between semicolons, releases, deprecation
//
// A parameter is a type, a space and a name, and then = if it has a default.
// Releases are FIRST-LAST, of which either may be absent. A deprecation is ! and
// the name to use instead. Empty fields at the end are left out.
//
//go:embed declarations.txt
var declarations string

// table finds a scope's sections. They are split into members only when the scope is first asked for.
var table = sync.OnceValue(func() map[string]*tableScope {
	scopes := map[string]*tableScope{}
	for section := range strings.SplitSeq(declarations, "\n[") {
		if name, rest, ok := strings.Cut(section, "] "); ok {
			scopes[name] = cmp.Or(scopes[name], &tableScope{})
			scopes[name].sections = append(scopes[name].sections, rest)
		}
	}
	return scopes
})

type tableScope struct {
	sections []string
	split    sync.Once
	lines    map[string][]tableLine
}

type tableLine struct{ header, text string }

// tabled returns the members of a name in every release.
func tabled(scope, name string) []*Member {
	s := table()[scope]
	if s == nil {
		return nil
	}
	s.split.Do(func() {
		s.lines = map[string][]tableLine{}
		for _, section := range s.sections {
			header, members, _ := strings.Cut(strings.TrimSuffix(section, "\n"), "\n")
			for line := range strings.SplitSeq(members, "\n") {
				member, _, _ := strings.Cut(line[1:], "\t")
				s.lines[member] = append(s.lines[member], tableLine{header, line})
			}
		}
	})
	var members []*Member
	for _, line := range s.lines[name] {
		m := parseMember(line.text)
		m.Scope, m.Header, m.tabled = scope, line.header, true
		members = append(members, m)
	}
	return members
}

// isTabledAnywhere reports whether any scope has a function of a name in the release. It reads the whole table, so the answer is kept.
func (l *Library) isTabledAnywhere(name string) bool {
	found, known := l.anywhere[name]
	if !known {
		start := "\n" + string(Function) + name + "\t"
		found = slices.ContainsFunc(strings.Split(declarations, start)[1:], func(rest string) bool {
			line, _, _ := strings.Cut(rest, "\n")
			return parseMember(start[1:] + line).isIn(l.release)
		})
		l.anywhere[name] = found
	}
	return found
}

const variadic = "..."

func parseMember(line string) *Member {
	var fields [5]string
	copy(fields[:], strings.Split(line[1:], "\t"))
	m := &Member{Kind: Kind(line[0]), Name: fields[0]}
	m.Type, _ = parseType(fields[1])
	for text := range strings.FieldsFuncSeq(fields[2], func(r rune) bool { return r == ';' }) {
		if text == variadic {
			m.Variadic = true
			break
		}
		var p Param
		p.Type, text = parseType(text)
		p.Name, p.Optional = strings.CutSuffix(strings.TrimPrefix(text, " "), "=")
		m.Params = append(m.Params, p)
	}
	since, until, _ := strings.Cut(fields[3], "-")
	m.Since, _ = strconv.Atoi(since) // An absent release is 0.
	m.Until, _ = strconv.Atoi(until)
	m.Advice, m.Deprecated = strings.CutPrefix(fields[4], "!")
	return m
}

// String returns the member's line in declarations.txt.
func (m *Member) String() string {
	var params []string
	for _, p := range m.Params {
		text := strings.TrimSuffix(formatType(p.Type)+" "+p.Name, " ")
		if p.Optional {
			text += "="
		}
		params = append(params, text)
	}
	if m.Variadic {
		params = append(params, variadic)
	}
	var releases, deprecation string
	if m.Since != 0 || m.Until != 0 {
		releases = formatRelease(m.Since) + "-" + formatRelease(m.Until)
	}
	if m.Deprecated {
		deprecation = "!" + plainName.FindString(m.Advice)
	}
	fields := []string{string(m.Kind) + m.Name, formatType(m.Type), strings.Join(params, ";"), releases, deprecation}
	return strings.TrimRight(strings.Join(fields, "\t"), "\t")
}

func formatRelease(release int) string {
	if release == 0 {
		return ""
	}
	return strconv.Itoa(release)
}

// A type is written as in C++, with ? for an unknown name, a dot for a space
// within one, and these marks after it. Only a reference keeps its const.
const typeMarks = "#*[&^"

func marksOf(t *syntax.Type) [len(typeMarks)]*bool {
	return [...]*bool{&t.Builtin, &t.Pointer, &t.Array, &t.Reference, &t.Const}
}

func formatType(t syntax.Type) string {
	text := strings.Join(strings.Fields(join(t.Qualifier, cmp.Or(t.Name, "?"))), ".")
	if len(t.Args) > 0 {
		var args []string
		for _, argument := range t.Args {
			args = append(args, formatType(argument))
		}
		text += "<" + strings.Join(args, ",") + ">"
	}
	t.Const = t.Const && t.Reference
	var marks []byte
	for i, isSet := range marksOf(&t) {
		if *isSet {
			marks = append(marks, typeMarks[i])
		}
	}
	return text + string(marks)
}

func parseType(text string) (t syntax.Type, rest string) {
	end := strings.IndexAny(text+" ", "<>, ="+typeMarks)
	t.Qualifier, t.Name = split(strings.ReplaceAll(strings.TrimPrefix(text[:end], "?"), ".", " "))
	rest = text[end:]
	if strings.HasPrefix(rest, "<") {
		for rest[0] != '>' {
			var argument syntax.Type
			argument, rest = parseType(rest[1:])
			t.Args = append(t.Args, argument)
		}
		rest = rest[1:]
	}
	for i, isSet := range marksOf(&t) {
		rest, *isSet = strings.CutPrefix(rest, typeMarks[i:i+1])
	}
	return t, rest
}
