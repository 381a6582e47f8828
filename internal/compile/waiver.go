package compile

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// Allow waives codes everywhere, and warns of any that does not exist.
func Allow(codes []diag.Code, r *report.Report) {
	for _, code := range codes {
		waive(decode.Waiver{Code: value.NewString(string(code), source.Pos{})}, r)
	}
}

func waive(w decode.Waiver, r *report.Report) {
	r.Waive(checkedCode(w.Code.Text, w.Code.Pos, r), w.Title)
}

func checkedCode(code string, pos source.Pos, r *report.Report) diag.Code {
	if codes := manual.CodeNames(); !slices.Contains(codes, code) {
		r.Warnf(report.InvalidValue, pos, "there is no code %q to waive", code).Suggest(code, codes)
	}
	return diag.Code(code)
}

// waiveByComments follows each "nginxgen: allow CODE". It holds for its own line, or if it stands
// alone there, for the directive below.
func waiveByComments(body []*directive.Directive, r *report.Report) {
	for i, d := range body {
		waiveByComments(d.Body, r)
		words, isOurs := model.Annotation(d)
		switch {
		case !isOurs, model.AcceptsOpening(d):
		case len(words) < 2 || words[0] != "allow":
			r.Warnf(report.InvalidValue, d.Pos, "this comment has no effect").Hint(`Write "nginxgen: allow CODE" or "nginxgen: accept opened".`)
		default:
			code := checkedCode(words[1], d.Pos, r)
			r.WaiveAt(code, d.Pos)
			if below := slices.IndexFunc(body[i:], func(d *directive.Directive) bool { return d.Form != directive.Comment }); below >= 0 {
				r.WaiveAt(code, body[i+below].Pos)
			}
		}
	}
}
