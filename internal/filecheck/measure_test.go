//go:build measure

package filecheck_test

import (
	"testing"

	"reviewbot/internal/testenv"
)

func TestMeasureAgreementOnCorpus(t *testing.T) { agreeOnCorpus(t, testenv.Corpus(t, "lit"), 4) }

func TestMeasureAgreementOnRandomFiles(t *testing.T) { agreeOnRandomFiles(t, 5000) }
