package ghclient

import "testing"

func TestParseRef(t *testing.T) {
	const llvm, other = "llvm/llvm-project#71815", "some-org/llvm.fork_2#7"
	for text, want := range map[string]string{
		"71815":  llvm,
		"#71815": llvm,
		other:    other,
		"https://github.com/llvm/llvm-project/pull/71815":                           llvm,
		"https://github.com/llvm/llvm-project/pull/71815/":                          llvm,
		"https://github.com/llvm/llvm-project/pull/71815/files?diff=split&w=1#r123": llvm,
		"https://github.com/llvm/llvm-project/pull/71815/commits/0a1b2c":            llvm,
		"https://github.com/llvm/llvm-project/pull/71815#issuecomment-1":            llvm,
		"https://github.com/llvm/llvm-project/pull/71815.diff":                      llvm,
		"www.github.com/llvm/llvm-project/pull/71815":                               llvm,
		"https://git.example.com:8443/some-org/llvm.fork_2/pull/7":                  other,

		"": "", "0": "", "-1": "", "12x": "", "99999999999999999999": "", "llvm/llvm-project": "", "llvm/..#1": "",
		"https://github.com/llvm/llvm-project/issues/1": "",
		"https://github.com/llvm/llvm-project/pull/12x": "",
	} {
		ref, err := ParseRef(text+"\r\n", "llvm/llvm-project")
		if (err != nil) != (want == "") || err == nil && ref.String() != want {
			t.Errorf("ParseRef(%q) = %v, %v; want %q", text, ref, err, want)
		}
	}
}

func TestABareNumberNeedsAValidRepository(t *testing.T) {
	for _, repo := range []string{"", "llvm", "a/b/c", "a/..", "a/b?c"} {
		if ref, err := ParseRef("1", repo); err == nil {
			t.Errorf("%q gives %v", repo, ref)
		}
	}
}
