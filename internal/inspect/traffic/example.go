package traffic

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/routing"
)

// Example returns a probe of r as it is shown, in one of its cases.
func (r Region) Example(probe route.Probe, c route.Case) routing.Example {
	request := probe.Request()
	example := routing.Example{URL: request.URL, Method: request.Method, Headers: map[string]string{}}
	for name := range request.Header {
		example.Headers[name] = request.Header.Get(name)
	}
	if r.Bounds(route.Client) || probe.Of(route.Client) != r.probe.Of(route.Client) {
		example.Client = request.Client
	}
	if _, isIP := probe.Listener.IP(); isIP {
		example.Address = strings.Trim(probe.Listener.Host, "[]")
	} else if probe.Listener.Host != "*" {
		example.Address = probe.Listener.Host
	}
	if probe.Of(route.Host) == "" {
		example.When = append(example.When, "the request is HTTP/1.0, without Host")
	}
	for dimension := range probe.Values {
		if condition := probe.Condition(dimension); condition != "" {
			example.When = append(example.When, condition)
		}
	}
	slices.Sort(example.When)
	for _, assumed := range c.Assumed {
		// That a path is a directory already says that it is no file.
		if path, isNoFile := strings.CutSuffix(assumed, " is not a file"); !isNoFile || !slices.Contains(c.Assumed, path+" is a directory") {
			example.When = append(example.When, assumed)
		}
	}
	return example
}

// Oddness ranks examples. The lowest is the request that a reader would most readily think of.
func Oddness(example routing.Example, c route.Case) int {
	oddness, answers := len(example.URL)+30*len(example.When)+100*len(example.Headers)+120*c.Faults, c.Answers
	for _, a := range answers { // it goes without saying that a file which is served exists
		if a.Path != "" && slices.ContainsFunc(example.When, func(c string) bool { return c == a.Path+" is a file" || c == a.Path+" exists" }) {
			oddness -= 30 * len(slices.DeleteFunc(slices.Clone(example.When), func(c string) bool { return !strings.HasPrefix(c, a.Path+" ") }))
			break
		}
	}
	isNamed := slices.ContainsFunc(answers, func(a *route.Answer) bool { return a.ByName })
	for _, drawback := range []struct {
		holds  bool
		weight int
	}{
		{example.Address != "", 50},
		{strings.Contains(example.URL, "?"), 50},
		{example.Method != "GET", 200},
		{strings.Contains(example.URL, "%") || strings.Count(example.URL, "//") > 1, 500},
		{slices.ContainsFunc(example.When, func(c string) bool { return strings.Contains(c, "X-Accel-Redirect") }), 600},
		{slices.ContainsFunc(example.When, func(c string) bool { return strings.HasSuffix(c, " is not a directory") }), 30},
		{!isNamed, 300},
		{strings.Contains(example.URL, "://_"), 350},
		{!slices.ContainsFunc(answers, Serves), 400},
	} {
		if drawback.holds {
			oddness += drawback.weight
		}
	}
	return oddness
}

// Serves reports whether an answer is anything but an error.
func Serves(a *route.Answer) bool { return a.Kind != routing.Refused && a.Status < 400 }
