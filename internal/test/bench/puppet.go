package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
)

//go:embed puppet.rb
var puppetScript string

// againstPuppet has both compile every host of a repository. Neither writes anything.
func (b *bench) againstPuppet(repo, facts, modules string) {
	hosts, _ := filepath.Glob(filepath.Join(facts, "*.yaml"))
	puppet := command{"ruby", b.write("puppet.rb", puppetScript), repo, facts, modules}
	bare := command{b.binary, "check", "--repo", repo, "--facts", facts}
	if b.err != nil {
		return
	}
	times, err := sideBySide(1, puppet, append(slices.Clip(bare), "--modulepath", modules), bare)
	if b.err = err; err != nil {
		return
	}
	each := func(i int) float64 { return times[i].Seconds() * 1000 / float64(len(hosts)) }
	fmt.Print(tableHead)
	row(fmt.Sprintf("Puppet, for each of %d hosts, against `check`", len(hosts)), "ms", each(0), each(1))
	row("The same, where `check` lacks the Puppetfile's modules", "ms", each(0), each(2))
}
