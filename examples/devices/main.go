// Devices keeps the live state of machines, and tells a monitor when it changes.
//
// A hash fits, because each sensor writes its own field without reading or disturbing the
// others, and the whole state is still one key to read and to watch.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"time"

	"github.com/quintet/quintet/kv"
)

// A state is some or all of a device's fields.
type state = map[string]string

// report writes the given fields, all at one instant, and leaves the rest as they are.
func report(c kv.Commands, id string, changed state) error {
	_, err := c.HMSet("device:"+id, changed)
	return err
}

// monitor calls see with the device's state now and after changes, until ctx ends. Changes that
// come faster than see returns are merged: it may miss a step, but it is given the latest.
func monitor(ctx context.Context, s *kv.Store, id string, see func(state)) error {
	var last state
	for range s.Watch(ctx, "device:"+id) {
		now, err := s.HGetAll("device:" + id)
		if err != nil {
			return err
		}
		// A signal only means "look again": a sensor may have repeated itself.
		if last == nil || !maps.Equal(now, last) {
			see(now)
		}
		last = now
	}
	return nil
}

// overheat plays a pump that runs hot, reports a fault and stops.
func overheat(c kv.Commands, id string) error {
	for _, changed := range []state{
		{"celsius": "64"},
		{"celsius": "97", "fault": "3"},
		{"status": "stopped"},
	} {
		time.Sleep(100 * time.Millisecond)
		if err := report(c, id, changed); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	if err := report(s, "pump-9", state{"status": "running", "celsius": "21", "fault": "0"}); err != nil {
		return err
	}
	pump := make(chan error, 1)
	go func() { pump <- overheat(s, "pump-9") }()

	ctx, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	err := monitor(ctx, s, "pump-9", func(now state) {
		fmt.Fprintf(w, "pump-9 is %s at %s°C, fault code %s\n", now["status"], now["celsius"], now["fault"])
		if now["status"] == "stopped" {
			stop()
		}
	})
	return errors.Join(err, <-pump)
}
