package main

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/kv"
)

func TestSweepNamesEveryCommand(t *testing.T) {
	swept := map[string]bool{"fill": true}
	for _, f := range families {
		for _, sh := range f.shapes {
			for _, c := range f.commands(fixture{shape: sh}) {
				assert.NotNil(t, c.store, c.name)
				for name := range strings.SplitSeq(c.name, "+") {
					swept[name] = true
				}
			}
		}
	}
	want := map[string]bool{"fill": true}
	for m := range reflect.TypeFor[kv.Commands]().Methods() {
		want[m.Name] = true
	}
	delete(want, "WithContext") // not a command
	assert.Equal(t, want, swept)
}

func TestSweepMarksWhatOutgrowsItsCost(t *testing.T) {
	sizes := []int{10, thousand, million}
	r := &result{samples: map[string][]float64{
		"store 10": {20}, "store 1k": {20}, "store 1M": {900},
		"data 10": {20}, "data 1k": {2_000}, "data 1M": {2_000_000},
	}}
	assert.Equal(t, "**outgrows O(1)**: data", constant.judge(r, sizes))
	assert.Equal(t, "**outgrows O(log n)**: data", logarithmic.judge(r, sizes))
	assert.Equal(t, "O(n)", linear.judge(r, sizes))
}
