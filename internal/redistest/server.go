// Package redistest starts real Redis or Valkey servers on free loopback ports.
//
// The program is $QUINTET_REDIS_SERVER, or else redis-server on PATH. Without it a test is
// skipped, unless CI is "true", when it fails.
package redistest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

const (
	host     = "127.0.0.1"
	patience = 30 * time.Second
)

var errPortTaken = errors.New("the port is taken")

// A Server is a running process.
type Server struct {
	Addr string // host:port

	dir  string
	args []string
	cmd  *exec.Cmd
}

func program() (string, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("QUINTET_REDIS_SERVER"), "redis-server"))
	if err != nil {
		return "", fmt.Errorf("install redis-server, or name one in QUINTET_REDIS_SERVER: %w", err)
	}
	return path, nil
}

// Start starts a server that is stopped when t ends. The args are options such as
// "--appendonly", "yes". Without any, it saves nothing.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	if _, err := program(); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	s, err := Launch(t.TempDir(), args...)
	require.NoError(t, err)
	t.Cleanup(s.Stop)
	return s
}

// Launch is [Start] outside a test. The server keeps its files in dir, and the caller stops it.
func Launch(dir string, args ...string) (s *Server, err error) {
	err = errPortTaken
	for try := 0; try < 5 && errors.Is(err, errPortTaken); try++ {
		var port, bus string
		if port, bus, err = freePorts(); err != nil {
			break
		}
		s = &Server{Addr: net.JoinHostPort(host, port), dir: dir}
		s.args = slices.Concat([]string{"--bind", host, "--port", port, "--cluster-port", bus}, args)
		if err = s.Restart(); err == nil {
			return s, nil
		}
	}
	return nil, err
}

func freePorts() (a, b string, err error) {
	for _, port := range []*string{&a, &b} {
		l, err := net.Listen("tcp", host+":0")
		if err != nil {
			return "", "", err
		}
		defer l.Close()
		_, *port, _ = net.SplitHostPort(l.Addr().String())
	}
	return a, b, nil
}

// URL returns the server's redis:// URL.
func (s *Server) URL() string { return "redis://" + s.Addr }

// Client returns a go-redis client with default options, which is closed when t ends.
func (s *Server) Client(t testing.TB) *redis.Client {
	c := redis.NewClient(&redis.Options{Addr: s.Addr})
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// Stop kills the server, as a crash would. Stopping again does nothing.
func (s *Server) Stop() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
		s.cmd = nil
	}
}

// Restart stops the server if it runs, and starts it with the same address and files.
func (s *Server) Restart() error {
	s.Stop()
	path, err := program()
	if err != nil {
		return err
	}
	config := filepath.Join(s.dir, "server.conf") // a sentinel needs one to write to
	if err := os.WriteFile(config, []byte("save \"\"\n"), 0o600); err != nil {
		return err
	}
	cmd := exec.Command(path, append([]string{config}, s.args...)...)
	cmd.Dir = s.dir
	dieWithParent(cmd)
	log, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	s.cmd = cmd
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	if err := awaitReady(log); err != nil {
		s.Stop()
		return err
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return nil
}

// awaitReady goes by the log, for whatever answers on the port may be another test's server.
func awaitReady(log io.Reader) error {
	var seen strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.Contains(line, "Ready to accept"), strings.Contains(line, "Sentinel ID is"):
			return nil
		case strings.Contains(line, "Address already in use"):
			return errPortTaken
		default:
			seen.WriteString(line + "\n")
		}
	}
	return fmt.Errorf("the server did not start:\n%s", &seen)
}
