package kv_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func Example() {
	s := kv.New()
	defer s.Close()

	if err := s.Set("token", "ada", expire.After(time.Hour)); err != nil {
		fmt.Println(err)
	}
	fmt.Println(s.Get("token"))
	fmt.Println(s.Incr("visits"))
	fmt.Println(s.RPush("queue", "a", "b"))

	_, err := s.Get("missing")
	fmt.Println(errors.Is(err, kv.ErrNotFound))
	// Output:
	// ada <nil>
	// 1 <nil>
	// 2 <nil>
	// true
}

func ExampleStore_Atomic() {
	s := kv.New()
	defer s.Close()
	_ = s.Set("ada", "100")

	pay := func(from, to string, amount int64) error {
		return s.Atomic([]string{from, to}, func(tx kv.Commands) error {
			if _, err := tx.IncrBy(to, amount); err != nil {
				return err
			}
			left, err := tx.DecrBy(from, amount)
			if left < 0 {
				return errors.New("not enough") // undoes both writes
			}
			return err
		})
	}
	fmt.Println(pay("ada", "bob", 70))
	fmt.Println(pay("ada", "bob", 70))
	fmt.Println(s.MGet("ada", "bob"))
	// Output:
	// <nil>
	// not enough
	// map[ada:30 bob:70] <nil>
}

func ExampleStore_Watch() {
	s := kv.New()
	defer s.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	go func() { _ = s.Set("status", "ready") }()

	// The first signal comes at once, so a write before the Watch is not missed.
	for range s.Watch(ctx, "status") {
		if status, err := s.Get("status"); err == nil {
			fmt.Println(status)
			break
		}
	}
	// Output: ready
}

func ExampleStore_BLPop() {
	s := kv.New()
	defer s.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	go func() { _, _ = s.RPush("routine", "sweep") }()

	fmt.Println(s.BLPop(ctx, "urgent", "routine"))
	// Output: routine sweep <nil>
}

func ExampleStore_Scan() {
	s := kv.New()
	defer s.Close()
	_ = s.MSet(map[string]string{"user:1": "ada", "user:2": "bob", "order:1": "tea"})

	for key, err := range s.Scan("user:*") {
		if err != nil {
			fmt.Println(err)
			break
		}
		name, _ := s.GetDel(key) // the body may call the store
		fmt.Println(key, name)
	}
	// Unordered output:
	// user:1 ada
	// user:2 bob
}

func ExampleValue() {
	s := kv.New()
	defer s.Close()

	type User struct {
		Name   string
		Logins int
	}
	user := kv.ValueOf[User](s, "user:1")
	load := func(context.Context) (User, error) { return User{Name: "Ada"}, nil }
	fmt.Println(user.GetOrLoad(context.Background(), load, expire.After(time.Hour)))
	fmt.Println(user.Update(func(u User) (User, error) {
		u.Logins++
		return u, nil
	}))
	// Output:
	// {Ada 0} <nil>
	// {Ada 1} <nil>
}

func ExampleCounter() {
	s := kv.New()
	defer s.Close()

	stock := kv.CounterOf(s, "stock")
	fmt.Println(stock.IncrBy(5))
	fmt.Println(stock.Take(3))
	fmt.Println(stock.Take(3))
	// Output:
	// 5 <nil>
	// 2 true <nil>
	// 2 false <nil>
}

func ExampleHash() {
	s := kv.New()
	defer s.Close()

	timeouts := kv.HashOf[string, time.Duration](s, "timeouts")
	_, _ = timeouts.MSet(map[string]time.Duration{"read": time.Second, "idle": time.Minute})
	fmt.Println(timeouts.Get("idle"))
	fmt.Println(timeouts.Has("write"))
	// Output:
	// 1m0s <nil>
	// false <nil>
}

func ExampleTally() {
	s := kv.New()
	defer s.Close()

	statuses := kv.TallyOf[int](s, "statuses")
	for _, status := range []int{200, 404, 200} {
		_, _ = statuses.IncrBy(status, 1)
	}
	fmt.Println(statuses.GetAll())
	// Output: map[200:2 404:1] <nil>
}

func ExampleList() {
	s := kv.New()
	defer s.Close()

	type Job struct{ ID int }
	jobs, running := kv.ListOf[Job](s, "jobs"), kv.ListOf[Job](s, "running")
	_, _ = jobs.RPush(Job{ID: 7}, Job{ID: 8})

	// The job stays in a list until it is done.
	job, _ := jobs.Move(running.Key(), kv.Left, kv.Right)
	fmt.Println(running.Range(0, -1))
	fmt.Println(running.Rem(1, job))
	// Output:
	// [{7}] <nil>
	// 1 <nil>
}

func ExampleSet() {
	s := kv.New()
	defer s.Close()

	ada, bob := kv.SetOf[int](s, "follows:ada"), kv.SetOf[int](s, "follows:bob")
	_, _ = ada.Add(1, 2, 3)
	_, _ = bob.Add(3, 4)
	fmt.Println(ada.Inter(bob.Key()))
	// Output: [3] <nil>
}

func ExampleZSet() {
	s := kv.New()
	defer s.Close()

	board := kv.ZSetOf[string](s, "board")
	_, _ = board.Add(30, "ada")
	_, _ = board.Add(20, "bob")
	_, _ = board.Add(10, "cy")
	_, _ = board.IncrBy(15, "bob")
	fmt.Println(board.RevRange(0, 1))
	fmt.Println(board.RevRank("cy"))
	// Output:
	// [{bob 35} {ada 30}] <nil>
	// 2 <nil>
}
