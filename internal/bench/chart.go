package main

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// A headline is what the chart shows of a suite.
type headline struct {
	suite       string
	peers       []string
	mean, worst float64
}

// headlineOf reports false for a suite without ratios.
func headlineOf(s suite, results []*result) (headline, bool) {
	sum, ok := summarize(results)
	if !ok {
		return headline{}, false
	}
	peers := slices.DeleteFunc(contendersOf(results), func(name string) bool { return !isPeer(name) })
	return headline{s.name, peers, sum.mean, sum.worst.ratio()}, true
}

// The chart has no background. Its colours are of middle lightness, and so stand out from white and from black.
const (
	inkColour  = "#747d88"
	winColour  = "#2f81f7"
	lossColour = "#d9622b"
)

// The layout, in pixels.
const (
	chartWidth          = 860
	plotLeft, plotRight = 280, 700
	plotTop, rowHeight  = 64, 40
	barHeight           = 20
)

// chart draws an SVG of bars that start from 1× on a logarithmic scale, the longest first.
func chart(lines []headline) string {
	lines = slices.SortedFunc(slices.Values(lines), func(a, b headline) int { return cmp.Compare(b.mean, a.mean) })
	low, high := 0.5, 2.0
	for _, l := range lines {
		low, high = min(low, l.mean), max(high, l.mean)
	}
	x := func(ratio float64) float64 {
		return plotLeft + (plotRight-plotLeft)*math.Log(ratio/low)/math.Log(high/low)
	}
	bottom := plotTop + rowHeight*len(lines)

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="12" fill="%s">`, chartWidth, bottom+30, inkColour)
	draw(`<title>Quintet's speed over that of the best peer</title>`)
	draw(`<text x="12" y="24" font-size="17" font-weight="bold">Quintet's speed over that of the best peer</text>`)
	draw(`<text x="12" y="44">Geometric mean of each suite's rows, on a log scale. Right of the line, Quintet is faster.</text>`)
	for _, tick := range ticks(low, high) {
		draw(`<path d="M%.1f %dV%d" stroke="%s" opacity="0.25"/>`, x(tick), plotTop, bottom, inkColour)
		draw(`<text x="%.1f" y="%d" text-anchor="middle">%g×</text>`, x(tick), bottom+18, tick)
	}
	for i, l := range lines {
		middle := plotTop + rowHeight*i + rowHeight/2
		from, to, colour := x(1), x(l.mean), winColour
		if l.mean < 1 {
			from, to, colour = to, from, lossColour
		}
		draw(`<text x="12" y="%d" font-size="14" font-weight="bold">%s</text>`, middle-2, html.EscapeString(l.suite))
		draw(`<text x="12" y="%d">%s</text>`, middle+13, html.EscapeString(strings.Join(l.peers, ", ")))
		draw(`<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`, from, middle-barHeight/2, to-from, barHeight, colour)
		draw(`<text x="%.1f" y="%d"><tspan font-size="14" font-weight="bold" fill="%s">%s</tspan> (worst %s)</text>`,
			to+8, middle+5, colour, times(l.mean), times(l.worst))
	}
	draw(`<path d="M%.1f %dV%d" stroke="%s" stroke-width="2"/>`, x(1), plotTop-4, bottom+4, inkColour)
	draw(`</svg>`)
	return svg.String()
}

// ticks returns round ratios from low to high: the powers of ten and, if there is room, two and five times each.
func ticks(low, high float64) (ratios []float64) {
	steps := []float64{1, 2, 5}
	if high/low > thousand {
		steps = steps[:1]
	}
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for _, step := range steps {
			if tick := step * math.Pow10(power); low <= tick && tick <= high {
				ratios = append(ratios, tick)
			}
		}
	}
	return ratios
}

// times formats a ratio with at least two significant digits.
func times(ratio float64) string {
	return fmt.Sprintf("%.*f×", max(0, 1-int(math.Floor(math.Log10(ratio)))), ratio)
}
