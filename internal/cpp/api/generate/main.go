// Command generate writes the table of declarations from the headers of LLVM's releases.
//
//	go run ./internal/cpp/api/generate 19=/usr/include/llvm-19 22=/usr/lib/llvm-22/include ... > declarations.txt
//
// Each directory is an include directory, or a checkout of llvm-project, which
// also has the private headers. A release may be given more than once.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/cpp/api"
)

// everyRelease names the headers whose history is kept, since deprecations and removals are reported from them.
var everyRelease = strings.Fields(`llvm/IR/*.h llvm/ADT/*.h`)

// latestRelease names those that are read from the latest release that has them only, to keep the table small.
var latestRelease = strings.Fields(`
	llvm/Analysis/Alias*.h llvm/Analysis/Const*.h llvm/Analysis/InstructionSimplify.h llvm/Analysis/IVDescriptors.h
	llvm/Analysis/Lo*.h llvm/Analysis/Memory*.h llvm/Analysis/Scalar*.h llvm/Analysis/Target*Info.h llvm/Analysis/V*.h
	llvm/CodeGen/Live*.h llvm/CodeGen/Machine*.h llvm/CodeGen/Register*.h llvm/CodeGen/SelectionDAG*.h
	llvm/CodeGen/Target*Info.h llvm/CodeGen/TargetLowering.h llvm/CodeGen/ValueTypes.h llvm/CodeGen/GlobalISel/*.h llvm/CodeGenTypes/*.h
	llvm/Transforms/Utils/*.h llvm/Transforms/InstCombine/*.h llvm/TargetParser/Triple.h
	llvm/Support/Alignment.h llvm/Support/Error.h llvm/Support/GenericLoopInfo.h llvm/Support/KnownBits.h llvm/Support/MathExtras.h
	llvm/Support/Path.h llvm/Support/TypeSize.h llvm/Support/VersionTuple.h llvm/Support/raw_ostream.h
	llvm/lib/Transforms/Vectorize/*.h llvm/lib/Transforms/InstCombine/*.h
	clang/AST/ASTContext.h clang/AST/CanonicalType.h clang/AST/Decl.h clang/AST/DeclBase.h clang/AST/DeclCXX.h
	clang/AST/DeclObjC.h clang/AST/DeclTemplate.h clang/AST/DeclarationName.h clang/AST/Expr.h clang/AST/ExprCXX.h
	clang/AST/ExprObjC.h clang/AST/Stmt.h clang/AST/StmtCXX.h clang/AST/TemplateBase.h clang/AST/TypeBase.h
	clang/Basic/IdentifierTable.h clang/Basic/Module.h clang/Basic/SourceLocation.h
	mlir/IR/*.h mlir/Transforms/DialectConversion.h mlir/Dialect/Utils/*.h`)

// headers holds, by include path and then by release, what each header declares.
type headers map[string]map[int]*api.Header

func main() {
	log.SetFlags(0)
	all := headers{}
	for _, argument := range os.Args[1:] {
		number, dir, _ := strings.Cut(argument, "=")
		release, err := strconv.Atoi(number)
		if err != nil {
			log.Fatalf("%s is not RELEASE=DIRECTORY", argument)
		}
		if err := all.read(release, os.DirFS(dir)); err != nil {
			log.Fatalf("%s: %v", dir, err)
		}
	}
	if _, err := os.Stdout.WriteString(all.table()); err != nil {
		log.Fatal(err)
	}
}

func (all headers) read(release int, dir fs.FS) error {
	var paths []string
	for _, pattern := range slices.Concat(everyRelease, latestRelease) {
		project, _, _ := strings.Cut(pattern, "/")
		installed, _ := fs.Glob(dir, pattern) // The patterns are well formed.
		checkedOut, _ := fs.Glob(dir, project+"/include/"+pattern)
		paths = slices.Concat(paths, installed, checkedOut)
	}
	if len(paths) == 0 {
		return errors.New("it has none of the headers")
	}
	for _, file := range paths {
		include := api.IncludePath(file)
		if !keepsHistory(include) && len(all[include]) > 0 && slices.Max(slices.Collect(maps.Keys(all[include]))) > release {
			continue
		}
		source, err := fs.ReadFile(dir, file)
		if err != nil {
			return err
		}
		header, err := api.ParseHeader(file, string(source))
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		header.Members = slices.DeleteFunc(header.Members, func(m *api.Member) bool { return !isWorthKeeping(m) })
		for _, m := range header.Members {
			dropNames(m)
		}
		if all[include] == nil || !keepsHistory(include) {
			all[include] = map[int]*api.Header{}
		}
		all[include][release] = header
	}
	return nil
}

