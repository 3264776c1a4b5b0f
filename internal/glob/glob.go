// Package glob matches keys against the patterns of Redis's KEYS command.
package glob

// Match reports whether pattern matches all of s, byte by byte:
//
//	?       any one byte
//	*       any run of bytes, separators included
//	[a-cx]  one byte of those listed; a range may run either way
//	[^a-c]  one byte of those not listed
//	\x      the byte x, inside a class too
//
// No pattern is malformed: a class left open ends with the pattern, and a final
// backslash stands for itself. As in Redis, only "" and "*" match the empty string.
//
// Match takes O(len(pattern) * len(s)) time at worst and allocates nothing.
func Match(pattern, s string) bool {
	if s == "" {
		return pattern == "" || pattern == "*"
	}
	// Every other element takes exactly one byte, so after a mismatch it is
	// enough to lengthen the latest star: it can take whatever an earlier one could.
	var afterStar, untaken string
	for s != "" {
		if pattern != "" && pattern[0] == '*' {
			if pattern = pattern[1:]; pattern == "" {
				return true
			}
			afterStar, untaken = pattern, s
			continue
		}
		if rest, ok := matchByte(pattern, s[0]); ok {
			pattern, s = rest, s[1:]
			continue
		}
		if untaken == "" {
			return false
		}
		untaken = untaken[1:]
		pattern, s = afterStar, untaken
	}
	for pattern != "" && pattern[0] == '*' {
		pattern = pattern[1:]
	}
	return pattern == ""
}

// matchByte matches c against the first element of pattern, which is not a star,
// and returns what follows that element.
func matchByte(pattern string, c byte) (rest string, ok bool) {
	switch {
	case pattern == "":
		return "", false
	case pattern[0] == '?':
		return pattern[1:], true
	case pattern[0] == '[':
		return matchClass(pattern[1:], c)
	case pattern[0] == '\\' && len(pattern) > 1:
		return pattern[2:], pattern[1] == c
	}
	return pattern[1:], pattern[0] == c
}

// matchClass is matchByte for a class whose opening bracket has been read.
func matchClass(class string, c byte) (rest string, ok bool) {
	negated := class != "" && class[0] == '^'
	if negated {
		class = class[1:]
	}
	listed := false
	for class != "" {
		switch {
		case class[0] == ']':
			return class[1:], listed != negated
		case class[0] == '\\' && len(class) > 1:
			listed = listed || class[1] == c
			class = class[2:]
		case len(class) > 2 && class[1] == '-':
			listed = listed || between(c, class[0], class[2])
			class = class[3:]
		default:
			listed = listed || class[0] == c
			class = class[1:]
		}
	}
	return "", listed != negated
}

// between reports whether c lies in the range with ends a and b. Bytes order as
// signed numbers, as they do in Redis on x86-64, which shows only in a range
// that has one end in ASCII and the other outside it.
func between(c, a, b byte) bool {
	return min(int8(a), int8(b)) <= int8(c) && int8(c) <= max(int8(a), int8(b))
}
