package mutants

import (
	"math/rand/v2"
	"sort"
)

// lottery draws items in proportion to their weights.
type lottery[T any] struct {
	items []T
	sums  []float64
}

func newLottery[T any](items []T, weight func(T) float64) lottery[T] {
	var l lottery[T]
	sum := 0.0
	for _, item := range items {
		if w := weight(item); w > 0 {
			sum += w
			l.items, l.sums = append(l.items, item), append(l.sums, sum)
		}
	}
	return l
}

func (l lottery[T]) isEmpty() bool { return len(l.items) == 0 }

func (l lottery[T]) draw(rng *rand.Rand) T {
	return l.items[sort.SearchFloat64s(l.sums, rng.Float64()*l.sums[len(l.sums)-1])]
}

func oneOf[T any](items []T, rng *rand.Rand) T { return items[rng.IntN(len(items))] }
