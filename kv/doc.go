// Package kv is an in-process store with Redis's five data types, deadlines,
// blocking pops and transactions.
//
//	s := kv.New()
//	defer s.Close()
//	s.Set("token", "ada", expire.After(time.Hour))
//	s.ZIncrBy("scores", 10, "ada")
//
// Three rules give the shape of every call:
//
//  1. A [Store] method has the Redis command's name, argument order and meaning.
//  2. Where Redis answers nil for a single value, the call returns [ErrNotFound].
//     Where Redis answers 0 or an empty array, the call does too, with no error.
//  3. A call that returns an error has changed nothing, unless the error is
//     [ErrUnknownOutcome].
//
// A command on a key of another type fails with [ErrWrongType], unless it says
// that it replaces the key. A collection's key goes when its last element does.
//
// # Typed handles
//
// [ValueOf], [CounterOf], [HashOf], [TallyOf], [ListOf], [SetOf] and [ZSetOf] give
// the same commands for Go types. A handle is a small value that is free to make:
//
//	jobs := kv.ListOf[Job](s, "jobs")
//	jobs.LPush(Job{ID: 7})
//	job, err := jobs.BRPop(ctx)
//
// On a store made by [New], handles hold Go values as they are. These are assigned
// as Go assigns them, so a pointer stays a pointer, and a key has one element type:
// reaching it through another is [ErrWrongType]. The Store's own methods are the
// case where that type is string.
//
// On any other [Commands], and under [WithTextValues], handles hold the text form
// that package str describes, which the string commands can read too. A value that
// would not come back whole is [ErrEncoding], and so is text that does not decode;
// a pop that meets such text puts it back.
//
// # Concurrency and time
//
// Everything is safe for concurrent use, and every call takes effect at one
// instant. Iterators are the exception: they hold no lock while they yield, and see
// at least once whatever is there throughout. Results are copies.
//
// No call sees a key at or past its deadline. Time comes from package time and all
// waiting is on channels, so tests of deadlines and time-outs run at once under
// testing/synctest.
package kv
