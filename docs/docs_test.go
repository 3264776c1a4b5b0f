// Package docs_test checks the manual against the code.
package docs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func glob(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		matches, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, matches, pattern)
		paths = append(paths, matches...)
	}
	return paths
}

func pages(t *testing.T) []string { return glob(t, "../*.md", "*.md", "../examples/*.md") }

// matches returns the first group of each match.
func matches(pattern, text string) (groups []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, m[1])
	}
	return groups
}

func goCommand(t *testing.T, args ...string) string {
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

// programs writes each Go block of a page to a file.
func programs(t *testing.T, page string) (files []string) {
	for i, block := range matches("(?s)```go\n(.*?)```", read(t, page)) {
		files = append(files, filepath.Join(t.TempDir(), fmt.Sprintf("block%d.go", i+1)))
		require.NoError(t, os.WriteFile(files[i], []byte(block), 0o600))
	}
	return files
}

func TestGoBlocksCompile(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(page, func(t *testing.T) {
			for _, file := range programs(t, page) {
				goCommand(t, "vet", file)
			}
		})
	}
}

func TestReadmeProgramRuns(t *testing.T) {
	assert.Contains(t, goCommand(t, "run", programs(t, "../README.md")[0]), "resizing cat.png\n")
}

func TestLinksLeadToFiles(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range matches(`\]\(([^):# ]+)[)#]`, read(t, page)) {
			assert.FileExists(t, filepath.Join(filepath.Dir(page), link), "a link in %s", page)
		}
	}
}

func TestEveryPageAndExampleIsListed(t *testing.T) {
	for _, page := range glob(t, "*.md") {
		assert.Contains(t, read(t, "../README.md"), "(docs/"+page+")")
	}
	for _, program := range glob(t, "../examples/*/main.go") {
		assert.Contains(t, read(t, "../examples/README.md"), "("+filepath.Base(filepath.Dir(program))+"/main.go)")
	}
}

func TestTableOfCommandsHasEachMethodOnce(t *testing.T) {
	want := []string{}
	for method := range reflect.TypeFor[kv.Commands]().Methods() {
		if method.Name != "WithContext" {
			want = append(want, method.Name)
		}
	}
	cells := matches(`(?m)^\|[^|]+\|([^|]+)\| O\(`, read(t, "commands.md"))
	assert.Equal(t, want, slices.Sorted(slices.Values(matches("`(\\w+)`", strings.Join(cells, " ")))))
}
