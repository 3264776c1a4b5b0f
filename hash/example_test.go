package hash_test

import (
	"fmt"

	"github.com/quintet/quintet/hash"
)

// A shopping cart maps products to quantities.
func Example() {
	var cart hash.Hash[string, int]
	cart.Set("tea", 1)
	cart.Set("scones", 4)
	cart.Set("jam", 1)
	cart.Delete("jam")

	fmt.Println(cart.Get("scones"))
	fmt.Println(cart.Get("jam"))
	fmt.Println(cart.Fields(), cart.Values())
	// Output:
	// 4 true
	// 0 false
	// [tea scones] [1 4]
}

func ExampleHash_Set() {
	var profile hash.Hash[string, string]
	profile.Set("city", "London")
	if old, added := profile.Set("city", "Paris"); !added {
		fmt.Println("moved from", old)
	}
	// Output: moved from London
}

// The loop body may delete.
func ExampleHash_All() {
	var stock hash.Hash[string, int]
	stock.Set("tea", 12)
	stock.Set("jam", 0)
	stock.Set("scones", 4)

	for product, left := range stock.All() {
		if left == 0 {
			stock.Delete(product)
		}
	}
	fmt.Println(stock.Fields())
	// Output: [tea scones]
}

// A quiz asks its questions in random order.
func ExampleHash_Sample() {
	var capitals hash.Hash[string, string]
	capitals.Set("Peru", "Lima")
	capitals.Set("Kenya", "Nairobi")
	capitals.Set("Norway", "Oslo")

	for _, country := range capitals.Sample(3) {
		fmt.Printf("What is the capital of %s?\n", country)
	}
	// Unordered output:
	// What is the capital of Peru?
	// What is the capital of Kenya?
	// What is the capital of Norway?
}
