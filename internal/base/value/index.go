package value

// An Index finds keys in large hashes without reading them through each time. The zero Index is
// ready. It is not safe for concurrent use.
type Index struct {
	// Only a few hashes are remembered, since a loop may make a new one on every turn.
	recent [4]indexed
	oldest int
}

type indexed struct {
	hash *Value
	// uses counts the searches. A few cost less than making byKey would.
	uses  int
	byKey map[string][]Entry
}

// Candidates returns, in order, entries of hash among which are all that have a key of this text.
func (x *Index) Candidates(hash *Value, key string) []Entry {
	const large, often = 64, 8
	if len(hash.Pairs()) < large {
		return hash.Pairs()
	}
	for i := range x.recent {
		if known := &x.recent[i]; known.hash == hash {
			known.uses++
			if known.uses < often {
				return hash.Entries
			} else if known.byKey == nil {
				known.byKey = GroupByKey(hash.Entries)
			}
			return known.byKey[key]
		}
	}
	x.recent[x.oldest], x.oldest = indexed{hash: hash}, (x.oldest+1)%len(x.recent)
	return hash.Entries
}

// Get is [Value.Get].
func (x *Index) Get(hash *Value, key string) *Value { return Last(x.Candidates(hash, key), key) }
