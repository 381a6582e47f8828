package parallel

import "sync"

// Once returns what build makes of a key, and builds it only once for all who share the cache.
func Once[K comparable, V any](cache *sync.Map, key K, build func() V) V {
	get, known := cache.Load(key)
	if !known {
		get, _ = cache.LoadOrStore(key, sync.OnceValue(build))
	}
	return get.(func() V)()
}
