package deploy

import (
	"errors"
	"io/fs"
	"os"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// WarnOfMissingCertificates foretells the commonest refusal of nginx -t, which a plan does not run.
func (p *Plan) WarnOfMissingCertificates(r *report.Report) {
	seen := map[string]bool{}
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if d.Name != "ssl_certificate" && d.Name != "ssl_certificate_key" {
			return
		}
		name := p.fileOf(d)
		if name == "" || seen[name] || p.planned(name) != nil {
			return
		}
		seen[name] = true
		if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
			r.Warnf(report.UnreadableFile, d.Pos, "%q is not on this host, so nginx would refuse to load it", d.Arg(0)).
				Hint("To get a first certificate, give its server acme_webroot and a port for plain HTTP.")
		}
	})
}
