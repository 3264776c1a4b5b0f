package journal

import (
	"encoding/binary"
	"hash/crc32"
)

// A file is a header, and then a frame for each record. An empty record seals the file.
//
//	header  magic (8) | version (4) | checksum of both (4)
//	frame   length of the record (8) | its checksum (4) | checksum of both and the offset (4) | record
//
// The top bit of a length is set if all that comes before the frame had been synced when it was
// written.
const (
	magic   = "quintet\n"
	version = 1
	headLen = 16 // of a file, and of a frame

	afterSync = 1 << 63
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(b []byte) uint32 { return crc32.Checksum(b, castagnoli) }

func fileHeader() []byte {
	b := order.AppendUint32([]byte(magic), version)
	return order.AppendUint32(b, checksum(b))
}

// appendFrame leaves the frame for [stamp] to finish.
func appendFrame(b, record []byte) []byte {
	b = order.AppendUint64(b, uint64(len(record)))
	b = order.AppendUint32(b, checksum(record))
	return append(append(b, 0, 0, 0, 0), record...)
}

// stamp finishes frames that are about to be written at offset. The file is synced up to synced.
func stamp(frames []byte, offset, synced int64) {
	for len(frames) > 0 {
		n := order.Uint64(frames)
		if offset == synced {
			order.PutUint64(frames, n|afterSync)
		}
		order.PutUint32(frames[12:], headSum(frames, offset))
		frames, offset = frames[headLen+n:], offset+headLen+int64(n)
	}
}

// headSum ties a frame to its offset, so that a copy of one inside a value is not taken for one.
func headSum(head []byte, offset int64) uint32 {
	return crc32.Update(uint32(offset), castagnoli, head[:12])
}

// A head is the start of a frame.
type head struct {
	length    int64
	sum       uint32
	afterSync bool
}

func parseHead(b []byte, offset int64) (h head, ok bool) {
	n := order.Uint64(b)
	h = head{int64(n &^ afterSync), order.Uint32(b[8:]), n&afterSync != 0}
	return h, order.Uint32(b[12:]) == headSum(b, offset) && (n != 0 || order.Uint32(b[12:]) != 0)
}
