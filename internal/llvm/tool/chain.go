package tool

import (
	"context"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
)

// Chain is commands of which each reads what the one before it prints.
type Chain []Command

// Chain takes the commands of a RUN line, or says why they are not run. passes is as for [Build.Command].
func (b *Build) Chain(commands []lit.Command, passes []string) (Chain, finding.Text) {
	var chain Chain
	for _, from := range commands {
		// Text goes all the way, so nothing needs converting.
		if slices.Contains([]string{"llvm-as", "llvm-dis", "cat"}, from.Tool) {
			continue
		}
		command, reason := b.Command(from, passes)
		if reason != "" {
			return nil, reason
		}
		if last := len(chain) - 1; last >= 0 && chain[last].printsMIR() {
			command = command.readingMIR()
		}
		chain = append(chain, command)
	}
	if len(chain) == 0 {
		return nil, "it runs neither `opt` nor `llc`"
	}
	return chain, ""
}

// ForAnyInput is [Command.ForAnyInput] for each command.
func (c Chain) ForAnyInput() Chain {
	chain := make(Chain, len(c))
	for i, command := range c {
		chain[i] = command.ForAnyInput()
	}
	return chain
}

// Run returns the result of the last command, or of the first that fails.
func (c Chain) Run(ctx context.Context, input string) (Result, error) {
	result := Result{Stdout: input}
	for _, command := range c {
		var err error
		if result, err = command.Run(ctx, result.Stdout); err != nil || result.Ending != Succeeded {
			return result, err
		}
	}
	return result, nil
}

// RunLine spells the chain as a test would, reading that test.
func (c Chain) RunLine() string {
	commands := make([]string, len(c))
	for i, command := range c {
		commands[i] = command.String()
	}
	commands[0] += " < %s"
	return strings.Join(commands, " | ")
}
