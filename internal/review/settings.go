package review

import (
	"errors"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/rules"
)

// Settings returns the defaults, overridden by the target branch's settings
// file. If that is invalid, it returns the defaults and a *config.Error.
func Settings(c *change.Change) (*config.Config, error) {
	settings := rules.DefaultConfig()
	var name, text string
	for _, candidate := range config.RepositoryFiles {
		content, err := c.Target(candidate)
		switch {
		case c.Interrupted() != nil:
			return nil, c.Interrupted()
		case errors.Is(err, change.ErrAbsent), errors.Is(err, change.ErrUnknown):
			continue
		case err != nil:
			return settings, &config.Error{File: candidate, Line: 1, Problem: err.Error()}
		case name != "":
			return settings, &config.Error{File: candidate, Line: 1, Problem: name + " exists too; keep one of the two"}
		}
		name, text = candidate, content
	}
	return settings, settings.Load(name, text)
}
