package compile

import (
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/check"
	"github.com/nginxgen/nginxgen/internal/inspect/lint"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

var ruleSets = sync.OnceValue(func() [][]rule.Rule { return [][]rule.Rule{check.Rules(), lint.Rules()} })

func runRules(s rule.Subject, r *report.Report) { rule.Run(s, r, ruleSets()...) }

// Check runs the rules on what nginx will load. After an error, it runs those that still make sense.
func (o *Output) Check(mistakes *report.Report) {
	switch {
	case o.Skipped:
	case mistakes.Errors() == 0:
		o.check(mistakes)
	case o.tree != nil && !o.isFragments:
		o.checkSoundServers(mistakes)
	}
}

// CheckAsLoaded is Check for the directives that a host's nginx will read, with its foreign files.
func (o *Output) CheckAsLoaded(loaded []*directive.Directive) {
	o.Loaded, o.userGlob = loaded, false
	o.check(o.Report)
}

func (o *Output) check(mistakes *report.Report) {
	if o.tree == nil {
		isPart := o.Context != known.Main
		o.checkWhole(rule.Subject{Root: o.Model(), Version: o.version, Open: isPart, IsPart: isPart}, mistakes)
		return
	}
	s := rule.Subject{Root: o.Model(), Version: o.version, Open: o.userGlob, Declared: true, External: map[rule.Name]bool{}}
	for _, e := range param.Value(o.settings.External).Pairs() {
		for _, name := range e.Value.Texts() {
			if kind := rule.NameKind(e.Key.Text); kind == rule.Variables || kind == rule.Upstreams {
				name = strings.ToLower(strings.TrimPrefix(name, "$"))
			}
			s.External[rule.Name{Kind: rule.NameKind(e.Key.Text), Name: name}] = true
		}
	}
	if !o.isFragments {
		o.checkWhole(s, mistakes)
		return
	}
	o.addHiddenNames(s.External)
	var found report.Report
	runRules(s, &found)
	mistakes.MergeAsWarnings(&found)
}

// checkWhole runs the rules, and if they find no error, tests the expectations.
func (o *Output) checkWhole(s rule.Subject, mistakes *report.Report) {
	before := mistakes.Errors()
	runRules(s, mistakes)
	isAwaiting := o.tree != nil && len(o.tree.Awaiting) > 0
	if expectations := param.Value(o.settings.Expect).List(); len(expectations) > 0 && !isAwaiting && mistakes.Errors() == before {
		route.New(s.Root, route.Options{}).Expect(expectations, o.Secrets(), mistakes)
	}
}

// addHiddenNames adds all that the whole input defines, since a fragment may use it.
func (o *Output) addHiddenNames(names map[rule.Name]bool) {
	whole, _ := o.tree.Inline(new(report.Report))
	directive.Walk(whole, func(d *directive.Directive) {
		model.EachVariable(d, func(name string, _ model.Definer) { names[rule.Name{Kind: rule.Variables, Name: name}] = true })
		switch zone, size, definesZone := model.ZoneOf(d); {
		case definesZone && size != "":
			names[rule.Name{Kind: rule.Zones, Name: zone}] = true
		case d.Name == "upstream":
			names[rule.Name{Kind: rule.Upstreams, Name: strings.ToLower(d.Arg(0))}] = true
		case d.Name == "log_format":
			names[rule.Name{Kind: rule.LogFormats, Name: d.Arg(0)}] = true
		}
	})
}

// checkSoundServers runs the rules for the servers that have no error yet, if all errors are in
// other servers or in locations. Any other error might be the cause of what the rules then find.
func (o *Output) checkSoundServers(mistakes *report.Report) {
	faulty := mistakes.Faulty()
	for decl := range faulty {
		if decl == nil || decl.Kind != source.Server && decl.Kind != source.Location {
			return
		}
	}
	var found report.Report
	o.assemble(&found)
	if found.Errors() == 0 {
		o.check(&found)
		mistakes.MergeWhere(&found, func(decl *source.Decl) bool { return decl != nil && decl.Kind == source.Server && !faulty[decl] })
	}
}

// Model returns the blocks that nginx will load.
func (o *Output) Model() *model.Block { return model.Build(o.Loaded, o.Context) }

// contextOfKind returns where the blocks of a kind of declaration stand.
func contextOfKind(kind source.Kind, blocks []*directive.Directive) known.Context {
	switch kind {
	case source.Class:
		return known.Main
	case source.Location:
		return known.Server
	case source.Member:
		return known.Upstream
	case source.StreamHost:
		return known.Stream
	case source.MailHost:
		return known.Mail
	case source.Snippet:
		return model.ContextOf(blocks)
	}
	return known.HTTP
}
