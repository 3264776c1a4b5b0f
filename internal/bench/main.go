// Bench compares Quintet with the libraries that a program could use instead, and prints a Markdown table a suite.
//
// From the root of the repository:
//
//	go run -C internal/bench .
//	go run -C internal/bench . -run 'cache/get/.*/1M' -only 'quintet|otter' -rounds 9
//	go run -C internal/bench . -run '^(cache|zset|durable)/' -chart speed.svg
//	go run -C internal/bench . -run sweep/zset/ZRank -only 'store|data'
//	go run -C internal/bench . -run zset/rank -cpuprofile cpu.prof
//	go tool pprof -tagfocus contender=quintet internal/bench/cpu.prof
//
// Contenders take turns in one process. In each turn one of them fills a new store, runs every row on it and closes
// it, so that no contender shares the heap or the processors with another. Nobody is told the number of entries in
// advance. Every result is checked, and a wrong one ends the run.
//
// Samples are short, and begin with little garbage on the heap. Filling aside, a sample on a large store therefore
// seldom meets a collection, which flatters whoever allocates.
//
// To add a suite, add a file that passes one to register; algebra.go is a short example.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"runtime/pprof"
	"time"
)

// A config says what to measure, and for how long.
type config struct {
	rows, contenders regexp.Regexp
	rounds           int
	sampleTime       time.Duration
	maxSize          int
	chart            string // the file to draw in, if any
}

// A suite is one table of the report.
type suite struct {
	name, about string
	must, goal  target
	solo        bool // it has no peers, and so no ratios
	run         func(*bench)
}

var suites []suite

func register(s suite) { suites = append(suites, s) }

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")

	var cfg config
	all := regexp.MustCompile("")
	flag.TextVar(&cfg.rows, "run", all, "run only the rows whose suite/row matches `regexp`")
	flag.TextVar(&cfg.contenders, "only", all, "run only the contenders whose name matches `regexp`")
	flag.IntVar(&cfg.rounds, "rounds", 3, "samples a contender takes of each row")
	flag.DurationVar(&cfg.sampleTime, "time", 50*time.Millisecond, "least length of a sample")
	flag.IntVar(&cfg.maxSize, "max", 10*million, "cut every size down to this many `entries`")
	flag.StringVar(&cfg.chart, "chart", "", "draw the mean ratio of each suite that ran in an SVG `file`")
	profile := flag.String("cpuprofile", "", "write a CPU profile to `file`; timed code is labelled with row and contender")
	flag.Parse()
	if flag.NArg() > 0 || cfg.rounds < 1 || cfg.sampleTime <= 0 || cfg.maxSize < pageSize {
		log.Fatalf("want flags only, a positive -rounds and -time, and a -max of at least %d", pageSize)
	}

	if err := profiled(*profile, func() error { return run(os.Stdout, cfg) }); err != nil {
		log.Fatal(err)
	}
}

// run measures the selected rows, and prints each suite as it finishes.
func run(w io.Writer, cfg config) error {
	printMachine(w, cfg)
	rows := 0
	var headlines []headline
	for _, s := range suites {
		results, err := measure(s, cfg)
		if errors.Is(err, exec.ErrNotFound) {
			fmt.Fprintf(w, "\n## %s\n\nSkipped: %v.\n", s.name, err)
			continue
		}
		if err != nil {
			return err
		}
		if len(results) > 0 {
			printSuite(w, s, results)
		}
		if h, ok := headlineOf(s, results); ok {
			headlines = append(headlines, h)
		}
		rows += len(results)
	}
	if rows == 0 {
		return fmt.Errorf("nothing matches -run %q -only %q", &cfg.rows, &cfg.contenders)
	}
	if cfg.chart == "" {
		return nil
	}
	if headlines == nil {
		return errors.New("no ratio to chart: run Quintet and a peer")
	}
	return os.WriteFile(cfg.chart, []byte(chart(headlines)), 0o644)
}

// profiled calls fn, under the CPU profiler unless path is empty.
func profiled(path string, fn func() error) error {
	if path == "" {
		return fn()
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := pprof.StartCPUProfile(f); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return fn()
}
