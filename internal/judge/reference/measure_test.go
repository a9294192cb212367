//go:build measure

package reference_test

import (
	"fmt"
	"testing"
)

func TestMeasureMutatedCheckLines(t *testing.T) { fmt.Print(checkMutants(t, 1)) }

func TestMeasureReferencesOnCorpus(t *testing.T) { fmt.Print(checkCorpus(t, 1)) }
