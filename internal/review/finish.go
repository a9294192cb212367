package review

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// finish applies the settings to the findings, completes them and puts the report in order.
func (r *reviewer) finish() {
	r.listFiles()
	defaults := map[string]finding.Severity{}
	for _, rule := range rules.All() {
		defaults[rule.ID] = rule.Severity
	}
	finding.Sort(r.report.Findings)

	var kept []finding.Finding
	var file reviewedFile
	for _, f := range r.report.Findings {
		if f.Path != file.path {
			file = r.reviewedFile(f.Path)
		}
		if !file.settings.IsOn(f.Rule) {
			continue
		}
		applySetting(&f, file.settings[f.Rule], defaults[f.Rule])
		file.anchor(&f)
		kept = append(kept, f)
	}
	finding.Fingerprint(kept)
	r.report.Findings = kept

	slices.SortStableFunc(r.report.Skipped, func(a, b report.Skip) int { return cmp.Compare(a.Path, b.Path) })
	r.report.Skipped = slices.Compact(r.report.Skipped)
}

// listFiles names the files that were reviewed, and those whose old version a fault kept from the rules and judges.
func (r *reviewer) listFiles() {
	for _, file := range r.files {
		switch {
		case file.Status == change.Removed:
		case isAnalysed(file):
			r.report.Reviewed = append(r.report.Reviewed, file.Path)
		default:
			r.report.Unanalysed = append(r.report.Unanalysed, file.Path)
		}
		if err := file.BaseFault(); err != nil {
			skip := report.Skip{Path: file.Path, Reason: finding.Textf("its version at the merge base could not be read: %s", err)}
			r.report.Skipped = slices.DeleteFunc(r.report.Skipped, func(listed report.Skip) bool { return listed == skip })
			skip.Fault = true
			r.report.Skipped = append(r.report.Skipped, skip)
		}
	}
}

// isAnalysed tells whether a file is C++ or a test. In any other, the rules see only comments and layout.
func isAnalysed(file *change.File) bool {
	text, _ := file.Head()
	return readsCode(readersOf(file.Path)) || slices.Contains([]string{".ll", ".mir", ".test"}, path.Ext(file.Path)) || strings.Contains(text, "RUN:")
}

func applySetting(f *finding.Finding, setting config.Setting, ruleDefault finding.Severity) {
	if setting.Severity != ruleDefault {
		if f.Severity < ruleDefault {
			// The rule thought less of this case, so the setting may only lower it.
			f.Severity = min(f.Severity, setting.Severity)
		} else {
			f.Severity = setting.Severity
		}
	}
	f.Inline = f.Inline && setting.Mode == config.On
}

type reviewedFile struct {
	path     string
	settings config.Settings
	lines    []string
	diff     *change.Diff
}

func (r *reviewer) reviewedFile(path string) reviewedFile {
	// Findings are on admitted files, for which neither call fails.
	text, _ := r.change.File(path).Head()
	diff, _ := r.change.File(path).Diff()
	return reviewedFile{path, r.settings.For(path), strings.Split(text, "\n"), diff}
}

// anchor ties a finding to its lines.
func (file reviewedFile) anchor(f *finding.Finding) {
	f.Line = min(max(f.Line, 1), len(file.lines))
	f.EndLine = min(max(f.EndLine, f.Line), len(file.lines))
	f.Excerpt = slices.Clone(file.lines[f.Line-1 : f.EndLine])
	if !change.Lines(file.diff.Hunks).Overlaps(f.Line, f.EndLine) {
		f.Inline = false
	}
	// JSON would replace the stray bytes, and applying the suggestion would then change them.
	if f.Suggestion != nil && !utf8.ValidString(*f.Suggestion) {
		f.Suggestion = nil
	}
}
