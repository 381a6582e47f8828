package project

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
)

func TestADirectoryIsOneLevelAndNamesWhatItPassesOver(t *testing.T) {
	p := New(hiera.Sources{Files: &hiera.Files{FS: fstest.MapFS{
		"in/a.yaml":     {Data: []byte("nginx::nginx_servers: {a: {}}")},
		"in/more/b.yml": {Data: []byte("nginx::nginx_servers: {b: {}}")},
		"in/c.pp":       {Data: []byte("include nginx")},
		"in/d.yaml":     {},
		"in/e.yamll":    {},
	}}}, nil)
	p.AddLevel("in", p.ReadPath("in"))
	assert.Len(t, p.Data.Documents, 1)
	assert.True(t, p.HasCode() && p.DeclaresNginx)
	assert.Equal(t, []string{"in/d.yaml"}, p.EmptyFiles)
	assert.EqualError(t, p.Mistakes.List(), "in/e.yamll: warning: this file is not read, since its name does not end in .yaml [unreadable-file]")
}
