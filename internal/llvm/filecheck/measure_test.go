//go:build measure

package filecheck_test

import (
	"fmt"
	"testing"

	"reviewbot/internal/testenv"
)

func TestMeasureAgreementOnCorpus(t *testing.T) {
	fmt.Println(agreeOnCorpus(t, testenv.Corpus(t, "lit"), 4))
}

func TestMeasureAgreementOnRandomFiles(t *testing.T) { fmt.Println(agreeOnRandomFiles(t, 5000)) }
