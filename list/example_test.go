package list_test

import (
	"fmt"

	"github.com/quintet/quintet/list"
)

// Jobs queue at the back, and an urgent one goes to the front.
func Example() {
	var jobs list.List[string]
	jobs.PushBack("resize photos")
	jobs.PushBack("send digest")
	jobs.PushFront("reset password")

	for job, ok := jobs.PopFront(); ok; job, ok = jobs.PopFront() {
		fmt.Println(job)
	}
	// Output:
	// reset password
	// resize photos
	// send digest
}

func ExampleList_Range() {
	var squares list.List[int]
	for i := range 6 {
		squares.PushBack(i * i)
	}
	fmt.Println(squares.Range(1, 3))
	fmt.Println(squares.Range(-2, -1))
	fmt.Println(squares.Range(3, 100))
	// Output:
	// [1 4 9]
	// [16 25]
	// [9 16 25]
}

// Trimming after each push keeps the latest three.
func ExampleList_Trim() {
	var recent list.List[string]
	for _, page := range []string{"home", "search", "product", "cart", "checkout"} {
		recent.PushFront(page)
		recent.Trim(0, 2)
	}
	fmt.Println(recent.Range(0, -1))
	// Output: [checkout cart product]
}

func ExampleList_Insert() {
	var steps list.List[string]
	steps.PushBack("build")
	steps.PushBack("deploy")

	steps.Insert(steps.IndexFunc(func(s string) bool { return s == "deploy" }), "test")
	fmt.Println(steps.Range(0, -1))
	// Output: [build test deploy]
}

// Find and Delete together do the work of Redis's LREM.
func ExampleList_Find() {
	var playlist list.List[string]
	for _, track := range []string{"ad", "Blue", "ad", "River", "ad"} {
		playlist.PushBack(track)
	}
	lastTwoAds := playlist.Find(-2, func(track string) bool { return track == "ad" })
	playlist.Delete(lastTwoAds...)
	fmt.Println(lastTwoAds, playlist.Range(0, -1))
	// Output: [2 4] [ad Blue River]
}
