package journal

import (
	"bytes"
	"math"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/errs"
)

// appendBatch adds records to a file, as one write does.
func appendBatch(file []byte, records ...[]byte) []byte {
	start := len(file)
	for _, record := range records {
		file = appendFrame(file, record)
	}
	stamp(file[start:], int64(start), int64(start))
	return file
}

func readBytes(file []byte) (r *reader, records [][]byte, err error) {
	r = &reader{file: bytes.NewReader(file), size: int64(len(file))}
	err = r.read(func(record []byte) error {
		records = append(records, slices.Clone(record))
		return nil
	})
	return r, records, err
}

func filler(n int) []byte { return bytes.Repeat([]byte{'x'}, n) }

func TestALostSectorIsATornEndOnlyInTheLastBatch(t *testing.T) {
	// The second frame of the batch starts at each offset about the end of the lost sector. Its
	// length starts with a zero, which can outlast that sector.
	for size := sectorLen - 80; size < sectorLen; size++ {
		file := appendBatch(fileHeader(), filler(1))
		synced := len(file)
		file = appendBatch(file, filler(size), filler(256), filler(9))
		clear(file[synced:sectorLen])

		r, records, err := readBytes(file)
		require.NoError(t, err, "size %d", size)
		assert.Len(t, records, 1)
		assert.EqualValues(t, synced, r.end)

		_, _, err = readBytes(appendBatch(file, filler(1)))
		assert.ErrorIs(t, err, errs.ErrCorrupt)
	}
}

func TestDamageWithinTheLastBatchIsCorruption(t *testing.T) {
	file := appendBatch(fileHeader(), filler(3*sectorLen), filler(1))
	file[sectorLen] = 0
	_, _, err := readBytes(file)
	assert.ErrorIs(t, err, errs.ErrCorrupt)
}

func TestFramesInsideATornRecordAreNotTakenForRecords(t *testing.T) {
	file := appendBatch(fileHeader(), appendBatch(fileHeader(), filler(9), filler(9)))
	clear(file[headLen : 2*headLen])
	_, records, err := readBytes(file)
	assert.NoError(t, err)
	assert.Empty(t, records)
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// FuzzRead also puts its bytes behind a frame that claims any length with a sound checksum, since
// chance would not find one.
func FuzzRead(f *testing.F) {
	sound := appendBatch(appendBatch(fileHeader(), filler(3), filler(600)), nil)
	for _, length := range []uint64{0, 3, uint64(len(sound)), 1 << 28, 1 << 40, math.MaxInt64, math.MaxUint64} {
		f.Add(sound, length)
	}
	f.Fuzz(func(t *testing.T, data []byte, length uint64) {
		head := order.AppendUint32(order.AppendUint64(nil, length), checksum(data[:min(length, uint64(len(data)))]))
		head = order.AppendUint32(head, headSum(head, headLen))
		for _, file := range [][]byte{data, slices.Concat(fileHeader(), head, data)} {
			before := allocated()
			r, records, _ := readBytes(file)
			require.Less(t, allocated()-before, uint64(4<<20+16*len(file)))
			if r.end == 0 {
				require.Empty(t, records)
				continue
			}
			_, intact, err := readBytes(file[:r.end])
			require.NoError(t, err, "all before the offset is sound")
			require.Equal(t, records, intact)
		}
	})
}
