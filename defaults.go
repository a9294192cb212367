// Package reviewbot embeds the default settings.
package reviewbot

import _ "embed"

// DefaultSettings is config.yaml: every setting, with its default and its meaning.
//
//go:embed config.yaml
var DefaultSettings string
