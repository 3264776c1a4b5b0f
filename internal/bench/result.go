package main

import (
	"math"
	"slices"
)

// A result is one row of a table.
type result struct {
	name       string
	contenders []string // in the order of their first samples
	samples    map[string][]float64
	budget     *budget // if set, the row is judged by this and not by its ratio
	aim        *aim    // if set, the ratio is judged by this and not by the suite's targets
	remark     string  // if set, it is the verdict
}

// A budget is the most that Quintet must, and would like to, spend on a row.
type budget struct{ must, goal float64 }

// An aim is the least ratio that Quintet must, and would like to, reach on a row.
type aim struct{ must, goal float64 }

// A target is the least ratio wanted of a suite's geometric mean, and of each of its rows. Zero asks for nothing.
type target struct{ mean, row float64 }

func (r *result) add(contender string, sample float64) {
	if r.samples[contender] == nil {
		r.contenders = append(r.contenders, contender)
	}
	r.samples[contender] = append(r.samples[contender], sample)
}

// median returns the contender's median, or NaN if it did not run.
func (r *result) median(contender string) float64 { return median(r.samples[contender]) }

func median(samples []float64) float64 {
	s := slices.Sorted(slices.Values(samples))
	if len(s) == 0 {
		return math.NaN()
	}
	return (s[(len(s)-1)/2] + s[len(s)/2]) / 2
}

// ratio returns the best peer's figure over Quintet's, or NaN if either did not run. It is the median of the rounds'
// ratios. Where the machine has two speeds, the contenders' own medians may each fall on another.
func (r *result) ratio() float64 {
	ours := r.samples[quintet]
	var peers []float64
	for _, c := range r.contenders {
		if isPeer(c) {
			ratios := slices.Clone(r.samples[c][:min(len(r.samples[c]), len(ours))])
			for i := range ratios {
				ratios[i] /= ours[i]
			}
			peers = append(peers, median(ratios))
		}
	}
	if peers == nil {
		return math.NaN()
	}
	return slices.Min(peers)
}

// A summary is the geometric mean of some ratios, and the worst of them.
type summary struct {
	mean  float64
	worst *result
}

// summarize covers the rows that are judged by their ratio, and reports whether there are any.
func summarize(results []*result) (s summary, ok bool) {
	var logs, rows float64
	for _, r := range results {
		if r.budget != nil || math.IsNaN(r.ratio()) {
			continue
		}
		logs += math.Log(r.ratio())
		rows++
		if s.worst == nil || r.ratio() < s.worst.ratio() {
			s.worst = r
		}
	}
	s.mean = math.Exp(logs / rows)
	return s, rows > 0
}

func (s summary) meets(t target) bool { return s.mean >= t.mean && s.worst.ratio() >= t.row }
