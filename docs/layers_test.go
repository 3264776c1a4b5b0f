package docs_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/quintet/quintet/"

// layers is the table of architecture.md, below the packages that support tests.
var layers = [][]string{
	{"internal/*test", "internal/faultfs", "docs"},
	{"examples/*"},
	{"kv/*"},
	{"kv"},
	{"internal/durable", "internal/backend"},
	{"internal/object"},
	{"internal/keyspace", "internal/check"},
	{"internal/journal"},
	{"str", "hash", "list", "set", "zset", "expire"},
	{"internal/*"},
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			ok, _ := path.Match(pattern, pkg)
			return ok
		})
	})
}

// confined gives the only package that may import each of these.
var confined = map[string]string{
	"unsafe":                       "internal/raw",
	"github.com/google/btree":      "expire",
	"github.com/gofrs/flock":       "internal/journal",
	"github.com/redis/go-redis/v9": "kv/remote",
}

func TestImportsRunOneWay(t *testing.T) {
	listing := goCommand(t, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")
	require.Contains(t, listing, module+"kv ")
	for line := range strings.Lines(listing) {
		imports := strings.Fields(line)
		pkg, ours := strings.CutPrefix(imports[0], module)
		layer := layerOf(pkg)
		if !ours || layer == 0 {
			continue
		}
		require.Positive(t, layer, "%s is in no layer", pkg)
		for _, imported := range imports[1:] {
			if below, ok := strings.CutPrefix(imported, module); ok {
				helpers := layer == len(layers)-1
				assert.True(t, layerOf(below) > layer || helpers && layerOf(below) == layer, "%s imports %s", pkg, below)
			} else if only, ok := confined[imported]; ok {
				assert.Equal(t, only, pkg, "imports %s", imported)
			}
		}
	}
}
