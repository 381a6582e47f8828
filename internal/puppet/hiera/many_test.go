package hiera

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// randomValue returns mostly hashes of arrays, with keys so few that they meet and repeat.
func randomValue(random *rand.Rand, depth int) *value.Value {
	scalar := func(texts ...string) *value.Value { return value.Plain(texts[random.IntN(len(texts))]) }
	switch kind := random.IntN(16); {
	case kind == 0 || depth == 0:
		return scalar("a", "b", "c", "d", "e", "f", "1", "false", "--a")
	case kind == 1:
		return &value.Value{}
	case kind == 2 || depth == 1:
		var items []*value.Value
		for range random.IntN(4) {
			items = append(items, randomValue(random, depth-1))
		}
		return value.NewArray(items, source.Pos{})
	}
	var entries []value.Entry
	for range random.IntN(3) {
		entries = append(entries, value.Entry{Key: scalar("w", "x", "y", "z"), Value: randomValue(random, depth-1)})
	}
	return value.NewHash(entries, source.Pos{})
}

func spelled(v *value.Value) string {
	text := v.Kind.String() + v.Text + "("
	for _, item := range v.Items {
		text += spelled(item)
	}
	for _, e := range v.Entries {
		text += e.Key.Text + ":" + spelled(e.Value)
	}
	return text + ")"
}

func TestManyLevelsAtOnceEqualOneAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, merge := range []Merge{
		{Strategy: Hash}, {Strategy: Unique},
		{Strategy: Deep}, {Strategy: Deep, Knockout: "--"}, {Strategy: Deep, SortArrays: true}, {Strategy: Deep, HashArrays: true, Knockout: "--"},
	} {
		m := merger{Merge: merge, Data: &Data{report: &report.Report{}}}
		for range 4000 {
			depth := 1 + random.IntN(3)
			levels := []*value.Value{randomValue(random, depth)}
			want, shown := levels[0], spelled(levels[0])
			for range 1 + random.IntN(8) {
				low := randomValue(random, depth)
				levels, shown = append(levels, low), shown+"\n"+spelled(low)
				if merge.Strategy == Deep {
					want = m.deep(want, low)
				} else {
					want = m.merge(want, low)
				}
			}
			require.Equal(t, spelled(want), spelled(m.mergeAll(levels)), "%+v\n%s", merge, shown)
		}
	}
}
