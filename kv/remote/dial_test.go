package remote_test

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/remote"
)

func TestDialWithPasswordAndDatabase(t *testing.T) {
	t.Parallel()
	const password = "p@/?#%:word"
	s := redistest.Start(t, "--requirepass", password)
	at := func(user, db string) *remote.Client {
		return dial(t, (&url.URL{Scheme: "redis", User: url.UserPassword(user, password), Host: s.Addr, Path: db}).String())
	}
	require.NoError(t, at("", "/3").Set("k", "v"))
	assert.Equal(t, 1, must(at("default", "/3").DBSize())(t))
	assert.Equal(t, 0, must(at("", "").DBSize())(t))
	assert.ErrorContains(t, errOf(remote.Dial(s.URL())), "NOAUTH")
}

func TestDialUnixSocket(t *testing.T) {
	t.Parallel()
	socket := filepath.Join(t.TempDir(), "s")
	s := redistest.Start(t, "--unixsocket", socket)
	require.NoError(t, dial(t, "unix://"+socket).Set("k", "v"))
	assert.Equal(t, "v", s.Client(t).Get(t.Context(), "k").Val())
}

func TestDialTLS(t *testing.T) {
	t.Parallel()
	plain := redistest.Start(t)
	donor := httptest.NewTLSServer(nil) // of a certificate and a free port
	donor.Close()
	cert, file := donor.TLS.Certificates[0], filepath.Join(t.TempDir(), "server.pem")
	require.NoError(t, os.WriteFile(file, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(cert.PrivateKey))(t)})...), 0o600))
	addr := donor.Listener.Addr().(*net.TCPAddr)
	err := plain.Client(t).Do(t.Context(), "CONFIG", "SET",
		"tls-cert-file", file, "tls-key-file", file, "tls-auth-clients", "no", "tls-port", addr.Port).Err()
	if err != nil {
		t.Skip("the server has no TLS: ", err)
	}
	assert.NoError(t, dial(t, fmt.Sprintf("rediss://%s?skip_verify=true", addr)).Set("k", "v"))
	assert.ErrorContains(t, errOf(remote.Dial(fmt.Sprintf("rediss://%s?dialer_retries=1", addr))), "certificate")
}

func TestDialSentinel(t *testing.T) {
	t.Parallel()
	s := redistest.StartSentinel(t)
	master := s.Master.Client(t)
	require.NoError(t, master.Do(t.Context(), "ACL", "SETUSER", "app", "on", ">word", "~*", "+@all").Err())
	require.NoError(t, dial(t, s.URL()+"&addr="+s.Addr+"&username=app&password=word").Set("k", "v"))
	assert.Equal(t, "v", master.Get(t.Context(), "k").Val())

	assert.Error(t, errOf(remote.Dial(s.URL()+"-unknown&dialer_retries=1")))
	for _, option := range []string{"route_randomly", "route_by_latency"} {
		assert.ErrorIs(t, errOf(remote.Dial(s.URL()+"&"+option+"=true")), kv.ErrInvalid)
	}
}

// A logBook holds what go-redis logs.
type logBook struct {
	sync.Mutex
	text strings.Builder
}

var logged logBook

func (l *logBook) Printf(_ context.Context, format string, args ...any) {
	l.Lock()
	defer l.Unlock()
	fmt.Fprintf(&l.text, format+"\n", args...)
}

func TestDialShowsNoPassword(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t, "--requirepass", "another")
	check := func(form string) error {
		t.Helper()
		_, err := remote.Dial(strings.NewReplacer("HOST", s.Addr).Replace(form))
		require.Error(t, err, form)
		assert.NotContains(t, fmt.Sprintf("%+v", err), "secret", form)
		return err
	}
	for _, malformed := range []string{
		"redis://:secret%@HOST", "redis://:secret/secret@HOST", "redis://:1/secret@HOST", "redis://:1?secret@HOST",
		"redis://:1#secret@HOST", "redis://:secret @HOST", "redis://user:secret", "user:secret@HOST", "http://:secret@HOST",
		"redis://:secret@HOST/x", "redis://:secret@HOST?x=1", "redis://:secret@HOST?addr=x", "unix://:secret@",
		"redis://HOST?master_name=m&password=a&secret", "redis://HOST?master_name=m&password=secret%",
	} {
		assert.ErrorIs(t, check(malformed), kv.ErrInvalid, malformed)
	}
	wellFormed := []string{
		"redis://user:secret@HOST?dialer_retries=1&max_retries=-1",
		"redis://:secret@HOST?dialer_retries=1&addr=HOST",
		"redis://:secret@HOST?dialer_retries=1&max_retries=-1&master_name=m&password=secret",
	}
	for _, form := range wellFormed {
		assert.NotErrorIs(t, check(form), kv.ErrInvalid, "a wrong password")
	}
	s.Stop()
	for _, form := range wellFormed {
		assert.NotErrorIs(t, check(form), kv.ErrInvalid, "no server")
	}

	logged.Lock()
	defer logged.Unlock()
	assert.Contains(t, logged.text.String(), s.Addr)
	assert.NotContains(t, logged.text.String(), "secret")
}
