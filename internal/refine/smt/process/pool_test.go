package process

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/refine/smt/term"
	"reviewbot/internal/testenv"
)

func TestABrokenSolverIsNamedAndProvesNothing(t *testing.T) {
	for _, c := range []struct{ name, script, want string }{
		{"missing", "", "cannot be started"},
		{"crashing", "exit 3", "ended without an answer"},
		{"hanging", "exec sleep 100", "gave no answer in"},
		{"babbling", "exec yes unsat", "printed `unsat` in place of an answer"},
		{"agreeable", "while read -r line; do case $line in '(echo'*) echo unsat; echo " + endMark + ";; esac; done", "cannot solve"},
	} {
		program, patience := filepath.Join(t.TempDir(), "solver"), time.Minute
		if c.name == "hanging" {
			patience = 50 * time.Millisecond
		}
		if c.script != "" {
			if err := os.WriteFile(program, []byte("#!/bin/sh\n"+c.script+"\n"), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		pool := Open(t.Context(), program, patience)
		answer := pool.Check(t.Context(), term.Script{Text: "(set-logic QF_BV)(assert false)"}, 1)
		pool.Close()
		if err := pool.Failure(); answer.Status != Unknown || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %s, %v; want unknown, %s", c.name, answer.Status, err, c.want)
		}
	}
}

func TestAHardQueryRunsOutOfResourcesAndTheNextIsAnswered(t *testing.T) {
	b := term.NewBuilder(100)
	x, y := b.Unknown("x", 32), b.Unknown("y", 32)
	hard, _ := term.Query{Formula: x.Div(y, false).Mul(y).Ne(x.Sub(x.Rem(y, false)))}.Script()
	easy, _ := term.Query{Formula: x.Mul(x.Int(3)).Eq(x.Int(21)), Watched: []*term.Term{x}}.Script()
	for _, name := range []string{"z3", "cvc5"} {
		pool := Open(t.Context(), testenv.Tool(t, name), time.Minute)
		first, second := pool.Check(t.Context(), hard, 1), pool.Check(t.Context(), easy, 1)
		pool.Close()
		if first.Status != Unknown || second.Status != Sat || second.Values[0].Int64() != 7 || pool.Failure() != nil {
			t.Errorf("%s: %v, then %v; failure %v", name, first, second, pool.Failure())
		}
	}
}

func FuzzParseValues(f *testing.F) {
	f.Add("((a #x0f)\n (b true) (c (_ bv5 8)) (d #b01))")
	f.Fuzz(func(t *testing.T, reply string) {
		if values, err := parseValues(reply, []string{"a", "b"}); err == nil && (values[0].Sign() < 0 || values[1].Sign() < 0) {
			t.Errorf("negative values: %v", values)
		}
	})
}
