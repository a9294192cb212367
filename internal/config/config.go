// Package config reads reviewbot's settings, in layers over the defaults.
package config

import (
	"fmt"
	"slices"

	"reviewbot/internal/finding"
)

// RepositoryFiles are where a repository may keep its settings.
var RepositoryFiles = []string{".github/reviewbot.yaml", ".github/reviewbot.yml"}

// Config holds the settings; config.yaml explains each.
type Config struct {
	LLVMVersion              int              `yaml:"llvm-version"`
	Caps                     Caps             `yaml:"caps"`
	Rules                    choices          `yaml:"rules"`
	Paths                    []pathChoices    `yaml:"paths"`
	BannedCalls              []BannedCall     `yaml:"banned-calls"`
	TargetsWithoutExceptions []string         `yaml:"targets-without-exceptions"`
	RefinementPasses         []string         `yaml:"refinement-passes"`
	RefinementModulePasses   []string         `yaml:"refinement-module-passes"`
	ExtraRefinementPasses    []string         `yaml:"extra-refinement-passes"`
	ExtraRefinementOptions   []string         `yaml:"extra-refinement-options"`
	OptDrivers               []string         `yaml:"opt-drivers"`
	Trigger                  Trigger          `yaml:"trigger"`
	TriggerLabel             string           `yaml:"trigger-label"`
	FailOn                   finding.Severity `yaml:"fail-on"`

	// VersionPinned makes LLVMVersion override what the target branch's headers say.
	VersionPinned bool `yaml:"-"`

	known []Rule
	only  []string
}

// MeaningKeepingPasses returns all the passes whose output `check-miscompile` judges.
func (c *Config) MeaningKeepingPasses() []string {
	return slices.Concat(c.RefinementPasses, c.ExtraRefinementPasses)
}

// Caps bounds the inline comments of one review.
type Caps struct {
	Inline int `yaml:"inline"`
	Nits   int `yaml:"nits"`
}

// BannedCall is a function that a project does not want called.
type BannedCall struct {
	Name string `yaml:"name"`
	// Match is empty for a ban that holds everywhere.
	Match   Patterns `yaml:"match"`
	Message string   `yaml:"message"`
	// Replacement is what to use instead. If it is a name, it is suggested.
	Replacement string `yaml:"replacement"`
	// Severity is zero for the rule's own.
	Severity finding.Severity `yaml:"severity"`
}

// Trigger is when the App reviews.
type Trigger string

// The triggers.
const (
	Always    Trigger = "always"
	OnRequest Trigger = "on-request"
)

// Rule is what the settings need to know of a rule.
type Rule struct {
	ID, Group string
	Default   Setting
}

// Setting is how a rule is run.
type Setting struct {
	Mode     Mode
	Severity finding.Severity
}

// Mode is where a rule's findings go.
type Mode string

// The modes.
const (
	On      Mode = "on"
	Summary Mode = "summary"
	Off     Mode = "off"
)

type pathChoices struct {
	Match Patterns `yaml:"match"`
	Rules choices  `yaml:"rules"`
}

// Settings holds each rule's setting for one file, by rule id.
type Settings map[string]Setting

// IsOn tells whether a rule runs.
func (s Settings) IsOn(id string) bool { return s[id].Mode == On || s[id].Mode == Summary }

// For returns the rules' settings for a file.
func (c *Config) For(path string) Settings {
	var local choices
	for _, entry := range c.Paths {
		if entry.Match.Matches(path) {
			local = append(local, entry.Rules...)
		}
	}
	settings := make(Settings, len(c.known))
	for _, rule := range c.known {
		setting := c.Rules.apply(rule, rule.Default)
		switch {
		case len(c.only) > 0 && !slices.Contains(c.only, rule.ID):
			settings[rule.ID] = Setting{Off, setting.Severity}
			continue
		case len(c.only) > 0 && setting.Mode == Off:
			setting.Mode = On
		}
		settings[rule.ID] = local.apply(rule, setting)
	}
	return settings
}

// Only turns off every rule but those named, and turns those on.
func (c *Config) Only(ids []string) error {
	for _, id := range ids {
		if slices.ContainsFunc(c.known, func(rule Rule) bool { return rule.Group == id }) {
			return fmt.Errorf("%q is a group; `reviewbot rules` lists the ids of its rules", id)
		}
		if err := checkName("rule", id, c.ruleIDs()); err != nil {
			return err
		}
	}
	c.only = ids
	return nil
}

func (c *Config) ruleIDs() []string {
	var ids []string
	for _, rule := range c.known {
		ids = append(ids, rule.ID)
	}
	return ids
}

// IsRestricted tells whether Only has narrowed the rules.
func (c *Config) IsRestricted() bool { return len(c.only) > 0 }
