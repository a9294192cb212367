// Package render writes a report as text for a terminal, as Markdown or as data.
package render
