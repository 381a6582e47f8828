package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// This file finds the requests that prove a finding. A rule first picks its suspects cheaply,
// and has the router confirm only those.

// visit returns the URL with which a stranger asks b's server for a path, and each answer that
// the disk may lead to. There are none if the way is not certain.
func visit(c *rule.Context, b *model.Block, path string) (url string, answers []*route.Answer) {
	return visitFrom(c, b, path, "")
}

// visitFrom is visit for a client with an address, or for "" a stranger.
func visitFrom(c *rule.Context, b *model.Block, path, client string) (url string, answers []*route.Answer) {
	type tracer struct{}
	type questions struct{}
	server := b.Enclosing(known.Server)
	if server == nil || server.Parent == nil || !strings.HasPrefix(path, "/") {
		return "", nil
	}
	router := rule.Remember(c, tracer{}, func() *route.Router { return route.New(c.Root, route.Options{}) })
	probe, found := traffic.Visit(router, server, path)
	if !found {
		return "", nil
	}
	if network, isGiven := model.ParseNetwork(client); isGiven {
		probe.Values[route.Dimension{Kind: route.Client}] = route.ClientBits(network)
	}
	cases, _ := rule.Remember(c, questions{}, func() *route.Questions { return &route.Questions{} }).Trace(probe, router)
	isLive := func(t route.Test) bool { return t.Dimension.Kind&(route.Live|route.Share|route.Certificate) != 0 }
	for _, each := range cases {
		if a := each.Answers[0]; each.Guesses != nil || a.Undecided != nil || slices.ContainsFunc(a.Tests, isLive) || slices.ContainsFunc(a.Opaque, mayAnswer) {
			return "", nil
		}
		answers = append(answers, each.Answers[0])
	}
	return probe.Request().URL, answers
}

// mayAnswer reports whether code may decide a request. An unread include of the http block seldom does.
func mayAnswer(v route.Value) bool {
	return v.IsCode() && !strings.HasPrefix(v.Label, "init_") && !v.IsOuter
}

// pathOf is traffic.PathOf, asked once for matches that many servers share.
func pathOf(c *rule.Context, b *model.Block, all, none []model.Match) string {
	type question string
	type asked struct{}
	const mostAsked = 500 // each takes a few milliseconds
	return rule.Remember(c, question(fmt.Sprint(all, none)), func() string {
		count := rule.Remember(c, asked{}, func() *int { return new(0) })
		*count++
		if *count > mostAsked {
			c.CutShort(b, "requests that prove a mistake")
			return ""
		}
		return traffic.PathOf(all, none)
	})
}

// pathIn returns a path that a location or a server matches.
func pathIn(c *rule.Context, b *model.Block) string {
	switch {
	case b.Context == known.Server:
		return "/"
	case b.Match.Kind == model.Regex:
		return pathOf(c, b, []model.Match{b.Match}, nil)
	}
	return b.Match.Pattern
}

// literalStart returns what every path that m matches starts with.
func literalStart(m model.Match) string {
	if m.Kind != model.Regex {
		return m.Pattern
	}
	rest, anchored := strings.CutPrefix(m.Pattern, "^")
	if !anchored || hasAlternatives(rest) {
		return ""
	}
	rest = strings.ReplaceAll(strings.ReplaceAll(rest, `\/`, "/"), `\-`, "-")
	literal := strings.IndexAny(rest+"$", `\.[(?*+{$`)
	if literal > 0 && literal < len(rest) && strings.IndexByte("?*{", rest[literal]) >= 0 {
		literal-- // the last character is optional
	}
	return rest[:literal]
}

// agree reports whether one path can start with both texts, in any letter case.
func agree(a, b string) bool {
	n := min(len(a), len(b))
	return strings.EqualFold(a[:n], b[:n])
}

// mayOverlap reports whether a path might match both a and b.
func mayOverlap(c *rule.Context, a, b model.Match) bool {
	if !agree(literalStart(a), literalStart(b)) {
		return false
	}
	return rule.Remember(c, [2]model.Match{a, b}, func() bool {
		return !pcre.Disjoint(route.PatternOf(a).Text, route.PatternOf(b).Text, a.Caseless || b.Caseless)
	})
}
