package ghclient

import (
	"os"
	"sync"

	"github.com/rogpeppe/go-internal/cache"
)

// diskCache keeps what can never change. It is the go command's build cache:
// entries are named by hash, verified when read, safe between processes and
// dropped when unused for days. A cache that does not work only misses.
type diskCache struct{ open func() *cache.Cache }

func newDiskCache(dir string) *diskCache {
	return &diskCache{sync.OnceValue(func() *cache.Cache {
		// Only the user may read it, since a repository can be private.
		if dir == "" || os.MkdirAll(dir, 0o700) != nil {
			return nil
		}
		store, err := cache.Open(dir)
		if err != nil {
			return nil
		}
		_ = store.Trim()
		return store
	})}
}

type cacheKey = cache.ActionID

func (d *diskCache) get(key cacheKey) ([]byte, bool) {
	if d.open() == nil {
		return nil, false
	}
	data, _, err := d.open().GetBytes(key)
	return data, err == nil
}

func (d *diskCache) put(key cacheKey, data []byte) {
	if d.open() != nil {
		_ = d.open().PutBytes(key, data)
	}
}
