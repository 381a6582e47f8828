package parity

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
)

// A generator makes up hierarchies. It draws on few words, so that levels collide.
type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) scalar() any {
	if g.IntN(6) == 0 {
		return pick[any](g, nil, true, false, 1, 2, 10, 1.5, "1", "")
	}
	return g.word()
}

func (g generator) word() string {
	if g.IntN(6) == 0 {
		return pick(g, "%{facts.os.family}", "%{::role}-%{facts.services.1}", "%{trusted.certname}", "%{lookup('word')}!",
			"%{hiera('table.a')}", "%{literal('%')}{role}", "%{scope('role')}", "a%{}", "%{ facts.processors.count }", "%{alias('word')}")
	}
	return pick(g, "a", "b", "c", "d", "B", "a", "b", "--a", "--b", "--")
}

func (g generator) array(depth int) any {
	item := pick(g, func() any { return g.word() }, func() any { return g.word() }, func() any { return g.hash(depth - 1) }, func() any { return g.value(depth - 1) })
	items := []any{}
	for range g.IntN(4) {
		items = append(items, item())
	}
	return items
}

func (g generator) hash(depth int) any {
	hash := map[string]any{}
	for range g.IntN(4) {
		hash[pick(g, "a", "b", "c", "a", "b", "--a", "%{role}")] = g.value(depth - 1)
	}
	return hash
}

func (g generator) value(depth int) any {
	switch n := g.IntN(16); {
	case depth <= 0 || n < 4:
		return g.scalar()
	case n < 5:
		return pick(g, "%{alias('table')}", "%{alias('list')}")
	case n < 11:
		return g.array(depth)
	}
	return g.hash(depth)
}

func (g generator) merge() any {
	if g.IntN(2) == 0 {
		name := pick(g, "first", "unique", "unique", "hash", "deep")
		return pick[any](g, name, map[string]any{"strategy": name})
	}
	merge := map[string]any{"strategy": "deep"}
	if g.IntN(2) == 0 {
		merge["knockout_prefix"] = "--"
	}
	if g.IntN(4) == 0 {
		merge["sort_merged_arrays"] = true
	}
	if g.IntN(2) == 0 {
		merge["merge_hash_arrays"] = true
	}
	return merge
}

func keys() []string { return []string{"site::hash", "site::array", "site::any", "plain"} }

func (g generator) data() map[string]any {
	data, options := map[string]any{}, map[string]any{}
	for i, v := range []any{g.hash(3), g.array(2), g.value(3), g.hash(2)} {
		if g.IntN(4) > 0 {
			data[keys()[i]] = v
		}
	}
	for range g.IntN(3) {
		options[pick(g, append(keys(), "^site::", "^site::a.*y$", "^p")...)] = map[string]any{"merge": g.merge()}
	}
	if len(options) > 0 {
		data["lookup_options"] = options
	}
	return data
}

// repository returns a hiera.yaml and its data, all as JSON, which is YAML too.
func (g generator) repository(t *testing.T) fstest.MapFS {
	files := fstest.MapFS{}
	write := func(name string, data any) {
		text, err := json.Marshal(data)
		require.NoError(t, err)
		files[name] = &fstest.MapFile{Data: text}
	}
	var hierarchy []any
	for i := range 1 + g.IntN(4) {
		dir, format := fmt.Sprint("level", i), pick(g, "yaml", "json")
		level := map[string]any{"name": dir, "datadir": dir, "data_hash": format + "_data"}
		maps.Copy(level, pick(g,
			map[string]any{"path": "%{role}." + format},
			map[string]any{"path": "nodes/%{trusted.certname}." + format},
			map[string]any{"paths": []string{"%{facts.nothing}." + format, "web." + format, "%{facts.services.0}." + format}},
			map[string]any{"glob": "*." + format},
			map[string]any{"globs": []string{"{web,api}." + format, "nodes/**/*." + format}},
			map[string]any{"glob": "**/*." + format},
			map[string]any{"mapped_paths": []string{"services", "service", "%{service}." + format}},
		))
		hierarchy = append(hierarchy, level)
		for _, name := range []string{"web", "api", "shop", "api/v1", "nodes/web01.example.com"} {
			if g.IntN(4) > 0 {
				write(dir+"/"+name+"."+format, g.data())
			}
		}
	}
	write("data/common.yaml", map[string]any{"word": "w%{role}", "table": map[string]any{"a": "x", "b": []any{1, 1}}, "list": []any{"b", "a", "b"}})
	write("hiera.yaml", map[string]any{"version": 5, "hierarchy": append(hierarchy, map[string]any{"name": "common", "path": "common.yaml"})})
	return files
}

func TestRandomHierarchiesGivePuppetsValues(t *testing.T) {
	t.Parallel()
	const hierarchies = 400
	var questions []question
	for seed := range uint64(hierarchies) {
		dir := filepath.Join(t.TempDir(), fmt.Sprint("seed", seed))
		require.NoError(t, os.CopyFS(dir, generator{rand.New(rand.NewPCG(seed, 0))}.repository(t)))
		for _, key := range keys() {
			questions = append(questions, question{Hiera: filepath.Join(dir, "hiera.yaml"), Code: "$result = lookup('" + key + "', undef, undef, 'not found')"})
		}
	}
	compared := 0
	for i, want := range askPuppet(t, questions) {
		key, hiera := keys()[i%len(keys())], questions[i].Hiera
		datum, err := nginxgen.Lookup(nginxgen.Input{Hiera: hiera, Facts: nginxgen.FromFile(factsFile)}, key)
		if want.Error != "" {
			continue
		}
		compared++
		if !assert.NoError(t, err, "%s in %s: want %s", key, hiera, want.JSON) {
			continue
		}
		got := `"not found"`
		if datum.Found {
			got = string(datum.JSON(nginxgen.DatumOptions{}))
		}
		if !slices.Equal(tokens(t, want.JSON), tokens(t, got)) {
			t.Errorf("%s in %s, merged by %s:\nwant %s\ngot  %s", key, hiera, datum.Merge, want.JSON, strings.Join(strings.Fields(got), ""))
		}
	}
	assert.Greater(t, compared, len(questions)*3/4, "Puppet refuses too many lookups for the test to mean much")
	t.Logf("%d hierarchies, %d lookups compared, %d that Puppet refuses", hierarchies, compared, len(questions)-compared)
}
