package diff

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/routing"
)

// sameForm reports whether two answers are equal for every request of their class.
func sameForm(a, b *route.Answer) bool {
	return sameWay(a, b) && a.Destination.Form == b.Destination.Form &&
		slices.EqualFunc(a.Sent, b.Sent, func(a, b route.Value) bool { return a.Form == b.Form })
}

// sameText reports whether they are equal for the request that was traced.
func sameText(a, b *route.Answer) bool {
	return sameDestination(a, b) && slices.Equal(a.Headers(), b.Headers())
}

func sameDestination(a, b *route.Answer) bool {
	return sameWay(a, b) && a.Destination.Text == b.Destination.Text
}

func sameWay(a, b *route.Answer) bool {
	return a.Kind == b.Kind && a.Status == b.Status && slices.Equal(a.Passwords, b.Passwords)
}

// effectOf returns what it means that a request gets one answer in place of another.
func effectOf(from, to *route.Answer) routing.Effect {
	// A default server that hangs up on unknown names is no guard of a site that is new.
	isNewSite := from.Kind == routing.Refused && !from.ByName && to.ByName
	switch {
	case isNewSite:
		return routing.Moved
	case !to.Denied && to.Kind != routing.Refused && (from.Denied || without(from.Passwords, to.Passwords) != nil):
		return routing.Opened
	case to.Denied && !from.Denied && from.Kind != routing.Refused, from.ByName && !to.ByName,
		to.Kind == routing.Refused && from.Kind != routing.Refused, without(to.Passwords, from.Passwords) != nil && from.Kind != routing.Refused && from.ByName == to.ByName:
		return routing.Closed
	case !sameDestination(from, to):
		return routing.Moved
	}
	return routing.Changed
}
