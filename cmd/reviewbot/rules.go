package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"reviewbot/internal/config"
	"reviewbot/internal/render"
	"reviewbot/rules"
)

func newRulesCommand() *cobra.Command {
	var markdown bool
	cmd := &cobra.Command{
		Use:       "rules [ID]",
		Short:     "List the rules, or explain one",
		Example:   "  reviewbot rules\n  reviewbot rules insert-at-phi",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: ruleIDs(),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := describeRules(args, markdown)
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print the whole reference, as Markdown")
	return cmd
}

func describeRules(args []string, markdown bool) (string, error) {
	switch {
	case len(args) == 0 && markdown:
		return render.RuleReference(rules.All()), nil
	case len(args) == 0:
		return render.RuleTable(rules.All()), nil
	}
	i := slices.Index(ruleIDs(), args[0])
	if i < 0 {
		return "", config.Unknown("rule", args[0], ruleIDs())
	}
	return render.RuleDoc(rules.All()[i]), nil
}

func ruleIDs() []string {
	var ids []string
	for _, rule := range rules.All() {
		ids = append(ids, rule.ID)
	}
	return ids
}
