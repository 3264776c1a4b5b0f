package zset_test

import (
	"fmt"
	"math"

	"github.com/quintet/quintet/zset"
)

// A leaderboard knows its top players and the place of each.
func Example() {
	var board zset.ZSet[string]
	board.Add(310, "ada")
	board.Add(270, "alan")
	board.Add(450, "grace")
	board.Add(390, "alan") // a new score replaces the old

	for i, e := range board.RevRange(0, 1) {
		fmt.Println(i+1, e.Member, e.Score)
	}
	ahead, _ := board.RevRank("ada")
	fmt.Println(ahead, "players are ahead of ada")
	// Output:
	// 1 grace 450
	// 2 alan 390
	// 2 players are ahead of ada
}

func ExampleZSet_RangeByScore() {
	var prices zset.ZSet[string]
	prices.Add(3, "tea")
	prices.Add(5, "jam")
	prices.Add(8, "cake")
	prices.Add(20, "hamper")

	fmt.Println("5 to 8:", prices.RangeByScore(5, 8, 0, -1))
	fmt.Println("over 5:", prices.RangeByScore(zset.Above(5), math.Inf(1), 0, -1))
	fmt.Println("second page of two:", prices.RangeByScore(0, 100, 2, 2))
	// Output:
	// 5 to 8: [{jam 5} {cake 8}]
	// over 5: [{cake 8} {hamper 20}]
	// second page of two: [{cake 8} {hamper 20}]
}

// With equal scores the members are in their own order, which serves to complete
// a prefix.
func ExampleZSet_RangeByLex() {
	var cities zset.ZSet[string]
	for _, city := range []string{"Oslo", "London", "Lisbon", "Lima"} {
		cities.Add(0, city)
	}
	for _, e := range cities.RangeByLex(zset.Incl("Li"), zset.Excl("Lj"), 0, 10) {
		fmt.Println(e.Member)
	}
	// Output:
	// Lima
	// Lisbon
}

// Today's views count for twice as much as yesterday's.
func ExampleUnion() {
	var today, yesterday zset.ZSet[string]
	today.Add(30, "/go")
	today.Add(10, "/redis")
	yesterday.Add(50, "/redis")
	yesterday.Add(40, "/trees")

	trending := zset.Union(zset.Sum,
		zset.Weighted[string]{Source: &today, Weight: 2},
		zset.Weighted[string]{Source: &yesterday, Weight: 1})
	for page, views := range trending.Backward() {
		fmt.Println(page, views)
	}
	// Output:
	// /redis 70
	// /go 60
	// /trees 40
}
