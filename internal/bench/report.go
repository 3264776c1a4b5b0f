package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"
)

const absent = "–"

func printMachine(w io.Writer, cfg config) {
	fmt.Fprintf(w, "# Quintet and its peers\n\n%s, GOMAXPROCS %d, %s %s/%s.\n",
		cpuName(), runtime.GOMAXPROCS(0), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(w, "Times are in ns an operation: the median of %d samples of at least %v, each cut in %d for small stores in memory.\n",
		cfg.rounds, cfg.sampleTime, finer)
	fmt.Fprintln(w, "A ratio is the best peer's figure over Quintet's in the median round, so above 1 Quintet wins.")
}

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if m := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); m != nil {
		return string(m[1])
	}
	return "Unknown CPU"
}

// contendersOf returns all who ran, in the order of their first samples.
func contendersOf(results []*result) (contenders []string) {
	for _, r := range results {
		for _, c := range r.contenders {
			if !slices.Contains(contenders, c) {
				contenders = append(contenders, c)
			}
		}
	}
	return contenders
}

func printSuite(w io.Writer, s suite, results []*result) {
	contenders := contendersOf(results)
	table := [][]string{slices.Concat([]string{"row"}, contenders, []string{"ratio", "verdict"})}
	for _, r := range results {
		cells := []string{r.name}
		for _, c := range contenders {
			cells = append(cells, number(r.median(c), 1))
		}
		table = append(table, append(cells, number(r.ratio(), 2), rowVerdict(s, r)))
	}

	if s.solo {
		for i, cells := range table {
			table[i] = slices.Delete(cells, len(cells)-2, len(cells)-1)
		}
	}

	fmt.Fprintf(w, "\n## %s\n\n%s\n\n", s.name, s.about)
	printTable(w, table)
	if sum, ok := summarize(results); ok {
		fmt.Fprintf(w, "\nGeometric mean %.2f; worst row %.2f (%s).", sum.mean, sum.worst.ratio(), sum.worst.name)
		if s.must != (target{}) {
			fmt.Fprintf(w, " Must: %v. Goal: %v. Verdict: %s.", s.must, s.goal, verdict(sum.meets(s.must), sum.meets(s.goal)))
		}
		fmt.Fprintln(w)
	}
}

func rowVerdict(s suite, r *result) string {
	ours, ratio := r.median(quintet), r.ratio()
	switch b := r.budget; {
	case r.remark != "":
		return r.remark
	case b != nil && !math.IsNaN(ours):
		return fmt.Sprintf("%s (must %g, goal %g)", verdict(ours <= b.must, ours <= b.goal), b.must, b.goal)
	case r.aim != nil && !math.IsNaN(ratio):
		a := r.aim
		return fmt.Sprintf("%s (must %g, goal %g)", verdict(ratio >= a.must, ratio >= a.goal), a.must, a.goal)
	case s.must.row > 0 && !math.IsNaN(ratio):
		return verdict(ratio >= s.must.row, ratio >= s.goal.row)
	}
	return absent
}

func verdict(must, goal bool) string {
	switch {
	case goal:
		return "meets goal"
	case must:
		return "meets must"
	}
	return "**misses must**"
}

func (t target) String() string {
	var parts []string
	if t.mean > 0 {
		parts = append(parts, fmt.Sprintf("mean %g", t.mean))
	}
	if t.row > 0 {
		parts = append(parts, fmt.Sprintf("no row under %g", t.row))
	}
	return strings.Join(parts, ", ")
}

// number formats v, with decimals only where it is small enough for them to matter.
func number(v float64, decimals int) string {
	if math.IsNaN(v) {
		return absent
	}
	if v >= thousand {
		decimals = 0
	}
	return fmt.Sprintf("%.*f", decimals, v)
}

// printTable prints Markdown that also lines up in a terminal: the first column to the left, the others to the right.
func printTable(w io.Writer, table [][]string) {
	widths := make([]int, len(table[0]))
	rule := make([]string, len(widths))
	for i := range widths {
		for _, cells := range table {
			widths[i] = max(widths[i], utf8.RuneCountInString(cells[i]))
		}
		rule[i] = strings.Repeat("-", widths[i]-1) + ":"
	}
	rule[0] = strings.Repeat("-", widths[0])
	widths[0] = -widths[0]

	for _, cells := range slices.Insert(table, 1, rule) {
		for i, cell := range cells {
			fmt.Fprintf(w, "| %*s ", widths[i], cell)
		}
		fmt.Fprintln(w, "|")
	}
}
