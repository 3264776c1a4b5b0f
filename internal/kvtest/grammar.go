package kvtest

const (
	maxInt = "9223372036854775807"
	minInt = "-9223372036854775808"
)

// A grammar lists what each slot may become. An alternative may hold further
// slots, and one that is listed twice is twice as likely.
type grammar map[string][]string

// arguments is mostly ordinary, with the edges of each range and some mistakes.
var arguments = grammar{
	"keys":         {"key", "key", "key key", "key key", "key key", "key key key", "key key key", ""},
	"counted-keys": {"1 key", "2 key key", "2 key key", "2 key key", "3 key key key", "3 key key key", "0"},
	"key-values":   {"key value", "key value", "key value key value", "key value key value", ""},
	"field-values": {"member value member value", "member value member value member value", "member value field-values", ""},
	"pattern":      {"*", "*:a", "*:[^a]", "*s?t:*", "*[h-l]*", `"*\\:b"`, "*[", "?", `""`},
	"value":        {"0", "1", "1", "7", "-3", "1.5", "007", maxInt, minInt, "text", `""`, `"\xff\x00 é"`},
	"member":       {"a", "b", "c", "d", "1", "10", "1500", `""`, `"\xff\x00 é"`},
	"members":      {"member", "member", "member member", "member member member", "member member members", "member members", ""},
	"replace":      {"", "REPLACE"},
	"end":          {"LEFT", "RIGHT"},

	"index":  {"0", "0", "1", "2", "5", "-1", "-1", "-2", "-4", "700", "-700", maxInt, minInt},
	"offset": {"0", "0", "1", "3", "40", "-1", "536870912", maxInt},
	"count":  {"0", "1", "1", "2", "3", "-1", "-2", "700", maxInt},
	"delta":  {"0", "1", "1", "2", "5", "-1", "-7", maxInt, minInt},
	"float":  {"0", "1", "0.1", "0.2", "-2.5", "1e+20", "1e-18", "inf", "nan"},

	"ttl":       {"1", "2", "100", "9000000000"},
	"ttl-ms":    {"1", "50", "1500"},
	"lapsed":    {"0", "-1"},
	"lapsed-ms": {"0", "-1"},
	"time":      {"4102444800", "4102444800", "4102444801", "253402300799", "1000", "0"},
	"time-ms":   {"4102444800000", "4102444800123", "4102444800500", "1000", "-1"},
	"rules":     {"", "", "rule"},
	"rule":      {"EX ttl", "PX ttl-ms", "EXAT time", "PXAT time-ms", "KEEPTTL", "PERSIST", "EX lapsed"},
	"conds":     {"", "", "cond"},
	"timeout":   {"0.01"},

	"score":     {"0", "0", "-0", "1", "1", "2", "-1.5", "0.1", "700", "1e+308", "extreme"},
	"extreme":   {"inf", "-inf", "5e-324", "nan"},
	"cond":      {"", "NX", "XX", "GT", "LT", "XX GT", "XX LT", "NX XX", "GT LT"},
	"entries":   {"score member score member", "0 member 0 member 0 member", "score member entries", "score member entries", ""},
	"min":       {"-inf", "-inf", "score", "score", "(0", "(1", "(-inf"},
	"max":       {"inf", "inf", "score", "score", "(1", "(700", "(inf"},
	"first":     {"-", "-", "[", "(", "[1500", "[a", "(a", "[c"},
	"last":      {"+", "+", "[", "(1500", "[a", "[c", "(c", `"(\xff"`},
	"limit":     {"", "LIMIT 0 count", "LIMIT 1 count", "LIMIT index count"},
	"combine":   {"counted-keys aggregate", "2 key key WEIGHTS score score aggregate", "counted-keys WEIGHTS score aggregate"},
	"aggregate": {"", "AGGREGATE SUM", "AGGREGATE MIN", "AGGREGATE MAX"},
}
