package compile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
)

// ErrRemoval and ErrNotReviewed are documented by the root package.
var (
	ErrRemoval     = errors.New("the removal of a site was refused")
	ErrNotReviewed = errors.New("the change is not the one that was reviewed")
)

// signsOfLoss are the codes of the warnings that say a part of the input went unread.
func signsOfLoss() []diag.Code {
	return []diag.Code{
		report.UnknownParameter, report.HiddenKey, report.MissingClass, report.MissingModule, report.MissingFact,
		report.Hierarchy, report.Syntax, report.UnreadableFile, report.Unsupported,
	}
}

// objection returns why a plan must not remove what it would, or "" if nothing speaks against it.
func (d *deployer) objection() string {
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
	case len(d.emptyFiles) > 0:
		return fmt.Sprintf("the input %q is empty", d.emptyFiles[0])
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
func (d *deployer) warnedOfLoss() string {
	for _, warning := range d.report.List() {
		if slices.Contains(signsOfLoss(), warning.Code) {
			return fmt.Sprintf("the input may have lost something, as the %s warning%s says", warning.Code, strings.TrimSuffix(" at "+warning.Position.String(), " at "))
		}
	}
	return ""
}

// warnOfUnreadSites warns of each site that would go though the input still has it, at or
// under a key that nothing reads. Its name gives it away, however the key is misspelt.
func (d *deployer) warnOfUnreadSites() {
	isRemoved := func(name string) bool { return slices.Contains(d.removed, strings.ToLower(name)) }
	isSite := func(e value.Entry) bool {
		return (e.Value.Is(value.Hash) || e.Value.Is(value.Null)) && (isRemoved(e.Key.Text) || slices.ContainsFunc(e.Value.Get("server_name").Texts(), isRemoved))
	}
	holdsSite := func(v *value.Value) bool { return slices.ContainsFunc(v.Pairs(), isSite) }
	direct, _ := d.hiera.Unasked()
	for _, e := range direct {
		// A leading dot marks a key as meant to be unread.
		if !strings.HasPrefix(e.Key.Text, ".") && (isSite(e) || e.Value.Find(holdsSite) != nil) {
			d.report.Warnf(report.UnknownParameter, e.Key.Pos, "nothing reads the key %q, which holds a site that is served now", e.Key.Text).
				Hint("Servers go under nginx::nginx_servers. To set one aside, give it ensure: absent.")
		}
	}
}

// hasServer reports whether any file of the input's holds a server.
func (d *deployer) hasServer() bool {
	for range model.Build(d.result.whole, known.Main).Each(known.Server | known.StreamServer | known.MailServer) {
		return true
	}
	return false
}

// saysNoServers reports whether the input gives an empty hash of servers, or only absent ones.
func (d *deployer) saysNoServers() bool {
	return len(d.site.Servers)+len(d.site.StreamHosts)+len(d.site.MailHosts) > 0 || slices.ContainsFunc(d.declared.Class, func(e value.Entry) bool {
		s := decode.Kind(source.Class).Spec(strings.TrimPrefix(e.Key.Text, "nginx::"))
		return s != nil && s.IsCollection() && slices.Contains([]source.Kind{source.Server, source.StreamHost, source.MailHost}, s.Of.Name) && e.Value.Is(value.Hash)
	})
}

// refusal returns why apply must not carry its plan out, or nil.
func (d *deployer) refusal() error {
	var cause error
	switch digest := d.changes.Digest(); {
	case d.options.Digest != "" && !strings.EqualFold(d.options.Digest, digest):
		cause = ErrNotReviewed
		d.report.Errorf(report.Deploy, source.Pos{}, "the change has the digest %s, so it is not the one that was reviewed", digest).
			Hint("The input or the host has changed since. Run plan again.")
	case d.held != "":
		cause = ErrRemoval
		d.report.Errorf(report.Removal, source.Pos{}, "this would remove %s, and %s", cmp.Or(strings.Join(d.removed, ", "), "files"), d.held).
			Hint("Nothing was changed. To remove them all the same, add --allow-removal.")
	default:
		return nil
	}
	_, list := d.report.Verdict(false)
	return deployError{list, cause}
}
