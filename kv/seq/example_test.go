package seq_test

import (
	"context"
	"fmt"
	"log"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/seq"
)

func Example() {
	s := kv.New()
	defer s.Close()

	orders, err := seq.New(s, "order:id", seq.Stride(2, 5), seq.Block(100))
	if err != nil {
		log.Panic(err)
	}
	for range 3 {
		fmt.Println(orders.Next(context.Background()))
	}
	// Output:
	// 2 <nil>
	// 7 <nil>
	// 12 <nil>
}
