package remote

// Slot is slot.
var Slot = slot

// Waiting returns the number of lines, and of pops in them.
func (c *Client) Waiting() (lines, waiters int) {
	c.lines.mu.Lock()
	defer c.lines.mu.Unlock()
	for _, l := range c.lines.byName {
		waiters += len(l)
	}
	return len(c.lines.byName), waiters
}
