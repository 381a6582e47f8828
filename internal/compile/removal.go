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

// An Objection is why a plan must not be carried out. The zero Objection is none.
type Objection struct {
	Reason string
	// At is where the input shows it, if anywhere.
	At diag.Position
}

// Objection returns the sign that the input has lost something which a plan would put live.
func (c *Compilation) Objection(result *Output, changes *deploy.Plan, removed []string) Objection {
	d := removal{c, result, changes, removed}
	if reason := d.objection(); reason != "" {
		return Objection{Reason: reason}
	}
	if !changes.Reloads() {
		return Objection{}
	}
	d.warnOfEmptyKeys()
	if sign := d.warnedOfLoss(); sign.Reason != "" || len(d.Project.EmptyFiles) == 0 {
		return sign
	}
	return Objection{Reason: fmt.Sprintf("the input %q is empty", d.Project.EmptyFiles[0])}
}

// signsOfLoss are the codes of the warnings that say a part of the input went unread.
func signsOfLoss() []diag.Code {
	return []diag.Code{
		report.UnknownParameter, report.HiddenKey, report.MissingClass, report.MissingModule, report.MissingFact,
		report.Hierarchy, report.Syntax, report.UnreadableFile, report.Unsupported, report.UnknownValue, report.Removal,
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
	sign := d.warnedOfLoss()
	if sign.Reason == "" {
		d.warnOfUnreadSites()
		sign = d.warnedOfLoss()
	}
	switch {
	case sign.Reason != "":
		return sign.Reason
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

// warnedOfLoss returns the objection that a warning gives rise to.
func (d removal) warnedOfLoss() Objection {
	for _, warning := range d.Report.List() {
		// A file whose content is not known stays on the host as it is, and one setting may be meant to hide another.
		isHarmless := warning.Code == report.UnknownValue && warning.Kind == source.FileResource || warning.Code == report.HiddenKey && !d.hiera.HidesItems
		if slices.Contains(signsOfLoss(), warning.Code) && !isHarmless {
			place := strings.TrimSuffix(" at "+warning.Position.String(), " at ")
			return Objection{fmt.Sprintf("the input may have lost something, as the %s warning%s says", warning.Code, place), warning.Position}
		}
	}
	return Objection{}
}

// warnOfEmptyKeys warns of each key for nginx that has nothing under it, as in a file that was cut short.
func (d removal) warnOfEmptyKeys() {
	for _, key := range slices.Concat(d.Project.EmptyKeys, value.EmptyKeys(d.declared.Class)) {
		d.Report.Warnf(report.Removal, key.Pos, "the key %q has nothing under it", key.Text).In(source.Named(key.Text, nil)).
			Hint("If that is meant, write {} after it, or null.")
	}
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
