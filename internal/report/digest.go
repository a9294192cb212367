package report

// TestDigest states what a change did to one test's generated CHECK lines.
type TestDigest struct {
	Path string `json:"path"`
}
