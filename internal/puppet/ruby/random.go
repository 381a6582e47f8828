package ruby

import (
	"crypto/md5"
	"encoding/binary"
	"math/bits"
)

// SeededRand returns Random.new(seed).rand(n), where seed is the MD5 of text read
// as a number. It is how Puppet gives each host a lasting random number.
func SeededRand(text string, n uint64) uint64 {
	if n <= 1 {
		return 0
	}
	sum := md5.Sum([]byte(text))
	var key []uint32 // the lowest word first
	for i := len(sum); i > 0; i -= 4 {
		key = append(key, binary.BigEndian.Uint32(sum[i-4:i]))
	}
	t := newTwister(key)
	mask := uint64(1)<<bits.Len64(n-1) - 1
	for {
		var drawn uint64
		if mask>>32 != 0 {
			drawn = uint64(t.next()) << 32 & mask
			if drawn >= n {
				continue
			}
		}
		drawn = (drawn | uint64(t.next())) & mask
		if drawn < n {
			return drawn
		}
	}
}

const twisterSize = 624

// A twister is the Mersenne Twister, MT19937.
type twister struct {
	state [twisterSize]uint32
	index int
}

func newTwister(key []uint32) *twister {
	t := &twister{}
	s := &t.state
	spread := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	s[0] = 19650218
	for i := 1; i < twisterSize; i++ {
		s[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	advance := func() {
		i++
		if i == twisterSize {
			s[0], i = s[twisterSize-1], 1
		}
	}
	for round := range twisterSize {
		j := round % len(key)
		s[i] = s[i] ^ spread(i)*1664525 + key[j] + uint32(j)
		advance()
	}
	for range twisterSize - 1 {
		s[i] = s[i] ^ spread(i)*1566083941 - uint32(i)
		advance()
	}
	s[0] = 1 << 31
	return t
}

func (t *twister) next() uint32 {
	const offset, twist = 397, 0x9908b0df
	i, s := t.index, &t.state
	t.index = (i + 1) % twisterSize
	joined := s[i]&(1<<31) | s[t.index]&^(1<<31)
	s[i] = s[(i+offset)%twisterSize] ^ joined>>1 ^ joined&1*twist
	y := s[i]
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}
