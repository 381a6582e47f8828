package forms

import (
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// Array returns parts as an array, which [Read] reads as the same lines.
func Array(parts []part.Part, pos source.Pos) *value.Value {
	var items []*value.Value
	for _, p := range parts {
		switch p := p.(type) {
		case part.Block:
			head, body := scalar(p.Head), Array(p.Body, p.Head.Pos)
			entries := []value.Entry{{Key: value.NewString("block", head.Pos), Value: head}, {Key: value.NewString("body", head.Pos), Value: body}}
			items = append(items, value.NewHash(entries, head.Pos))
		case part.Keyed:
			items = append(items, value.NewHash([]value.Entry{entry(p)}, p.Key.Pos))
		default:
			items = append(items, scalars(p)...)
		}
	}
	return value.NewArray(items, pos)
}

// Hash returns parts as one hash. It returns nil unless each is a key, and no key is there twice.
func Hash(parts []part.Part, pos source.Pos) *value.Value {
	var entries []value.Entry
	for _, p := range parts {
		keyed, isKeyed := p.(part.Keyed)
		if !isKeyed {
			return nil
		}
		entries = append(entries, entry(keyed))
	}
	hash := value.NewHash(entries, pos)
	if len(value.GroupByKey(entries)) < len(entries) || IsBlock(hash) {
		return nil
	}
	return hash
}

func entry(k part.Keyed) value.Entry {
	key := scalar(k.Key)
	if inner := Hash(k.Values, key.Pos); inner != nil && len(k.Values) > 0 {
		return value.Entry{Key: key, Value: inner}
	}
	var items []*value.Value
	for _, p := range k.Values {
		switch p := p.(type) {
		case part.Keyed:
			items = append(items, value.NewHash([]value.Entry{entry(p)}, key.Pos))
		case part.Block: // the key goes before its first line alone
			items = append(items, scalar(asOneText(p)))
		default:
			items = append(items, scalars(p)...)
		}
	}
	if len(items) == 1 {
		return value.Entry{Key: key, Value: items[0]}
	}
	return value.Entry{Key: key, Value: value.NewArray(items, key.Pos)}
}

func asOneText(b part.Block) source.Text {
	whole := source.Text{Pos: b.Head.Pos}
	for _, line := range part.Lines(b) {
		whole.Text, whole.Secret = whole.Text+line.Text+"\n;", whole.Secret || line.Secret
	}
	return whole
}

func scalars(p part.Part) (items []*value.Value) {
	for _, line := range part.Lines(p) {
		items = append(items, scalar(line))
	}
	return items
}

func scalar(t source.Text) *value.Value {
	v := value.NewString(t.Text, t.Pos)
	if t.Secret {
		v.Taint = &value.Taint{Secret: true}
	}
	return v
}
