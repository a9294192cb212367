package process

import (
	"math/big"
	"regexp"
)

// binding matches a name with a boolean, or with a bit-vector in any of its three spellings.
var binding = regexp.MustCompile(`\(\s*(\w+)\s+(?:(true|false)|#b([01]+)|#x([[:xdigit:]]+)|\(_\s+bv(\d+)\s+\d+\s*\))\s*\)`)

// parseValues reads the reply to get-value.
func parseValues(reply string, names []string) ([]*big.Int, error) {
	given := map[string]*big.Int{}
	for _, match := range binding.FindAllStringSubmatch(reply, -1) {
		value := new(big.Int)
		if match[2] == "true" {
			value.SetInt64(1)
		}
		for i, base := range []int{2, 16, 10} {
			if digits := match[3+i]; digits != "" {
				value.SetString(digits, base)
			}
		}
		given[match[1]] = value
	}
	values := make([]*big.Int, len(names))
	for i, name := range names {
		if values[i] = given[name]; values[i] == nil {
			return nil, unexpected(reply)
		}
	}
	return values, nil
}
