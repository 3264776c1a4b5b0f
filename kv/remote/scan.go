package remote

import (
	"context"
	"iter"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/keyspace"
)

// scan follows the cursor of a scanning command to its end: on every master, if the command has no
// key. It yields what element makes of each run of width texts.
func scan[E any](r *request, options []any, width int, element func([]string) E) iter.Seq2[E, error] {
	return func(yield func(E, error) bool) {
		var (
			left   []*request
			cursor uint64
		)
		keyspace.Batches(yield, func(batch []E) (_ []E, more bool, err error) {
			if left == nil {
				if left, err = r.masters(); len(left) == 0 {
					return nil, false, err
				}
			}
			step := *left[0]
			step.args = slices.Concat(step.args, []any{cursor, "COUNT", keyspace.ScanBatch}, options)
			p, err := send(&step, newPage)
			for texts := range slices.Chunk(p.texts, width) {
				batch = append(batch, element(texts))
			}
			if cursor = p.cursor; cursor == 0 {
				left = left[1:]
			}
			return batch, len(left) > 0, err
		})
	}
}

type page struct {
	texts  []string
	cursor uint64
}

type pageCmd struct{ *redis.ScanCmd }

func newPage(ctx context.Context, args ...any) pageCmd {
	return pageCmd{redis.NewScanCmd(ctx, nil, args...)}
}

func (cmd pageCmd) Val() (p page) {
	p.texts, p.cursor = cmd.ScanCmd.Val()
	return p
}
