package journal

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quintet/quintet/internal/errs"
)

// A lazy log starts to sync a record after lazyDelay, or once there are batchLen bytes. Its writers
// wait like any others while a record is older than lazyLimit, or more than maxPending bytes are unwritten.
const (
	lazyDelay  = 250 * time.Millisecond
	lazyLimit  = time.Second
	batchLen   = 1 << 20
	maxPending = 16 << 20
)

// A Config says where a log lives and how it is kept.
type Config struct {
	FS   FS
	Dir  string
	Lazy bool // Wait returns before the sync

	// Live returns roughly the most that a snapshot would take now. It takes no lock.
	Live func() int64
	// Squash passes to write records that lead to the same state as those that read passes to apply.
	// It may call read several times.
	Squash func(read func(apply func([]byte) error) error, write func([]byte) error) error
}

// A Log is an open journal.
//
// It has no goroutine for writing. A caller that needs a sync and finds none under way writes and
// syncs all that is pending, for everybody.
type Log struct {
	cfg     Config
	dir     *dir
	failure atomic.Pointer[error]

	mu             sync.Mutex
	idle           sync.Cond // signals the end of a write
	out            *writer   // belongs to whoever has set writing
	next           *writer   // a log that the next write goes on to
	writing        bool
	pending, spare batch
	added, synced  Ticket
	crowded        bool        // the last write served several records
	timer          *time.Timer // will sync what is pending, if nobody else does
	due            []time.Time // when each batch that a timer is syncing passes lazyLimit
	stored         int64       // bytes in the files of history
	sealed         int64       // stored, as it was at the latest seal
	logs           int64       // in history
	compacting     bool
	behind         bool // compaction is not keeping up
	closed         bool
	background     sync.WaitGroup

	rewriting sync.Mutex // guards history, and is held by a compaction or a backup
	history   history
}

// A Ticket is a point in the log, which counts records.
type Ticket int64

// Err returns the failure after which nothing more is written, or nil.
func (l *Log) Err() error {
	if err := l.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (l *Log) fail(err error) {
	if err != nil {
		l.failure.CompareAndSwap(nil, new(fmt.Errorf("the journal has failed, and takes no write until it is reopened: %w", err)))
	}
}

// Append adds a record, unless that is empty, and returns the point after it. It does not wait.
func (l *Log) Append(record []byte) Ticket {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(record) == 0 {
		return l.added
	}
	before := l.pending.bytes
	if l.added++; l.Err() == nil {
		l.pending.add(record)
	}
	if l.timer == nil && !l.closed {
		l.background.Add(1)
		l.timer = time.AfterFunc(lazyDelay, l.syncPending)
	}
	if before <= batchLen && l.pending.bytes > batchLen && l.timer != nil && l.timer.Stop() {
		l.timer.Reset(0)
	}
	return l.added
}

// syncPending syncs records that nobody waits for.
func (l *Log) syncPending() {
	defer l.background.Done()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer = nil
	l.due = append(l.due, time.Now().Add(lazyLimit-lazyDelay))
	l.sync(l.added)
	l.due = l.due[1:]
}

// Wait returns once the log up to t is as safe as its Config asks. Its error is ErrUnknownOutcome.
func (l *Log) Wait(t Ticket) error {
	l.mu.Lock()
	behind := l.behind
	lagging := l.pending.bytes > maxPending || len(l.due) > 0 && !time.Now().Before(l.due[0])
	if !l.cfg.Lazy || lagging {
		l.sync(t)
	}
	safe := t <= l.synced
	l.mu.Unlock()
	if err := l.Err(); err != nil && !safe {
		return fmt.Errorf("%w: %w", errs.ErrUnknownOutcome, err)
	}
	if behind {
		time.Sleep(time.Millisecond)
	}
	return nil
}

// sync returns once the log is durable up to t, or has failed. It unlocks meanwhile.
func (l *Log) sync(t Ticket) {
	for l.synced < t && l.Err() == nil {
		l.advance()
	}
}

// advance waits for the write under way, or else makes one. It unlocks meanwhile.
func (l *Log) advance() {
	if l.writing {
		l.idle.Wait()
	} else {
		l.write()
	}
}

// write writes and syncs what is pending. If there is a next log it then seals this one, and goes on
// to that. It unlocks meanwhile.
func (l *Log) write() {
	l.writing = true
	// Those that the last write has woken may be about to append. In a lazy log, a writer may have
	// just handed over the lock and its processor, and would wait for the sync to get that back.
	if l.crowded {
		l.mu.Unlock()
		runtime.Gosched()
		l.mu.Lock()
	}
	frames, upTo, next := l.pending, l.added, l.next
	l.pending, l.spare = l.spare, batch{}
	l.mu.Unlock()
	err := l.Err()
	if err == nil && frames.bytes > 0 {
		err = l.out.write(frames.blocks...)
	}
	if next != nil {
		if err == nil {
			err = l.out.seal()
		}
		err, l.out = errors.Join(err, l.out.file.Close()), next
	}
	l.fail(err)
	l.mu.Lock()
	if err == nil {
		l.crowded, l.synced = upTo-l.synced > 1, upTo
		l.stored += int64(frames.bytes)
	}
	if next != nil {
		l.next, l.sealed = nil, l.stored
	}
	l.spare, l.writing = frames.emptied(), false
	l.idle.Broadcast()
	l.review()
}

// Close syncs, lets a compaction or a backup finish, and unlocks the directory. It returns the log's
// failure, if any. Nothing may be appended once it is called.
func (l *Log) Close() error {
	l.mu.Lock()
	l.sync(l.added)
	l.closed = true
	if l.timer != nil && l.timer.Stop() {
		l.background.Done()
	}
	l.mu.Unlock()
	l.background.Wait()
	return errors.Join(l.Err(), l.out.file.Close(), l.dir.lock.Close())
}
