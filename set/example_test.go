package set_test

import (
	"fmt"
	"slices"

	"github.com/quintet/quintet/set"
)

// A set counts each visitor once.
func Example() {
	var visitors set.Set[string]
	for _, name := range []string{"ada", "grace", "ada"} {
		if visitors.Add(name) {
			fmt.Println("welcome,", name)
		}
	}
	fmt.Println(visitors.Len(), visitors.Has("ada"), visitors.Has("alan"))
	// Output:
	// welcome, ada
	// welcome, grace
	// 2 true false
}

func ExampleInter() {
	adaFollows := set.Of("alan", "grace", "edsger")
	alanFollows := set.Of("ada", "grace")
	fmt.Println("both follow", set.Inter(adaFollows, alanFollows))
	// Output: both follow [grace]
}

func ExampleUnion() {
	author, reviewer := set.Of("read", "write"), set.Of("read", "approve")
	rights := set.Union(author, reviewer)
	slices.Sort(rights)
	fmt.Println(rights)
	// Output: [approve read write]
}

func ExampleDiff() {
	invited := set.Of("ada", "alan", "grace")
	accepted, declined := set.Of("ada"), set.Of("grace")
	fmt.Println("yet to answer:", set.Diff(invited, accepted, declined))
	// Output: yet to answer: [alan]
}

// Drawing and deleting deals the members out in random order.
func ExampleSet_Random() {
	hat := set.Of("ada", "alan", "grace")
	for name, ok := hat.Random(); ok; name, ok = hat.Random() {
		hat.Delete(name)
		fmt.Println(name)
	}
	// Unordered output:
	// ada
	// alan
	// grace
}

func ExampleSet_Sample() {
	die := set.Of(1, 2, 3, 4, 5, 6)
	fmt.Println(len(die.Sample(10)), "distinct faces")
	fmt.Println(len(die.Sample(-10)), "throws")
	// Output:
	// 6 distinct faces
	// 10 throws
}
