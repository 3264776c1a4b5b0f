package kv_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/quintet/quintet/kv"
)

func ExampleOpen() {
	dir, _ := os.MkdirTemp("", "quintet")
	defer os.RemoveAll(dir)

	for range 2 {
		s, err := kv.Open(dir)
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(s.Incr("starts"))
		if err := s.Close(); err != nil {
			log.Panic(err)
		}
	}
	// Output:
	// 1 <nil>
	// 2 <nil>
}

func ExampleStore_Backup() {
	dir, _ := os.MkdirTemp("", "quintet")
	defer os.RemoveAll(dir)
	s, err := kv.Open(filepath.Join(dir, "data"))
	if err != nil {
		log.Panic(err)
	}
	defer s.Close()

	_ = s.Set("plan", "free")
	if err := s.Backup(filepath.Join(dir, "backup")); err != nil {
		log.Panic(err)
	}
	_ = s.Set("plan", "pro")

	restored, err := kv.Open(filepath.Join(dir, "backup"))
	if err != nil {
		log.Panic(err)
	}
	defer restored.Close()
	fmt.Println(restored.Get("plan"))
	// Output: free <nil>
}
