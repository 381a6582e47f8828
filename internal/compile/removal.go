package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/source"
)

// A removal is a plan, with the sites that it would stop serving.
type removal struct {
	*Compilation
	result  *Output
	changes *deploy.Plan
	removed []string
}

// Objection returns why a plan must not remove some sites, or "" if nothing speaks against it.
func (c *Compilation) Objection(result *Output, changes *deploy.Plan, removed []string) string {
	return removal{c, result, changes, removed}.objection()
}

// signsOfLoss are the codes of the warnings that say a part of the input went unread.
func signsOfLoss() []diag.Code {
	return []diag.Code{
		report.UnknownParameter, report.HiddenKey, report.MissingClass, report.MissingModule, report.MissingFact,
		report.Hierarchy, report.Syntax, report.UnreadableFile, report.Unsupported,
	}
}

func (d removal) objection() string {
	removesFiles := slices.ContainsFunc(d.changes.Changes, func(c disk.Change) bool { return c.New == nil })
	// An export that failed, or a hierarchy that matches no file, looks just like this.
	if removesFiles && len(d.declared.Class)+len(d.declared.Resources) == 0 {
		return "the input declares nothing for nginx; if that is meant, give it nginx::nginx_servers: {}"
	}
	if len(d.removed) == 0 {
		return ""
	}
	if d.warnedOfLoss() == "" {
		d.warnOfUnreadSites()
	}
	if sign := d.warnedOfLoss(); sign != "" {
		return sign
	}
	switch {
	case len(d.Project.EmptyFiles) > 0:
		return fmt.Sprintf("the input %q is empty", d.Project.EmptyFiles[0])
	case !d.hasServer() && !d.saysNoServers():
		return "no server would remain; if that is meant, give the input nginx::nginx_servers: {}"
	}
	for _, awaited := range d.result.tree.Awaiting {
		for _, name := range awaited.Names {
			if slices.ContainsFunc(d.removed, func(site string) bool { return strings.HasPrefix(site, strings.ToLower(name)+":") }) {
				return fmt.Sprintf("its certificate, %q, is gone", awaited.Certificate)
			}
		}
	}
	if file := d.changes.ForeignCasualty(); file != "" {
		return fmt.Sprintf("%q, which nginxgen did not write, has a site that would be overwritten or no longer included", file)
	}
	return ""
}

// warnedOfLoss returns the objection that a warning gives rise to, or "".
func (d removal) warnedOfLoss() string {
	for _, warning := range d.Report.List() {
		if slices.Contains(signsOfLoss(), warning.Code) {
			return fmt.Sprintf("the input may have lost something, as the %s warning%s says", warning.Code, strings.TrimSuffix(" at "+warning.Position.String(), " at "))
		}
	}
	return ""
}

// warnOfUnreadSites warns of each site that would go though the input still has it, at or
// under a key that nothing reads. Its name gives it away, however the key is misspelt.
func (d removal) warnOfUnreadSites() {
	isRemoved := func(name string) bool { return slices.Contains(d.removed, strings.ToLower(name)) }
	isSite := func(e value.Entry) bool {
		return (e.Value.Is(value.Hash) || e.Value.Is(value.Null)) && (isRemoved(e.Key.Text) || slices.ContainsFunc(e.Value.Get("server_name").Texts(), isRemoved))
	}
	holdsSite := func(v *value.Value) bool { return slices.ContainsFunc(v.Pairs(), isSite) }
	direct, _ := d.hiera.Unasked()
	for _, e := range direct {
		// A leading dot marks a key as meant to be unread.
		if !strings.HasPrefix(e.Key.Text, ".") && (isSite(e) || e.Value.Find(holdsSite) != nil) {
			d.Report.Warnf(report.UnknownParameter, e.Key.Pos, "nothing reads the key %q, which holds a site that is served now", e.Key.Text).
				Hint("Servers go under nginx::nginx_servers. To set one aside, give it ensure: absent.")
		}
	}
}

// hasServer reports whether any file of the input's holds a server.
func (d removal) hasServer() bool {
	for range model.Build(d.result.whole, known.Main).Each(known.Server | known.StreamServer | known.MailServer) {
		return true
	}
	return false
}

// saysNoServers reports whether the input gives an empty hash of servers, or only absent ones.
func (d removal) saysNoServers() bool {
	return len(d.site.Servers)+len(d.site.StreamHosts)+len(d.site.MailHosts) > 0 || slices.ContainsFunc(d.declared.Class, func(e value.Entry) bool {
		s := decode.Kind(source.Class).Spec(strings.TrimPrefix(e.Key.Text, "nginx::"))
		return s != nil && s.IsCollection() && slices.Contains([]source.Kind{source.Server, source.StreamHost, source.MailHost}, s.Of.Name) && e.Value.Is(value.Hash)
	})
}
