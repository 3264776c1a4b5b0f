package remote

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/kv"
)

// Del is [kv.Store.Del].
func (c *Client) Del(keys ...string) (int, error) {
	return c.write("UNLINK", keys...).as("DEL").someKeys(keys).int()
}

// Exists is [kv.Store.Exists].
func (c *Client) Exists(keys ...string) (int, error) {
	return c.read("EXISTS", keys...).someKeys(keys).int()
}

// Type is [kv.Store.Type]. A type that package kv lacks, such as a stream, is [kv.ErrWrongType].
func (c *Client) Type(key string) (kv.Kind, error) {
	r := c.read("TYPE", key)
	word, err := r.text()
	switch {
	case err != nil:
		return 0, err
	case word == "none":
		return 0, kv.ErrNotFound
	}
	for kind := kv.KindString; kind <= kv.KindZSet; kind++ {
		if kind.String() == word {
			return kind, nil
		}
	}
	return 0, r.named(fmt.Errorf("%w: it holds a %s", kv.ErrWrongType, word))
}

// Rename is [kv.Store.Rename].
func (c *Client) Rename(key, to string) error { return c.write("RENAME", key, to).done() }

// RenameNX is [kv.Store.RenameNX].
func (c *Client) RenameNX(key, to string) (bool, error) {
	n, err := c.write("RENAMENX", key, to).int()
	return n == 1, err
}

// Copy is [kv.Store.Copy].
func (c *Client) Copy(key, to string, replace bool) (bool, error) {
	r := c.write("COPY", key, to).unless(check.Distinct(key, to))
	if replace {
		r.arg("REPLACE")
	}
	return r.bool()
}

// Keys is [kv.Store.Keys], on each master in turn.
func (c *Client) Keys(pattern string) ([]string, error) {
	_, keys, err := fromMasters(c.read("KEYS").arg(pattern), (*request).texts)
	return slices.Concat(keys...), err
}

// Scan is [kv.Store.Scan], on each master in turn.
func (c *Client) Scan(pattern string) iter.Seq2[string, error] {
	return scan(c.read("SCAN"), []any{"MATCH", pattern}, 1, func(key []string) string { return key[0] })
}

// RandomKey is [kv.Store.RandomKey], but the server's pick is only roughly uniform.
func (c *Client) RandomKey() (string, error) {
	r := c.read("RANDOMKEY")
	if c.cluster == nil && !c.opaque {
		return r.text()
	}
	masters, sizes, err := fromMasters(c.read("DBSIZE").as(r.name), (*request).int)
	for err == nil && sum(sizes) > 0 {
		i := 0
		for pos := rand.IntN(sum(sizes)); pos >= sizes[i]; i++ {
			pos -= sizes[i]
		}
		r.node = masters[i].node
		if key, err := r.text(); !errors.Is(err, kv.ErrNotFound) {
			return key, err
		}
		sizes[i] = 0 // its keys have gone meanwhile
	}
	return "", check.First(err, kv.ErrNotFound)
}

// DBSize is [kv.Store.DBSize], summed over the masters. A server counts a lapsed key until it has
// dropped it.
func (c *Client) DBSize() (int, error) {
	_, sizes, err := fromMasters(c.read("DBSIZE"), (*request).int)
	return sum(sizes), err
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// FlushDB is [kv.Store.FlushDB], on each master in turn. A failure after the first is
// [kv.ErrUnknownOutcome].
func (c *Client) FlushDB() error {
	flushed, _, err := fromMasters(c.write("FLUSHDB"), (*request).text)
	if err != nil && len(flushed) > 0 {
		return fmt.Errorf("%w; %w: %d masters were flushed", err, kv.ErrUnknownOutcome, len(flushed))
	}
	return err
}
