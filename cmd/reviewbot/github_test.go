package main

import "testing"

func TestAnotherSitesURLNeedsItsAPI(t *testing.T) {
	for _, c := range []struct {
		target, apiURL string
		refused        bool
	}{
		{target: "71815"},
		{target: "llvm/llvm-project#1"},
		{target: "https://GitHub.com/llvm/llvm-project/pull/1"},
		{target: "www.github.com/llvm/llvm-project/pull/1#100%"},
		{target: "https://git.example.com/llvm/llvm-project/pull/1", refused: true},
		{target: "https://git.example.com/llvm/llvm-project/pull/1", apiURL: "https://git.example.com/api/v3"},
	} {
		if err := checkHost(c.target, c.apiURL); (err != nil) != c.refused {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
