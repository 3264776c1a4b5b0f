package limit_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

func Example() {
	s := kv.New()
	defer s.Close()

	logins, err := limit.New(s, "login", limit.SlidingWindow(2, time.Hour))
	if err != nil {
		log.Panic(err)
	}
	for range 3 {
		res, err := logins.Allow(context.Background(), "ada")
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(res.Allowed, res.Remaining, res.RetryAfter.Round(time.Hour))
	}
	// Output:
	// true 1 0s
	// true 0 0s
	// false 0 1h0m0s
}

func ExampleLimiter_Middleware() {
	s := kv.New()
	defer s.Close()

	api, err := limit.New(s, "api", limit.TokenBucket(1, time.Hour, 2))
	if err != nil {
		log.Panic(err)
	}
	byPath := api.Middleware(func(r *http.Request) string { return r.URL.Path })
	handler := byPath(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "hello") }))

	for range 3 {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/hello", nil))
		fmt.Print(w.Code, " ", w.Body)
	}
	// Output:
	// 200 hello
	// 200 hello
	// 429 Too Many Requests
}
