package journal

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/quintet/quintet/internal/errs"
)

// sectorLen is the least that a disk writes whole.
const sectorLen = 512

// A reader reads the records of one file.
type reader struct {
	file   io.ReaderAt
	name   string
	size   int64
	end    int64 // of the last whole record
	sealed bool
}

func (r *reader) corrupt(format string, args ...any) error {
	return errs.Because(errs.ErrCorrupt, "%s at offset %d: %s", r.name, r.end, fmt.Sprintf(format, args...))
}

func (r *reader) from(offset int64) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(r.file, offset, r.size-offset), 64<<10)
}

// read passes each record to apply, which must not keep it, up to the seal or a torn end.
func (r *reader) read(apply func(record []byte) error) error {
	in := r.from(0)
	if err := r.readHeader(in); err != nil {
		return err
	}
	var (
		b      [headLen]byte
		record []byte
	)
	for r.end = headLen; r.size-r.end >= headLen && !r.sealed; {
		if _, err := io.ReadFull(in, b[:]); err != nil {
			return err
		}
		h, ok := parseHead(b[:], r.end)
		if !ok {
			return r.judge(r.end + 1)
		}
		if h.length > r.size-r.end-headLen {
			return nil
		}
		if h.length > math.MaxInt {
			return fmt.Errorf("%s: %w: a record of %d bytes", r.name, errs.ErrTooLarge, h.length)
		}
		record = slices.Grow(record[:0], int(h.length))[:h.length]
		if _, err := io.ReadFull(in, record); err != nil {
			return err
		}
		if checksum(record) != h.sum {
			return r.judge(r.end + headLen + h.length)
		}
		if r.sealed = h.length == 0; !r.sealed {
			if err := apply(record); err != nil {
				return r.corrupt("%v", err)
			}
		}
		r.end += headLen + h.length
	}
	if r.sealed && r.end < r.size {
		return r.corrupt("there is data after the seal")
	}
	return nil
}

func (r *reader) readHeader(in io.Reader) error {
	if r.size < headLen {
		return r.corrupt("the header is cut short")
	}
	var b [headLen]byte
	if _, err := io.ReadFull(in, b[:]); err != nil {
		return err
	}
	if string(b[:8]) != magic || order.Uint32(b[12:]) != checksum(b[:12]) {
		return r.corrupt("the header is damaged")
	}
	if v := order.Uint32(b[8:]); v != version {
		return fmt.Errorf("%s has format version %d, and this release reads %d: %w", r.name, v, version, errors.ErrUnsupported)
	}
	return nil
}

// judge decides on the bad frame at r.end, by the frames from offset on. It is a torn end if there
// are none. It also is if the disk wrote an unsynced batch out of order: then it has a hole, and no
// later frame follows a sync.
func (r *reader) judge(offset int64) error {
	checked := false
	for in := r.from(offset); r.size-offset >= headLen; offset++ {
		b, err := in.Peek(headLen)
		if err != nil {
			return err
		}
		if h, ok := parseHead(b, offset); ok && (h.afterSync || !checked) {
			hole, err := r.hasHole(offset + headLen) // a head may start with zeros
			if err != nil {
				return err
			}
			if checked = true; h.afterSync || !hole {
				return r.corrupt("a record is damaged, and others follow it")
			}
		}
		_, _ = in.Discard(1) // it was peeked
	}
	return nil
}

// hasHole reports whether some sector has nothing but zeros from r.end on, and ends by offset.
func (r *reader) hasHole(offset int64) (bool, error) {
	var sector, zeros [sectorLen]byte
	for at := r.end; ; {
		part := sector[at%sectorLen:]
		if at+int64(len(part)) > offset {
			return false, nil
		}
		if _, err := r.file.ReadAt(part, at); err != nil {
			return false, err
		}
		if bytes.Equal(part, zeros[:len(part)]) {
			return true, nil
		}
		at += int64(len(part))
	}
}
