package str_test

import (
	"fmt"
	"time"

	"github.com/quintet/quintet/str"
)

func ExampleRange() {
	fmt.Println(str.Range("quintet", 0, 4), str.Range("quintet", -3, -1))
	// Output: quint tet
}

func ExampleBuffer() {
	b := str.NewBuffer("ab")
	_ = b.Append("c")
	_ = b.SetRange(5, "z")
	fmt.Printf("%q\n", b.String())
	// Output: "abc\x00\x00z"
}

func ExampleAdd() {
	fmt.Println(str.Add[uint8](200, 55))
	fmt.Println(str.Add[uint8](200, 56))
	// Output:
	// 255 <nil>
	// 0 overflow: 200 + 56 does not fit in uint8
}

func ExampleParseInt() {
	fmt.Println(str.ParseInt("-7"))
	fmt.Println(str.ParseInt("007"))
	// Output:
	// -7 <nil>
	// 0 not a number: "007" is not a 64-bit integer
}

func ExampleAddFloat() {
	sum, _, _ := str.AddFloat("0.1", 0.2)
	fmt.Println(sum)
	// Output: 0.3
}

func ExampleEncode() {
	type Job struct{ ID int }
	type Account struct{ balance int }

	fmt.Println(str.Encode(true))
	fmt.Println(str.Encode(Job{ID: 7}))
	_, err := str.Encode(Account{balance: 10})
	fmt.Println(err)
	// Output:
	// 1 <nil>
	// {"ID":7} <nil>
	// encoding failed: cannot encode str_test.Account: field balance is unexported
}

func ExampleDecode() {
	t, err := str.Decode[time.Time]("2030-01-02T12:00:00Z")
	fmt.Println(t.Weekday(), err)
	// Output: Wednesday <nil>
}
