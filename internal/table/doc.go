// Package table is the hash table under the keyspace, hashes, sets and the
// member side of sorted sets.
//
// Entries lie densely at positions 0 to Len-1, and an open-addressed index
// leads from a hash to a position. A new entry goes to the end. A deletion
// moves the last entry into the gap, and nothing else ever moves one. So,
// unlike Go's map, the table can
//
//   - pick an entry uniformly in O(1);
//   - be walked in instalments from the end while it changes, without missing
//     an entry, because entries only move towards the start;
//   - give memory back as it empties.
//
// [Dense] is the storage, for any entry type. [Map] adds keys and values.
package table
