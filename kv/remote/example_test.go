package remote_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
	"github.com/quintet/quintet/kv/remote"
)

func Example() {
	c, err := remote.Dial("redis://localhost:6379") // in place of kv.New()
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	type Job struct{ Image string }
	jobs := kv.ListOf[Job](c, "jobs")
	if _, err := jobs.LPush(Job{"cat.png"}); err != nil {
		log.Print(err)
		return
	}
	fmt.Println(jobs.BRPop(context.Background()))
}

// A program that has a go-redis client can share it.
func ExampleNew() {
	rdb := redis.NewClient(&redis.Options{Addr: "localhost:6379"})
	defer rdb.Close()

	logins, err := limit.New(remote.New(rdb), "logins", limit.SlidingWindow(5, time.Minute))
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(logins.Allow(context.Background(), "ada"))
}
