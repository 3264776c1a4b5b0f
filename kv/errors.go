package kv

import "github.com/quintet/quintet/internal/errs"

// Match these with [errors.Is]. ErrNotFound is returned bare and allocates nothing.
// The others come with the command, the key and the cause.
var (
	ErrNotFound       = errs.ErrNotFound       // the key, field, member or element is missing
	ErrWrongType      = errs.ErrWrongType      // the key holds another kind, or another Go type
	ErrNotNumber      = errs.ErrNotNumber      // the text is not a number, or a score would be NaN
	ErrOverflow       = errs.ErrOverflow       // a counter would wrap around or be infinite
	ErrOutOfRange     = errs.ErrOutOfRange     // an index, offset or count is out of range
	ErrInvalid        = errs.ErrInvalid        // an argument makes no sense
	ErrTooLarge       = errs.ErrTooLarge       // a string or a result would pass its limit
	ErrUndeclaredKey  = errs.ErrUndeclaredKey  // a transaction reached beyond its keys
	ErrClosed         = errs.ErrClosed         // the store is closed, or the transaction is over
	ErrFull           = errs.ErrFull           // the write would pass the memory cap
	ErrEncoding       = errs.ErrEncoding       // a value has no text form, or a text no value
	ErrCorrupt        = errs.ErrCorrupt        // a data file is damaged
	ErrLocked         = errs.ErrLocked         // another store has the directory open
	ErrUnknownOutcome = errs.ErrUnknownOutcome // a disk or a connection failed midway through a write
)
