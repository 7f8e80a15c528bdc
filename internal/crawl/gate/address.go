package gate

// Address returns where the last request ended, after its redirects.
func (c *Client) Address() string { return c.trail.Hops[len(c.trail.Hops)-1] }
