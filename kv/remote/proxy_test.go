package remote_test

import (
	"bytes"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A proxy stands between a client and its servers, and loses the replies that it is told to.
type proxy struct {
	t *testing.T

	mu     sync.Mutex
	fronts map[string]string // by the server's address
	trap   atomic.Pointer[trap]
}

// A trap catches the reply to the first command that holds its marker.
type trap struct {
	marker []byte
	stall  bool         // keep the connection open, in silence
	runs   atomic.Int32 // how many commands with the marker a server has answered
}

func newProxy(t *testing.T) *proxy { return &proxy{t: t, fronts: map[string]string{}} }

func (p *proxy) drop(marker string) *trap  { return p.set(&trap{marker: []byte(marker)}) }
func (p *proxy) stall(marker string) *trap { return p.set(&trap{marker: []byte(marker), stall: true}) }

func (p *proxy) set(tr *trap) *trap {
	p.trap.Store(tr)
	return tr
}

// dial is a Dialer for go-redis, so that each node of a cluster is reached through the proxy.
func (p *proxy) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fronts[addr] == "" {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		context.AfterFunc(p.t.Context(), func() { _ = l.Close() })
		p.fronts[addr] = l.Addr().String()
		go func() {
			for client, err := l.Accept(); err == nil; client, err = l.Accept() {
				go p.serve(client, addr)
			}
		}()
	}
	return new(net.Dialer).DialContext(ctx, network, p.fronts[addr])
}

func (p *proxy) serve(client net.Conn, addr string) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	var awaited atomic.Pointer[trap]
	go func() {
		defer server.Close()
		relay(client, server, func(command []byte) bool {
			if tr := p.trap.Load(); tr != nil && bytes.Contains(command, tr.marker) {
				awaited.Store(tr)
			}
			return true
		})
	}()
	relay(server, client, func(reply []byte) bool {
		tr := awaited.Swap(nil)
		if tr == nil || bytes.HasPrefix(reply, []byte("-NOSCRIPT")) || tr.runs.Add(1) > 1 {
			return true
		}
		if tr.stall {
			<-p.t.Context().Done()
		}
		return false
	})
}

// relay copies until a connection ends or pass refuses.
func relay(from, to net.Conn, pass func([]byte) bool) {
	buf := make([]byte, 16<<10)
	for {
		n, err := from.Read(buf)
		if err != nil || !pass(buf[:n]) {
			return
		}
		if _, err := to.Write(buf[:n]); err != nil {
			return
		}
	}
}
