package files

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
)

// concatenated returns the files under conf_dir that concat resources build from fragments.
func (x Finder) concatenated(concats, fragments []manifest.Resource) (found []File) {
	byTarget := map[string][]manifest.Resource{}
	var stray []manifest.Resource
	for _, fragment := range fragments {
		if target := fragment.Param("target"); target.IsScalar() {
			byTarget[target.Text] = append(byTarget[target.Text], fragment)
		} else {
			stray = append(stray, fragment)
		}
	}
	for _, res := range concats {
		var own []manifest.Resource
		for _, name := range []string{res.Title.Text, res.Param("path").String()} {
			own = append(own, byTarget[name]...)
			delete(byTarget, name)
		}
		if f, ours := x.place(res); ours {
			found = append(found, x.concat(f, res, own))
		}
	}
	for _, fragment := range stray {
		problem := cmp.Or(fragment.Param("target").Problem(), fragment.Param("*").Problem())
		prefix, within := x.relative(fragment.Param("target").KnownPrefix() + "x")
		if problem != nil && (within || prefix == "x" && len(found) > 0) {
			x.Report.Warnf(problem.Code, fragment.Title.Pos, "this fragment is left out, and it may belong to a file for nginx").Also(problem.Pos, "%s", problem.Message)
		}
	}
	for _, target := range slices.Sorted(maps.Keys(byTarget)) {
		if name, within := x.relative(target); within {
			x.Report.Errorf(report.Unsupported, byTarget[target][0].Title.Pos, "this fragment goes into %q, and nginxgen builds no such file from fragments", name).
				Hint("To add to a server, use its raw_append or a location. Any other file needs a concat resource.")
		}
	}
	return found
}

func (x Finder) concat(f File, res manifest.Resource, fragments []manifest.Resource) File {
	f.problem = x.access(&f, res)
	if f.problem != nil || isOn(res.Param("noop")) {
		return f
	}
	if res.Param("ensure").String() == "absent" {
		f.Ensure = Absent
		return f
	}
	if format := res.Param("format").String(); format != "" && format != "plain" || res.Param("replace").IsFalse() {
		return f
	}
	var out value.Output
	if header := res.Param("warn"); header.IsTrue() {
		out.Write(value.NewString("# This file is managed by Puppet. DO NOT EDIT.\n", f.Pos), f.Pos)
	} else if header.Is(value.String) {
		out.Write(header, f.Pos)
	}
	numeric := res.Param("order").String() == "numeric"
	slices.SortStableFunc(fragments, func(a, b manifest.Resource) int {
		return cmp.Or(compareOrders(cmp.Or(a.Param("order").String(), "10"), cmp.Or(b.Param("order").String(), "10"), numeric), compareOrders(a.Title.Text, b.Title.Text, numeric))
	})
	for _, fragment := range fragments {
		part := x.filled(File{Pos: fragment.Title.Pos}, fragment)
		f.problem = cmp.Or(fragment.Uncertainty, fragment.Title.Problem(), fragment.Param("*").Problem(), fragment.Param("order").Problem(), part.problem)
		if f.problem != nil && !f.problem.Warning || part.Ensure == Unknown {
			return f
		}
		if out.Len()+len(part.Content.Text) > limit.Expansion {
			x.Report.Errorf(report.Limit, f.Pos, "%v", function.ErrTooLarge)
			return f
		}
		out.Write(part.Content, part.Content.Pos.Or(part.Pos))
		if isOn(res.Param("ensure_newline")) && !strings.HasSuffix(part.Content.Text, "\n") {
			out.Write(value.NewString("\n", f.Pos), f.Pos)
		}
	}
	return unshown(Holding(f, out.Value(f.Pos)), res)
}

// compareOrders orders two texts. If numeric, numbers come first, by their values.
func compareOrders(a, b string, numeric bool) int {
	m, errA := strconv.ParseUint(a, 10, 64)
	n, errB := strconv.ParseUint(b, 10, 64)
	switch {
	case !numeric || errA != nil && errB != nil:
		return cmp.Compare(a, b)
	case errA != nil:
		return 1
	case errB != nil:
		return -1
	}
	return cmp.Compare(m, n)
}
