package compile

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/manual"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/source"
)

// Allow waives codes everywhere, and warns of any that does not exist.
func Allow(codes []diag.Code, r *report.Report) {
	for _, code := range codes {
		waive(decode.Waiver{Code: value.NewString(string(code), source.Pos{})}, r)
	}
}

func waive(w decode.Waiver, r *report.Report) {
	if codes := manual.CodeNames(); !slices.Contains(codes, w.Code.Text) {
		r.Warnf(report.InvalidValue, w.Code.Pos, "there is no code %q to waive", w.Code.Text).Suggest(w.Code.Text, codes)
	}
	r.Waive(diag.Code(w.Code.Text), w.Title)
}