func keepsHistory(include string) bool {
	return slices.ContainsFunc(everyRelease, func(pattern string) bool {
		matches, _ := path.Match(pattern, include)
		return matches
	})
}

func (all headers) releases() []int {
	var releases []int
	for _, versions := range all {
		releases = slices.AppendSeq(releases, maps.Keys(versions))
	}
	slices.Sort(releases)
	return slices.Compact(releases)
}

func (all headers) table() string {
	releases := all.releases()
	sections := map[string][]string{}
	for include, versions := range all {
		var members []*api.Member
		switch last := releases[len(releases)-1]; {
		case strings.Contains(include, "/lib/"): // Only a checkout has it, which may be of an earlier release.
			members = slices.Collect(maps.Values(versions))[0].Members
		case versions[last] == nil: // What it declared has moved, or is no longer asked about.
		case keepsHistory(include):
			members = history(versions, releases)
		default:
			members = deprecatedFrom(last, versions[last].Members)
		}
		for _, m := range members {
			title := "[" + m.Scope + "] " + include
			sections[title] = append(sections[title], m.String())
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Generated from the headers of LLVM %s. See table.go.\n", strings.Trim(fmt.Sprint(releases), "[]"))
	for _, title := range slices.Sorted(maps.Keys(sections)) {
		slices.Sort(sections[title])
		fmt.Fprintf(&text, "%s\n%s\n", title, strings.Join(slices.Compact(sections[title]), "\n"))
	}
	return text.String()
}

// history merges a header's versions, and gives each member the releases that have it.
// A release whose headers were not given counts as the one before it.
func history(versions map[int]*api.Header, releases []int) []*api.Member {
	var members []*api.Member
	open := map[string]*api.Member{}
	for i, release := range releases {
		present := map[string]*api.Member{}
		for _, m := range cmp.Or(versions[release], &api.Header{}).Members {
			key := m.Scope + " " + m.String()
			if present[key] = cmp.Or(present[key], open[key]); present[key] == nil {
				if i > 0 {
					m.Since = release
				}
				present[key], members = m, append(members, m)
			}
		}
		for key, m := range open {
			if present[key] == nil {
				m.Until = release - 1
			}
		}
		open = present
	}
	return members
}

// deprecatedFrom keeps a release's deprecations from holding for earlier ones, of which nothing is known.
func deprecatedFrom(release int, members []*api.Member) []*api.Member {
	for _, m := range members {
		if m.Deprecated {
			earlier := *m
			earlier.Deprecated, earlier.Until, m.Since = false, release-1, release
			members = append(members, &earlier)
		}
	}
	return members
}

// isWorthKeeping leaves out the details of implementation, which no other file uses.
func isWorthKeeping(m *api.Member) bool {
	for scope := range strings.SplitSeq(m.Scope, "::") {
		if strings.HasSuffix(scope, "detail") || strings.HasSuffix(scope, "Traits") || slices.Contains([]string{"std", "unnamed", "DenseMapInfo", "simplify_type"}, scope) {
			return false
		}
	}
	isScalar := m.Type.Builtin && !m.Type.Pointer
	switch m.Kind {
	case api.Field:
		return !isScalar
	case api.Function:
		isCopy := len(m.Params) == 1 && m.Params[0].Type.Name == m.Name
		saysNothing := !keepsHistory(m.Header) && isScalar && len(m.Params) == 0
		return m.Name != "classof" && !isCopy && !saysNothing
	}
	return true
}

// dropNames keeps the names of the parameters whose type does not say what they are for.
func dropNames(m *api.Member) {
	for i, p := range m.Params {
		isPosition := p.Type.Is("Instruction", "InsertPosition", "iterator", "MachineInstr")
		if !p.Type.Builtin && !isPosition {
			m.Params[i].Name = ""
		}
	}
}
