// Package journal keeps a history of records in a directory, so that it survives a kill or a
// power cut. docs/durability.md gives the format.
//
// The history is at most one snapshot and then one or more logs, numbered in a row. Records are
// appended to the last log. Compaction starts a new log, and rewrites all that came before it as
// the snapshot of the same number. It works from the files alone, so it holds up no writer.
//
// A file gets its name only once its header is on disk, and a log is sealed only once the next
// exists. So a crash can leave nothing worse than temporary files, files that a snapshot has
// replaced, an empty log too many, and a torn end on the last log that has records.
package journal
