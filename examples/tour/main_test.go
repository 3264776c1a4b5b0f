package main

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
)

func TestEveryStopReportsWhatTheStoreAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Equal(t, `string  the token is ada's; after its deadline it exists: false
hash    after her birthday Ada is 37
list    a worker waited and got {To:ada Subject:Welcome}
set     ada, bob and ada again are 2 visitors
zset    ada scores 40 more, and the ranking is [{ada 70} {bob 50}]
atomic  ada pays bob 5: too few coins, so bob still has 0
`, out.String())
	})
}
