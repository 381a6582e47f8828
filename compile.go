package nginxgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/facts"
	"github.com/nginxgen/nginxgen/internal/hiera"
	"github.com/nginxgen/nginxgen/internal/lower"
	"github.com/nginxgen/nginxgen/internal/manifest"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
)

// A host is a project as one host sees it.
type host struct {
	*project
	facts  *facts.Facts
	hiera  *hiera.Data
	report *report.Report
	// empty is set if the inputs turn out to declare nothing for nginx.
	empty bool
}

func (p *project) host(from Source) *host {
	h := &host{project: p, report: &report.Report{}}
	h.report.Merge(&p.mistakes)
	var file *source.File
	if !from.isZero() {
		file = from.read(p.fs(), h.report)
	}
	h.facts = facts.Read(file, facts.Options{Overrides: p.FactValues, Node: p.Node, Environment: p.Environment}, h.report)
	h.hiera = hiera.New(p.data, h.facts.Variable, h.report)
	return h
}

func (p *project) compile(from Source) (*Result, error) {
	if kind, _, _ := strings.Cut(p.Only, "/"); p.Only != "" && (decode.Kind(kind) == nil || kind == "nginxgen") {
		return nil, fmt.Errorf("there is no kind %q", kind)
	}
	h := p.host(from)
	result := h.build()
	if h.report.Errors() == 0 && !p.NoCheck {
		result.check(h.report)
	}
	var err error
	if result.Warnings, err = verdict(h.report, p.Strict); err != nil {
		return nil, err
	}
	return result, nil
}

// build runs the stages in turn. Each goes on past a mistake, so that one run
// finds them all, unless what follows could only repeat it.
func (h *host) build() *Result {
	result := &Result{templates: h.templates, secrets: &h.report.Secrets}
	if h.report.Errors() > 0 {
		return result
	}
	declared := h.declarations()
	h.empty = len(declared.Class)+len(declared.Resources) == 0
	site := decode.Decode(declared, h.report)
	h.waive(site)
	if result.settings = site.Settings; site.VersionKnown {
		result.version = site.NginxVersion.Get()
	}
	result.tree = lower.Lower(site, lower.Options{Fragments: h.Only != "", NoIPv6: h.facts.LacksIPv6()}, h.report)
	if kind, title, _ := strings.Cut(h.Only, "/"); h.Only != "" {
		result.pick(kind, title, h.report)
	}
	if h.report.Errors() == 0 {
		result.assemble(h.report)
	}
	return result
}

func (h *host) declarations() decode.Input {
	in := manifest.Evaluate(&h.code, manifest.Host{Facts: h.facts, Hiera: h.hiera, ConfDir: h.ConfDir}, h.report)
	in.Resources = append(in.Resources, h.resources...)
	// In a hierarchy, a key such as nginx_servers is usual: a profile looks it up.
	decode.WarnOfNearKeys(h.hiera.Written(func(key string) bool {
		return strings.Contains(key, "::") && !strings.HasPrefix(key, "nginx::") || strings.HasPrefix(key, "\u00a0")
	}), h.report)
	return in
}

func (h *host) waive(site *decode.Site) {
	for _, w := range site.Waivers() {
		if codes := manual.CodeNames(); !slices.Contains(codes, w.Code.Text) {
			h.report.Warnf(report.InvalidValue, w.Code.Pos, "there is no code %q to waive", w.Code.Text).Suggest(w.Code.Text, codes)
		}
		h.report.Waive(diag.Code(w.Code.Text), w.Title)
	}
}
