package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestATokenLastsWhileItIsUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		login, api := gateway{s}, gateway{s}
		token, err := login.signIn("ada")
		require.NoError(t, err)

		for range 5 {
			time.Sleep(idle - time.Millisecond)
			user, err := api.check(token)
			require.NoError(t, err)
			require.Equal(t, "ada", user)
		}
		time.Sleep(idle)
		_, err = api.check(token)
		require.ErrorIs(t, err, errSignedOut)
	})
}

func TestAForgedTokenFails(t *testing.T) {
	s := kv.New()
	defer s.Close()
	token, err := gateway{s}.signIn("ada")
	require.NoError(t, err)
	for _, forged := range []string{"", "ada", "*", token[1:], token + "A"} {
		_, err := gateway{s}.check(forged)
		require.ErrorIs(t, err, errSignedOut, "%q", forged)
	}
}

func TestStory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Regexp(t, `ada's after 800ms +welcome, ada`, out.String())
		require.Regexp(t, `bob's after 800ms, unused +refused`, out.String())
		require.Regexp(t, `after signing out +refused`, out.String())
	})
}
