package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestChartDrawsBarsFromOneOnALogScale(t *testing.T) {
	svg := chart([]headline{{"slow", []string{"a&b"}, 0.25, 0.1}, {"fast", nil, 16, 3}, {"fair", nil, 4, 1}})
	var drawn struct {
		Bars []struct {
			X     float64 `xml:"x,attr"`
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
	}
	require.NoError(t, xml.Unmarshal([]byte(svg), &drawn))
	require.Len(t, drawn.Bars, 3)
	fast, fair, slow := drawn.Bars[0], drawn.Bars[1], drawn.Bars[2]
	assert.InDelta(t, fast.Width, 2*fair.Width, 0.2)
	assert.InDelta(t, fair.Width, slow.Width, 0.2)
	assert.InDelta(t, fast.X, slow.X+slow.Width, 0.2)
	assert.Contains(t, svg, ">0.25×</tspan> (worst 0.10×)")
}

func TestChartHasTheSuitesThatRan(t *testing.T) {
	cfg := tiny("^zset/page|^stall/idle", "")
	cfg.chart = filepath.Join(t.TempDir(), "chart.svg")
	require.NoError(t, run(t.Output(), cfg))
	svg, err := os.ReadFile(cfg.chart)
	require.NoError(t, err)
	assert.Contains(t, string(svg), ">gopkg, map+btree<")
	assert.NotContains(t, string(svg), "stall")

	cfg.contenders = tiny("", quintet).contenders
	assert.ErrorContains(t, run(t.Output(), cfg), "no ratio to chart")
}
